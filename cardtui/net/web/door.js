// The door: a name, the table's code, and the token by which this device is known there.

import { byId, memory } from "./dom.js";

// A code as people type it: in any case, in groups, or with what stands before it.
const tidy = (typed) =>
  typed
    .replace(/.*[#/](?=.)/, "")
    .replace(/%20|[^a-z0-9]/gi, "")
    .toUpperCase();

function newToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Release 1.2.0 stored the token under this key, and erased the seat when a newer host refused it.
function restoreOldSeat(code) {
  const token = memory.get(`token ${code}`);
  if (!token) return;
  for (const key of ["seat", "own token"]) memory.set(`${key} ${code}`, token);
  memory.set(`token ${code}`, "");
}

export class Door {
  constructor(onKnock) {
    this.isKnocking = false;
    this.hasKnocked = false; // since the page was loaded
    this.useCode(tidy(location.hash));
    byId("name").value = memory.get("name");
    byId("code-row").hidden = this.code !== "";
    byId("door").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.isKnocking) return;
      this.knock();
      onKnock();
    });
  }

  useCode(code) {
    if (code === this.code) return;
    this.code = code;
    restoreOldSeat(code);
    this.isSeated = memory.get(`seat ${code}`) !== "";
    this.token = memory.get(`seat ${code}`) || memory.get(`own token ${code}`) || newToken();
  }

  // Only someone who asks for a seat gives the code, so a reload can never take one.
  get hello() {
    return { code: this.isKnocking ? this.code : "", name: byId("name").value, token: this.token };
  }

  knock() {
    this.useCode(tidy(byId("code").value));
    memory.set(`own token ${this.code}`, this.token);
    memory.set("name", byId("name").value);
    this.hasKnocked = true;
    this.setKnocking(true);
    byId("refusal").textContent = "";
  }

  welcome(token) {
    [this.token, this.isSeated] = [token, true];
    memory.set(`seat ${this.code}`, token);
    history.replaceState(null, "", `#${this.code}`);
    this.setKnocking(false);
  }

  forgetSeat() {
    this.isSeated = false;
    memory.set(`seat ${this.code}`, "");
  }

  show(refusal, asksForCode = false) {
    this.setKnocking(false);
    byId("refusal").textContent = refusal;
    byId("code").value = this.code;
    byId("code-row").hidden &&= !asksForCode;
  }

  sayFailing() {
    const words = "Cannot reach the table. Still trying…";
    if (byId("refusal").textContent !== words) byId("refusal").textContent = words;
  }

  setKnocking(isKnocking) {
    this.isKnocking = isKnocking;
    byId("sit").textContent = isKnocking ? "Sitting down…" : "Sit down";
    byId("sit").setAttribute("aria-disabled", isKnocking);
  }
}
