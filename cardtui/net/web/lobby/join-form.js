// The form in which a guest gives their name and the join code.

import { byId } from "../dom.js";
import { storage } from "../storage.js";
import { toHex } from "../utils.js";

const TOKEN_BYTES = 16;

/** Extract the join code from typed text, which may be in any case, spaced out, or a whole link. */
function normaliseCode(text) {
  const afterLink = text.replace(/.*[#/](?=.)/, "");
  return afterLink.replace(/%20|[^a-z0-9]/gi, "").toUpperCase();
}

function randomToken() {
  return toHex(crypto.getRandomValues(new Uint8Array(TOKEN_BYTES)));
}

/**
 * Move this device's token, which reclaims its seat, from the storage key that release 1.2.0 uses
 * to the current keys. The player then keeps their seat when the host is upgraded. Release 1.2.0
 * also has the `seat` key, but erases it on being refused by a newer host, so it is restored here.
 */
function migrateStoredToken(code) {
  const token = storage.get(`token ${code}`);
  if (!token) return;
  storage.set(`seat ${code}`, token);
  storage.set(`own token ${code}`, token);
  storage.set(`token ${code}`, "");
}

/** The join form, with the join code and the token that identifies this device to the host. */
export class JoinForm {
  constructor(onSubmit) {
    this.isJoining = false;
    // The id of the guest that this player says they are, "" for someone new, or null if unasked.
    this.claim = null;
    this.hasSubmitted = false; // Whether the join form has been submitted since the page loaded.
    this.setCode(normaliseCode(location.hash));
    byId("name").value = storage.get("name");
    byId("code-field").hidden = this.code !== "";
    byId("join-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.isJoining) return;
      this.submit();
      onSubmit();
    });
  }

  /** Set the join code, and load the token stored for that code or make a new token. */
  setCode(code) {
    if (code === this.code) return;
    migrateStoredToken(code);
    const seatToken = storage.get(`seat ${code}`);
    this.code = code;
    this.hasSeat = seatToken !== "";
    this.token = seatToken || storage.get(`own token ${code}`) || randomToken();
  }

  /**
   * The join code, name and device token to send to the host on connecting. The join code asks for
   * a new seat, so it is sent only just after the form is submitted, and never after a reload.
   */
  get hello() {
    const code = this.isJoining ? this.code : "";
    const name = byId("name").value;
    return { code, name, token: this.token, returning_to: this.code, claim: this.claim };
  }

  /** The token of a seat that the player has left before the host could be told, or else "". */
  get leavingToken() {
    return storage.get(`leaving ${this.code}`);
  }

  set leavingToken(token) {
    storage.set(`leaving ${this.code}`, token);
  }

  /** Record which guest this player says they are. Someone new must not use a guest's token. */
  answerWho(playerId) {
    this.claim = playerId;
    if (!playerId) this.token = randomToken();
    storage.set(`own token ${this.code}`, this.token);
    this.setJoining(true);
  }

  submit() {
    this.setCode(normaliseCode(byId("code").value));
    storage.set(`own token ${this.code}`, this.token);
    storage.set("name", byId("name").value);
    this.leavingToken = "";
    this.claim = null;
    this.hasSubmitted = true;
    this.setJoining(true);
    this.setError("");
  }

  /**
   * Store the token with which this device reclaims its seat, and put the join code in the URL, so
   * that the player stays in the game after reloading the page.
   */
  saveSeat(token) {
    this.token = token;
    this.hasSeat = true;
    storage.set(`seat ${this.code}`, token);
    history.replaceState(null, "", `#${this.code}`);
    this.setJoining(false);
  }

  forgetSeat() {
    this.hasSeat = false;
    storage.set(`seat ${this.code}`, "");
  }

  /** Reset the join form, and show an error. */
  show(error) {
    this.setJoining(false);
    this.setError(error);
    byId("code").value = this.code;
  }

  /** Reveal the join code's input box, with the given code in it. */
  askForCode(code = "") {
    byId("code").value = code;
    byId("code-field").hidden = false;
  }

  /** Show an error. The same error is not set twice, or a screen reader would repeat it. */
  setError(text) {
    if (byId("join-error").textContent !== text) byId("join-error").textContent = text;
  }

  setJoining(isJoining) {
    this.isJoining = isJoining;
    byId("join-button").textContent = isJoining ? "Sitting down…" : "Sit down";
    byId("join-button").setAttribute("aria-disabled", isJoining);
  }
}
