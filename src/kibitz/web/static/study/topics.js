// The layout of each part of Learn: a list of topics, and the one that is open.

import { html } from "../ui.js";

/**
 * @param {object} props
 * @param {string} props.section
 * @param {{ name: string, title: string, note?: string }[]} props.topics
 * @param {string} props.open
 * @param {import("../ui.js").Markup} props.children
 */
export function Topics({ section, topics, open, children }) {
  return html`
    <div class="topics">
      <nav aria-label="Topics">
        ${topics.map(({ name, title, note }) => html`
          <a href="/learn/${section}/${name}" aria-current=${name === open ? "page" : null}>
            ${title}${note && html`<small>${note}</small>`}
          </a>
        `)}
      </nav>
      <div class="stack">${children}</div>
    </div>
  `;
}
