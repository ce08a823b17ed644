// The furniture that every game's board is made of.

import { Card, cardName, SuitSign } from "../card.js";
import { html, useEffect, useLayoutEffect, useRef } from "../ui.js";
import { capital, counted } from "../words.js";
import { survey, travel } from "./motion.js";

/** @import { Markup } from "../ui.js" */
/** @import { Seat, View } from "./types.d.ts" */

let usingKeys = false;
addEventListener("keydown", () => (usingKeys = true), true);
addEventListener("pointerdown", () => (usingKeys = false), true);

/** A played card takes the focus with it, so give it to whatever is next to be done. @param {HTMLElement} felt */
function keepFocus(felt) {
  const focused = document.activeElement;
  const stranded = focused === document.body || (felt.contains(focused) && focused?.matches(":disabled"));
  if (!usingKeys || !stranded) return;
  const next = felt.querySelector(".legal:enabled") ?? felt.querySelector(".dock .primary:enabled");
  if (next instanceof HTMLElement) next.focus();
}

/** @param {{game: string, children: Markup}} props */
export function Felt({ game, children }) {
  const felt = useRef(/** @type {HTMLElement} */ (/** @type {unknown} */ (null)));
  const pieces = useRef(new Map());
  useLayoutEffect(() => {
    pieces.current = travel(felt.current, pieces.current);
    keepFocus(felt.current);
  });
  useEffect(() => {
    const element = felt.current;
    const watcher = new ResizeObserver(() => (pieces.current = survey(element, "piece")));
    watcher.observe(element);
    return () => watcher.disconnect();
  }, []);
  return html`<div class="felt" ref=${felt}><div class="board ${game}">${children}</div></div>`;
}

/**
 * A card that lies on the table. See motion.js for `name`, `from` and `to`.
 * @param {{card: string, name?: string, from?: string, to?: string, numbered?: boolean, class?: string,
 *   style?: string}} props
 */
export function Piece({ card, name = card === "back" ? undefined : card, from, to, numbered, class: extra = "", style }) {
  return html`<div class="piece ${extra}" style=${style} data-piece=${name} data-from=${from} data-to=${to}>
    <${Card} key=${card} card=${card} numbered=${numbered} />
  </div>`;
}

/**
 * Overlapping cards that cannot be picked.
 * @param {{cards: string[], label: string, marked?: string[], numbered?: boolean, still?: boolean,
 *   from?: string}} props
 */
export function Fan({ cards, label, marked = [], numbered, still, from }) {
  const slot = (/** @type {string} */ card) =>
    html`<div class="slot ${marked.includes(card) ? "marked" : ""}" key=${card}>
      <${Piece} card=${card} numbered=${numbered} name=${still ? null : card} from=${from} />
    </div>`;
  return html`<div class="fan" role="group" aria-label=${label}>${cards.map(slot)}</div>`;
}

/** A used card, cut down to its index. @param {{card: string, number?: number, lost?: boolean}} props */
export function Stub({ card, number, lost }) {
  return html`<span class="stub ${lost ? "lost" : ""}" role="img" aria-label=${cardName(card, number !== undefined)}>
    ${number ?? card[0].replace("T", "10")}<${SuitSign} suit=${card[1]} />
  </span>`;
}

/** A hidden hand. @param {{count: number, seat: number, from?: string, to?: string}} props */
export function Backs({ count, seat, from, to }) {
  const slot = (/** @type {unknown} */ _, /** @type {number} */ place) =>
    html`<div class="slot"><${Piece} card="back" name="back-${seat}-${place}" from=${from} to=${to} /></div>`;
  return html`<div class="fan backs" role="img" aria-label=${counted(count, "card")}>
    ${Array.from({ length: count }, slot)}
  </div>`;
}

/** @param {Seat} seat */
function standing({ bot, person, present, atTable }) {
  if (bot) return person ? "Bot standing in" : html`${capital(bot)}<span class="roomy"> bot</span>`;
  return present === false ? "Away" : atTable === false ? "On another page" : "";
}

/**
 * A player's name and score.
 * @param {{view: View, seats: Seat[], seat: number, score: Markup, dealer?: boolean}} props
 */
export function Plate({ view, seats, seat, score, dealer }) {
  const detail = standing(seats[seat]);
  return html`
    <div class="plate ${view.to_move.includes(seat) ? "to-move" : ""}" data-place="seat-${seat}">
      ${dealer && html`<span class="dealer" role="img" aria-label="Dealer" title="Dealer">D</span>`}
      <span class="who"><bdi>${seats[seat].name}</bdi>${detail && html`<small>${detail}</small>`}</span>
      <b class="score">${score}</b>
    </div>
  `;
}

/** The other seats, clockwise from the viewer's left. @param {View} view */
export const others = ({ seat, scores }) => scores.slice(1).map((_, step) => (seat + step + 1) % scores.length);

/**
 * The other seats round three sides, with `children` in the middle.
 * @param {{view: View, draw: (seat: number) => Markup, children: Markup}} props
 */
export function Ring({ view, draw, children }) {
  const seats = others(view);
  const side = Math.floor(seats.length / 3);
  return html`
    <div class="ring ${side > 1 ? "crowded" : ""}">
      <div class="left">${seats.slice(0, side).map(draw)}</div>
      <div class="top">${seats.slice(side, seats.length - side).map(draw)}</div>
      <div class="right">${seats.slice(seats.length - side).map(draw)}</div>
      <div class="middle">${children}</div>
    </div>
  `;
}
