// Picking an animal: a radio button for each.

import { element } from "./dom.js";
import { FACES, sprite } from "./sprites.js";

export class FacePicker {
  constructor(fieldset, onPick) {
    this.radios = FACES.map((value) =>
      element("input", { type: "radio", name: fieldset.id, value, "aria-label": value }),
    );
    const labels = this.radios.map((radio) => element("label", {}, radio, sprite(radio.value)));
    fieldset.append(element("div", {}, ...labels));
    fieldset.addEventListener("change", ({ target }) => onPick(target.value));
  }

  show(chosen, taken = []) {
    for (const radio of this.radios) {
      radio.checked = radio.value === chosen;
      radio.disabled = taken.includes(radio.value);
    }
  }
}
