// Numbers, lists, names and cards as they read in a sentence.

import { SuitSign } from "./card.js";
import { html } from "./ui.js";

/** @import { Seat } from "./table/types.d.ts" */

const CARD_CODE = /\b([2-9TJQKA][CDHS]|X[12])\b/;

/** @param {number} number @param {number} [digits] the most after the point */
export const figure = (number, digits = 2) =>
  (Number(number.toFixed(digits)) + 0).toLocaleString("en", { maximumFractionDigits: digits }).replace("-", "−");

/** @param {number} number @param {number} [digits] */
export const signed = (number, digits = 2) => (Number(number.toFixed(digits)) > 0 ? "+" : "") + figure(number, digits);

/** Always to the same place, so that a column lines up. @param {number} number @param {number} [digits] */
export const fixed = (number, digits = 2) => (Number(number.toFixed(digits)) + 0).toFixed(digits).replace("-", "−");

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Seat[]} seats @param {number} own */
export const seenFrom = (seats, own) => seats.map((seat, number) => (number === own ? { ...seat, name: "You" } : seat));

/** @param {number[]} winners @param {string[]} names */
export const whoWon = (winners, names) =>
  `${listed(winners.map((seat) => names[seat]))} ${winners.length > 1 ? "shared the win" : "won"}`;

/** The server's text, with each code such as `QS` drawn as a rank and the deck's own sign. @param {string} text */
export function withSigns(text) {
  return text.split(CARD_CODE).map((part, place) => {
    if (place % 2 === 0) return part;
    const [rank, suit] = part;
    if (rank === "X") return html`<span class="card-word">Joker</span>`;
    return html`<span class="card-word">${rank === "T" ? "10" : rank}<${SuitSign} suit=${suit} /></span>`;
  });
}

/** A game's options as they would be typed. @param {object} options */
export const asText = (options) =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, String(value)]));
