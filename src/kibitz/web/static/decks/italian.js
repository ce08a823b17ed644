// Swords, cups, coins and rods, with full-length courts who hold their suit's sign.

import { COLLARS, CROWN, face, feathered, fist, HAIR, standing, TIARA, WHISKERS } from "./figures.js";
import { oblong, WINDOW } from "./frame.js";
import {
  around, at, band, beads, BLUE, circle, GOLD, GREEN, INK, IVORY, line, panel, RED, rosette, shape, star, tiled, wash,
  WOOD,
} from "./pen.js";

/** @import { Court, Deck, Suit } from "./frame.js" */

const UPRIGHT_SWORD = shape("M-10 22V-40L0-58L10-40V22Z", "#7fa8dc") +
  shape("M0-58L10-40V22H0Z", BLUE) +
  band("M0 26V46", RED, 7) +
  band("M-23 17Q0 31 23 17", GOLD, 7) +
  shape(circle(7, 0, 50), GOLD);
const CUP = shape("M-6 6V28Q-10 38-26 42V48H26V42Q10 38 6 28V6Z", GOLD) +
  shape("M-36-38C-36-6-20 12 0 12C20 12 36-6 36-38Z", RED) +
  line("M-19-22Q-17-4-8 4M0-22V5M19-22Q17-4 8 4", GOLD, 3) +
  band("M-36-38H36", GOLD, 11) +
  band("M-9 22H9", RED, 7);
const COIN = shape(circle(44), GOLD) + beads(circle(37), WOOD, 4, 9.68) + shape(circle(30), "#f8dc86") +
  at(0, 0, rosette(8, RED, BLUE), 1.25);
const UPRIGHT_ROD = shape("M8-6Q14-26 30-26Q28-6 8 2ZM-7 16Q-12-2-28-4Q-26 16-6 24Z", "#8dbb55") +
  shape("M-6 52C-7 20-10-10-15-36C-18-60 18-60 15-36C10-10 7 20 6 52Q0 57-6 52Z", GREEN) +
  line("M-5-42Q-3-22-1-8", "#8dbb55", 3) +
  band("M-7 32H7M-6 43H6", GOLD, 4);

/** @type {(rank: Court, suit: Suit) => string} */
function court(rank, { colour, sign }) {
  const dress = { robe: colour, lining: colour === RED ? GREEN : RED };
  const hair = "#6b3a1e";
  const head = {
    K: HAIR.curled(hair) + face() + COLLARS.points(dress) + WHISKERS.beard(hair) + CROWN,
    Q: HAIR.long("#c9772e") + face() + COLLARS.pearls(dress) + WHISKERS.parting("#c9772e") + TIARA,
    J: HAIR.bobbed(hair) + face() + COLLARS.points(dress) + feathered(dress.lining, GOLD),
  }[rank];
  const floor = "M-125 112H125V175H-125Z";
  const scene = wash(WINDOW, "#dcebf0") +
    wash(floor, "#f1dfb8") +
    tiled("floor", floor, 24, wash("M0-12L12 0L0 12L-12 0Z", "#d79f6c")) +
    line("M-125 112H125");
  const hands = at(-52, 88, fist()) + at(68, 44, sign, 0.66) + at(56, 84, fist());
  return scene + at(-2, -92, standing(dress, rank !== "J") + at(0, 4, head, 0.88) + hands, 1.08);
}

/** @type {Deck} */
export const italian = {
  name: "Italian",
  origin: "Among Europe's first decks. Italy took the Mamluk suits in about 1370, and made rods of the polo sticks.",
  suits: {
    S: { name: "swords", colour: BLUE, sign: at(0, 0, UPRIGHT_SWORD, 1, 28) },
    H: { name: "cups", colour: RED, sign: CUP },
    D: { name: "coins", colour: "#a86400", sign: COIN },
    C: { name: "rods", colour: GREEN, sign: at(0, 0, UPRIGHT_ROD, 1, -24) },
  },
  ...oblong({
    court,
    upright: true,
    paper: "#fffaec",
    wreath: ({ colour }) => wash(star(24, 92, 72), "#f6e2ab") + wash(circle(68), IVORY) + line(circle(68), colour, 2),
    back: wash(panel(12, 9), "#a8452a") +
      tiled(
        "tiles",
        panel(26, 2),
        33,
        around(4, wash("M0 0Q2-14 16.5-16.5Q14-2 0 0Z", "#f3d9a4")) + wash(circle(3), INK),
      ) +
      line(panel(25, 2), IVORY, 2) +
      beads(panel(18.5, 5), IVORY, 3.5, 9) +
      band(circle(48), IVORY, 6) +
      at(0, 0, COIN, 1.04),
  }),
};
