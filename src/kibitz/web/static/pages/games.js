// /games: the games that this browser has played, and a way to open a record or a poker hand history.

import { post, useGet } from "../api.js";
import { gameCalled } from "../games/index.js";
import { playerName } from "../preferences.js";
import { navigate } from "../router.js";
import { html, useState } from "../ui.js";
import { Confirm, Failure, Notice, useAttempt } from "../widgets.js";
import { figure, whoWon } from "../words.js";
import { OpenedHistory } from "./history.js";

/**
 * @typedef {{id: string, game: string, changed: number, seat: number, names: Record<number, string>, scores: number[],
 *   winners: number[], finished: number, people: number}} Listed
 */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {{query: URLSearchParams}} props */
export function GamesPage({ query }) {
  const past = useGet(`/api/tables?skip=${Number(query.get("skip"))}&after=${Number(query.get("after"))}`);
  const [forgotten, setForgotten] = useState(/** @type {string[]} */ ([]));
  const [doomed, setDoomed] = useState(/** @type {Listed | null} */ (null));
  const [history, setHistory] = useState(/** @type {import("./history.js").History | null} */ (null));
  const { attempt, busy, error } = useAttempt();
  const tables = past.data?.tables.filter((/** @type {Listed} */ { id }) => !forgotten.includes(id));

  /** @param {{currentTarget: HTMLInputElement}} event */
  function open({ currentTarget: input }) {
    const [file] = input.files ?? [];
    attempt(async () => {
      const opened = await post(`/api/records?${new URLSearchParams({ name: playerName.get() })}`, file).finally(
        () => (input.value = ""),
      );
      if (opened.hands) setHistory({ file, ...opened });
      else navigate(opened.over ? `/review/${opened.id}/1` : `/table/${opened.id}`);
    });
  }

  const removed = () => {
    setForgotten([...forgotten, String(doomed?.id)]);
    setDoomed(null);
  };
  const next = past.data?.next - (past.data?.tables.length - tables?.length); // later pages have moved up

  return html`<div class="page">
    <header class="row spread">
      <h1>Your games</h1>
      <label class="button picker">
        Open a record
        <input class="unseen" type="file" accept=".json,.txt,.phh,.phhs" disabled=${busy} onChange=${open} />
      </label>
    </header>
    ${error && html`<${Notice}>${error}<//>`}
    ${history && html`<${OpenedHistory} key=${history.file} history=${history} />`}
    ${past.error && html`<${Failure}>${past.error}<//>`}
    ${tables?.length === 0 && html`<p class="lede">
      Nothing here yet. <a href="/">Play a game</a>, and it will be kept for you.
    </p>`}
    ${tables?.length > 0 && html`<${GameList} tables=${tables} forget=${setDoomed} />`}
    ${past.data?.next && html`<p><a href="/games?skip=${next}&after=${forgotten.length}">Earlier games</a></p>`}
    ${doomed && html`<${Removal} table=${doomed} onRemoved=${removed} onClose=${() => setDoomed(null)} />`}
  </div>`;
}

/** @param {{table: Listed, onRemoved: () => void, onClose: () => void}} props */
function Removal({ table: { id, winners, names, people }, onRemoved, onClose }) {
  const { attempt, error } = useAttempt();
  const result = people === 1
    ? `It will be deleted for good${Object.values(names).every(Boolean) ? "" : ", and its invitation will stop working"}.`
    : winners.length
    ? "It will leave your list for good. The others keep it as it is."
    : Object.values(names).every(Boolean)
    ? "It is still being played. A bot will take your seat for good, and you cannot come back."
    : "Your seat will be free for someone else.";
  return html`<${Confirm} title="Remove this game?" yes="Remove it" onClose=${onClose}
    onYes=${() => attempt(() => post(`/api/tables/${id}/forget`).then(onRemoved))}>
    <p>${result}</p>
    ${error && html`<${Notice}>${error}<//>`}
  <//>`;
}

/** @param {{tables: Listed[], forget?: (table: Listed) => void}} props */
export function GameList({ tables, forget }) {
  /** @param {Listed} table */
  function row(table) {
    const { id, game, changed, seat, names: seated, scores, winners, finished } = table;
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
        ${forget && html`<button class="quiet" onClick=${() => forget(table)}>Remove</button>`}
      </div>
    </li>`;
  }
  return html`<ul class="game-list">${tables.map(row)}</ul>`;
}
