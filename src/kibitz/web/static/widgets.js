// Small parts that any page may use.

import { html, useLayoutEffect, useRef } from "./ui.js";

/** @typedef {import("./ui.js").Markup} Markup */

/** Something that went wrong. @param {{children: Markup}} props */
export function Notice({ children }) {
  return html`<p class="notice" role="alert">${children}</p>`;
}

/** @param {{children: Markup}} props */
export function Waiting({ children }) {
  return html`<p class="waiting" role="status"><span class="spinner"></span>${children}</p>`;
}

/** A modal dialog, open for as long as it is drawn. @param {{title: string, onClose: () => void, children: Markup}} props */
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
