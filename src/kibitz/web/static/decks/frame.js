// What the decks share: the card's edge, its indices, and where its pips go.

import { joker } from "./figures.js";
import { lettering } from "./lettering.js";
import { around, at, BLUE, clipped, GOLD, INK, IVORY, line, panel, RED, star, wash } from "./pen.js";

/**
 * @typedef {object} Suit
 * @property {string} name
 * @property {string} colour of its indices
 * @property {string} sign drawn within 50 of the origin
 *
 * @typedef {"K" | "Q" | "J"} Court
 *
 * @typedef {object} Deck
 * @property {string} name
 * @property {string} origin a line on where it comes from
 * @property {Record<string, Suit>} suits in place of S, H, D and C
 * @property {(rank: string, suit: Suit, label: string) => string} face
 * @property {(colour: string) => string} joker
 * @property {string} back
 */

/** The courts' window, which leaves the two indices clear. */
export const WINDOW = `M-49-161H103Q111-161 111-153V33Q111 41 103 41H65Q57 41 57 49V153Q57 161 49 161
  H-103Q-111 161-111 153V-33Q-111-41-103-41H-65Q-57-41-57-49V-153Q-57-161-49-161Z`;

/** For each count, the rows that hold two pips and the rows that hold one, from -1 at the top to 1.
 * @type {Record<string, [number[], number[]]>} */
const ROWS = {
  2: [[], [-0.8, 0.8]],
  3: [[], [-0.95, 0, 0.95]],
  4: [[-0.8, 0.8], []],
  5: [[-0.85, 0.85], [0]],
  6: [[-0.95, 0, 0.95], []],
  7: [[-1, 0.1, 1], [-0.45]],
  8: [[-1, 0, 1], [-0.5, 0.5]],
  9: [[-1.12, -0.47, 0.47, 1.12], [0]],
  T: [[-1.18, -0.27, 0.27, 1.18], [-0.725, 0.725]],
};
const [COLUMN, ROW] = [30, 104];

/** @type {(rank: string) => rank is Court} */
export const isCourt = (rank) => "KQJ".includes(rank);

/** @type {(rank: string, sign: string, upright: boolean) => string} */
function pips(rank, sign, upright) {
  const [pairs, singles] = ROWS[rank];
  const scale = pairs.length > 3 ? 0.47 : pairs.length ? 0.53 : 0.76;
  /** @type {(x: number, row: number) => string} */
  const pip = (x, row) => at(x, row * ROW, sign, scale, row > 0.2 && !upright ? 180 : 0);
  return [...pairs.map((row) => pip(-COLUMN, row) + pip(COLUMN, row)), ...singles.map((row) => pip(0, row))].join("");
}

/** @type {(paper: string) => string} */
const blank = (paper) => wash(panel(1, 17), paper) + line(panel(1, 17), "#a39c8c", 2);

/** @type {(colour: string, art: string) => string} */
const windowed = (colour, art) => clipped("window", WINDOW, art) + line(WINDOW, colour, 2);

/**
 * The drawing of a deck of oblong cards.
 * @param {object} style
 * @param {(rank: Court, suit: Suit) => string} style.court fills the window
 * @param {(suit: Suit) => string} style.wreath goes behind an ace's sign
 * @param {string} style.back
 * @param {string} [style.paper]
 * @param {string} [style.border] goes on every pip card
 * @param {boolean} [style.upright] whether the lower pips stay the right way up
 * @returns {Pick<Deck, "face" | "joker" | "back">}
 */
export function oblong({ court, wreath, back, paper = IVORY, border = "", upright = false }) {
  /** @type {(rank: string, suit: Suit) => string} */
  function middle(rank, suit) {
    if (isCourt(rank)) return windowed(suit.colour, court(rank, suit));
    return border +
      (rank === "A" ? at(0, 0, wreath(suit) + at(0, 0, suit.sign, 1.2), 0.82) : pips(rank, suit.sign, upright));
  }
  /** @type {(top: string, below: string) => string} */
  const corners = (top, below) => around(2, at(-90, -131, top) + at(-90, -73, below, 0.46));
  return {
    face: (rank, suit, label) => blank(paper) + middle(rank, suit) + corners(lettering(label, suit.colour), suit.sign),
    joker: (colour) =>
      blank(paper) +
      windowed(colour, doubleHeaded(joker(colour, colour === RED ? BLUE : RED))) +
      corners(wash(star(5, 29, 12), colour), ""),
    back: blank(paper) + back,
  };
}

/** A bust and its twin upside down, joined by a sash. @type {(bust: string) => string} */
export const doubleHeaded = (bust) =>
  around(2, clipped("half", "M-125-175H125V-12L-125 12Z", at(10, -99, bust, 1.04))) +
  line("M-125 12L125-12", INK, 13) +
  line("M-125 12L125-12", GOLD, 10) +
  around(2, [0, 22, 44, 66, 88].map((x) => at(x + 11, -(x + 11) * 0.096, wash(star(2, 3.5, 6), RED))).join(""));
