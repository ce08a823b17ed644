// The score sheet, and the table's settings.

import { useGet } from "../api.js";
import { pace, PACES } from "../preferences.js";
import { navigate } from "../router.js";
import { html, useState } from "../ui.js";
import { Dialog, Notice, Tabs } from "../widgets.js";
import { asText, figure, signed } from "../words.js";

/** @import { Session } from "./session.js" */
/** @import { Result, State } from "./types.d.ts" */

/** @param {{table: string, names: string[], goal: string, onClose: () => void}} props */
export function ScoreSheet({ table, names, goal, onClose }) {
  const { data: sheet, error } = useGet(`/api/tables/${table}/sheet`);
  const row = (/** @type {Result} */ { points, scores }, /** @type {number} */ deal) =>
    html`<tr>
      <th scope="row">${deal + 1}</th>
      ${scores.map((score, seat) => html`<td class="number">
        <small class="muted">${signed(points[seat])}</small> <b>${figure(score)}</b>
      </td>`)}
      <td class="number"><a href="/review/${table}/${deal + 1}">Review</a></td>
    </tr>`;
  return html`<${Dialog} title="Score sheet" onClose=${onClose}>
    <p>${goal}</p>
    ${error && html`<${Notice}>${error}<//>`}
    ${sheet?.length === 0 && html`<p class="muted">No deal is finished yet.</p>`}
    ${
      sheet?.length > 0 &&
      html`
      <div class="sheet">
        <table>
          <thead><tr><th>Deal</th>${names.map((name) => html`<th class="number">${name}</th>`)}<td></td></tr></thead>
          <tbody>${sheet.map(row)}</tbody>
        </table>
      </div>
      <p class="muted small">Beside each running total is what that deal added.</p>
      <p><a href="/api/tables/${table}/record" download>Download the record</a></p>
    `
    }
  <//>`;
}

/** @param {{state: State, session: Session, onClose: () => void}} props */
export function Settings({ state, session, onClose }) {
  const [chosen, setChosen] = useState(pace.get);
  const choose = (/** @type {string} */ name) => {
    pace.set(name).catch((error) => session.say(error.message));
    setChosen(name);
  };
  const ruleBook = `/learn/rules/${state.view?.game}?${new URLSearchParams(asText(state.view?.options ?? {}))}`;
  const leave = async () => (await session.ask({ do: "hand over", seat: state.seat })) && navigate("/");
  return html`<${Dialog} title="At this table" onClose=${onClose}>
    <div class="field">Pace<${Tabs} label="Pace" names=${Object.keys(PACES)} chosen=${chosen} choose=${choose} /></div>
    <p class="muted small">
      By keyboard, Tab and the arrows move among the cards, and Enter picks one. In gin, drag a card or press Shift with
      an arrow to move it.
    </p>
    <div class="row">
      <a class="button" href="/decks">Change the deck</a>
      <a class="button" href=${ruleBook} target="_blank">Read the rules</a>
      ${!state.solo && !state.view?.over && html`<button onClick=${leave}>Leave my seat to a bot</button>`}
    </div>
  <//>`;
}
