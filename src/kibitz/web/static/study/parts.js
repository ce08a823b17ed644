// Small parts that the study pages share.

import { Card, numberedCard } from "../card.js";
import { html } from "../ui.js";
import { Failure, Waiting } from "../widgets.js";

/** @import { Markup } from "../ui.js" */
/** @typedef {{ label: string, cards: (string | number)[], suit: string | null }} Row Goofspiel's cards are numbers. */

/** Links to the sections of a page. @param {{ label: string, links: [string, string, boolean][] }} props */
export function Tabs({ label, links }) {
  return html`
    <nav class="tabs" aria-label=${label}>
      ${links.map(([text, href, current]) => html`<a href=${href} aria-current=${current ? "page" : null}>${text}</a>`)}
    </nav>
  `;
}

/** What the server said, drawn by `draw` once it has come.
 * @type {(answer: { data?: any, error?: string }, waiting: string, draw: (data: any) => Markup) => Markup} */
export function whenAnswered({ data, error }, waiting, draw) {
  if (error) return html`<${Failure}>${error}<//>`;
  return data ? draw(data) : html`<${Waiting}>${waiting}<//>`;
}

/** Cards side by side, which overlap if they must. @param {{ children: Markup[], label?: string }} props */
export function Fan({ children, label }) {
  return html`<div class="study-fan" role="group" aria-label=${label}>${children}</div>`;
}

/** @type {(row: Row, card: string | number) => { card: string, numbered: boolean }} */
export const faceOf = ({ suit }, card) => ({
  card: suit ? numberedCard(Number(card), suit) : String(card),
  numbered: Boolean(suit),
});

/** @param {{ row: Row, draw?: (card: string | number) => Markup }} props */
export function CardRow({ row, draw = (card) => html`<span><${Card} ...${faceOf(row, card)} /></span>` }) {
  return html`
    <div class="study-row">
      <p class="eyebrow" aria-hidden="true">${row.label}</p>
      <${Fan} label=${row.label}>${row.cards.map(draw)}<//>
    </div>
  `;
}

/** The items in a random order. @type {<T>(items: T[]) => T[]} */
export const shuffled = (items) =>
  items.map((item) => ({ item, key: Math.random() })).sort((a, b) => a.key - b.key).map(({ item }) => item);
