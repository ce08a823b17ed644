// The indices, as strokes, so that they look the same whatever fonts a device has.

import { at, line } from "./pen.js";

/** Each is 36 wide and 52 high. @type {Record<string, string>} */
const STROKES = {
  0: "M18 0C-4 0-4 52 18 52C40 52 40 0 18 0Z",
  1: "M8 9L20 0V52",
  2: "M2 12C4-4 34-5 34 14C34 28 8 34 2 52H35",
  3: "M3 0H32L15 20C41 17 41 52 17 52C9 52 4 49 1 44",
  4: "M27 52V0L0 37H37",
  5: "M32 0H7L4 23C16 15 35 19 35 35C35 54 9 57 1 45",
  6: "M29 1C12-2 2 13 2 35C2 58 35 58 35 35C35 15 6 15 2 33",
  7: "M1 0H35C24 16 16 32 13 52",
  8: "M18 23C0 23 0 0 18 0C36 0 36 23 18 23C-4 23-4 52 18 52C40 52 40 23 18 23Z",
  9: "M7 51C24 54 34 39 34 17C34-6 1-6 1 17C1 37 30 37 34 19",
  A: "M0 52L18 0L36 52M7 36H29",
  J: "M16 0H35M28 0V37C28 57 2 56 2 39",
  Q: "M18 0C-6 0-6 50 18 50C42 50 42 0 18 0ZM19 36Q26 55 38 56",
  K: "M3 0V52M33 0L3 32M14 21L35 52",
};
const WEIGHT = 8;

/** One character, or a number from 10 to 13, about its centre. @type {(label: string, colour: string) => string} */
export function lettering(label, colour) {
  const last = STROKES[label.slice(-1)];
  if (label.length === 1) return at(-18, -26, line(last, colour, WEIGHT));
  const narrowed = `<g transform="scale(.74 1)">${line(last, colour, WEIGHT + 1)}</g>`;
  return at(-24, -26, line("M0 5L6 0V52", colour, WEIGHT - 1) + at(20, 0, narrowed));
}
