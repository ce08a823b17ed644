// The mistakes that recur in this browser's games, what each costs, and the trend.

import { post } from "../api.js";
import { gameCalled } from "../games/index.js";
import { costOf } from "../table/advice.js";
import { html, useEffect, useState } from "../ui.js";
import { Notice, Waiting } from "../widgets.js";
import { capital, counted, figure, withSigns } from "../words.js";

/**
 * @typedef {{file: string, deal: number, turn: number, played: string, best: string, loss: number,
 *   reason: string}} Example
 * @typedef {{name: string, game: string, count: number, loss_a_deal: number, unit: string, examples: Example[]}} Theme
 * @typedef {{games: number, deals: number, accuracy: number, themes: Theme[], trend: Record<string, number[]>}} Found
 * @typedef {{insights?: Found | null, waiting?: number, error?: string}} Study
 */

const SECONDS_A_REQUEST = 4;
const THEMES_SHOWN = 8;

/** What is stored, at once; and then more, for as long as deals are waiting to be reviewed. */
export function useStudy() {
  const [study, setStudy] = useState(/** @type {Study} */ ({}));
  useEffect(() => {
    let wanted = true;
    (async () => {
      for (let seconds = 0; wanted; seconds = SECONDS_A_REQUEST) {
        const found = await post(`/api/progress/insights?seconds=${seconds}`).catch(({ message }) => ({ error: message }));
        setStudy((before) => ({ insights: before.insights, ...found }));
        wanted &&= found.waiting > 0;
      }
    })();
    return () => void (wanted = false);
  }, []);
  return study;
}

/** @param {{study: Study}} props */
export function Progress({ study: { insights, waiting, error } }) {
  if (error) return html`<${Notice}>${error}<//>`;
  if (waiting === undefined) return html`<${Waiting}>Fetching your games…<//>`;
  const done = insights?.deals ?? 0;
  return waiting > 0 && html`<label class="row muted" role="status">
    <progress max=${done + waiting} value=${done} />Reviewing your games: ${counted(waiting, "deal")} to go
  </label>`;
}

export function Insights() {
  const study = useStudy();
  const { insights, waiting } = study;
  return html`
    <${Progress} study=${study} />
    ${waiting === 0 && !insights && html`<p class="lede">
      Nothing to go on yet. <a href="/">Play a deal</a> or <a href="/games">open a record</a>, and the coach will look
      for your habits.
    </p>`}
    ${insights && html`<div class="insights">
      <section class="panel stack">
        <p class="accuracy"><b>${figure(insights.accuracy, 0)}</b> accuracy</p>
        <p class="muted small">
          Over ${counted(insights.deals, "deal")} of ${counted(insights.games, "game")}. The best move scores 100, and a
          blunder 25 or less.
        </p>
        ${Object.entries(insights.trend).map(([game, periods]) => html`<${Trend} game=${game} periods=${periods} />`)}
        <a class="button primary" href="/coach/puzzles">Practise your mistakes</a>
      </section>
      <section class="stack" aria-label="Your costliest habits">
        ${insights.themes.slice(0, THEMES_SHOWN).map((theme, place) =>
          html`<${Habit} key=${theme.game + theme.name + theme.unit} theme=${theme} open=${place === 0} />`)}
        ${!insights.themes.length && html`<p class="panel good">The coach finds no mistake.</p>`}
      </section>
    </div>`}
  `;
}

/** @param {{game: string, periods: number[]}} props */
function Trend({ game, periods }) {
  const { title } = gameCalled(game);
  if (periods.length === 1) return html`<p class="row spread">${title}<b>${figure(periods[0], 0)}</b></p>`;
  return html`<div>
    <h2 class="eyebrow">${title}, first deals to last</h2>
    <ol class="trend">
      ${periods.map((accuracy) => html`<li style=${{ "--share": `${accuracy}%` }}>${figure(accuracy, 0)}</li>`)}
    </ol>
  </div>`;
}

/** @param {{theme: Theme, open: boolean}} props */
function Habit({ theme: { name, game, count, loss_a_deal, unit, examples }, open }) {
  const example = (/** @type {Example} */ { file, deal, turn, played, best, loss, reason }) =>
    html`<li>
      <p class="row spread">
        <a href="/review/${file}/${deal + 1}?turn=${turn}">${withSigns(capital(played))} instead of ${withSigns(best)}</a>
        <span class="muted small">${costOf(loss, unit)}</span>
      </p>
      <p class="small">${withSigns(reason)}</p>
    </li>`;
  return html`<details class="panel habit" open=${open}>
    <summary>
      <h2>${withSigns(name)}</h2>
      <b class="bad">${costOf(loss_a_deal, unit)} a deal</b>
      <span class="muted small">${gameCalled(game).title}, ${["once", "twice"][count - 1] ?? `${figure(count)} times`}</span>
    </summary>
    <ol class="stack">${examples.map(example)}</ol>
  </details>`;
}
