// Keeping time. Hurrying is the same show with the pauses left out, as it is in the terminal.

import { picture } from "./cards.js";
import { byId, element, times } from "./dom.js";

export const FAR_BEHIND = 100; // frames; with more than this to show, the table catches up
const PACE = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let isHurried = false;
let wake = () => {};

const pace = () => (isHurried || document.hidden ? 0 : PACE[byId("speed").value]);
const mayMove = () => pace() > 0 && !stillness.matches;

export function hurry() {
  isHurried = true;
  wake();
}

export function slowDown() {
  isHurried = false;
}

export async function pause(seconds) {
  if (!pace()) return;
  await new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, seconds * pace() * 1000);
  });
}

export function animate(target, keyframes, seconds, options = {}) {
  if (!mayMove()) return;
  target.animate(keyframes, { duration: seconds * pace() * 1000, easing: "ease-out", ...options });
}

export function pop(target) {
  animate(target, { scale: [0.6, 1.12, 1], opacity: [0, 1, 1] }, 0.35);
}

export async function fly(cards, from, to, seconds = 0.5) {
  if (!mayMove()) return;
  const flyers = cards.slice(0, 4).map((card, place, all) => {
    const flyer = element("span", { class: "flyer" }, picture(card));
    const at = (target) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      const spread = (place - (all.length - 1) / 2) * 22;
      return `calc(${x + width / 2 + spread}px - 50%) calc(${y + height / 2}px - 50%)`;
    };
    const path = { translate: [at(from), at(to)], rotate: ["-8deg", `${place * 5}deg`] };
    animate(flyer, path, seconds, { easing: "ease-in-out", fill: "both" });
    return flyer;
  });
  document.body.append(...flyers);
  await pause(seconds);
  for (const flyer of flyers) flyer.remove();
}

export function confetti(over) {
  if (!mayMove()) return;
  const scraps = times(40, (place) => element("i", { class: `scrap colour-${place % 4}` }));
  over.append(...scraps);
  for (const scrap of scraps) {
    scrap.style.left = `${Math.random() * 100}%`;
    const fall = { top: ["-5%", "105%"], rotate: ["0deg", `${Math.random() * 900}deg`] };
    animate(scrap, fall, 1.6 + Math.random() * 1.6, { delay: Math.random() * 600 });
  }
}
