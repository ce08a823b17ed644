// A link for another device: to copy, or to scan.

import { post } from "./api.js";
import { linkTo } from "./preferences.js";
import { html, useEffect, useState } from "./ui.js";

/** @param {{path: string, label: string}} props */
export function Share({ path, label }) {
  const { link, reachable } = linkTo(path);
  const [copied, setCopied] = useState(false);
  const [picture, setPicture] = useState("");
  useEffect(() => {
    post("/api/qr", { text: link }).then((code) => setPicture(code.picture), () => setPicture(""));
  }, [link]);
  /** @param {{currentTarget: HTMLElement}} event */
  function copy({ currentTarget }) {
    currentTarget.parentElement?.querySelector("input")?.select();
    setCopied(document.execCommand("copy")); // a plain http page on a home network has no clipboard API
  }
  return html`<div class="share">
    ${picture && html`<img src=${picture} alt="The same link as a QR code" />`}
    <div class="stack">
      <div class="invite">
        <input readonly aria-label=${label} value=${link} />
        <button type="button" class="primary" onClick=${copy}>${copied ? "Copied" : "Copy"}</button>
      </div>
      <p class="muted small">${reachable
        ? "Send the link, or let a phone's camera read the code."
        : "For now it works on this computer only. The manual's page on the table says how to let others in."}</p>
    </div>
  </div>`;
}
