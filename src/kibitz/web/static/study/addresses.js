// The explorer's addresses. Each holds all that its page shows, so any of them can be shared.

import { RANKS } from "../decks/index.js";

/** @typedef {Record<string, string>} Rules cards, ties, order, values, goal and bid_cards */
/**
 * @typedef {object} Position
 * @property {number[]} mine
 * @property {number[]} theirs
 * @property {number} upcard
 * @property {number[]} prizes
 * @property {number} pot
 * @property {number} lead
 */

/** @type {(fields: Record<string, unknown>) => string} */
export function queryOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)]))).replaceAll("%2C", ",");
}

/** @type {(view: "openings" | "position", fields: Record<string, unknown>) => string} */
export const addressOf = (view, fields) => `/explorer/${view}?${queryOf(fields)}`;

/** The numbers of a suit's cards, from 1 up. @type {(last: number) => number[]} */
export const upTo = (last) => [...RANKS].map((_, place) => place + 1).filter((number) => number <= last);

/** Both hands as the game begins. @type {(rules: Rules) => number[][]} */
export const handsOf = ({ cards, bid_cards }) =>
  /\d/.test(bid_cards) ? bid_cards.split("/").map(numbersIn) : [upTo(Number(cards)), upTo(Number(cards))];

/** The cards that an address lists, as numbers or letters. @type {(text: string | null) => number[]} */
export const numbersIn = (text) =>
  (text?.toUpperCase().match(/\d+|[ATJQK]/g) ?? []).map((card) => Number(card) || RANKS.indexOf(card) + 1);
