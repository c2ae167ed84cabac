// Animations and pauses, timed by the player's speed setting. When animations are skipped, the same
// code still runs, but every pause takes no time.

import { byId, element, span } from "../dom.js";
import { times } from "../utils.js";
import { cardElement } from "./cards.js";

// Every animation's duration is multiplied by the time scale of the chosen speed.
const TIME_SCALES = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };
// News that must be read is shown for at least this share of its normal time.
const MIN_READING_SCALE = 0.7;
const POP_SECONDS = 0.25;
const FLIGHT = { maxCards: 4, seconds: 0.5, gapPx: 22, startDegrees: -8, fanDegrees: 5 };
const CONFETTI = { pieces: 40, colours: 6, maxTurns: 3, minSeconds: 1.6, maxDelayMs: 600 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let maxTimeScale = Infinity;
let endPause = () => {};

/** Return the factor by which the player's speed setting multiplies durations: 0 for "instant". */
export const chosenTimeScale = () => TIME_SCALES[byId("speed").value];

/** Return whether animations are being skipped, on request or because the tab is hidden. */
export const isSkipping = () => maxTimeScale === 0 || document.hidden;

const timeScale = () => (isSkipping() ? 0 : Math.min(chosenTimeScale(), maxTimeScale));
const mayAnimate = () => timeScale() > 0 && !reducedMotion.matches;

/** End the current pause, and skip all animations until `restoreSpeed` is called. */
export function startSkipping() {
  maxTimeScale = 0;
  endPause();
}

/**
 * Make animations last at most `limit` times their normal duration, even if the player has chosen a
 * slower speed.
 */
export function limitTimeScale(limit) {
  maxTimeScale = limit;
}

/** Return animations to the speed that the player chose. */
export function restoreSpeed() {
  maxTimeScale = Infinity;
}

/** Wait for a number of seconds, scaled by the animation speed. */
export function pause(seconds) {
  return wait(seconds * timeScale());
}

/** Wait while the player reads some news. Unlike `pause`, this is never too short to read by. */
export function pauseToRead(seconds) {
  const scale = timeScale();
  return wait(scale > 0 ? seconds * Math.max(scale, MIN_READING_SCALE) : 0);
}

/** Wait for a number of seconds, or until `startSkipping` is called. */
async function wait(seconds) {
  if (seconds === 0) return;
  await new Promise((resolve) => {
    endPause = resolve;
    setTimeout(resolve, seconds * 1000);
  });
}

/**
 * Animate an element through a list of CSS `transform` values. Only `transform` is used because
 * Chrome 95 cannot animate the separate `scale`, `rotate` and `translate` properties.
 */
export function animate(target, transforms, seconds, options = {}) {
  if (!mayAnimate()) return;
  const timing = { duration: seconds * timeScale() * 1000, easing: "ease-out", ...options };
  target.animate({ transform: transforms }, timing);
}

/** Draw attention to an element by growing it quickly to its full size. */
export function popIn(target) {
  animate(target, ["scale(0.6)", "scale(1)"], POP_SECONDS);
}

/** Animate the first few of the cards from one element to another, and wait until they arrive. */
export async function flyCards(cards, from, to, seconds = FLIGHT.seconds) {
  if (!mayAnimate()) return;
  const shownCards = cards.slice(0, FLIGHT.maxCards);
  const middleIndex = (shownCards.length - 1) / 2;
  const nodes = shownCards.map((card, index) => {
    const node = span("flying-card", cardElement(card));
    const offsetX = (index - middleIndex) * FLIGHT.gapPx;
    const start = transformOver(from, offsetX, FLIGHT.startDegrees);
    const end = transformOver(to, offsetX, index * FLIGHT.fanDegrees);
    animate(node, [start, end], seconds, { fill: "both" });
    return node;
  });
  document.body.append(...nodes);
  await pause(seconds);
  for (const node of nodes) node.remove();
}

/** Return the CSS transform that centres a flying card over an element, shifted and rotated. */
function transformOver(target, offsetX, degrees) {
  const { x, y, width, height } = target.getBoundingClientRect();
  const centre = `${x + width / 2 + offsetX}px, ${y + height / 2}px`;
  return `translate(${centre}) translate(-50%, -50%) rotate(${degrees}deg)`;
}

/** Add confetti in the seats' colours to an element, and make it fall down the screen. */
export function showConfetti(parent) {
  if (!mayAnimate()) return;
  const pieces = times(CONFETTI.pieces, (index) =>
    element("i", { class: `confetti seat-${index % CONFETTI.colours}` }),
  );
  parent.append(...pieces);
  for (const piece of pieces) {
    piece.style.left = `${Math.random() * 100}%`;
    const end = `translateY(110vh) rotate(${Math.random() * CONFETTI.maxTurns}turn)`;
    const seconds = CONFETTI.minSeconds + Math.random() * CONFETTI.minSeconds;
    const delay = Math.random() * CONFETTI.maxDelayMs;
    animate(piece, ["translateY(0) rotate(0)", end], seconds, { delay });
  }
}
