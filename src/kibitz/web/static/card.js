// A playing card in the deck that the player has chosen, and its name in that deck's words.

import { DECKS, pictureOf, RANKS } from "./decks/index.js";
import { picture } from "./decks/pen.js";
import { deckName } from "./preferences.js";
import { html, useEffect, useState } from "./ui.js";

/** @import { Deck } from "./decks/frame.js" */

const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");

/** @type {Set<(deck: Deck) => void>} */
const watchers = new Set();
const chosen = () => DECKS.find((deck) => deck.name === deckName.get()) ?? DECKS[0];

/** @param {Deck} deck */
export function chooseDeck(deck) {
  deckName.set(deck.name).catch(() => {}); // this browser has it, even if the profile has not
  for (const watcher of watchers) watcher(deck);
}

/** The chosen deck. The caller is drawn again when it changes. */
export function useDeck() {
  const [, redraw] = useState(chosen);
  useEffect(() => {
    watchers.add(redraw);
    return () => void watchers.delete(redraw);
  }, []);
  return chosen();
}

/** "spades" for "S", or what the deck has in their place. @type {(suit: string) => string} */
export const suitName = (suit) => chosen().suits[suit].name;

/** The card that stands for a Goofspiel number: "QH" for 12 and "H".
 * @type {(number: number, suit: string) => string} */
export const numberedCard = (number, suit) => RANKS[number - 1] + suit;

/** Such as "queen of spades", or "12 of spades" if `numbered`.
 * @type {(card: string, numbered?: boolean, deck?: Deck) => string} */
export function cardName(card, numbered = false, deck = chosen()) {
  if (card === "back") return "face-down card";
  const [rank, suit] = card;
  if (rank === "X") return suit === "1" ? "red joker" : "black joker";
  const place = RANKS.indexOf(rank);
  return `${numbered ? place + 1 : RANK_NAMES[place]} of ${deck.suits[suit].name}`;
}

/**
 * Fills its parent's width, at 5 by 7.
 * @param {object} props
 * @param {string} props.card such as "QS", "TD", "X1" or "back"
 * @param {boolean} [props.numbered] show 1, 11, 12 and 13 for the ace and the courts
 * @param {boolean} [props.decorative] say nothing to a screen reader
 * @param {Deck} [props.deck] in place of the chosen one
 * @param {string} [props.class]
 */
export function Card({ card, numbered = false, decorative = false, deck, class: extra = "" }) {
  const usual = useDeck();
  return html`<img
    class="card-face ${extra}"
    src=${pictureOf(deck ?? usual, card, numbered)}
    alt=${decorative ? "" : cardName(card, numbered, deck)}
    width="250"
    height="350"
    draggable=${false}
  />`;
}

/** A suit's sign, the size of the text around it. @param {{ suit: string, deck?: Deck }} props */
export function SuitSign({ suit, deck }) {
  const usual = useDeck();
  const { name, sign } = (deck ?? usual).suits[suit];
  return html`<img class="suit-sign" src=${picture(112, 112, sign)} alt=${name} />`;
}
