// Before play: taking a seat from an invitation, and waiting for friends.

import { post } from "../api.js";
import { gameCalled } from "../games/index.js";
import { html, useState } from "../ui.js";
import { playerName } from "../preferences.js";
import { NameField, Notice, useAttempt } from "../widgets.js";
import { capital, listed } from "../words.js";

/** @import { Seat, State } from "./types.d.ts" */
/**
 * @typedef {{game: string, seat: number | null, people: string[], waiting: boolean,
 *   sharedUrl: string | null}} Invitation
 */

const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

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

/** @param {{state: State, invitation: Invitation, fill: () => void}} props */
export function Gathering({ state, invitation: { game, sharedUrl }, fill }) {
  const [copied, setCopied] = useState(false);
  const local = THIS_MACHINE.test(location.hostname);
  const link = ((local && sharedUrl) || location.origin) + location.pathname;
  /** @param {{currentTarget: HTMLElement}} event */
  function copy({ currentTarget }) {
    currentTarget.parentElement?.querySelector("input")?.select();
    setCopied(document.execCommand("copy")); // a plain http page on a home network has no clipboard API
  }
  /** @param {Seat} seat @param {number} number */
  function row({ name, bot, person }, number) {
    const role =
      number === state.seat ? "You" : bot ? `${capital(bot)} bot` : person ? "Seated" : "Waiting for a friend";
    return html`<li class="row spread ${name ? "" : "vacant"}">
      <bdi>${name || "Empty seat"}</bdi><span class="muted small">${role}</span>
    </li>`;
  }
  return html`<div class="page narrow">
    <div class="panel stack">
      <p class="eyebrow">Waiting for friends</p>
      <h1>${gameCalled(game).title}</h1>
      <p class="muted">Send this link to whoever is to play. The cards are dealt when every seat is taken.</p>
      <div class="invite">
        <input readonly aria-label="Invitation link" value=${link} />
        <button class="primary" onClick=${copy}>${copied ? "Copied" : "Copy"}</button>
      </div>
      ${
        local &&
        !sharedUrl &&
        html`<p class="muted small">
        For now the link works on this computer only. To let others on your network in, start Kibitz
        with <code>kibitz serve --host 0.0.0.0</code>.
      </p>`
      }
      <ul class="seating" aria-live="polite">${state.seats.map(row)}</ul>
      <div><button onClick=${fill}>Start now, with bots in the empty seats</button></div>
    </div>
  </div>`;
}
