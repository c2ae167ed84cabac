// Names in any script. One that is written from right to left must not reorder what is beside it.

import { element } from "./dom.js";

const names = new Set();
let pattern = null;

export const bdi = (name) => element("bdi", {}, name);

export function learnName(name) {
  if (/^[ -~]*$/.test(name) || names.has(name)) return;
  const longestFirst = [...names.add(name)].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((it) => it.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  pattern = new RegExp(`(${escaped.join("|")})`);
}

// A sentence as nodes, with each name in it isolated.
export function isolated(words) {
  return pattern ? words.split(pattern).map((it, index) => (index % 2 ? bdi(it) : it)) : [words];
}
