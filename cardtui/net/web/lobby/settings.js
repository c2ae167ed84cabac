// The player's settings: animation speed, hands-on play and avatar.

import { byId } from "../dom.js";
import { showNotice } from "../drawing/banners.js";
import { AVATARS } from "../drawing/sprites.js";
import { storage } from "../storage.js";
import { AvatarPicker } from "./avatar-picker.js";

const randomAvatar = () => AVATARS[Math.floor(Math.random() * AVATARS.length)];

/** Loads and saves the player's settings, and sends the host the ones that it needs. */
export class Settings {
  constructor(sendToHost) {
    this.sendToHost = sendToHost;
    this.preferences = { type: "Preferences", is_waited_for: true };
    this.takenAvatars = [];
    this.joinPicker = new AvatarPicker(byId("join-avatars"), (animal) => this.pickAvatar(animal));
    this.helpPicker = new AvatarPicker(byId("help-avatars"), (animal) => this.pickAvatar(animal));
    // Restore each drop-down's saved value, and save any change. The id is the storage key.
    for (const id of ["speed", "hands-on"]) {
      const select = byId(id);
      select.value = storage.get(id) || select.value;
      select.addEventListener("change", () => storage.set(id, select.value));
    }
    byId("hands-on").addEventListener("change", () => this.updatePreferences({}));
    this.pickAvatar(storage.get("face") || randomAvatar());
  }

  /** Apply changes to the player's preferences, and send all the preferences to the host. */
  updatePreferences(changes) {
    Object.assign(this.preferences, { hands_on: byId("hands-on").value }, changes);
    this.sendToHost(this.preferences);
  }

  pickAvatar(animal) {
    storage.set("face", animal);
    this.updatePreferences({ face: animal });
    this.showAvatars();
  }

  /**
   * Update the avatar pickers from the host's list of players. If this player's chosen avatar was
   * taken, the host will have assigned another, which then becomes this player's preference.
   */
  applyRoster({ entries, you }, hasJustJoined) {
    const otherAvatars = entries.filter((_, seat) => seat !== you).map((entry) => entry.face);
    const wanted = this.preferences.face;
    const assigned = entries[you]?.face;
    if (assigned && otherAvatars.includes(wanted)) {
      if (hasJustJoined) showNotice(`The ${wanted} is taken, so here you are the ${assigned}.`);
      this.updatePreferences({ face: assigned });
    }
    this.takenAvatars = assigned ? otherAvatars : [];
    this.showAvatars();
  }

  showAvatars() {
    this.joinPicker.show(this.preferences.face);
    this.helpPicker.show(this.preferences.face, this.takenAvatars);
  }
}
