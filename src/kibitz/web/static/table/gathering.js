// Before play: taking a seat from an invitation, and waiting for friends.

import { post } from "../api.js";
import { gameCalled } from "../games/index.js";
import { playerName } from "../preferences.js";
import { Share } from "../share.js";
import { html } from "../ui.js";
import { NameField, Notice, useAttempt } from "../widgets.js";
import { capital, listed } from "../words.js";

/** @import { Seat, State } from "./types.d.ts" */
/** @import { Session } from "./session.js" */
/** @typedef {{game: string, seat: number | null, people: string[], waiting: boolean}} Invitation */

/** @param {{table: string, invitation: Invitation, onSeated: () => void}} props */
export function Join({ table, invitation: { game, people, waiting }, onSeated }) {
  const { attempt, busy, error } = useAttempt();
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    attempt(() => post(`/api/tables/${table}/join`, { name: playerName.get() }).then(onSeated));
  }
  return html`<div class="page narrow">
    <form class="panel stack" onSubmit=${join}>
      <p class="eyebrow">An invitation</p>
      <h1>${gameCalled(game).title}</h1>
      <p class="lede">With ${listed(people)}.</p>
      ${
        waiting
          ? html`<${NameField} /><div><button class="primary" disabled=${busy}>Take a seat</button></div>`
          : html`<${Notice}>
            Every seat at this table is taken. If one is yours, open this link in the browser that you played in.
          <//>`
      }
      ${error && html`<${Notice}>${error}<//>`}
    </form>
  </div>`;
}

/** @param {{state: State, game: string, ask: Session["ask"]}} props */
export function Gathering({ state, game, ask }) {
  const free = (/** @type {number} */ seat) => ask({ do: "free", seat });
  /** @param {Seat} seat @param {number} number */
  function row({ name, bot, person }, number) {
    const own = number === state.seat;
    const role = own ? "You" : bot ? `${capital(bot)} bot` : person ? "Seated" : "Waiting for a friend";
    return html`<li class="row spread ${name ? "" : "vacant"}">
      <bdi>${name || "Empty seat"}</bdi>
      <span class="row muted small">
        ${role}${person && !own && state.host === state.seat &&
          html`<button class="quiet" aria-label="Free the seat of ${name}" onClick=${() => free(number)}>Free it</button>`}
      </span>
    </li>`;
  }
  return html`<div class="page narrow">
    <div class="panel stack">
      <p class="eyebrow">Waiting for friends</p>
      <h1>${gameCalled(game).title}</h1>
      <p class="muted">Invite whoever is to play. The cards are dealt when every seat is taken.</p>
      <${Share} path=${location.pathname} label="Invitation link" />
      <ul class="seating" aria-live="polite">${state.seats.map(row)}</ul>
      <div class="row spread">
        <button onClick=${() => ask({ do: "fill" })}>Start now, with bots in the empty seats</button>
        <button class="quiet" onClick=${() => free(state.seat)}>Leave the table</button>
      </div>
    </div>
  </div>`;
}
