// Guards against accidental extra taps.

import { setEnabled } from "../dom.js";

const DOUBLE_TAP_MS = 300;
// A button that appears under a tapping finger could be pressed by accident. It therefore stays
// disabled until it has gone untouched for this many milliseconds.
const QUIET_MS = 900;
let disabledControls = [];
let enableTimer = null;
let deadlineTimer = null;

/** Return whether a click event is the second or a later click of a double tap. */
export const isRepeatClick = (event) => event.detail >= 2;

/** Wrap a toggle button's click handler, so that a double tap does not turn it on and off again. */
export function ignoreDoubleTap(onClick) {
  let lastClickAt = 0;
  return ({ timeStamp, currentTarget, detail }) => {
    const isFromPointer = detail > 0;
    const isPressed = currentTarget.getAttribute("aria-pressed") === "true";
    const isSecondTap = isFromPointer && isPressed && timeStamp - lastClickAt < DOUBLE_TAP_MS;
    if (!isSecondTap) onClick();
    lastClickAt = timeStamp;
  };
}

/**
 * Disable buttons until the player has stopped tapping them for a moment.
 * Use this for buttons that may appear under a finger that is still tapping something else.
 */
export function disableUntilTapsStop(controls) {
  enableControls();
  for (const control of controls) setEnabled(control, false);
  disabledControls = controls;
  enableTimer = setTimeout(enableControls, QUIET_MS);
}

/** Wait for a time, and then enable the disabled buttons even if the taps have not stopped. */
export function enableAfter(milliseconds) {
  deadlineTimer = setTimeout(enableControls, milliseconds);
}

function enableControls() {
  clearTimeout(deadlineTimer);
  clearTimeout(enableTimer);
  for (const control of disabledControls) setEnabled(control, true);
  disabledControls = [];
}

/**
 * Block a click on a button that has been disabled to guard against accidental taps, and restart
 * the delay after which the button is enabled.
 */
function blockEarlyClick(event) {
  if (!disabledControls.some((control) => control.contains(event.target))) return;
  event.stopPropagation();
  clearTimeout(enableTimer);
  enableTimer = setTimeout(enableControls, QUIET_MS);
}

addEventListener("click", blockEarlyClick, { capture: true });
