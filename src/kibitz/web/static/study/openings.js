// The heat map of optimal first bids.

import { useGet } from "../api.js";
import { html, useState } from "../ui.js";
import { addressOf, queryOf } from "./addresses.js";
import { percent, within } from "./figures.js";
import { whenAnswered } from "./parts.js";

/** @import { Position, Rules } from "./addresses.js" */
/** @typedef {{ position: Position, worth: number, strategy: Record<string, number>, error_bound: number }} Opening */

const ALWAYS_SOLVED = 8; // cards: under any rules, the server solves so small a game on the spot
const DARK_TEXT_FROM = 0.3; // the chance at which a cell is too bright for pale figures
/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {{ rows: Opening[], rules: Rules }} props */
function HeatMap({ rows, rules }) {
  const bids = rows[0].position.mine;
  const bound = Math.max(...rows.map((row) => row.error_bound));
  const [[row, column], setCell] = useState([0, 0]);
  const { worth: upcard, strategy: mix } = rows[row];
  /** @param {KeyboardEvent} event */
  function step(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    setCell([(row + down + rows.length) % rows.length, (column + across + bids.length) % bids.length]);
  }
  /** @type {(opening: Opening, down: number) => import("../ui.js").Markup} */
  const draw = ({ position, worth, strategy }, down) => html`
    <tr>
      <th scope="row">
        <a href=${addressOf("position", { ...rules, ...position })} aria-label="Upcard ${worth}">
          ${worth}
        </a>
      </th>
      ${bids.map((bid, across) => html`
        <td
          class=${strategy[bid] >= DARK_TEXT_FROM ? "bright" : null}
          style="--heat: ${Math.min(1, strategy[bid] / DARK_TEXT_FROM / 2)}"
          data-chosen=${down === row && across === column ? "" : null}
          onClick=${() => setCell([down, across])}
        >${strategy[bid] ? percent(strategy[bid]) : ""}</td>
      `)}
    </tr>
  `;
  return html`
    <section class="panel stack">
      <h2>How to open</h2>
      <p class="muted">
        Each row is a first prize, and each figure is how often to make that bid for it, in percent. No opponent can
        beat this mix on average. Choose a prize to see why.
      </p>
      <table class="grid heat-map" style="--columns: ${bids.length}" tabindex="0" onKeyDown=${step}>
        <caption class="eyebrow">Prize down, bid across</caption>
        <thead><tr><td></td>${bids.map((bid) => html`<th scope="col">${bid}</th>`)}</tr></thead>
        <tbody>${rows.map(draw)}</tbody>
      </table>
      <p role="status">Bid ${bids[column]} for the ${upcard}: <b>${(100 * mix[bids[column]]).toFixed(2)}%</b></p>
      <p class="muted small">Choose a cell, or use the arrow keys, for its exact figure. Solved, with every value proved to within ${within(bound)}.</p>
    </section>
  `;
}

/** @param {{ rules: Rules }} props */
function Unsolved({ rules }) {
  const smaller = { ...rules, cards: ALWAYS_SOLVED, bid_cards: "none", ...(/\d/.test(rules.values) && { values: "ranked" }),
    ...(/\d/.test(rules.order) && { order: "descending" }) };
  return html`
    <section class="panel stack">
      <h2>Too large to solve while you wait</h2>
      <p><a class="button primary" href=${addressOf("openings", smaller)}>Show it with ${ALWAYS_SOLVED} cards</a></p>
      <p class="muted">
        Each card makes the game about eight times as large, and playing for the win or carrying ties multiplies it
        again. Whoever runs Kibitz can solve this one once, as the manual's page on the solver says, and it will show here.
      </p>
    </section>
  `;
}

/** @param {{ rules: Rules }} props */
export function Openings({ rules }) {
  return whenAnswered(useGet(`/api/explorer/openings?${queryOf(rules)}`), "Solving…", ({ rows }) =>
    html`<${rows.length ? HeatMap : Unsolved} key=${queryOf(rules)} ...${{ rows, rules }} />`);
}
