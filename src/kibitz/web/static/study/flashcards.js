// Flashcards. One that was missed goes to the bottom of the pile, until all are known.

import { html, useState } from "../ui.js";
import { shuffled } from "./parts.js";
import { Topics } from "./topics.js";

/** @type {(title: string) => string} */
const slug = (title) => title.toLowerCase().replaceAll(" ", "-");

/** Text in which `backticks` mark what a player types. @type {(text: string) => import("../ui.js").Markup} */
const withCode = (text) => text.split("`").map((piece, place) => (place % 2 ? html`<code>${piece}</code>` : piece));

/** @param {{ cards: Record<string, string> }} props */
function Pile({ cards }) {
  const all = Object.keys(cards);
  const [pile, setPile] = useState(() => shuffled(all));
  const [turned, setTurned] = useState(false);
  const [front, ...rest] = pile;
  const known = all.length - pile.length;
  /** @type {(next: string[]) => void} */
  const goOn = (next) => {
    setPile(next);
    setTurned(false);
  };
  const [action, act] = !front
    ? ["Shuffle and start again", () => goOn(shuffled(all))]
    : turned
    ? ["I knew it", () => goOn(rest)]
    : ["Turn it over", () => setTurned(true)];
  return html`
    <section class="study-felt flashcards">
      <div class="flashcard" aria-live="polite" onClick=${() => front && setTurned(!turned)}>
        <h2>${front ?? `You know all ${all.length}.`}</h2>
        ${turned && html`<p>${withCode(cards[front])}</p>`}
      </div>
      <div class="row">
        <button type="button" class="primary" onClick=${act}>${action}</button>
        <button type="button" hidden=${!turned} onClick=${() => goOn([...rest, front])}>Ask me again</button>
      </div>
      <label class="row small">
        <progress max=${all.length} value=${known} />${known} of ${all.length} known
      </label>
    </section>
  `;
}

/** @param {{ contents: import("./learn.js").Contents, topic?: string }} props */
export function Flashcards({ contents: { flashcards }, topic }) {
  const topics = Object.entries(flashcards).map(([title, cards]) => ({
    name: slug(title),
    title,
    note: `${Object.keys(cards).length} cards`,
  }));
  const open = topics.find(({ name }) => name === topic) ?? topics[0];
  return html`
    <${Topics} section="flashcards" topics=${topics} open=${open.name}>
      <${Pile} key=${open.name} cards=${flashcards[open.title]} />
    <//>
  `;
}
