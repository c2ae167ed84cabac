// General helpers for arrays, text and bytes.

/** Return an array of `count` items, each made by calling `make(index)`. */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Return an array's items without duplicates, in their original order. */
export const unique = (items) => [...new Set(items)];

/** Return a number followed by a noun in the right form: "1 card" or "2 cards". */
export const pluralise = (count, noun) => (count === 1 ? `1 ${noun}` : `${count} ${noun}s`);

/** Return bytes as text, with two hexadecimal digits for each byte. */
export const toHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Return the bytes that a text of hexadecimal digits stands for. */
export const fromHex = (text) =>
  Uint8Array.from(text.match(/../g), (digits) => Number.parseInt(digits, 16));
