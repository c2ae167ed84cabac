// General helpers for arrays and text.

/** Return an array of `count` items, each made by calling `make(index)`. */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Return an array's items without duplicates, in their original order. */
export const unique = (items) => [...new Set(items)];

/** Return a number followed by a noun in the right form: "1 card" or "2 cards". */
export const pluralise = (count, noun) => (count === 1 ? `1 ${noun}` : `${count} ${noun}s`);
