// What the solver says of one position: its value, both mixes and the payoffs.

import { html, useState } from "../ui.js";
import { addressOf } from "./addresses.js";
import { percent, within, worth } from "./figures.js";

/** @import { Position, Rules } from "./addresses.js" */
/**
 * @typedef {object} Solved
 * @property {Position} position
 * @property {boolean} win whether values are results from 0 to 1, not margins
 * @property {number} value
 * @property {number | null} error_bound
 * @property {Record<string, number>} strategy
 * @property {Record<string, number>} their_strategy
 * @property {Record<string, number>} bids
 * @property {number[][]} payoffs
 * @property {Position[][]} sequels where each pair of bids leads; none in the last round
 * @property {{position: Position, worth: number, value: number}[]} [upcards] in place of the mixes and payoffs, if no prize is up
 */

/** @param {{ title: string, mix: Record<string, number>, values: Record<string, number>, worthOf: string,
 *   win: boolean }} props */
function Mix({ title, mix, values, worthOf, win }) {
  return html`
    <table class="mix">
      <thead>
        <tr><th>Bid</th><th colspan="2">${title}</th><th class="number">${worthOf}</th></tr>
      </thead>
      <tbody>
        ${Object.entries(mix).map(([bid, chance]) => html`
          <tr class=${chance ? null : "muted"}>
            <th scope="row">${bid}</th>
            <td class="mix-bar"><span style="width: ${100 * chance}%"></span></td>
            <td class="number">${chance ? `${percent(chance)}%` : "–"}</td>
            <td class="number">${worth(values[bid], win, 2)}</td>
          </tr>
        `)}
      </tbody>
    </table>
  `;
}

/** @param {{ solved: Solved, rules: Rules }} props */
function Payoffs({ solved: { position: { mine, theirs }, payoffs, sequels, value, win, error_bound }, rules }) {
  const reach = Math.max(...payoffs.flat().map((payoff) => Math.abs(payoff - value)), 0.01);
  /** @type {(payoff: number, row: number, column: number) => import("../ui.js").Markup} */
  function cell(payoff, row, column) {
    const [text, next] = [(error_bound === null ? "≈" : "") + worth(payoff, win, 1), sequels[row]?.[column]];
    const label = `${mine[row]} against ${theirs[column]}: ${text}`;
    return html`
      <td class=${payoff < value ? "worse" : "better"} style="--heat: ${Math.abs(payoff - value) / reach}">
        ${next ? html`<a href=${addressOf("position", { ...rules, ...next })} aria-label=${label}>${text}</a>` : text}
      </td>
    `;
  }
  return html`
    <section class="panel stack">
      <h2>${error_bound === null ? "Estimated payoffs" : "Payoffs"}</h2>
      <p class="muted">
        What each pair of bids comes to, with best play afterwards. Blue is above the position's value, and red
        is below. ${sequels.length > 0 && "Choose one to play it."}
      </p>
      <div class="study-scroll" tabindex="0">
        <table class="grid payoffs" style="--columns: ${theirs.length}">
          <caption class="eyebrow">Your bid down, theirs across</caption>
          <thead><tr><td></td>${theirs.map((bid) => html`<th scope="col">${bid}</th>`)}</tr></thead>
          <tbody>
            ${payoffs.map((each, row) =>
              html`<tr><th scope="row">${mine[row]}</th>${each.map((payoff, column) => cell(payoff, row, column))}</tr>`
            )}
          </tbody>
        </table>
      </div>
    </section>
  `;
}

