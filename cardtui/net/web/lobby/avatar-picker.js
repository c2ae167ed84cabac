// The control in which a player picks an animal as their avatar.

import { element } from "../dom.js";
import { AVATARS, sprite } from "../drawing/sprites.js";

/** Fills a fieldset with one radio button for each avatar. */
export class AvatarPicker {
  constructor(fieldset, onPick) {
    this.radios = AVATARS.map((animal) =>
      element("input", { type: "radio", name: fieldset.id, value: animal, "aria-label": animal }),
    );
    const labels = this.radios.map((radio) => element("label", {}, radio, sprite(radio.value)));
    fieldset.append(element("div", {}, ...labels));
    fieldset.addEventListener("change", ({ target }) => onPick(target.value));
  }

  /** Check the chosen avatar, and disable the avatars that other players have taken. */
  show(chosen, taken = []) {
    for (const radio of this.radios) {
      radio.checked = radio.value === chosen;
      radio.disabled = taken.includes(radio.value);
    }
  }
}
