// Small parts that any page may use.

import { playerName } from "./preferences.js";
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

/** A page that is still to come, or why it will not. @param {{error?: string, children: Markup}} props */
export function Pending({ error, children }) {
  return html`<div class="page narrow">
    ${error ? html`<${Notice}>${error}<//>` : html`<${Waiting}>${children}<//>`}
  </div>`;
}

/** @param {{label: string, names: string[], chosen: string, choose: (name: string) => void}} props */
export function Tabs({ label, names, chosen, choose }) {
  const tab = (/** @type {string} */ name) =>
    html`<button type="button" aria-pressed=${name === chosen} onClick=${() => choose(name)}>${capital(name)}</button>`;
  return html`<div class="tabs" role="group" aria-label=${label}>${names.map(tab)}</div>`;
}

export function NameField() {
  const keep = (/** @type {{currentTarget: HTMLInputElement}} */ event) => playerName.set(event.currentTarget.value);
  return html`<label class="field">
    Your name<input name="name" autocomplete="nickname" value=${playerName.get()} onInput=${keep} />
  </label>`;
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
