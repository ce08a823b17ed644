// The heat map of optimal first bids.

import { useGet } from "../api.js";
import { html } from "../ui.js";
import { addressOf, queryOf } from "./addresses.js";
import { percent, within } from "./figures.js";
import { whenAnswered } from "./parts.js";

/** @import { Position, Rules } from "./addresses.js" */
/** @typedef {{ position: Position, strategy: Record<string, number>, error_bound: number }} Opening */

const ALWAYS_SOLVED = 8; // cards: under any rules, the server solves so small a game on the spot
const DARK_TEXT_FROM = 0.3; // the chance at which a cell is too bright for pale figures

/** @param {{ rows: Opening[], rules: Rules }} props */
function HeatMap({ rows, rules }) {
  const bids = rows[0].position.mine;
  const bound = Math.max(...rows.map((row) => row.error_bound));
  /** @type {(opening: Opening) => import("../ui.js").Markup} */
  const draw = ({ position, strategy }) => html`
    <tr>
      <th scope="row">
        <a href=${addressOf("position", { ...rules, ...position })} aria-label="Upcard ${position.upcard}">
          ${position.upcard}
        </a>
      </th>
      ${bids.map((bid) => html`
        <td
          class=${strategy[bid] >= DARK_TEXT_FROM ? "bright" : null}
          style="--heat: ${Math.min(1, strategy[bid] / DARK_TEXT_FROM / 2)}"
          title="Bid ${bid} for the ${position.upcard}: ${(100 * strategy[bid]).toFixed(2)}%"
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
      <table class="grid heat-map" style="--columns: ${bids.length}">
        <caption class="eyebrow">Prize down, bid across</caption>
        <thead><tr><td></td>${bids.map((bid) => html`<th scope="col">${bid}</th>`)}</tr></thead>
        <tbody>${rows.map(draw)}</tbody>
      </table>
      <p class="muted small">Solved, with every value proved to within ${within(bound)}.</p>
    </section>
  `;
}

/** @param {{ rules: Rules }} props */
function Unsolved({ rules }) {
  const flags = Object.entries(rules).map(([name, value]) => `--set ${name}=${value.replaceAll(/[\s,]+/g, ",")}`);
  const smaller = { ...rules, cards: ALWAYS_SOLVED, ...(/\d/.test(rules.order) && { order: "descending" }) };
  return html`
    <section class="panel stack">
      <h2>Too large to solve while you wait</h2>
      <p><a class="button primary" href=${addressOf("openings", smaller)}>Show it with ${ALWAYS_SOLVED} cards</a></p>
      <p class="muted">
        Or solve it once where Kibitz runs, and its openings will show here. The command says first what that will take.
      </p>
      <p><code>kibitz solve ${flags.join(" ")}</code></p>
    </section>
  `;
}

/** @param {{ rules: Rules }} props */
export function Openings({ rules }) {
  return whenAnswered(useGet(`/api/explorer/openings?${queryOf(rules)}`), "Solving…", ({ rows }) =>
    html`<${rows.length ? HeatMap : Unsolved} ...${{ rows, rules }} />`);
}
