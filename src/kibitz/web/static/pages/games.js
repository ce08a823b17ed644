// /games: the games that this browser has played, and a way to open a record.

import { post, useGet } from "../api.js";
import { gameCalled } from "../games/index.js";
import { playerName } from "../preferences.js";
import { navigate } from "../router.js";
import { html, useState } from "../ui.js";
import { Notice, useAttempt } from "../widgets.js";
import { figure, whoWon } from "../words.js";

/**
 * @typedef {{id: string, game: string, changed: number, seat: number, names: Record<number, string>, scores: number[],
 *   winners: number[], finished: number}} Listed
 */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {{query: URLSearchParams}} props */
export function GamesPage({ query }) {
  const past = useGet(`/api/tables?skip=${Number(query.get("skip"))}`);
  const [forgotten, setForgotten] = useState(/** @type {string[]} */ ([]));
  const { attempt, busy, error } = useAttempt();
  const tables = past.data?.tables.filter((/** @type {Listed} */ { id }) => !forgotten.includes(id));

  /** @param {{currentTarget: HTMLInputElement}} event */
  function open({ currentTarget: input }) {
    const [file] = input.files ?? [];
    attempt(async () => {
      const opened = await post(`/api/records?${new URLSearchParams({ name: playerName.get() })}`, file).finally(
        () => (input.value = ""),
      );
      navigate(opened.over ? `/review/${opened.id}/1` : `/table/${opened.id}`);
    });
  }

  /** @param {string} id */
  function forget(id) {
    if (!confirm("Remove this game from your list for good?")) return;
    attempt(() => post(`/api/tables/${id}/forget`).then(() => setForgotten([...forgotten, id])));
  }

  return html`<div class="page">
    <header class="row spread">
      <h1>Your games</h1>
      <label class="button picker">
        Open a record
        <input class="unseen" type="file" accept=".json,application/json" disabled=${busy} onChange=${open} />
      </label>
    </header>
    ${(error || past.error) && html`<${Notice}>${error || past.error}<//>`}
    ${tables?.length === 0 && html`<p class="lede">
      Nothing here yet. <a href="/">Play a game</a>, and it will be kept for you.
    </p>`}
    ${tables?.length > 0 && html`<${GameList} tables=${tables} forget=${forget} />`}
    ${past.data?.next && html`<p><a href="/games?skip=${past.data.next}">Earlier games</a></p>`}
  </div>`;
}

/** @param {{tables: Listed[], forget?: (id: string) => void}} props */
export function GameList({ tables, forget }) {
  /** @param {Listed} table */
  function row({ id, game, changed, seat, names: seated, scores, winners, finished }) {
    const names = scores.map((_, each) => (each === seat ? "You" : seated[each]));
    const scored = names.map((name, each) => `${name} ${figure(scores[each])}`).join(" · ");
    return html`<li key=${id}>
      <div><h3>${gameCalled(game).title}</h3><p class="muted small">${WHEN.format(1000 * changed)}</p></div>
      <div>
        <p class=${winners.includes(seat) ? "good" : ""}>
          ${winners.length ? whoWon(winners, names) : `Deal ${finished + 1}`}
        </p>
        <p class="muted small">${names.every(Boolean) ? scored : "Waiting for friends"}</p>
      </div>
      <div class="row">
        ${!winners.length && html`<a class="button" href="/table/${id}">Resume</a>`}
        ${finished > 0 && html`<a class="button" href="/review/${id}/${finished}">Review</a>`}
        ${finished > 0 && forget && html`<a class="button quiet" href="/api/tables/${id}/record" download>Download</a>`}
        ${forget && html`<button class="quiet" onClick=${() => forget(id)}>Remove</button>`}
      </div>
    </li>`;
  }
  return html`<ul class="game-list">${tables.map(row)}</ul>`;
}
