// Keeping time. Hurrying is the same show with the pauses left out, as it is in the terminal.

import { picture } from "./cards.js";
import { byId, element, span, times } from "./dom.js";

const PACE = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let slowest = Infinity; // the pace that is allowed just now, whatever was chosen
let wake = () => {};

export const chosenPace = () => PACE[byId("speed").value];
export const isHurrying = () => slowest === 0 || document.hidden;
const pace = () => (isHurrying() ? 0 : Math.min(chosenPace(), slowest));
const mayMove = () => pace() > 0 && !stillness.matches;

export function hurry() {
  slowest = 0;
  wake();
}

export function keepUp(most) {
  slowest = most;
}

export function slowDown() {
  slowest = Infinity;
}

export async function pause(seconds) {
  if (!pace()) return;
  await new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, seconds * pace() * 1000);
  });
}

// Each step is a `transform`: Chrome 95 cannot animate `scale`, `rotate` or `translate` alone.
export function animate(target, steps, seconds, options = {}) {
  if (!mayMove()) return;
  const timing = { duration: seconds * pace() * 1000, easing: "ease-out", ...options };
  target.animate({ transform: steps }, timing);
}

export function pop(target) {
  animate(target, ["scale(0.6)", "scale(1)"], 0.25);
}

export async function fly(cards, from, to, seconds = 0.5) {
  if (!mayMove()) return;
  const flyers = cards.slice(0, 4).map((card, index, all) => {
    const flyer = span("flyer", picture(card));
    const at = (target, angle) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      const spread = (index - (all.length - 1) / 2) * 22;
      const centre = `${x + width / 2 + spread}px, ${y + height / 2}px`;
      return `translate(${centre}) translate(-50%, -50%) rotate(${angle}deg)`;
    };
    animate(flyer, [at(from, -8), at(to, index * 5)], seconds, { fill: "both" });
    return flyer;
  });
  document.body.append(...flyers);
  await pause(seconds);
  for (const flyer of flyers) flyer.remove();
}

export function confetti(over) {
  if (!mayMove()) return;
  const scraps = times(40, (index) => element("i", { class: `scrap seat-${index % 6}` }));
  over.append(...scraps);
  for (const scrap of scraps) {
    scrap.style.left = `${Math.random() * 100}%`;
    const fall = ["translateY(0) rotate(0)", `translateY(110vh) rotate(${Math.random() * 3}turn)`];
    animate(scrap, fall, 1.6 + Math.random() * 1.6, { delay: Math.random() * 600 });
  }
}
