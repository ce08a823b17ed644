// What the coach says: a sentence first, then the numbers.

import { html } from "../ui.js";
import { capital, figure, fixed, withSigns } from "../words.js";

/** @import { Advice, Choice } from "./types.d.ts" */

const ROWS = 5; // and any more that are part of the best mix, or were played
const LEAST_SHOWN = 0.005;

/** A value in the coach's unit. @param {number} value @param {string} unit @param {typeof figure} [write] */
export const valued = (value, unit, write = figure) =>
  unit === "chance to win" ? `${write(100 * value, 1)}%` : write(value);

/** The words of the best move, or of every move in a best mix of single cards. @param {Advice} advice */
export function pointedTo({ choices }) {
  const mix = choices.filter(({ move, probability }) => probability && !move.includes(" "));
  return mix.length ? mix.map(({ move }) => move) : choices[0].move.split(" ");
}

/** What each other seat is likely to hold. @param {{beliefs: Advice["beliefs"], names: string[]}} props */
function Ranges({ beliefs, names }) {
  const ranges = Object.values(beliefs);
  if (!ranges.length) return null;
  const kinds = Object.keys(ranges[0]).filter((kind) => ranges.some((range) => range[kind] >= LEAST_SHOWN));
  const cell = (/** @type {number} */ chance) =>
    html`<td class="number" style=${{ "--share": `${100 * chance}%` }}>${figure(100 * chance, 0)}%</td>`;
  return html`<div class="sheet"><table class="ranges">
    <thead><tr>
      <th>Likely hands</th>
      ${Object.keys(beliefs).map((seat) => html`<th class="number"><bdi>${names[Number(seat)]}</bdi></th>`)}
    </tr></thead>
    <tbody>${kinds.map(
      (kind) => html`<tr><th scope="row">${capital(kind)}</th>${ranges.map((range) => cell(range[kind]))}</tr>`,
    )}</tbody>
  </table></div>`;
}

/** @param {{advice: Advice, names: string[], played?: string, play?: (move: string) => void}} props */
export function AdviceTable({ advice: { reason, choices, unit, exact, error, beliefs }, names, played, play }) {
  /** @param {Choice} choice */
  function row({ move, value, probability, error }) {
    const name = withSigns(capital(move));
    return html`<tr class=${probability ? "good" : ""}>
      <th scope="row">
        ${play
          ? html`<button class="quiet" title="Play this" onClick=${() => play(move)}><span>${name}</span></button>`
          : name}
        ${move === played && html` <span class="eyebrow">played</span>`}
      </th>
      <td class="number">${valued(value, unit, fixed)}</td>
      <td><small class="muted">${!exact && error > 0 && `\u00a0±${valued(error, unit, fixed)}`}</small></td>
      <td class="number">${probability > 0 && `${figure(100 * probability, probability < 0.01 ? 1 : 0)}%`}</td>
    </tr>`;
  }
  const basis =
    error === null
      ? "Not exact, and the error is not known."
      : "Estimates. Each ± is a 95% interval on the gap to the best move.";
  return html`<div class="advice">
    <p>${withSigns(reason)}</p>
    <table>
      <thead>
        <tr><th>Move</th><th class="number">${capital(unit)}</th><td></td><th class="number">Play it</th></tr>
      </thead>
      <tbody>
        ${choices.filter((choice, place) => place < ROWS || choice.probability || choice.move === played).map(row)}
      </tbody>
    </table>
    <p class="muted small">${exact ? "Exact." : basis}</p>
    <${Ranges} beliefs=${beliefs} names=${names} />
  </div>`;
}
