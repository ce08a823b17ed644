// On any page: word that friends are waiting for this player's move. Asking also shows them that the player is near.

import { get } from "./api.js";
import { gameCalled } from "./games/index.js";
import { html, useEffect, useState } from "./ui.js";

const EVERY = 2500; // milliseconds

/** @param {{path: string}} props */
export function Turns({ path }) {
  const [tables, setTables] = useState(/** @type {{id: string, game: string}[]} */ ([]));
  useEffect(() => {
    const timer = setInterval(() => document.hidden || get("/api/profile/turns").then(setTables, () => {}), EVERY);
    return () => clearInterval(timer);
  }, []);
  const table = tables.find(({ id }) => path !== `/table/${id}`);
  return html`<aside role="status" aria-label="Your turn">${table && html`<p class="summons">
    Your friends are waiting for your move in ${gameCalled(table.game).title}.
    <a class="button" href="/table/${table.id}">Go to the table</a>
  </p>`}</aside>`;
}
