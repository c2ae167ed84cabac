// Making elements. Text only ever goes in as text, so a name can never be markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export const span = (name, ...children) => element("span", { class: name }, ...children);

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes, onClick, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

// A button that is not on offer keeps the focus if it has it, which a disabled one would lose.
export function offer(control, isOffered) {
  control.setAttribute("aria-disabled", !isOffered);
}

// Older browsers have no container units, so --w and --h are a hundredth of this element's size.
export function measured(target) {
  new ResizeObserver(([{ contentRect }]) => {
    target.style.setProperty("--w", `${contentRect.width / 100}px`);
    target.style.setProperty("--h", `${contentRect.height / 100}px`);
  }).observe(target);
  return target;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Kept on this device. A private window may refuse, and then it lasts until the page is closed.
const unsaved = new Map();
export const memory = {
  get(key) {
    try {
      return unsaved.get(key) ?? localStorage.getItem(`cardtui ${key}`) ?? "";
    } catch {
      return "";
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`cardtui ${key}`, value);
    } catch {
      unsaved.set(key, value);
    }
  },
};
