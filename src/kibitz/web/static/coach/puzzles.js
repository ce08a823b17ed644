// Your own clear errors, set again when spaced repetition says that they are due.

import { post, useGet } from "../api.js";
import { gameCalled, spoken } from "../games/index.js";
import { whenAnswered } from "../study/parts.js";
import { AdviceTable, costOf, pointedTo } from "../table/advice.js";
import { html, useState } from "../ui.js";
import { Notice, useAttempt, Waiting } from "../widgets.js";
import { counted, seenFrom, withSigns } from "../words.js";
import { Progress, useStudy } from "./insights.js";

/** @import { Markup } from "../ui.js" */
/** @import { Seat, Verdict, View } from "../table/types.d.ts" */
/** @typedef {{due: {table: string, turn: number}[], total: number, next: number | null}} Schedule */
/** @typedef {Verdict & {right: boolean, due: number, first_played: string}} Marking */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Puzzles() {
  const study = useStudy();
  const [answered, setAnswered] = useState(0);
  const [reviewed, setReviewed] = useState(/** @type {number | undefined} */ (undefined));
  const schedule = useGet(reviewed === undefined ? null : `/api/progress/puzzles?after=${answered}-${reviewed}`);
  // Reviews add puzzles as they finish, but the one on the table must stay there.
  if (reviewed === undefined || schedule.data?.due.length === 0) {
    if (study.waiting !== reviewed) setReviewed(study.waiting);
  }
  const draw = (/** @type {Schedule} */ { due, total, next }) =>
    due.length
      ? html`<${Puzzle} key=${answered} ...${due[0]} left=${due.length} next=${() => setAnswered(answered + 1)} />`
      : html`<p class="lede">
        ${total
          ? `No puzzle is due. You have ${total}, and the next comes back on ${WHEN.format(1000 * Number(next))}.`
          : html`No puzzles yet. <a href="/">Play a deal</a>: any clear error of yours comes back here.`}
      </p>`;
  return html`
    <${Progress} study=${study} />
    ${reviewed !== undefined && whenAnswered(schedule, "Choosing a puzzle…", draw)}
  `;
}

/** @param {{table: string, turn: number, left: number, next: () => void}} props */
function Puzzle({ table, turn, left, next }) {
  const url = `/api/progress/puzzles/${table}/${turn}`;
  const [marking, setMarking] = useState(/** @type {Marking | null} */ (null));
  const { attempt, busy, error } = useAttempt();
  const play = (/** @type {string} */ move) => attempt(async () => setMarking(await post(url, { move })));
  const dock = (/** @type {string} */ prompt, /** @type {Markup} */ buttons) =>
    html`<div class="dock">
      ${marking
        ? html`<button class="primary" onClick=${next}>Next puzzle</button>`
        : html`<p class="prompt">${prompt}</p><div class="row">${buttons}</div>`}
    </div>`;

  /** @param {{view: View, seats: Seat[]}} position */
  function draw({ view, seats: seated }) {
    const { title, Board } = gameCalled(view.game);
    const seats = seenFrom(seated, view.seat);
    return html`<div class="puzzle">
      <div class="stage">
        <${Board} view=${view} seats=${seats} closing=${false} marked=${marking ? pointedTo(marking.advice) : []}
          play=${marking ? undefined : play} dock=${dock} />
      </div>
      <aside class="panel stack" aria-live="polite" aria-label="The coach">
        <p class="eyebrow">${title} · ${counted(left, "puzzle")} due</p>
        ${error && html`<${Notice}>${error}<//>`}
        ${marking
          ? html`<${Marked} marking=${marking} view=${view} names=${seats.map(({ name }) => name)} />`
          : busy
          ? html`<${Waiting}>Thinking…<//>`
          : html`<h2>You went wrong here once. What is better?</h2>`}
      </aside>
    </div>`;
  }
  return whenAnswered(useGet(url), "Laying out the cards…", draw);
}

/** @param {{marking: Marking, view: View, names: string[]}} props */
function Marked({ marking: { right, loss, played, first_played, due, advice }, view, names }) {
  const cost = costOf(loss, advice.unit);
  return html`
    <h2 class=${right ? "good" : "bad"}>${!right ? `That costs ${cost}` : loss ? `Nearly: it costs ${cost}` : "Right"}</h2>
    <p class="muted small">In the game you chose ${withSigns(spoken(first_played, view))}. Due again on ${WHEN.format(1000 * due)}.</p>
    <${AdviceTable} advice=${advice} names=${names} view=${view} played=${played} />
  `;
}
