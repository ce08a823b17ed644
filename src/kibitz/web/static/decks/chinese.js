// Money-suited cards in the manner of a woodblock print, with a scholar's, a lady's and a soldier's headdress.

import { face, fist, HAIR, PROPS, standing, WHISKERS } from "./figures.js";
import { oblong, WINDOW } from "./frame.js";
import {
  around, at, band, beads, circle, GOLD, INK, IVORY, line, mirrored, panel, RED, rosette, shape, tiled, wash,
} from "./pen.js";

/** @import { Court, Deck, Suit } from "./frame.js" */

const [JADE, BRONZE, RICE] = ["#1b6b55", "#9a5d00", "#fbf4e2"];

// The characters for ten thousand and for a thousand.
const WAN = line("M-40-36H40M-8-34C-8 0-18 26-38 42M-10-8H28C28 16 26 34 18 42L4 38", INK, 12);
const QIAN = line("M28-42Q2-31-28-29M-41 0H41M0-32V44", RED, 12);
const CASH = shape(circle(44), "#d9a441") +
  line(circle(36), BRONZE, 3) +
  shape("M-12-12H12V12H-12Z", RICE) +
  around(4, line("M-7-27H7M0-31V-19M-6-20H6", INK, 2.6));
const STRING = line("M0-36C-18-54 18-54 0-36V38M0 36L-10 49M0 36L10 49", RED, 4) +
  [26, 13, 0, -13, -26].map((y) => band(`M-20 ${y}Q0 ${y + 6} 20 ${y}`, y % 2 ? "#58a184" : JADE, 11)).join("");

const FRET = line("M-9 9V-9H9V4H-3V-3H3", GOLD, 1.8);
const CLOUD = shape("M-26 8C-36 6-32-8-21-5C-22-20 0-22 3-10C12-17 24-8 18 1Q28 2 34 8Z", IVORY) +
  line("M-10 2C-16-8-2-12-3-3", INK, 1);
const FAN = band("M0 10V-26", INK, 2) + shape(circle(22, 0, -46), IVORY) + at(0, -46, rosette(5, RED, GOLD), 0.65);
const TABLET = shape("M-7 8L-9-62Q0-74 9-62L7 8Z", IVORY) + line("M0-54V-20", RED, 2);

const HEADS = {
  K: face() +
    shape("M-7 26Q-8 48 0 64Q8 48 7 26Z", INK) +
    mirrored(line("M2 14Q14 13 16 34", INK, 2.4) + shape("M20-30Q44-40 56-32Q46-20 20-25Z", INK)) +
    shape("M-24-14V-32Q-22-40-15-40C-16-62 16-62 15-40Q22-40 24-32V-14Q0-22-24-14Z", INK) +
    line("M-22-24Q0-31 22-24", GOLD, 3) +
    shape(circle(5, 0, -38), RED),
  Q: band("M-32-52L30-34M32-52L-30-34", GOLD, 2) +
    shape(circle(15, 0, -44), INK) +
    HAIR.bobbed(INK) +
    face() +
    WHISKERS.parting(INK) +
    mirrored(at(22, -28, rosette(5, RED, GOLD), 0.5) + beads("M33-48V-22", RED, 4, 6)),
  J: mirrored(shape("M18-24Q36-6 36 22L18 18Z", RED)) +
    face() +
    WHISKERS.moustache(INK) +
    shape("M0-44C-12-56 4-66 20-56Q6-56 0-44Z", RED) +
    shape("M-25-16C-26-54 26-54 25-16Z", INK) +
    band("M-28-15Q-10-24 0-16Q10-24 28-15M0-22V-44", GOLD, 3),
};

/** @type {(rank: Court, suit: Suit) => string} */
function court(rank, { colour }) {
  const dress = { robe: colour, lining: colour === RED ? INK : RED };
  const lapels = band("M-14 35L6 66", IVORY, 6) + band("M14 35Q4 66-22 86", IVORY, 6);
  const sleeves = mirrored(
    shape("M30 42C52 52 62 86 60 142Q36 146 22 104L8 92V76L30 74Z", colour) +
      band("M10 76V92L23 106Q34 138 58 141", IVORY, 4),
  );
  const arms = {
    K: sleeves + at(0, 100, TABLET, 0.55) + at(0, 90, fist()),
    Q: sleeves + at(4, 88, FAN, 0.95, 52) + at(0, 90, fist()),
    J: at(-52, 88, fist()) + at(58, 86, at(0, 0, PROPS.halberd, 1.15) + fist()),
  }[rank];
  return (
    wash(WINDOW, "#f1e3bf") +
    wash(circle(40, 58, -108), "#e2664d") +
    at(82, -72, CLOUD) +
    at(-84, 6, CLOUD, 0.8) +
    wash("M-125 141H125V175H-125Z", INK) +
    at(0, 151, tiled("fret", "M-125-10H125V10H-125Z", 20, at(0, 0, FRET, 0.75))) +
    at(-2, -92, standing(dress, rank !== "J") + at(0, 4, HEADS[rank], 0.88) + (rank === "K" ? "" : lapels) + arms, 1.06)
  );
}

/** @type {Deck} */
export const chinese = {
  name: "Chinese",
  origin: "Where cards began, seemingly as an echo of paper money. Every suit is a sum of cash.",
  suits: {
    S: { name: "ten-thousands", colour: INK, sign: WAN },
    H: { name: "thousands", colour: RED, sign: QIAN },
    D: { name: "coins", colour: BRONZE, sign: CASH },
    C: { name: "strings", colour: JADE, sign: STRING },
  },
  ...oblong({
    court,
    upright: true,
    paper: RICE,
    border: around(2, line("M-48-163H108M-48-157H108", RED, 2.5)),
    wreath: ({ colour }) =>
      line(circle(82), colour, 4) + line(circle(75), colour, 1.5) + at(48, -66, CLOUD) + at(-48, 70, CLOUD),
    back: wash(panel(12, 9), "#a51d22") +
      tiled("fret", panel(24, 2), 25, FRET) +
      line(panel(22, 3), GOLD, 3) +
      wash(circle(60), "#a51d22") +
      line(circle(58), GOLD, 3) +
      at(0, 0, CASH, 1.1),
  }),
};
