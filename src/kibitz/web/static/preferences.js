// What this browser remembers of its player.

/** How long the table pauses over each move, as a multiple of the usual. @type {Record<string, number>} */
export const PACES = { relaxed: 1.6, normal: 1, quick: 0.5, instant: 0 };

/** @param {string} key @param {string} usual */
function preference(key, usual) {
  return {
    get: () => localStorage.getItem(`kibitz.${key}`) ?? usual,
    set: (/** @type {string} */ value) => localStorage.setItem(`kibitz.${key}`, value),
  };
}

export const playerName = preference("name", "");
export const pace = preference("pace", "normal");

/** @param {number} milliseconds at the normal pace */
export const paced = (milliseconds) => milliseconds * (PACES[pace.get()] ?? 1);
