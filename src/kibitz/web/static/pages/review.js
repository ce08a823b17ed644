// /review/ID/DEAL: a finished deal, step by step with the cards face up, beside the coach's notes.

import { post, useGet } from "../api.js";
import { gameCalled, spoken } from "../games/index.js";
import { Notes } from "../review/notes.js";
import { navigate } from "../router.js";
import { html, useEffect, useState } from "../ui.js";
import { Notice, Pending, useAttempt, Waiting } from "../widgets.js";
import { capital, seenFrom, withSigns } from "../words.js";

/** @import { Seat, View } from "../table/types.d.ts" */
/** @typedef {{turn: number, mover?: number, move?: string, view: View, hands: unknown[][]}} Step */
/**
 * @typedef {{seat: number, own: number, seats: Seat[], finished: number, over: boolean,
 *   lowestWins: boolean, steps: Step[]}} Deal
 */

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {{parts: string[], query: URLSearchParams}} props */
export function ReviewPage({ parts: [table, number = "1"], query }) {
  const side = query.has("seat") ? `?seat=${Number(query.get("seat"))}` : "";
  const url = (/** @type {string} */ part) => `/api/tables/${table}/deals/${Number(number) - 1}${part}${side}`;
  const { data: deal, error } = useGet(url(""));
  if (!deal) return html`<${Pending} error=${error}>Laying out the deal…<//>`;
  const turn = query.has("turn") ? Number(query.get("turn")) : undefined;
  return html`<${Review} key=${url("")} table=${table} deal=${deal} url=${url} turn=${turn} />`;
}

/** @param {{table: string, deal: Deal, url: (part: string) => string, turn?: number}} props */
function Review({ table, deal, url, turn }) {
  const { steps } = deal;
  const seats = seenFrom(deal.seats, deal.own);
  const graded = useGet(url("/verdicts"));
  const [chosen, setChosen] = useState(/** @type {number | null} */ (null));
  const { attempt, error } = useAttempt();
  const turns = steps.map(({ turn }) => turn);
  const [costliest] = graded.data?.moves ?? [];
  const step = chosen ?? Math.max(turns.indexOf(turn ?? costliest?.turn), 0);
  const go = (/** @type {number} */ to) => setChosen(Math.min(Math.max(to, 0), steps.length - 1));
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = ({ key, target, altKey }) =>
      key in KEYS && !altKey && !(target instanceof Element && target.matches("input, select")) && go(step + KEYS[key]);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [step]);

  const { view, hands, mover, move = "" } = steps[step];
  const { title, Board, outcome } = gameCalled(view.game);
  const names = seats.map(({ name }) => name);
  const told =
    mover === undefined ? outcome(view, names) : html`<bdi>${names[mover]}</bdi>: ${withSigns(capital(spoken(move, view)))}`;
  const tryAgain = (/** @type {number} */ turn) =>
    attempt(async () => navigate(`/table/${(await post(url(`/again/${turn}`))).id}`));
  const pointed = mover === view.seat || view.to_move.length === 1 ? move.split(" ") : [];
  return html`<div class="review-page">
    <${Tools} table=${table} deal=${deal} names=${names} title=${title} number=${view.deal + 1} />
    <div class="stage">
      <${Board} view=${view} seats=${seats} hands=${hands} closing=${mover === undefined} marked=${pointed}
        dock=${() => html`<div class="dock"><p class="prompt" role="status">${told}</p></div>`} />
    </div>
    <div class="stepper">
      <button aria-label="Previous move" disabled=${step === 0} onClick=${() => go(step - 1)}>‹ Back</button>
      <input type="range" aria-label="Move" max=${steps.length - 1} value=${step}
        onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => go(event.currentTarget.valueAsNumber)} />
      <button aria-label="Next move" disabled=${step === steps.length - 1} onClick=${() => go(step + 1)}>
        Next ›
      </button>
    </div>
    <aside class="notes" aria-label="The coach's notes">
      ${(error || graded.error) && html`<${Notice}>${error || graded.error}<//>`}
      ${!graded.data && !graded.error &&
        html`<div class="panel"><${Waiting}>The coach is going over each move…<//></div>`}
      ${graded.data && html`<${Notes} graded=${graded.data} turns=${turns} views=${steps.map(({ view }) => view)}
        names=${names} step=${step} go=${go}
        tryAgain=${tryAgain} lowestWins=${deal.lowestWins} />`}
    </aside>
  </div>`;
}

/** @param {{table: string, deal: Deal, names: string[], title: string, number: number}} props */
function Tools({ table, deal: { seat, finished, over }, names, title, number }) {
  /** @param {string} label @param {string[]} items @param {number} value @param {(value: number) => string} path */
  const menu = (label, items, value, path) =>
    html`<select aria-label=${label} value=${value}
      onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) =>
        navigate(`/review/${table}/${path(event.currentTarget.selectedIndex)}`)}>
      ${items.map((item, place) => html`<option value=${place}>${item}</option>`)}
    </select>`;
  const deals = Array.from({ length: finished }, (_, deal) => `Deal ${deal + 1}`);
  return html`<div class="tools">
    <h1>${title} <small>Review</small></h1>
    ${finished > 1 && menu("Deal", deals, number - 1, (deal) => `${deal + 1}?seat=${seat}`)}
    ${menu("Whose moves", names, seat, (other) => `${number}?seat=${other}`)}
    <a class="button quiet" href="/api/tables/${table}/record" download>Download</a>
    <a class="button quiet" href="/table/${table}">${over ? "The table" : "Play on"}</a>
  </div>`;
}
