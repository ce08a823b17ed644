// /challenge/ID: one deal that everyone plays alone, with the same cards, and then how each did.

import { post, useGet } from "../api.js";
import { gameCalled } from "../games/index.js";
import { playerName } from "../preferences.js";
import { navigate } from "../router.js";
import { Share } from "../share.js";
import { html } from "../ui.js";
import { NameField, Notice, Pending, useAttempt } from "../widgets.js";
import { figure } from "../words.js";

/** @typedef {{name: string, scores: number[], own?: boolean, expert?: boolean}} Result */

const DAILY = /^[a-z]+-(\d{4}-\d\d-\d\d)$/;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "long", timeZone: "UTC" });

/** @param {string} game @param {boolean} daily */
export async function openChallenge(game, daily) {
  navigate(`/challenge/${(await post("/api/challenges", { game, daily })).id}`);
}

/** @param {{parts: string[]}} props */
export function ChallengePage({ parts: [name] }) {
  const { data, error: absence } = useGet(`/api/challenges/${name}`);
  const { attempt, busy, error } = useAttempt();
  if (!data) return html`<${Pending} error=${absence}>Fetching the deal and its results…<//>`;
  const { game, table, played, results } = data;
  const day = name.match(DAILY)?.[1];
  /** @param {Event} event */
  function play(event) {
    event.preventDefault();
    attempt(async () => navigate(`/table/${(await post(`/api/challenges/${name}/play`, { player: playerName.get() })).id}`));
  }
  return html`<div class="page narrow">
    <form class="panel stack" onSubmit=${play}>
      <p class="eyebrow">${day ? `Deal of the day · ${DAY.format(new Date(day))}` : "A challenge"}</p>
      <h1>${gameCalled(game).title}</h1>
      ${results
        ? html`<${Results} results=${results} />
          <div class="row">
            <a class="button" href="/review/${table}/1">Review your deal</a>
            <button type="button" disabled=${busy} onClick=${() => attempt(() => openChallenge(game, false))}>
              Start a new challenge
            </button>
          </div>`
        : html`<p class="lede">
            One deal, with no hints. Everyone gets the same cards against the same bots, and afterwards you see how the
            expert did with them.${played > 0 && ` ${played === 1 ? "One has" : `${played} have`} played it so far.`}
          </p>
          ${!table && html`<${NameField} />`}
          <div><button class="primary" disabled=${busy}>${table ? "Resume the deal" : "Play the deal"}</button></div>`}
      ${error && html`<${Notice}>${error}<//>`}
    </form>
    <section class="panel stack">
      <h2>Send it to a friend</h2>
      <${Share} key=${name} path="/challenge/${name}" label="Challenge link" />
    </section>
  </div>`;
}

/** @param {{results: Result[]}} props */
function Results({ results }) {
  const row = (/** @type {Result} */ { name, scores: [own, ...others], own: isOwn, expert }) =>
    html`<tr class=${isOwn ? "good" : expert ? "muted" : ""}>
      <th scope="row"><bdi>${isOwn ? "You" : name}</bdi></th>
      <td class="number"><b>${figure(own)}</b></td>
      <td class="number">${others.map((score) => figure(score)).join(", ")}</td>
    </tr>`;
  return html`<table>
    <caption class="muted small">The best result against the bots comes first. One deal is largely luck.</caption>
    <thead><tr><th>Player</th><th class="number">Score</th><th class="number">The bots</th></tr></thead>
    <tbody>${results.map(row)}</tbody>
  </table>`;
}
