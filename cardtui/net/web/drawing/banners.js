// The error banner and the notice banner at the top of the page. Screen readers announce both.

import { announce } from "../accessibility/announce.js";
import { isolateNames } from "../accessibility/bidi.js";
import { isRepeatClick } from "../accessibility/tap-guards.js";
import { byId } from "../dom.js";

const NOTICE_DURATION_MS = 12000;
let noticeTimer = null;

/** Show text in the error banner. Empty text hides the banner. */
export function showError(text) {
  const banner = byId("error-banner");
  if (banner.textContent === text) return;
  banner.textContent = text;
  if (text) announce(text);
}

/**
 * Show text in the notice banner, after any notices already there, until a timeout or the next
 * click. Empty text clears the banner.
 */
export function showNotice(text) {
  if (!text) {
    clearNotices();
    return;
  }
  const banner = byId("notice-banner");
  if (!banner.textContent.includes(text)) banner.append(...isolateNames(`${text} `));
  announce(text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(clearNotices, NOTICE_DURATION_MS);
}

/** Empty the notice banner. */
export function clearNotices() {
  clearTimeout(noticeTimer);
  byId("notice-banner").replaceChildren();
}

/**
 * Clear the notice banner on a click. The second click of a double tap is ignored, because it would
 * clear a notice that the first click had just brought up.
 */
function clearNoticesOnClick(event) {
  if (!isRepeatClick(event)) clearNotices();
}

addEventListener("click", clearNoticesOnClick, { capture: true });
