// Sentences for a screen reader, and the two banners, which it is told too.

import { byId, element } from "./dom.js";
import { isolated } from "./names.js";

const KEPT = 30; // sentences
const NOTE_STAYS = 12000; // milliseconds
let noteTimer = null;

// An open dialog silences all that is outside it, so each has a live region of its own.
const region = () => document.querySelector("dialog[open] [role=log]") ?? byId("spoken");

export function announce(words) {
  region().append(element("p", {}, words));
  while (region().children.length > KEPT) region().firstChild.remove();
}

export function announceUnlessJustSaid(words) {
  if (![...region().children].slice(-2).some((it) => it.textContent === words)) announce(words);
}

export function sayTrouble(words) {
  if (byId("trouble").textContent === words) return;
  byId("trouble").textContent = words;
  if (words) announce(words);
}

function clearNotes() {
  byId("note").replaceChildren();
}

// A note joins any that are still on show. An empty one clears them all.
export function note(words) {
  clearTimeout(noteTimer);
  if (!words) return clearNotes();
  if (!byId("note").textContent.includes(words)) byId("note").append(...isolated(`${words} `));
  announce(words);
  noteTimer = setTimeout(clearNotes, NOTE_STAYS);
}

// The second half of a double tap would clear a note that the first half had brought up.
addEventListener("click", ({ detail }) => detail < 2 && clearNotes(), true);
