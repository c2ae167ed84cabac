// The two dialogs, and what a player can choose: the speed, hands-on play and their animal.

import { note } from "./announce.js";
import { byId, element, memory } from "./dom.js";
import { FacePicker } from "./face-picker.js";
import { FACES } from "./sprites.js";

const NO_RULES_YET = "Sit down, and the rules of the coming game will be here.";

export class Settings {
  // `send` tells the host of the preferences.
  constructor(send) {
    const face = memory.get("face") || FACES[Math.floor(Math.random() * FACES.length)];
    this.send = send;
    this.preferences = { type: "Preferences", is_waited_for: true };
    this.pickers = ["door-faces", "help-faces"].map(
      (id) => new FacePicker(byId(id), (picked) => this.pickFace(picked)),
    );
    for (const id of ["speed", "hands-on"]) {
      byId(id).value = memory.get(id) || byId(id).value;
      byId(id).addEventListener("change", () => memory.set(id, byId(id).value));
    }
    byId("hands-on").addEventListener("change", () => this.prefer({}));
    this.pickFace(face);
    showRules([]);
  }

  prefer(changes) {
    this.send(Object.assign(this.preferences, { hands_on: byId("hands-on").value }, changes));
  }

  pickFace(face) {
    memory.set("face", face);
    this.prefer({ face });
    this.showFaces();
  }

  // If the animal is another's, the host gives a spare one. Asking for that one keeps it.
  meet({ entries, you }, isNewcomer) {
    const others = entries.filter((_, seat) => seat !== you).map((entry) => entry.face);
    const [wanted, given] = [this.preferences.face, entries[you]?.face];
    if (given && others.includes(wanted)) {
      if (isNewcomer) note(`The ${wanted} is taken, so here you are the ${given}.`);
      this.prefer({ face: given });
    }
    this.showFaces(given ? others : []);
  }

  showFaces(taken = this.taken) {
    const [atDoor, inHelp] = this.pickers;
    this.taken = taken;
    atDoor.show(this.preferences.face);
    inHelp.show(this.preferences.face, taken);
  }
}

export function showRules(paragraphs) {
  const shown = paragraphs.length ? paragraphs : [NO_RULES_YET];
  byId("rules").replaceChildren(...shown.map((words) => element("p", {}, words)));
}

for (const dialog of document.querySelectorAll("dialog")) {
  const sheet = dialog.querySelector(".sheet");
  sheet.tabIndex = 0; // so that the keys can scroll it
  byId(`open-${dialog.id}`).addEventListener("click", () => {
    dialog.querySelector("[role=log]").replaceChildren();
    dialog.showModal();
    sheet.scrollTop = 0;
  });
  // Close lies under the button that opened it, so the second half of a double tap is let pass.
  dialog.addEventListener("click", ({ target, detail }) => {
    if (target.matches("dialog, .close") && detail < 2) dialog.close();
  });
}
