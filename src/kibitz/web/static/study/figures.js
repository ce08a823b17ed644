// How the explorer writes and colours its numbers.

/** A chance as a whole percentage. One that rounds to 0 or 100 says so. @type {(chance: number) => string} */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1";
  return chance >= 0.995 && chance < 1 ? ">99" : (100 * chance).toFixed(0);
}

/** A margin with its sign, or a result as a percentage.
 * @type {(value: number, win: boolean, digits: number) => string} */
export function worth(value, win, digits) {
  if (win) return `${Math.abs(100 * value).toFixed(digits - 1)}%`;
  const size = Math.abs(value).toFixed(digits);
  return Number(size) ? (value < 0 ? "−" : "+") + size : size;
}

/** A proved bound, rounded up to one figure. @type {(bound: number) => string} */
export function within(bound) {
  const places = Math.min(6, Math.ceil(-Math.log10(bound)));
  return String(Math.max(1, Math.ceil(bound * 10 ** places)) / 10 ** places);
}
