// Small parts that any page may use.

import { get } from "./api.js";
import { LONGEST_NAME, playerName } from "./preferences.js";
import { html, useLayoutEffect, useRef, useState } from "./ui.js";
import { capital } from "./words.js";

/** @typedef {import("./ui.js").Markup} Markup */

/** Something that went wrong. @param {{children: Markup}} props */
export function Notice({ children }) {
  return html`<p class="notice" role="alert">${children}</p>`;
}

/** @param {{children: Markup}} props */
export function Waiting({ children }) {
  return html`<p class="waiting" role="status"><span class="spinner"></span>${children}</p>`;
}

/**
 * A modal dialog, open for as long as it is drawn.
 * @param {{title: string, onClose: () => void, children: Markup}} props
 */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const closeFromBackdrop = (/** @type {Event} */ event) => event.target === dialog.current && close();
  return html`
    <dialog ref=${dialog} aria-label=${title} onClose=${onClose} onClick=${closeFromBackdrop}>
      <div class="panel stack">
        <header class="row spread">
          <h2>${title}</h2>
          <button type="button" class="quiet" onClick=${close}>Close</button>
        </header>
        ${children}
      </div>
    </dialog>
  `;
}

/** What kept a page from loading, and a way to try again. A reload with the server away would show nothing at all.
 * @param {{children: Markup}} props */
export function Failure({ children }) {
  const { attempt, busy, error } = useAttempt();
  const retry = () => attempt(() => get("/api/profile").then(() => location.reload()));
  return html`<div class="stack">
    <${Notice}>${error || children}<//>
    <div class="row">
      <button disabled=${busy} onClick=${retry}>Try again</button><a class="button quiet" href="/">The front page</a>
    </div>
  </div>`;
}

/** A page that is still to come, or why it will not. @param {{error?: string, children: Markup}} props */
export function Pending({ error, children }) {
  return html`<div class="page narrow">
    ${error ? html`<${Failure}>${error}<//>` : html`<${Waiting}>${children}<//>`}
  </div>`;
}

/** @param {{label: string, names: string[], chosen: string, choose: (name: string) => void}} props */
export function Tabs({ label, names, chosen, choose }) {
  const tab = (/** @type {string} */ name) =>
    html`<button type="button" aria-pressed=${name === chosen} onClick=${() => choose(name)}>${capital(name)}</button>`;
  return html`<div class="tabs" role="group" aria-label=${label}>${names.map(tab)}</div>`;
}

/** A name that the server refuses is not kept. */
export function NameField() {
  const [error, setError] = useState("");
  const [typed, setTyped] = useState(playerName.get);
  /** @param {{currentTarget: HTMLInputElement}} event */
  function keep({ currentTarget: input }) {
    const tooLong = [...input.value.trim()].length > LONGEST_NAME && `A name may have ${LONGEST_NAME} characters at most.`;
    const taken = input.value.trim().toLowerCase() === "you" && 'Every screen calls its own player "You".';
    const refusal = tooLong || taken || "";
    input.setCustomValidity(refusal);
    setTyped(input.value);
    setError(refusal);
    if (!refusal) playerName.set(input.value).catch((failure) => setError(failure.message));
  }
  return html`<label class="field">
    Your name
    <input name="name" autocomplete="nickname" value=${typed} aria-invalid=${Boolean(error)} onInput=${keep} />
    ${error && html`<small class="bad" role="alert">${error}</small>`}
  </label>`;
}

/** @param {{title: string, yes: string, onYes: () => void, onClose: () => void, children: Markup}} props */
export function Confirm({ title, yes, onYes, onClose, children }) {
  return html`<${Dialog} title=${title} onClose=${onClose}>
    ${children}
    <div class="row"><button class="primary" onClick=${onYes}>${yes}</button><button onClick=${onClose}>Cancel</button></div>
  <//>`;
}

/** For something that the player sets going, which takes a while and may fail. */
export function useAttempt() {
  const [{ busy, error }, setProgress] = useState({ busy: false, error: "" });
  /** @param {() => Promise<unknown>} action */
  async function attempt(action) {
    if (busy) return;
    setProgress({ busy: true, error: "" });
    setProgress({
      busy: false,
      error: await action().then(
        () => "",
        (failure) => failure.message,
      ),
    });
  }
  return { attempt, busy, error };
}
