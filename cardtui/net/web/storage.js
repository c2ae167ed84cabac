// Stores the player's settings and tokens in localStorage.

const unsavedValues = new Map();

/**
 * A store of strings, in which a missing key reads as "". If localStorage refuses a value, as it
 * may in a private window, the value is kept in memory until the page is closed.
 */
export const storage = {
  get(key) {
    try {
      return unsavedValues.get(key) ?? localStorage.getItem(`cardtui ${key}`) ?? "";
    } catch {
      return "";
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`cardtui ${key}`, value);
    } catch {
      unsavedValues.set(key, value);
    }
  },
};
