// Leaves, hearts, bells and acorns, each shaded down one side, with courts in ruffs and feathers.

import { COLLARS, CROWN, face, feathered, fist, HAIR, PROPS, shoulders, TIARA, WHISKERS } from "./figures.js";
import { doubleHeaded, oblong, WINDOW } from "./frame.js";
import { HEART } from "./international.js";
import {
  around, at, band, beads, circle, GOLD, GREEN, INK, IVORY, line, mirrored, panel, RED, rosette, shape, tiled, wash,
  WOOD,
} from "./pen.js";

/** @import { Court, Deck, Suit } from "./frame.js" */

const LIME = "#7fb04a";
const HALF_LEAF = "M0-50C10-30 43-16 43 11C43 36 12 40 0 24Z";
const LEAF = band("M0 20Q0 40 9 47", GREEN, 4) +
  mirrored(shape(HALF_LEAF, LIME)) +
  shape(HALF_LEAF, GREEN) +
  mirrored(line("M0 16Q16 18 30 10M0 0Q13 0 23-8M0-16Q8-17 12-23", INK, 2));
const SHADED_HEART = shape(HEART, "#e2403c") + wash("M0-24C9-54 46-50 46-21C46 6 12 26 0 48Z", "#ad1626");
const BELL = band(circle(7, 0, -40), GOLD, 3) +
  shape(circle(8, 0, 41), RED) +
  shape(circle(38, 0, 2), GOLD) +
  shape("M-37 10A38 38 0 0 0 37 10Z", GREEN) +
  shape("M-37-6Q0 2 37-6Q39 3 36 13Q0 21-36 13Q-39 3-37-6Z", RED) +
  beads("M-28 5Q0 10 30 5", IVORY, 6, 14) +
  line("M-23-16Q-18-26-6-28", IVORY, 4);
const ACORN = band("M0 30Q0 42 7 47", WOOD, 5) +
  shape("M-24 8C-28-22-16-42 0-50C16-42 28-22 24 8Z", "#dba03c") +
  shape("M0-50C16-42 28-22 24 8H0Z", "#a5501f") +
  shape("M-33 4Q0-6 33 4C33 26 16 35 0 35C-16 35-33 26-33 4Z", "#4b5a24") +
  beads("M-22 11Q0 6 24 11M-11 23H13", LIME, 6, 11);

/** @type {(rank: Court, suit: Suit) => string} */
function court(rank, { colour, sign }) {
  const dress = { robe: colour, lining: colour === GREEN ? RED : GREEN };
  const plaits = mirrored(band("M25 0Q34 30 30 66", GOLD, 9) + beads("M26 4Q34 30 30 66", WOOD, 4, 8));
  const head = {
    K: HAIR.curled(WOOD) + face() + WHISKERS.beard(WOOD) + feathered(INK, dress.lining) + at(0, -12, CROWN, 0.8),
    Q: plaits + face() + WHISKERS.parting(GOLD) + at(0, -4, TIARA, 0.9),
    J: HAIR.bobbed(GOLD) + face() + WHISKERS.moustache(WOOD) + feathered(dress.lining, RED),
  }[rank];
  const prop = { K: PROPS.sceptre, Q: PROPS.flower, J: PROPS.sword }[rank];
  const bust = shoulders(dress) + COLLARS.ruff(dress) + head + at(72, 66, prop + fist()) +
    at(-56, 72, shape(circle(19), IVORY) + at(0, 0, sign, 0.29));
  return wash(WINDOW, "#e7efd8") + doubleHeaded(bust);
}

/** @type {Deck} */
export const german = {
  name: "German",
  origin: "Suits from the woods and the hunt, settled in the 1400s and still dealt across central Europe.",
  suits: {
    S: { name: "leaves", colour: GREEN, sign: LEAF },
    H: { name: "hearts", colour: RED, sign: SHADED_HEART },
    D: { name: "bells", colour: "#a86400", sign: BELL },
    C: { name: "acorns", colour: "#4a2c17", sign: ACORN },
  },
  ...oblong({
    court,
    upright: true,
    wreath: () => line(circle(74), GREEN, 2) + around(20, at(0, -81, shape("M-9 6Q-6-8 10-7Q6 7-9 6Z", LIME))),
    back: wash(panel(12, 9), "#1c5136") +
      tiled("plaid", panel(22, 4), 26, line("M-13-13L13 13M13-13L-13 13", "#7fb04a77", 4) + wash(circle(2.5), GOLD)) +
      line(panel(22, 4), IVORY, 2.5) +
      band(circle(56), GOLD, 3) +
      wash(circle(54), IVORY) +
      around(6, at(0, -32, LEAF, 0.33)) +
      at(0, 0, rosette(6, RED, GOLD), 0.7),
  }),
};
