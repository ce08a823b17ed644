// A poker hand history that has been opened: its hands, and the coach on each of the hero's moves.

import { post } from "../api.js";
import { Card } from "../card.js";
import { AdviceTable } from "../table/advice.js";
import { html, useState } from "../ui.js";
import { Notice, useAttempt, Waiting } from "../widgets.js";
import { listed } from "../words.js";

/**
 * @typedef {{id: string, pot: string, winners: string[], hero: string | null}} Listed
 * @typedef {{file: File, hands: Listed[], skipped: {id: string | null, line: number, reason: string}[]}} History
 */

/** @param {{history: History}} props */
export function OpenedHistory({ history: { file, hands, skipped } }) {
  return html`<section class="stack history" aria-label="The hand history">
    <h2>${file.name}</h2>
    ${hands.map((hand, number) => html`<${HandReview} file=${file} hand=${hand} number=${number} />`)}
    ${skipped.map(({ id, line, reason }) => html`<p class="muted">Skipped ${id ? `hand ${id}` : "a hand"} (line ${line}): ${reason}</p>`)}
  </section>`;
}

/** @param {{file: File, hand: Listed, number: number}} props */
function HandReview({ file, hand, number }) {
  const [found, setFound] = useState(/** @type {any} */ (null));
  const { attempt, busy, error } = useAttempt();
  const review = () => found || busy || attempt(() => post(`/api/histories/${number}`, file).then(setFound));
  const decision = (/** @type {any} */ { view, played, grade, advice }) =>
    html`<div class="stack">
      <h3>${hand.hero}: ${played}${grade && ` (${grade})`}</h3>
      <div class="row held">${view.hand.map((/** @type {string} */ card) => html`<div><${Card} card=${card} /></div>`)}</div>
      <${AdviceTable} advice=${advice} names=${found.names} view=${view} played=${played} />
    </div>`;
  return html`<details class="panel" onToggle=${review}>
    <summary>Hand ${hand.id}: ${hand.pot} to <bdi>${listed(hand.winners)}</bdi></summary>
    ${busy && html`<${Waiting}>Thinking…<//>`}
    ${found?.moves.map(decision)}
    ${found?.moves.length === 0 && html`<p>${hand.hero} had no move to make.</p>`}
    ${found?.inCents && html`<p class="muted">A chip here is one cent.</p>`}
    ${(error || found?.problem) && html`<${Notice}>${error || found.problem}<//>`}
  </details>`;
}
