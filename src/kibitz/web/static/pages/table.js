// /table/ID: an invitation to someone without a seat, and the table to someone with one.

import { useGet } from "../api.js";
import { Gathering, Join } from "../table/gathering.js";
import { Playing } from "../table/playing.js";
import { useSession } from "../table/session.js";
import { html, useState } from "../ui.js";
import { Pending } from "../widgets.js";
import { withSigns } from "../words.js";

/** @import { Invitation } from "../table/gathering.js" */

/** @param {{parts: string[]}} props */
export function TablePage({ parts: [table] }) {
  const { data: invitation, error } = useGet(`/api/tables/${table}`);
  const [joined, setJoined] = useState("");
  if (!invitation) return html`<${Pending} error=${error}>Setting the table…<//>`;
  if (invitation.seat === null && joined !== table) {
    return html`<${Join} table=${table} invitation=${invitation} onSeated=${() => setJoined(table)} />`;
  }
  return html`<${Seated} key=${table} table=${table} invitation=${invitation} />`;
}

/** @param {{table: string, invitation: Invitation}} props */
function Seated({ table, invitation }) {
  const session = useSession(table);
  const { shown, toast, connected, sending, turnedAway } = session;
  const lost = `The connection is lost. ${sending ? "Your move will be sent when it is back." : "Trying again…"}`;
  if (turnedAway) {
    return html`<div class="page narrow">
      <p class="lede" role="alert">${turnedAway}</p>
      <div><a class="button" href="/">The front page</a></div>
    </div>`;
  }
  if (!shown) return html`<${Pending}>${connected ? "Setting the table…" : lost}<//>`;
  const message = connected ? toast && withSigns(toast.text.replaceAll("`", "")) : lost;
  return html`
    ${
      shown.view
        ? html`<${Playing} table=${table} shown=${shown} view=${shown.view} session=${session} />`
        : html`<${Gathering} state=${shown} game=${invitation.game} ask=${session.ask} />`
    }
    <div role="alert">${message && html`<p class="toast">${message}</p>`}</div>
  `;
}
