// The end of a deal: how its score came about, and the ways on.

import { post, useGet } from "../api.js";
import { gameCalled, GAMES } from "../games/index.js";
import { navigate } from "../router.js";
import { html, useState } from "../ui.js";
import { Dialog } from "../widgets.js";
import { figure, inDeckWords, seenFrom, whoWon } from "../words.js";

/** @import { Props } from "./playing.js" */
/** @import { View } from "./types.d.ts" */

/** Each score before the deal, what the deal did to it, and the total. @param {{view: View, names: string[]}} props */
function Sums({ view: { last_deal, scores }, names }) {
  const term = (/** @type {number} */ points) => ` ${points < 0 ? "−" : "+"} ${figure(Math.abs(points))}`;
  /** @param {number} points @param {number} seat */
  function sum(points, seat) {
    const running = last_deal?.scores[seat] ?? 0;
    const bonus = scores[seat] - running;
    return html`<li><bdi>${names[seat]}</bdi>${" "}
      ${figure(running - points)}${term(points)}${bonus !== 0 && `${term(bonus)} bonus`} = <b>${figure(scores[seat])}</b>
    </li>`;
  }
  return html`<ul class="sums" aria-label="Score before, this deal, and score now">${last_deal?.points.map(sum)}</ul>`;
}

/** @param {Props} props */
export function Ending({ table, shown, view, session }) {
  const { outcome, goal, isOut } = gameCalled(view.game);
  const names = seenFrom(shown.seats, view.seat).map(({ name }) => name);
  const next = session.latest?.view;
  const awaited = !shown.solo && !view.over && Boolean(next?.moves.length);
  const finished = view.over || Boolean(isOut?.(view));
  const isLoneDeal = view.over && view.deal === 0 && view.scores.every((score, seat) => score === view.last_deal?.points[seat]);
  const won = view.winners.includes(view.seat);
  return html`<div class="dock ending" role="status">
    ${finished && html`<h2>${view.over ? whoWon(view.winners, names) : "You are out of chips"}${won ? "!" : "."}</h2>`}
    <p class="prompt">${inDeckWords(outcome(view, names))}</p>
    ${session.latest?.remark && html`<p class="caption">${session.latest.remark}</p>`}
    ${!isLoneDeal && html`<${Sums} view=${view} names=${names} />`}
    ${!finished && html`<p class="caption">${awaited ? "The table is waiting for your move." : goal(view)}</p>`}
    ${view.over && !shown.solo && html`<${Tally} table=${table} own=${shown.seats[view.seat].name} />`}
    <div class="row">
      <a class="button" href="/review/${table}/${view.deal + 1}" onClick=${session.markRead}>Review the deal</a>
      ${!view.over && html`<button class=${finished ? "" : "primary"} onClick=${session.carryOn}>
        ${finished ? "Watch on" : "Next deal"}
      </button>`}
      ${finished && html`<${WaysOn} ...${{ table, shown, view, session }} />`}
    </div>
  </div>`;
}

/** @param {{table: string, own: string}} props */
function Tally({ table, own }) {
  const { data } = useGet(`/api/tables/${table}/tally`);
  const told = (/** @type {[string, number]} */ [name, wins]) => `${name === own ? "You" : name} ${wins}`;
  return data?.games > 1 && html`<p class="caption">Wins in ${data.games} games: ${data.wins.map(told).join(" · ")}</p>`;
}

/** @param {Props} props */
export function WaysOn({ table, shown: { solo, challenge }, view, session }) {
  const [choosing, setChoosing] = useState(false);
  const go = (/** @type {string | null} */ game) =>
    post(`/api/tables/${table}/sequel`, { game }).then(({ id }) => navigate(`/table/${id}`), (error) => {
      setChoosing(false);
      session.say(error.message);
    });
  if (challenge) return html`<a class="button primary" href="/challenge/${challenge}">See how others did</a>`;
  if (!solo && !view.over) return html`<a class="button primary" href="/">Play something else</a>`;
  if (!solo && session.latest?.sequel) return html`<button class="primary" onClick=${() => go(null)}>Join the next game</button>`;
  return html`
    ${!solo && html`<button onClick=${() => setChoosing(true)}>Another game</button>`}
    <button class="primary" onClick=${() => go(null)}>Play again</button>
    ${choosing && html`<${Dialog} title="Another game, with the same people" onClose=${() => setChoosing(false)}>
      <div class="row">
        ${Object.entries(GAMES).map(([game, { title }]) => html`<button onClick=${() => go(game)}>${title}</button>`)}
      </div>
    <//>`}
  `;
}
