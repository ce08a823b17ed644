// French suits and double-headed English courts, in two colours or in four.

import { COLLARS, CROWN, face, feathered, fist, HAIR, PROPS, shoulders, TIARA, WHISKERS } from "./figures.js";
import { doubleHeaded, oblong, WINDOW } from "./frame.js";
import {
  around, at, beads, BLUE, circle, GOLD, GREEN, INK, IVORY, line, panel, RED, star, tiled, wash, WOOD,
} from "./pen.js";

/** @import { Court, Deck, Suit } from "./frame.js" */

export const HEART = "M0 48C-12 26-46 6-46-21C-46-50-9-54 0-24C9-54 46-50 46-21C46 6 12 26 0 48Z";
const SPADE =
  `M0-50C12-28 45-12 45 12C45 36 14 40 4 20Q6 40 18 49H-18Q-6 40-4 20C-14 40-45 36-45 12C-45-12-12-28 0-50Z`;
const DIAMOND = "M0-51Q17-23 40 0Q17 23 0 51Q-17 23-40 0Q-17-23 0-51Z";
const CLUB = `M-9-6C-34-22-20-49 0-49C20-49 34-22 9-6C26-22 48-10 48 10C48 36 14 40 4 16Q5 40 18 49H-18Q-5 40-4 16
  C-14 40-48 36-48 10C-48-10-26-22-9-6Z`;

/** @type {(rank: Court, suit: Suit) => string} */
function court(rank, { colour, sign }) {
  const dress = { robe: colour === INK ? "#273452" : colour, lining: colour === RED ? BLUE : RED };
  const hair = colour === RED ? "#e9c877" : WOOD;
  const figure = {
    K: HAIR.curled("#eee9df") + face() + COLLARS.ermine(dress) + WHISKERS.beard("#eee9df") + CROWN,
    Q: HAIR.long(hair) + face() + COLLARS.pearls(dress) + WHISKERS.parting(hair) + TIARA,
    J: HAIR.bobbed(hair) + face() + COLLARS.points(dress) + feathered(dress.robe, IVORY),
  }[rank];
  const prop = { K: PROPS.sword, Q: PROPS.flower, J: PROPS.halberd }[rank];
  const badge = wash(circle(17), IVORY) + line(circle(17)) + at(0, 0, sign, 0.23);
  return (
    wash(WINDOW, "#f8efd9") + doubleHeaded(shoulders(dress) + figure + at(72, 66, prop + fist()) + at(-54, 74, badge))
  );
}

/** @type {(suit: Suit) => string} */
const wreath = ({ colour }) =>
  line(circle(76), GOLD, 2) + beads(circle(83), GOLD, 3.5, 8.69) + around(2, at(0, -102, wash(star(4, 12, 4), colour)));

/** @type {(colour: string) => string} */
const back = (colour) =>
  wash(panel(12, 9), colour) +
  tiled("lattice", panel(24, 4), 22, line("M0-11L11 0L0 11L-11 0Z", "#ffffff55", 1.2) + wash(star(4, 4.5, 1.6), GOLD)) +
  line(panel(22, 5), GOLD, 2.5) +
  wash(circle(60), colour) +
  line(circle(60), GOLD, 3) +
  beads(circle(52), IVORY, 3, 8.17) +
  around(4, at(0, -24, wash(SPADE, IVORY), 0.36)) +
  wash(star(4, 8, 3), GOLD);

/** @type {(diamonds: string, clubs: string) => Deck["suits"]} */
const suits = (diamonds, clubs) => ({
  S: { name: "spades", colour: INK, sign: wash(SPADE, INK) },
  H: { name: "hearts", colour: RED, sign: wash(HEART, RED) },
  D: { name: "diamonds", colour: diamonds, sign: wash(DIAMOND, diamonds) },
  C: { name: "clubs", colour: clubs, sign: wash(CLUB, clubs) },
});

/** @type {Deck} */
export const international = {
  name: "International",
  origin:
    "France supplied the suit signs. The pattern that Britain was printing by about 1840 then went round the world.",
  suits: suits(RED, INK),
  ...oblong({ court, wreath, back: back("#8c1c2b") }),
};

/** @type {Deck} */
export const fourColour = {
  name: "Four-colour",
  origin: "The international deck with blue diamonds and green clubs, so that no suit can be taken for another.",
  suits: suits("#1759c2", GREEN),
  ...oblong({ court, wreath, back: back("#1d3563") }),
};
