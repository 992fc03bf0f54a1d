/** Web storage that may be blocked or full: a page then works, and only forgets. */

/** @param {() => Storage} open Called on each use, because even naming a blocked store throws. */
function shelf(open) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return open().getItem(`playhall.${key}`);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {string | null} value Null forgets the key.
     * @returns {boolean} Whether it was kept.
     */
    set(key, value) {
      try {
        if (value === null) open().removeItem(`playhall.${key}`);
        else open().setItem(`playhall.${key}`, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const browserStorage = shelf(() => localStorage);
export const tabStorage = shelf(() => sessionStorage);
