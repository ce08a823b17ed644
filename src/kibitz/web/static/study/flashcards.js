// Flashcards. A missed one goes to the bottom of the pile. A known one stays away until the server says it is due.

import { post, useGet } from "../api.js";
import { html, useState } from "../ui.js";
import { Notice } from "../widgets.js";
import { withSigns } from "../words.js";
import { shuffled, whenAnswered } from "./parts.js";
import { Topics } from "./topics.js";

/** @import { Markup } from "../ui.js" */

/** @type {(title: string) => string} */
const slug = (title) => title.toLowerCase().replaceAll(" ", "-");

/** The cards' history speaks of each tradition's own suits. @type {(topic: string, text: string) => Markup} */
const worded = (topic, text) => (topic === "History" ? text : withSigns(text.replaceAll("`", "")));

/** A double click is one click, since the first changes what the second would do.
 * @type {(action: () => unknown) => (event: MouseEvent) => unknown} */
const once = (action) => (event) => event.detail < 2 && action();

/** @param {{ topic: string, cards: Record<string, string> }} props */
function SavedPile({ topic, cards }) {
  return whenAnswered(useGet("/api/progress/flashcards"), "Fetching your progress…", (resting) =>
    html`<${Pile} topic=${topic} cards=${cards} resting=${resting[topic] ?? []} />`);
}

/** @param {{ topic: string, cards: Record<string, string>, resting: string[] }} props */
function Pile({ topic, cards, resting }) {
  const all = Object.keys(cards);
  const [pile, setPile] = useState(() => shuffled(all.filter((front) => !resting.includes(front))));
  const [error, setError] = useState("");
  const [turned, setTurned] = useState(false);
  const [front, ...rest] = pile;
  const known = all.length - pile.length;
  /** @type {(next: string[]) => void} */
  const goOn = (next) => {
    setPile(next);
    setTurned(false);
  };
  /** @param {boolean} right */
  function answer(right) {
    post("/api/progress/flashcards", { topic, front, right }).catch((failure) => setError(failure.message));
    goOn(right ? rest : [...rest, front]);
  }
  const [action, act] = !front
    ? ["Shuffle and start again", () => goOn(shuffled(all))]
    : turned
    ? ["I knew it", () => answer(true)]
    : ["Turn it over", () => setTurned(true)];
  return html`
    <section class="study-felt flashcards">
      <div class="flashcard" aria-live="polite" onClick=${once(() => front && setTurned(!turned))}>
        <h2>${front ? worded(topic, front) : `You know all ${all.length}.`}</h2>
        ${turned && html`<p>${worded(topic, cards[front])}</p>`}
      </div>
      <div class="row">
        <button type="button" class="primary" onClick=${once(act)}>${action}</button>
        <button type="button" hidden=${!turned} onClick=${once(() => answer(false))}>Ask me again</button>
      </div>
      <label class="row small">
        <progress max=${all.length} value=${known} />${known} of ${all.length} known
      </label>
      ${error && html`<${Notice}>${error}<//>`}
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
      <${SavedPile} key=${open.name} topic=${open.title} cards=${flashcards[open.title]} />
    <//>
  `;
}
