// What the coach says: a sentence first, then the numbers.

import { SuitSign } from "../card.js";
import { spoken } from "../games/index.js";
import { html } from "../ui.js";
import { capital, figure, fixed, withSigns } from "../words.js";

/** @import { Advice, Choice, View } from "./types.d.ts" */

const ROWS = 5; // and any more that are part of the best mix, or were played
const EXPLAINED = 2; // of the lesser moves
const LEAST_SHOWN = 0.005;

/** A value in the coach's unit. @param {number} value @param {string} unit @param {typeof figure} [write] */
export const valued = (value, unit, write = figure) =>
  unit === "chance to win" ? `${write(100 * value, 1)}%` : write(value);

/** A loss, with its unit. @param {number} loss @param {string} unit */
export const costOf = (loss, unit) => `${valued(loss, unit)}${unit === "chance to win" ? "" : ` ${unit}`}`;

/** The words of the best move, or of every move in a best mix of single cards. @param {Advice} advice */
export function pointedTo({ choices }) {
  const mix = choices.filter(({ move, probability }) => probability && !move.includes(" "));
  return mix.length ? mix.map(({ move }) => move) : choices[0].move.split(" ");
}

/** Where the unseen cards probably lie: the darker, the likelier. @param {Parameters<typeof Ranges>[0]} props */
function Holdings({ beliefs, names }) {
  /** @param {Record<string, number>} held @param {string} suit */
  const cards = (held, suit) =>
    Object.entries(held).filter(([card]) => card[1] === suit).map(([card, chance]) =>
      html`<span title=${`${figure(100 * chance, 0)}%`} class=${chance ? "" : "absent"} style=${{ "--share": chance }}>
        ${card[0] === "T" ? "10" : card[0]}
      </span>`
    );
  return html`<details class="holdings">
    <summary>Where the unseen cards probably lie</summary>
    ${Object.entries(beliefs).map(([seat, held]) => html`<h3 class="eyebrow"><bdi>${names[Number(seat)]}</bdi></h3>
      ${[..."CDHS"].filter((suit) => cards(held, suit).length).map((suit) => html`<p><${SuitSign} suit=${suit} />${cards(held, suit)}</p>`)}`)}
  </details>`;
}

/** What each other seat is likely to hold. @param {{beliefs: Advice["beliefs"], names: string[]}} props */
function Ranges({ beliefs, names }) {
  const ranges = Object.values(beliefs);
  if (!ranges.length) return null;
  if (Object.keys(ranges[0]).every((kind) => kind.length === 2)) return html`<${Holdings} ...${{ beliefs, names }} />`;
  const kinds = Object.keys(ranges[0]).filter((kind) => ranges.some((range) => range[kind] >= LEAST_SHOWN));
  const cell = (/** @type {number} */ chance) =>
    html`<td class="number" style=${{ "--share": `${100 * chance}%` }}>${figure(100 * chance, 0)}%</td>`;
  return html`<div class="sheet" tabindex="0"><table class="ranges">
    <thead><tr>
      <th>Likely hands</th>
      ${Object.keys(beliefs).map((seat) => html`<th class="number"><bdi>${names[Number(seat)]}</bdi></th>`)}
    </tr></thead>
    <tbody>${kinds.map(
      (kind) => html`<tr><th scope="row">${capital(kind)}</th>${ranges.map((range) => cell(range[kind]))}</tr>`,
    )}</tbody>
  </table></div>`;
}

/** @param {{turns: Advice["continuation"], names: string[]}} props */
function Continuation({ turns, names }) {
  return turns.length > 1 && html`<details>
    <summary>One way that it might go on</summary>
    <ol class="continuation">${turns.map(([seat, move]) => html`<li class=${seat === turns[0][0] ? "asker" : ""}>
      <bdi class="muted">${names[seat]}</bdi> ${withSigns(move)}
    </li>`)}</ol>
  </details>`;
}

/** @param {{advice: Advice, names: string[], view: View, played?: string, play?: (move: string) => void}} props */
export function AdviceTable({ advice, names, view, played, play }) {
  const { reason, choices, unit, exact, error, beliefs, continuation } = advice;
  const forTheMatch = choices[0].win_chance !== null && unit !== "chance to win";
  const whyNot = choices.filter((choice) => choice.reason && !choice.probability);
  const explained = played ? whyNot.filter(({ move }) => move === played) : whyNot.slice(0, EXPLAINED);
  /** @param {Choice} choice */
  function row({ move, value, probability, error, win_chance }) {
    const name = withSigns(capital(spoken(move, view)));
    return html`<tr class=${probability ? "good" : ""}>
      <th scope="row">
        ${play
          ? html`<button class="quiet" title="Play this" onClick=${() => play(move)}><span>${name}</span></button>`
          : name}
        ${move === played && html` <span class="eyebrow">played</span>`}
      </th>
      <td class="number">${valued(value, unit, fixed)}</td>
      <td><small class="muted">${!exact && error > 0 && `\u00a0±${valued(error, unit, fixed)}`}</small></td>
      ${forTheMatch && html`<td class="number">${fixed(100 * (win_chance ?? 0), 1)}%</td>`}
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
        <tr>
          <th>Move</th><th class="number">${capital(unit)}</th><td></td>
          ${forTheMatch && html`<th class="number" title="The chance of winning the match">Match</th>`}
          <th class="number">Play it</th>
        </tr>
      </thead>
      <tbody>
        ${choices.filter((choice, place) => place < ROWS || choice.probability || choice.move === played).map(row)}
      </tbody>
    </table>
    ${explained.map((choice) => html`<p class="small">${withSigns(choice.reason)}</p>`)}
    <p class="muted small">${exact ? "Exact." : basis}</p>
    <${Ranges} beliefs=${beliefs} names=${names} />
    <${Continuation} turns=${continuation.map(([seat, move], place) => [seat, place ? move : spoken(move, view)])}
      names=${names} />
  </div>`;
}