/** @param {{ solved: Solved, rules: Rules }} props */
export function Analysis({ solved, rules }) {
  const { value, win, error_bound: bound } = solved;
  const proof = bound === null
    ? "An estimate, with no known error. Under these rules, so many cards take too long to solve while you wait, so " +
      "the nearest solved game stands in."
    : `Solved, and proved to within ${win ? `${within(100 * bound)}%` : within(bound)}.`;
  return html`
    <section class="panel stack">
      <div class="position-value" role="status">
        <strong>${bound === null && "≈ "}${worth(value, win, 2)}</strong>
        <p>
          ${win ? "Your chance to win, counting a draw as half." : "The points that you gain on them from here on."}
          <small class=${bound === null ? "bad" : "muted"}>${proof}</small>
        </p>
      </div>
      <${solved.upcards ? Upcards : Mixes} ...${{ solved, rules }} />
    </section>
    ${!solved.upcards && html`<${Trial} key=${JSON.stringify(solved.payoffs)} solved=${solved} />`}
    ${!solved.upcards && html`<${Payoffs} ...${{ solved, rules }} />`}
  `;
}

/** @param {{ solved: Solved }} props */
function Mixes({ solved: { position: { mine, theirs }, strategy, their_strategy, bids, payoffs, win } }) {
  const earned = (/** @type {number} */ column) =>
    mine.reduce((sum, bid, row) => sum + strategy[bid] * payoffs[row][column], 0);
  const against = Object.fromEntries(theirs.map((bid, column) => [bid, earned(column)]));
  return html`
    <div class="mixes">
      <${Mix} title="Your mix" mix=${strategy} values=${bids} worthOf="It earns" win=${win} />
      <${Mix} title="Their mix" mix=${their_strategy} values=${against} worthOf="You earn" win=${win} />
    </div>
    <p class="muted small">
      Beside each of your bids is what it earns against their mix. Beside each of theirs is what your mix earns against it.
    </p>
  `;
}

/** A mix of the reader's own, against each of their bids. @param {{ solved: Solved }} props */
function Trial({ solved: { position: { mine, theirs }, strategy, payoffs, value, win } }) {
  const best = mine.map((bid) => String(Math.round(1000 * strategy[bid]) / 10));
  const [typed, setTyped] = useState(best);
  const weights = typed.map((text) => Math.max(0, Number(text) || 0));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const earned = theirs.map((_, column) => weights.reduce((sum, weight, row) => sum + weight * payoffs[row][column], 0) / total);
  const least = Math.min(...earned);
  /** @type {(bid: number, row: number) => import("../ui.js").Markup} */
  const field = (bid, row) => html`<label class="field">Bid ${bid}
    <input type="number" min="0" step="any" inputmode="decimal" value=${typed[row]}
      onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setTyped(typed.with(row, event.currentTarget.value))} />
  </label>`;
  return html`<section class="panel stack">
    <h2>Try a mix of your own</h2>
    <p class="muted">Give each bid a weight. They need not add up to 100, and play afterwards is the best on both sides.</p>
    <div class="trial">${mine.map(field)}</div>
    ${total > 0 && html`<div class="trial" role="group" aria-label="What your mix earns against each of their bids">
      ${theirs.map((bid, column) => html`<p class=${earned[column] === least ? "worst" : null}>
        <small>Against ${bid}</small><b>${worth(earned[column], win, 2)}</b>
      </p>`)}
    </div>`}
    <div class="row spread">
      <p aria-live="polite">${total > 0
        ? `Their best reply is the ${theirs[earned.indexOf(least)]}, which holds you to ${worth(least, win, 2)}. The best mix is sure of ${worth(value, win, 2)}.`
        : "Give at least one bid a weight above 0."}</p>
      <button type="button" onClick=${() => setTyped(best)}>Back to the best mix</button>
    </div>
  </section>`;
}

/** @param {{ solved: Solved, rules: Rules }} props */
function Upcards({ solved: { upcards = [], win }, rules }) {
  return html`
    <p>That is the average over the prizes that may come next. Choose one to turn up.</p>
    <div class="row upcards">
      ${upcards.map(({ position, worth: prize, value }) => html`<a class="button" href=${addressOf("position", { ...rules, ...position })}>
        <span>Prize ${prize}</span><small>${worth(value, win, 2)}</small>
      </a>`)}
    </div>
  `;
}
