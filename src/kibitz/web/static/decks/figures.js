// The people on the court cards, from which each deck dresses its own. The origin is the middle of the face.

import {
  at, band, beads, circle, GOLD, INK, IVORY, line, mirrored, RED, rosette, shape, STEEL, tiled, wash, WOOD,
} from "./pen.js";

/** @typedef {{ robe: string, lining: string, skin?: string }} Dress */

const SKIN = "#fbe3c8";

/** Hair that falls behind the face. @type {Record<string, (colour: string) => string>} */
export const HAIR = {
  curled: (colour) =>
    mirrored(
      shape("M0-30H24C34-14 30 6 36 18C44 32 30 42 20 36L0 30Z", colour) +
        line("M26-14C29 0 26 12 31 22C34 29 28 33 25 29", INK, 1),
    ),
  long: (colour) =>
    mirrored(
      shape("M0-34C26-34 33-16 31 2C30 16 42 24 39 40C37 52 22 56 12 48L0 30Z", colour) +
        line("M26-8C24 14 36 26 33 40M22 16C24 26 29 32 26 44", INK, 1),
    ),
  bobbed: (colour) =>
    mirrored(shape("M0-32H22C32-20 31-2 34 10C36 22 24 25 16 20Z", colour) + line("M26-12C27 0 30 10 27 17", INK, 1)),
};

/** Hair that lies over the face. @type {Record<string, (colour: string) => string>} */
export const WHISKERS = {
  beard: (colour) =>
    shape("M-23 2C-26 26-14 44 0 54C14 44 26 26 23 2C20 14 14 19 9 20Q0 30-9 20C-14 19-20 14-23 2Z", colour) +
    mirrored(line("M15 23Q13 34 6 42M7 29Q6 35 2 40", INK, 1)) +
    WHISKERS.moustache(colour),
  moustache: (colour) => mirrored(shape("M0 13C6 9 11 16 20 11C17 20 6 20 0 16Z", colour)),
  parting: (colour) => mirrored(shape("M0-31C18-32 27-20 24 0C20-12 8-14 0-24Z", colour)),
};

/** @type {(skin?: string) => string} */
export function face(skin = SKIN) {
  const eye = wash("M5-2Q11-8 18-2Q11 2 5-2Z", "#fff") + line("M5-2Q11-8 18-2") + line("M5-10Q11-14 19-9", INK, 1.2);
  return (
    shape("M-10 22V40Q0 52 10 40V22Z", skin) +
    shape("M0-30C16-30 23-20 23-4C23 16 12 31 0 31C-12 31-23 16-23-4C-23-20-16-30 0-30Z", skin) +
    mirrored(eye + wash(circle(4.5, 13, 10), "#e8705c55")) +
    wash(circle(2.6, -9.5, -2.6) + circle(2.6, 13, -2.6), INK) +
    line("M3-7Q3 3 5 9Q2 12-2 10.5", INK, 1.2) +
    wash("M-6.5 19Q-3 15.5 0 17.5Q3 15.5 6.5 19Q0 25-6.5 19Z", RED)
  );
}

export const CROWN = shape("M-24-26C-26-54 26-54 24-26Z", RED) +
  shape("M-25-20L-34-48L-17-35L0-54L17-35L34-48L25-20Q0-26-25-20Z", GOLD) +
  shape(circle(3.5, -34, -49) + circle(3.5, 34, -49) + circle(3.5, 0, -54), IVORY) +
  band("M-24-21Q0-27 24-21", IVORY, 5) +
  beads("M-20-22Q0-26.5 22-21.5", INK, 2.6, 8) +
  shape("M0-43L4-37L0-31L-4-37Z", RED);

export const TIARA = shape("M-22-23L-28-42Q-18-42-13-33Q-10-46 0-52Q10-46 13-33Q18-42 28-42L22-23Q0-32-22-23Z", GOLD) +
  shape(circle(3, -28, -44) + circle(3, 28, -44) + circle(3, 0, -53), IVORY) +
  shape(circle(3.5, 0, -37), RED);

/** @type {(colour: string, plume: string) => string} */
export const feathered = (colour, plume) =>
  shape("M4-36C-4-58-30-60-48-44C-34-46-24-40-18-30Z", plume) +
  line("M-2-36Q-16-54-38-49", INK, 1) +
  shape("M-25-18C-42-30-20-46 6-46C34-46 46-28 25-18Z", colour) +
  band("M-24-19Q0-25 24-19", GOLD, 5) +
  shape(circle(4.5, -12, -30), GOLD);

/** Things to hold. The hand grips each at its origin. */
export const PROPS = {
  sword: shape("M-6-14V-104L0-118L6-104V-14Z", STEEL) +
    line("M0-18V-100", INK, 1) +
    band("M0-12V14", RED, 5) +
    band("M-16-17Q0-9 16-17", GOLD, 5) +
    shape(circle(5.5, 0, 17), GOLD),
  sceptre: band("M0 30V-84", GOLD, 5) +
    shape(circle(6, 0, -40) + circle(5, 0, -78), GOLD) +
    mirrored(shape("M0-82C4-102 22-98 15-86C12-92 6-90 4-82Z", GOLD)) +
    shape("M0-82C-11-96-4-106 0-113C4-106 11-96 0-82Z", RED),
  flower: band("M0 20C-2-10 6-40 0-70", "#3f8a4f", 2.5) +
    shape("M2-26C4-42 12-48 20-48C20-36 12-28 2-26ZM2-38C-2-50-10-54-17-53C-15-43-8-38 2-38Z", "#3f8a4f") +
    at(0, -78, rosette(6, RED, GOLD), 0.95),
  halberd: band("M0 40V-96", WOOD, 4) +
    shape("M3-88Q12-88 17-98Q27-78 17-58Q12-70 3-70ZM-3-86L-17-79L-3-72ZM0-120L6-101L0-93L-6-101Z", STEEL),
};

