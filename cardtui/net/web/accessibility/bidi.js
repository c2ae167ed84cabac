// Wraps players' names in <bdi> elements, so that a name in a right-to-left script cannot reorder
// the text around it.

import { element } from "../dom.js";

const PRINTABLE_ASCII = /^[ -~]*$/;
const names = new Set();
let namePattern = null;

const escapeRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Create a <bdi> element that holds a player's name. */
export const bdi = (name) => element("bdi", {}, name);

/**
 * Add a player's name to the names that `isolateNames` wraps in <bdi>. An ASCII name is left out,
 * because it cannot be in a right-to-left script.
 */
export function registerName(name) {
  if (PRINTABLE_ASCII.test(name) || names.has(name)) return;
  names.add(name);
  const longestFirst = [...names].sort((first, second) => second.length - first.length);
  namePattern = new RegExp(`(${longestFirst.map(escapeRegExp).join("|")})`);
}

/** Split text into strings and elements, with each registered player's name in a <bdi>. */
export function isolateNames(text) {
  if (!namePattern) return [text];
  // Splitting on a regular expression with a capturing group puts the matches at odd indexes.
  return text.split(namePattern).map((part, index) => (index % 2 === 1 ? bdi(part) : part));
}
