// Making elements. Text only ever goes in as text, so a name can never be markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes, onClick, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

export const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));

export const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Kept on this device. A private window may refuse, and then it lasts until the page is closed.
export const memory = {
  get(key) {
    try {
      return localStorage.getItem(`cardtui ${key}`) ?? "";
    } catch {
      return "";
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`cardtui ${key}`, value);
    } catch {}
  },
};
