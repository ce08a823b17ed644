// Advice on a position from a real table: choose a pile, click its cards, and ask. The server says what it can be told.

import { post, useGet } from "../api.js";
import { Card, cardName } from "../card.js";
import { gameCalled } from "../games/index.js";
import { Fan, whenAnswered } from "../study/parts.js";
import { AdviceTable } from "../table/advice.js";
import { html, useState } from "../ui.js";
import { Notice, Tabs, useAttempt, Waiting } from "../widgets.js";
import { capital, withSigns } from "../words.js";

/** @import { Advice, View } from "../table/types.d.ts" */
/** @import { Offer } from "../pages/setup.js" */
/** @typedef {{name: string, label: string, meaning: string, cards: boolean}} Field */
/** @typedef {{advice: Advice, view: View}} Reply */

const RANKS = [..."23456789TJQKA"];
const OPTIONS = ["players", "scores"];
const PLACES = ["You", "Left", "Across", "Right"];

/** @param {{topic?: string}} props */
export function Ask({ topic = "" }) {
  const offers = useGet("/api/games");
  return whenAnswered(useGet(offers.data ? "/api/ask" : null), "Fetching the cards…", (forms) => {
    const game = Object.hasOwn(forms, topic) ? topic : "hearts";
    return html`
      <nav class="tabs" aria-label="Games">
        ${Object.keys(forms).map((name) => html`<a href="/coach/ask/${name}" aria-current=${name === game ? "page" : null}>
          ${gameCalled(name).title}
        </a>`)}
        <a href="/explorer/position">Goofspiel</a>
      </nav>
      <${Form} key=${game} game=${game} fields=${forms[game]} offer=${offers.data[game]} />
    `;
  });
}

/** @param {{game: string, fields: Field[], offer: Offer}} props */
function Form({ game, fields, offer }) {
  const pileFields = fields.filter(({ cards }) => cards);
  const [piles, setPiles] = useState(/** @type {Record<string, string[]>} */ ({}));
  const [open, setOpen] = useState(pileFields[0]);
  const [preset, setPreset] = useState(Object.keys(offer.presets)[0]);
  const [reply, setReply] = useState(/** @type {Reply | null} */ (null));
  const { attempt, busy, error } = useAttempt();
  const options = OPTIONS.filter((name) => offer.settings[name].choices?.length !== 1);
  const pile = piles[open.name] ?? [];

  /** @param {string} card */
  function toggle(card) {
    setReply(null);
    setPiles({ ...piles, [open.name]: pile.includes(card) ? pile.filter((each) => each !== card) : [...pile, card] });
  }

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function ask(event) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const answers = Object.fromEntries(fields.map(({ name }) => [name, typed.get(name) ?? piles[name]?.join(" ") ?? ""]));
    const set = Object.fromEntries(options.filter((name) => typed.get(name)).map((name) => [name, typed.get(name)]));
    setReply(null);
    attempt(async () => setReply(await post(`/api/ask/${game}`, { preset, options: set, answers })));
  }

  const pileButton = (/** @type {Field} */ field) =>
    html`<button type="button" aria-pressed=${field === open} onClick=${() => setOpen(field)}>
      ${field.label}${piles[field.name]?.length > 0 && html`<b>${piles[field.name].length}</b>`}
    </button>`;
  const elsewhere = Object.entries(piles).flatMap(([name, cards]) => (name === open.name ? [] : cards));
  const cardButton = (/** @type {string} */ card) =>
    html`<button type="button" aria-label=${cardName(card)} aria-pressed=${pile.includes(card)}
      class=${elsewhere.includes(card) ? "placed" : ""} onClick=${() => toggle(card)}>
      <${Card} card=${card} decorative />
    </button>`;
  const textField = (/** @type {string} */ name, /** @type {string} */ label, /** @type {string} */ meaning) =>
    html`<label class="field">
      ${label}<input name=${name} autocapitalize="off" autocomplete="off" /><small>${meaning.replaceAll("`", "")}</small>
    </label>`;

  return html`<form class="asking" onSubmit=${ask} onInput=${() => setReply(null)}>
    <div class="stack">
      <section class="study-felt">
        <div class="tabs" role="group" aria-label="Where clicked cards go">${pileFields.map(pileButton)}</div>
        <p class="small">${open.meaning.replaceAll("`", "")}</p>
        ${[..."CDHS"].map((suit) => html`<${Fan}>${RANKS.map((rank) => cardButton(rank + suit))}<//>`)}
        <p role="status">${open.label}: ${pile.length ? withSigns(pile.join(" ")) : "none yet"}</p>
      </section>
      <div class="fields">
        ${fields.filter(({ cards }) => !cards).map(({ name, label, meaning }) => textField(name, label, meaning))}
        ${options.map((name) => textField(name, capital(name), offer.settings[name].meaning))}
        <div class="field">
          Rules<${Tabs} label="Rules" names=${Object.keys(offer.presets)} chosen=${preset}
            choose=${(/** @type {string} */ name) => (setPreset(name), setReply(null))} />
        </div>
      </div>
    </div>
    <aside class="panel stack" aria-live="polite" aria-label="The coach">
      <button class="primary" disabled=${busy}>Ask the coach</button>
      ${busy && html`<${Waiting}>Thinking…<//>`}
      ${error && html`<${Notice}>${withSigns(error)}<//>`}
      ${reply && html`<${AdviceTable} advice=${reply.advice} view=${reply.view} names=${namesFor(reply)} />`}
    </aside>
  </form>`;
}

/** @param {Reply} reply */
function namesFor({ view: { seat: own, scores: { length: players } } }) {
  return Array.from({ length: players }, (_, seat) => {
    const step = (seat - own + players) % players;
    return players === PLACES.length || !step ? PLACES[step] : players === 2 ? "Opponent" : `${step} to your left`;
  });
}
