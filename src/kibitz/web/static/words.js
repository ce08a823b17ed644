// Numbers, lists, names and cards as they read in a sentence.

import { cardName, suitName, SuitSign } from "./card.js";
import { html } from "./ui.js";

/** @import { Seat } from "./table/types.d.ts" */

const CARD_CODE = /(\b(?:[2-9TJQKA][CDHS]|X[12])\b|(?:10|[2-9JQKA])[♣♦♥♠])/;
const SUIT_WORD = /\b(club|diamond|heart|spade)(s?)\b/gi;

/** @param {number} number @param {number} [digits] the most after the point */
export const figure = (number, digits = 2) =>
  (Number(number.toFixed(digits)) + 0).toLocaleString("en", { maximumFractionDigits: digits }).replace("-", "−");

/** @param {number} number @param {number} [digits] */
export const signed = (number, digits = 2) => (Number(number.toFixed(digits)) > 0 ? "+" : "") + figure(number, digits);

/** Always to the same place, so that a column lines up. @param {number} number @param {number} [digits] */
export const fixed = (number, digits = 2) => (Number(number.toFixed(digits)) + 0).toFixed(digits).replace("-", "−");

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** "You" keeps its capital only at the start. @param {string[]} items */
export const listed = (items) =>
  new Intl.ListFormat("en-GB").format(items.map((item, place) => (place ? midSentence(item) : item)));

/** @param {string} text */
export const midSentence = (text) => text.replace(/^You(?=$|,| [a-z\d+−])/, "you");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Seat[]} seats @param {number} own */
export const seenFrom = (seats, own) => seats.map((seat, number) => (number === own ? { ...seat, name: "You" } : seat));

/** @param {number[]} winners @param {string[]} names */
export const whoWon = (winners, names) =>
  `${listed(winners.map((seat) => names[seat]))} ${winners.length > 1 ? "shared the win" : "won"}`;

/** The text, with the suits called what the chosen deck calls them. @param {string} text */
export const inDeckWords = (text) =>
  text.replaceAll(SUIT_WORD, (word, _, plural) => {
    const names = suitName(word[0].toUpperCase());
    const name = plural ? names : names.replace(/ves$/, "fs").slice(0, -1);
    return word === capital(word) ? capital(name) : name;
  });

/** The server's text in the deck's words, with each card such as `QS` or `Q♠` drawn. @param {string} text */
export function withSigns(text) {
  return text.split(CARD_CODE).map((part, place) => {
    if (place % 2 === 0) return inDeckWords(part);
    const [rank, sign] = part.replace("10", "T");
    if (rank === "X") return html`<span class="card-word">Joker</span>`;
    const suit = "CDHS"["♣♦♥♠".indexOf(sign)] ?? sign;
    return html`<span class="card-word" role="img" aria-label=${cardName(rank + suit)}>
      ${rank === "T" ? "10" : rank}<${SuitSign} suit=${suit} />
    </span>`;
  });
}

/** A game's options as they would be typed. @param {object} options */
export const asText = (options) =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, String(value)]));
