// The explorer's addresses. Each holds all that its page shows, so any of them can be shared.

/** @typedef {Record<string, string>} Rules cards, ties, order, values and goal */
/** @typedef {{ mine: number[], theirs: number[], upcard: number, prizes: number[], pot: number, lead: number }} Position */

/** @type {(fields: Record<string, unknown>) => string} */
export function queryOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)]))).replaceAll("%2C", ",");
}

/** @type {(view: "openings" | "position", fields: Record<string, unknown>) => string} */
export const addressOf = (view, fields) => `/explorer/${view}?${queryOf(fields)}`;

/** The numbers from 1 up. @type {(last: number) => number[]} */
export const upTo = (last) => Array.from({ length: last }, (_, place) => place + 1);
