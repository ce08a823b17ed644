// The coach's side of a review: the swing, luck against skill, this move, and the costliest ones.

import { spoken } from "../games/index.js";
import { AdviceTable, costOf, valued } from "../table/advice.js";
import { html } from "../ui.js";
import { capital, figure, signed, withSigns } from "../words.js";
import { Swing } from "./swing.js";

/** @import { Verdict, View } from "../table/types.d.ts" */
/**
 * @typedef {{unit: string, exact: boolean, expected: number, skill: number, gifts: number,
 *   luck: number, outcome: number}} Account
 */

/**
 * @param {object} props
 * @param {{moves: Verdict[], accounts: Account[], accuracy: number | null}} props.graded the costliest move first
 * @param {number[]} props.turns the turn of the match at each step
 * @param {View[]} props.views and its view
 * @param {string[]} props.names
 * @param {number} props.step
 * @param {(step: number) => void} props.go
 * @param {(turn: number) => void} props.tryAgain
 * @param {boolean} props.lowestWins
 */
export function Notes({
  graded: {
    moves,
    accounts: [account],
    accuracy,
  },
  turns,
  views,
  names,
  step,
  go,
  tryAgain,
  lowestWins,
}) {
  if (!account) return html`<p class="panel muted">This seat had no move to make in this deal.</p>`;
  const { unit } = account;
  const points = moves.map(({ turn, forecast, loss }) => ({
    step: turns.indexOf(turn),
    value: forecast,
    mistake: loss > 0,
  }));
  points
    .sort((one, other) => one.step - other.step)
    .push({ step: turns.length - 1, value: account.outcome, mistake: false });
  const mistakes = moves.filter(({ loss }) => loss > 0);
  const here = moves.find(({ turn }) => turn === turns[step]);
  const said = (/** @type {string} */ move, /** @type {number} */ turn) => spoken(move, views[turns.indexOf(turn)]);
  const mistake = (/** @type {Verdict} */ { turn, played, best, loss, grade }) =>
    html`<li><button aria-pressed=${turn === here?.turn} onClick=${() => go(turns.indexOf(turn))}>
      <span>${withSigns(capital(said(played, turn)))} <span class="muted">instead of</span> ${withSigns(said(best, turn))}</span>
      <b class=${grade} title=${capital(grade ?? "")}>${costOf(loss, unit)}</b>
    </button></li>`;
  return html`
    <section class="panel stack">
      <h2>How it swung <small class="muted">${unit}${lowestWins && ", fewer is better"}</small></h2>
      <${Swing} points=${points} unit=${unit} lowestWins=${lowestWins} step=${step} go=${go} />
      <${Reckoning} account=${account} />
    </section>
    <section class="panel stack">
      <h2>Costliest moves ${accuracy !== null && html`<small class="muted">accuracy ${figure(accuracy, 0)}</small>`}</h2>
      ${mistakes.length
        ? html`<ol class="mistakes">${mistakes.map(mistake)}</ol>`
        : html`<p class="good">The coach finds no mistake in this deal.</p>`}
    </section>
    ${
      here &&
      html`<section class="panel stack verdict">
      <header class="row spread">
        <h2>${here.grade ? `${capital(here.grade)}: it cost ${costOf(here.loss, unit)}` : "A sound move"}</h2>
        <button class="primary" onClick=${() => tryAgain(here.turn)}>Try that move again</button>
      </header>
      ${here.theme && html`<p class="muted small">${withSigns(here.theme)}.</p>`}
      <${AdviceTable} advice=${here.advice} names=${names} view=${views[step]} played=${here.played} />
    </section>`
    }
  `;
}

/** @param {{account: Account}} props */
function Reckoning({ account: { unit, exact, expected, skill, gifts, luck, outcome } }) {
  const parts = {
    Expected: expected,
    "Own play": skill,
    "Their play": gifts,
    Luck: luck,
    Outcome: outcome,
  };
  return html`<dl class="reckoning" title=${exact ? "Exact" : "Estimates"}>
    ${Object.entries(parts).map(([name, value]) => html`<div>
      <dt>${name}</dt><dd>${!exact && name !== "Outcome" && "≈ "}${valued(value, unit, signed)}</dd>
    </div>`)}
  </dl>`;
}
