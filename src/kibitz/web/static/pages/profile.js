// /profile: the player's name, and a link that carries the profile to another device. /profile/CODE follows one.

import { post } from "../api.js";
import { Share } from "../share.js";
import { html, useState } from "../ui.js";
import { NameField, Notice, useAttempt } from "../widgets.js";

/** @param {{parts: string[]}} props */
export function ProfilePage({ parts: [code] }) {
  return html`<div class="page narrow">${code ? html`<${Adopt} code=${code} />` : html`<${Profile} />`}</div>`;
}

function Profile() {
  const [code, setCode] = useState("");
  const { attempt, busy, error } = useAttempt();
  const makeLink = () => attempt(async () => setCode((await post("/api/profile/link")).code));
  return html`
    <h1>Your profile</h1>
    <section class="panel stack">
      <${NameField} />
      <p class="muted">Your games, reviews, practice and settings are kept under this profile. It needs no account.</p>
    </section>
    <section class="panel stack">
      <h2>Use it on another device</h2>
      <p class="muted">
        Open the link there, and both devices are you. It works once, within ten minutes. Whoever has it can see your
        cards, so keep it to yourself.
      </p>
      ${error && html`<${Notice}>${error}<//>`}
      ${code && html`<${Share} key=${code} path="/profile/${code}" label="Profile link" />`}
      <div><button disabled=${busy} onClick=${makeLink}>${code ? "Make another link" : "Make a link"}</button></div>
    </section>
  `;
}

/** @param {{code: string}} props */
function Adopt({ code }) {
  const { attempt, busy, error } = useAttempt();
  const adopt = () => attempt(() => post("/api/profile/adopt", { code }).then(() => location.replace("/games")));
  return html`<section class="panel stack">
    <h1>Is this your link?</h1>
    <p class="lede">
      This browser will join the profile that made it, and bring its own games along. Go on only if you made it yourself,
      on another device.
    </p>
    ${error && html`<${Notice}>${error}<//>`}
    <div class="row">
      <button class="primary" disabled=${busy} onClick=${adopt}>Use that profile here</button>
      <a class="button" href="/">Not now</a>
    </div>
  </section>`;
}
