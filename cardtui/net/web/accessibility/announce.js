// Sends announcements to screen readers through ARIA live regions.

import { byId, element } from "../dom.js";

const MAX_ANNOUNCEMENTS = 30;

/**
 * Return the ARIA live region that a screen reader can hear now. An open dialog silences the rest
 * of the page, so each dialog has a live region of its own.
 */
function liveRegion() {
  return document.querySelector("dialog[open] [role=log]") ?? byId("announcements");
}

/** Have a screen reader say the text. */
export function announce(text) {
  const region = liveRegion();
  region.append(element("p", {}, text));
  while (region.children.length > MAX_ANNOUNCEMENTS) region.firstChild.remove();
}

/** Have a screen reader say the text, unless it was one of the last two announcements. */
export function announceUnlessRepeated(text) {
  const lastTwo = [...liveRegion().children].slice(-2);
  if (!lastTwo.some((line) => line.textContent === text)) announce(text);
}
