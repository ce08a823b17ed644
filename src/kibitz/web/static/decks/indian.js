// Round Ganjifa cards, lacquered in a colour for each suit. The index sits at the side, where a fan of cards shows it.

import { COLLARS, face, fist, HAIR, joker, PROPS, shoulders, WHISKERS } from "./figures.js";
import { isCourt } from "./frame.js";
import { lettering } from "./lettering.js";
import {
  around, at, band, beads, BLUE, circle, clipped, GOLD, GREEN, INK, IVORY, line, RED, rosette, shape, star, wash,
} from "./pen.js";

/** @import { Court, Deck, Suit } from "./frame.js" */

const [CREAM, SKIN, SAFFRON] = ["#fdf3d8", "#dca672", "#ee8a2b"];

const SABRE = shape("M-9 22C-10-10-2-36 22-54C14-30 10-6 9 22Z", "#86a9dc") +
  band("M0 26V42", GOLD, 8) +
  band("M-17 23H17M-10 47H10", GOLD, 6);
const CROWN = shape("M-30 22C-40-14-12-26 0-40C12-26 40-14 30 22Z", RED) +
  shape("M-34 34L-46-14L-20 6L0-22L20 6L46-14L34 34Z", GOLD) +
  band("M-34 33H34", IVORY, 9) +
  shape(circle(7, 0, -42) + circle(6, 0, 12), IVORY);
const SUN = shape(star(12, 49, 33), SAFFRON) + shape(circle(28), GOLD) + line(circle(18), RED, 3) +
  wash(circle(7), RED);
const HARP = shape("M-28 36C-40 0-24-34 14-42L30 36Z", "#14472b") +
  line("M-16 36V-24M-4 36V-34M8 36V-40M19 36V-14", IVORY, 2.6) +
  band("M-28 36C-40 0-24-34 12-42Q28-44 24-30", GOLD, 9) +
  band("M-30 39H34", GOLD, 11);

/** The painted field lies right of centre, to leave room for the index. */
const FIELD = { x: 28, radius: 82 };

/** @type {(count: number, sign: string) => string} */
function pips(count, sign) {
  if (count === 1) return around(16, wash("M0-77Q9-68 0-58Q-9-68 0-77Z", GOLD)) + at(0, 0, sign, 0.98);
  const ring = count > 6 ? count - 1 : count;
  const [reach, scale] = count > 6 ? [57, 0.35] : count > 3 ? [47, 0.48] : [40, 0.62];
  return around(ring, at(0, -reach, sign, scale)) + (ring < count ? at(0, 0, sign, 0.46) : "");
}

/** @type {(colour: string) => string} */
const turban = (colour) =>
  shape("M-25-12C-40-34-18-50 4-48C30-48 38-30 25-12Q8-16 0-24Q-8-16-25-12Z", colour) +
  line("M-28-26Q-8-26 14-46M0-24Q14-36 26-38M-24-38Q-12-38-2-47", INK, 1.1);

/** @type {(rank: Court, suit: Suit) => string} */
function court(rank, { colour, sign }) {
  const dress = { robe: rank === "J" ? SAFFRON : IVORY, lining: colour === RED ? GREEN : RED, skin: SKIN };
  const plume = shape("M0-34C-6-52 4-64 20-62C10-56 8-46 0-34Z", IVORY) + at(0, -30, rosette(6, GOLD, RED), 0.5);
  const veil = shape("M0-40C34-40 38-6 50 60H-50C-38-6-34-40 0-40Z", SAFFRON) +
    beads("M-44 56C-34-4-30-35 0-35C30-35 34-4 44 56", IVORY, 3);
  const halo = wash(star(20, 58, 47), GOLD);
  const person = face(SKIN) + COLLARS.pearls(dress);
  const figure = {
    K: halo + shoulders(dress) + person + WHISKERS.beard(INK) + turban(dress.lining) + plume,
    Q: shoulders(dress) + veil + HAIR.long(INK) + person + WHISKERS.parting(INK) + beads("M0-32V-20", GOLD, 4.5, 5) +
      wash(circle(2, 0, -13), RED),
    J: shoulders(dress) + person + WHISKERS.moustache(INK) + turban(IVORY),
  }[rank];
  const held = rank === "Q" ? at(0, 0, PROPS.flower, 0.7) : at(0, -34, sign, 0.5);
  return at(-4, -14, figure + at(58, 52, held + fist(SKIN)), 0.96);
}

/** @type {(colour: string, index: string, art: string) => string} */
const disc = (colour, index, art) =>
  wash(circle(123), CREAM) +
  line(circle(121), colour, 6) +
  at(
    FIELD.x,
    0,
    wash(circle(FIELD.radius), colour) + clipped("field", circle(FIELD.radius), art) +
      band(circle(FIELD.radius), GOLD, 3),
  ) +
  [-1, 1].map((side) => at(-22, side * 97, rosette(6, colour, GOLD), 0.55)).join("") +
  at(-85, 0, index);

/** @type {Deck} */
export const indian = {
  name: "Indian",
  origin: "Ganjifa: round, hand-painted cards from Mughal India. These are four of its eight suits.",
  suits: {
    S: { name: "sabres", colour: "#232c55", sign: at(0, 0, SABRE, 1, 20) },
    H: { name: "crowns", colour: RED, sign: CROWN },
    D: { name: "suns", colour: "#8a4a0b", sign: SUN },
    C: { name: "harps", colour: GREEN, sign: HARP },
  },
  face: (rank, suit, label) =>
    disc(
      suit.colour,
      at(0, -24, lettering(label, suit.colour), 0.88) + at(2, 29, suit.sign, 0.46),
      isCourt(rank) ? court(rank, suit) : pips("A23456789T".indexOf(rank) + 1, suit.sign),
    ),
  joker: (colour) => disc(colour, wash(star(5, 25, 10), colour), at(0, -8, joker(SAFFRON, BLUE), 0.9)),
  back: shape(circle(123), "#8f1f2d") +
    line(circle(115), GOLD, 3) +
    beads(circle(106), CREAM, 4, 11.1) +
    around(16, shape("M0-96Q22-72 0-44Q-22-72 0-96Z", SAFFRON)) +
    around(8, shape("M0-72Q30-44 0-14Q-30-44 0-72Z", CREAM) + line("M0-60V-30", RED, 2)) +
    at(0, 0, rosette(8, GREEN, GOLD), 1.5),
};
