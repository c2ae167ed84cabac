// Sentences for a screen reader, and the two banners, which it is told too.

import { byId, element, span } from "./dom.js";
import { isolated } from "./names.js";

const KEPT = 30; // sentences
const NOTE_STAYS = 12000; // milliseconds
let noteTimer = null;

// An open dialog silences all that is outside it, so each has a live region of its own.
export function announce(words) {
  const region = document.querySelector("dialog[open] [role=log]") ?? byId("spoken");
  region.append(element("p", {}, words));
  while (region.children.length > KEPT) region.firstChild.remove();
}

// Show words that may not have changed, and announce them if they have.
export function update(target, words) {
  if (target.textContent === words) return;
  target.replaceChildren(...(words ? [span("", ...isolated(words))] : []));
  if (words) announce(words);
}

export const sayTrouble = (words) => update(byId("trouble"), words);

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

addEventListener("click", clearNotes, true);
