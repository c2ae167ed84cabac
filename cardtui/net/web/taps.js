// Guards against a finger that taps more often than it means to.

import { offer } from "./dom.js";

const DOUBLE_TAP = 300; // milliseconds
const QUIET = 900;
let held = [];
let timer = null;

// For a button that is released by a second tap: a double tap counts once.
export function once(onClick) {
  let last = 0;
  return ({ timeStamp, currentTarget, detail }) => {
    const isPressed = currentTarget.getAttribute("aria-pressed") === "true";
    if (!(detail && isPressed && timeStamp - last < DOUBLE_TAP)) onClick();
    last = timeStamp;
  };
}

// These buttons have just appeared, perhaps under the finger. They work once it has stopped.
export function holdBack(controls) {
  for (const control of held) offer(control, true);
  for (const control of controls) offer(control, false);
  held = controls;
  clearTimeout(timer);
  if (controls.length) timer = setTimeout(() => holdBack([]), QUIET);
}

function stopIfHeld(event) {
  if (!held.some((control) => control.contains(event.target))) return;
  event.stopPropagation();
  holdBack(held);
}

addEventListener("click", stopIfHeld, true);
