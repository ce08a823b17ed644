// A game's rule book, for the preset and the options in the address.

import { useGet } from "../api.js";
import { Card } from "../card.js";
import { html } from "../ui.js";
import { withSigns } from "../words.js";
import { Fan, Tabs, whenAnswered } from "./parts.js";
import { Topics } from "./topics.js";

const FIVE_CARDS = /^(([2-9TJQKA][CDHS]|X[12])( |$)){5}$/;

/** The book's elements without their attributes, and its example hands as cards.
 * @type {(node: Node) => import("../ui.js").Markup} */
function redrawn(node) {
  const text = node.textContent ?? "";
  if (!(node instanceof Element)) return withSigns(text);
  if (node.localName === "code" && FIVE_CARDS.test(text)) {
    return html`<${Fan}>${text.split(" ").map((card) => html`<span><${Card} card=${card} /></span>`)}<//>`;
  }
  const element = html`<${node.localName.replace("h2", "h3")}>${[...node.childNodes].map(redrawn)}<//>`;
  return node.localName === "table" ? html`<div class="study-scroll" tabindex="0">${element}</div>` : element;
}

/** @param {{ contents: import("./learn.js").Contents, topic?: string, query: URLSearchParams }} props */
export function RuleBook({ contents: { games }, topic = Object.keys(games)[0], query }) {
  const presets = games[topic]?.presets ?? [];
  /** @param {string | null} preset that the book's rules are, if any */
  const links = (preset) => [
    ...(preset ? [] : [["These rules", location.href, true]]),
    ...presets.map((name) => [name, `/learn/rules/${topic}?rules=${name}`, name === preset]),
  ];
  const topics = Object.entries(games).map(([name, { title }]) => ({ name, title }));
  return html`
    <${Topics} section="rules" topics=${topics} open=${topic}>
      ${whenAnswered(useGet(`/api/learn/rules/${topic}?${query}`), "Opening the book…", (book) => {
        const [title, ...rest] = new DOMParser().parseFromString(book.html, "text/html").body.children;
        return html`
          <article class="panel rulebook">
            <header class="row spread"><h2>${title.textContent}</h2><${Tabs} label="Presets" links=${links(book.preset)} /></header>
            ${rest.map(redrawn)}
          </article>
        `;
      })}
    <//>
  `;
}
