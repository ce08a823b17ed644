// The decks on offer, and the picture of any card in any of them.

import { chinese } from "./chinese.js";
import { german } from "./german.js";
import { indian } from "./indian.js";
import { fourColour, international } from "./international.js";
import { italian } from "./italian.js";
import { mamluk } from "./mamluk.js";
import { INK, picture, RED } from "./pen.js";

/** @import { Deck } from "./frame.js" */

/** The first is the default. */
export const DECKS = [international, fourColour, german, italian, mamluk, chinese, indian];

/** From the ace up, so that a rank's place is its number in Goofspiel, less one. */
export const RANKS = "A23456789TJQK";

/** @type {Map<string, string>} */
const drawn = new Map();

/** @type {(deck: Deck, card: string, numbered: boolean) => string} */
function draw(deck, card, numbered) {
  if (card === "back") return deck.back;
  const [rank, suit] = card;
  if (rank === "X") return deck.joker(suit === "1" ? RED : INK);
  return deck.face(rank, deck.suits[suit], numbered || rank === "T" ? String(RANKS.indexOf(rank) + 1) : rank);
}

/** An address for an image of the card. @type {(deck: Deck, card: string, numbered: boolean) => string} */
export function pictureOf(deck, card, numbered) {
  const key = `${deck.name} ${card} ${numbered}`;
  const address = drawn.get(key) ?? picture(250, 350, draw(deck, card, numbered));
  drawn.set(key, address);
  return address;
}