/** @type {(skin?: string) => string} */
export const fist = (skin = SKIN) =>
  shape("M-8-8Q2-12 9-7Q12 1 8 9Q0 12-8 8Q-12 0-8-8Z", skin) + line("M1-4H9M1 0H10M1 4.5H9", INK, 1);

/** @type {(path: string, colour: string) => string} */
const brocade = (path, colour) =>
  shape(path, colour) + tiled("brocade", path, 13, wash("M0-4L1.3-1.3L4 0L1.3 1.3L0 4L-1.3 1.3L-4 0L-1.3-1.3Z", GOLD));

/** @type {Record<string, (dress: Dress) => string>} */
export const COLLARS = {
  ermine: () =>
    mirrored(
      shape("M10 32L38 36C36 66 26 90 20 112H6C16 80 16 56 10 32Z", IVORY) +
        [[28, 44], [23, 60], [24, 76], [17, 92]].map(([x, y]) => at(x, y, wash("M0-4L2.5 4H-2.5Z", INK))).join(""),
    ),
  pearls: ({ skin = SKIN }) =>
    wash("M-10 34L-28 42Q0 84 28 42L10 34Z", skin) +
    band("M-29 42Q0 84 29 42", GOLD, 6) +
    beads("M-29 42Q0 84 29 42", RED, 3, 7) +
    beads("M-11 37Q0 56 11 37", INK, 5.6, 5.2) +
    beads("M-11 37Q0 56 11 37", IVORY, 3.8, 5.2) +
    at(0, 76, rosette(4, GOLD, RED), 0.6),
  points: ({ lining }) =>
    shape("M-12 31L-42 40L-36 58L-22 52L-14 70L0 58L14 70L22 52L36 58L42 40L12 31Q0 46-12 31Z", IVORY) +
    mirrored(wash(circle(2.5, 33, 48) + circle(2.5, 13, 57), lining)),
  ruff: () =>
    band("M-40 46Q0 110 40 46", GOLD, 5) +
    beads("M-40 46Q0 110 40 46", INK, 2, 6) +
    at(0, 80, rosette(6, GOLD, RED), 0.55) +
    [-66, 66, -44, 44, -22, 22, 0].map((turn) => at(0, 12, shape("M-3 16L-8 36Q0 45 8 36L3 16Z", IVORY), 1, turn)).join(
      "",
    ),
};

/** Shoulders down to the waist. @type {(dress: Dress) => string} */
export const shoulders = ({ robe, lining }) =>
  mirrored(
    shape("M40 42C76 42 92 70 96 116H40Z", lining) +
      band("M60 48Q70 80 68 116", GOLD, 4) +
      line("M74 60Q83 84 82 116", IVORY, 2),
  ) +
  brocade("M-12 32L-52 44Q-58 80-52 116H52Q58 80 52 44L12 32Z", robe) +
  mirrored(band("M52 44Q58 80 52 116", IVORY, 5) + beads("M52 47Q58 80 52 116", INK, 2.4, 7)) +
  shape("M-16 40H16L13 116H-13Z", lining) +
  line("M-10 66L0 73L10 66M-10 78L0 85L10 78M-10 90L0 97L10 90", GOLD, 2.5);

/** A whole body in a gown, or in a tunic and hose, down to 215. Its hands are at (±52, 84).
 * @type {(dress: Dress, gown: boolean) => string} */
export function standing({ robe, lining }, gown) {
  const [hem, flare] = gown ? [204, 54] : [146, 42];
  const edge = `M${-flare} ${hem}Q0 ${hem + 12} ${flare} ${hem}`;
  return (
    mirrored(shape(`M0 36H36C58 80 64 130 68 ${hem - 6}H0Z`, lining)) +
    mirrored(band("M17 140Q20 176 14 206", IVORY, 13) + shape("M6 204H22Q26 211 38 215Q20 219 6 217Z", INK)) +
    brocade(`M-12 32L-36 42L-25 100L${-flare} ${hem}Q0 ${hem + 12} ${flare} ${hem}L25 100L36 42L12 32Z`, robe) +
    shape(`M-4 100L-17 ${hem + 5}H17L4 100Z`, lining) +
    band(edge, GOLD, 7) +
    beads(edge, INK, 2.4, 8) +
    band("M-25 100Q0 108 25 100", GOLD, 6) +
    shape(circle(6, 0, 104), RED) +
    mirrored(band("M33 50Q42 70 38 92L48 86", robe, 16) + band("M44 80L51 94", GOLD, 4))
  );
}

/** @type {(first: string, second: string) => string} */
export function joker(first, second) {
  const dress = { robe: first, lining: second };
  const cap = shape("M-12-24C-16-44-4-58 16-54C6-48 8-36 12-24Z", GOLD) +
    shape("M0-24C-8-50-44-54-50-18C-40-30-30-28-24-14Z", first) +
    shape("M0-24C8-50 44-54 50-18C40-30 30-28 24-14Z", second) +
    band("M-23-16Q0-28 23-16", IVORY, 5) +
    shape(circle(5, -50, -14) + circle(5, 50, -14) + circle(4.5, 19, -52), GOLD);
  const grin = shape("M-11 15Q0 20 11 15Q0 31-11 15Z", IVORY);
  const bauble = band("M0 30V-60", GOLD, 4) + at(0, -72, rosette(5, first, GOLD), 0.85);
  return shoulders(dress) + HAIR.bobbed(WOOD) + face() + grin + COLLARS.points(dress) + cap +
    at(72, 70, bauble + fist());
}
