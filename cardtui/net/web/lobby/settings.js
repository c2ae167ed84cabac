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
    this.preferences = {
      type: "Preferences",
      is_waited_for: true,
      again_after: storage.get("again after"),
    };
    this.takenAvatars = [];
    this.playerId = undefined; // The host's id for this player, once they have a seat.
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

  /**
   * Record that the player has dismissed a game's result and wants another game, or with "" that
   * they do not. This is stored, so that reloading the page does not withdraw the wish.
   */
  setAgainAfter(gameId) {
    storage.set("again after", gameId);
    this.updatePreferences({ again_after: gameId });
  }

  pickAvatar(animal) {
    storage.set("face", animal);
    this.updatePreferences({ face: animal });
    this.showAvatars();
  }

  /**
   * Update the avatar pickers from the host's list of players. On sitting down, this player takes
   * the avatar that the host has for them: theirs from before, or another if theirs was taken.
   */
  applyRoster({ entries, you }, hasJustJoined) {
    const otherAvatars = entries.filter((_, seat) => seat !== you).map((entry) => entry.face);
    const wanted = this.preferences.face;
    const { id, face: assigned } = entries[you] ?? {};
    const isTaken = otherAvatars.includes(wanted);
    const isNewSeat = id !== this.playerId;
    this.playerId = id;
    if (assigned && assigned !== wanted && (isTaken || isNewSeat)) {
      if (hasJustJoined && isTaken) {
        showNotice(`The ${wanted} is taken, so here you are the ${assigned}.`);
      }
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
