// The screen that asks a joining guest whether they are someone who is already at the table.

import { bdi } from "../accessibility/bidi.js";
import { disableUntilTapsStop } from "../accessibility/tap-guards.js";
import { button, byId, span } from "../dom.js";
import { avatar } from "./roster.js";

/**
 * Fill in the screen with a button for each guest whom the player could be, and one for someone
 * new. `onAnswer` is given the chosen guest's id, or "" for someone new.
 */
export function askWho(candidates, onAnswer) {
  const buttons = candidates.map((entry) => {
    const label = span("", "Yes, I am ", bdi(entry.name), entry.face ? `, the ${entry.face}` : "");
    return button({}, () => onAnswer(entry.id), avatar(entry, "none"), label);
  });
  buttons.push(button({}, () => onAnswer(""), "No, I am someone else"));
  byId("who-answers").replaceChildren(...buttons);
  disableUntilTapsStop(buttons);
}
