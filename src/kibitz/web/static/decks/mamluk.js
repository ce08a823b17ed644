// Blue and gold. Mamluk cards showed no people, so a court's rank is told by the splendour of its ornament.

import { oblong, WINDOW } from "./frame.js";
import {
  around, at, band, beads, circle, GOLD, INK, IVORY, line, mirrored, panel, RED, rosette, shape, star, tiled, wash,
} from "./pen.js";

/** @import { Court, Deck, Suit } from "./frame.js" */

const [LAPIS, TEAL, PARCHMENT] = ["#1d3a7c", "#0f6b66", "#fbf2da"];

const SABRE = shape("M-26 20C0 2 20-20 28-52C48-20 22 16-16 32Z", LAPIS) +
  line("M-14 21C10 6 28-12 31-32", GOLD, 2.5) +
  band("M-23 28L-37 41", RED, 8) +
  band("M-32 13L-10 40", GOLD, 6) +
  shape(circle(6, -39, 43), GOLD);
const CUP = shape("M-5 4C-4 28-10 40-24 48H24C10 40 4 28 5 4Z", GOLD) +
  shape("M-40-42Q-30-34-30-20C-30 0-14 10 0 10C14 10 30 0 30-20Q30-34 40-42Z", RED) +
  band("M-29-22H29", GOLD, 10) +
  beads("M-21-22H24", LAPIS, 5, 10.5) +
  shape(circle(8, 0, 20), LAPIS);
const COIN = shape(circle(44), GOLD) + line(circle(38), INK, 1.2) + shape(star(8, 35, 26), LAPIS) +
  at(0, 0, rosette(8, GOLD, RED));
const POLO_STICKS = mirrored(band("M-26 46L16-32Q24-48 40-34", TEAL, 8) + band("M-25 44L-18 31", GOLD, 8)) +
  shape(circle(8, 0, 38), RED);

const GIRIH = line(star(8, 19, 14.5), GOLD, 1.3) + around(4, line("M13.5 13.5L19 19", GOLD, 1.3)) +
  wash(star(8, 7, 4), GOLD);
const ARCH = `M0-146C8-130 30-132 32-112C50-110 54-94 48-82C58-70 52-58 50-54V10H-50V-54C-52-58-58-70-48-82
  C-54-94-50-110-32-112C-30-132-8-130 0-146Z`;

/** @type {(points: number, colour: string) => string} */
const medallion = (points, colour) =>
  shape(star(points, 62, 48), GOLD) +
  shape(star(points, 52, 40), colour) +
  around(points, wash(circle(2.6, 0, -41), IVORY)) +
  shape(circle(32), IVORY) +
  at(0, 0, rosette(points, GOLD, RED), 1.4);

/** @type {(rank: Court, suit: Suit) => string} */
function court(rank, { sign }) {
  const { ground, jewel, points, scale } = {
    K: { ground: LAPIS, jewel: RED, points: 12, scale: 1.05 },
    Q: { ground: "#8f1f2d", jewel: TEAL, points: 8, scale: 0.92 },
    J: { ground: TEAL, jewel: LAPIS, points: 6, scale: 0.76 },
  }[rank];
  return (
    wash(WINDOW, ground) +
    tiled("girih", WINDOW, 38, GIRIH) +
    around(2, band(ARCH, GOLD, 7) + shape(ARCH, PARCHMENT) + at(0, -92, sign, 0.56)) +
    band("M-125 0H125", GOLD, 20) +
    beads("M-120 0H125", ground, 8, 15) +
    at(0, 0, medallion(points, jewel), scale)
  );
}

/** @type {Deck} */
export const mamluk = {
  name: "Mamluk",
  origin:
    "The painted cards of Mamluk Egypt, which brought the game to Europe. Their courts are ornament, never people.",
  suits: {
    S: { name: "swords", colour: LAPIS, sign: SABRE },
    H: { name: "cups", colour: RED, sign: CUP },
    D: { name: "coins", colour: "#9a5d00", sign: COIN },
    C: { name: "polo sticks", colour: TEAL, sign: POLO_STICKS },
  },
  ...oblong({
    court,
    upright: true,
    paper: PARCHMENT,
    border: around(2, beads("M-44-160H108", "#cfa64e", 5, 12.5)),
    wreath: ({ colour }) => shape(star(12, 88, 74), GOLD) + wash(star(12, 80, 68), colour) + shape(circle(65), IVORY),
    back: wash(panel(12, 9), LAPIS) + tiled("girih", panel(22, 4), 38, GIRIH) + line(panel(22, 4), GOLD, 4) +
      medallion(12, TEAL),
  }),
};
