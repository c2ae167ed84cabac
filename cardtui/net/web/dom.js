// Helpers that create and update DOM elements. Strings are always inserted as text, so a player's
// name can never be read as HTML.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Return the element with the given id. */
export const byId = (id) => document.getElementById(id);

/** Create an HTML element with the given attributes and children. */
export function element(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/** Create an SVG element with the given attributes and children. */
export function svgElement(tag, attributes = {}, ...children) {
  return populate(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/** Create a span with the given class and children. */
export const span = (className, ...children) => element("span", { class: className }, ...children);

/** Create a button with the given attributes, click handler and children. */
export function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/** Mark a button as enabled or not with aria-disabled, which unlike `disabled` keeps the focus. */
export function setEnabled(control, isEnabled) {
  control.setAttribute("aria-disabled", !isEnabled);
}

/**
 * Keep an element's CSS variables --width-unit and --height-unit at 1% of its size, and return
 * the element. The variables replace container query units, which older browsers lack.
 */
export function withSizeUnits(target) {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    target.style.setProperty("--width-unit", `${contentRect.width / 100}px`);
    target.style.setProperty("--height-unit", `${contentRect.height / 100}px`);
  });
  observer.observe(target);
  return target;
}

function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
