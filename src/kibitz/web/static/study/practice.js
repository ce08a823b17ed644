// Practice questions. The server deals each from the seed in the address, and marks the answer.

import { post, useGet } from "../api.js";
import { Card } from "../card.js";
import { navigate } from "../router.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { Notice } from "../widgets.js";
import { withSigns } from "../words.js";
import { addressOf } from "./addresses.js";
import { CardRow, faceOf, whenAnswered } from "./parts.js";
import { Topics } from "./topics.js";

/** @import { Row } from "./parts.js" */
/**
 * @typedef {object} Puzzle
 * @property {string} prompt
 * @property {Row[]} rows
 * @property {"choice" | "number" | "card" | "cards"} form
 * @property {string[]} choices
 */
/**
 * @typedef {object} Verdict
 * @property {boolean} right
 * @property {string[]} answer
 * @property {string} reason
 * @property {Row[]} working
 * @property {Record<string, unknown>} position
 */

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {{ verdict: Verdict, onNext: () => void }} props */
function Marking({ verdict: { right, reason, position }, onNext }) {
  const next = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useLayoutEffect(() => next.current?.focus(), []);
  return html`
    <div class="panel marking">
      <p role="status">
        <strong class=${right ? "good" : "bad"}>${right ? "Right. " : "Not quite. "}</strong>
        ${withSigns(reason)}
      </p>
      <div class="row">
        ${position.mine && html`<a class="button" href=${addressOf("position", position)}>Explore it</a>`}
        <button type="button" class="primary" ref=${next} onClick=${onNext}>Next question</button>
      </div>
    </div>
  `;
}

/** @param {{ url: string, puzzle: Puzzle, onMarked: () => void, onNext: () => void }} props */
function Question({ url, puzzle: { prompt, rows, form, choices }, onMarked, onNext }) {
  const [given, setGiven] = useState(/** @type {string[]} */ ([]));
  const [marking, setMarking] = useState(/** @type {{ sent?: boolean, verdict?: Verdict, error?: string }} */ ({}));
  const { sent, verdict, error } = marking;

  /** @param {string[]} answer */
  async function send(answer) {
    setGiven(answer);
    setMarking({ sent: true });
    try {
      const marked = await post(url, { answer });
      setMarking({ sent: true, verdict: marked });
      onMarked();
    } catch (failure) {
      setMarking({ error: /** @type {Error} */ (failure).message });
    }
  }

  /** The attributes of a button that gives this answer, or adds it to the others. @param {string} value */
  function offer(value) {
    const picked = given.includes(value);
    const toggle = () => setGiven(picked ? given.filter((each) => each !== value) : [...given, value]);
    return {
      "type": "button",
      "disabled": sent,
      "aria-pressed": picked,
      "data-mark": verdict && (verdict.answer.includes(value) ? "right" : picked ? "wrong" : "neither"),
      "onClick": form === "cards" ? toggle : () => send([value]),
    };
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (!sent) send(given);
  }

  const hand = form.startsWith("card") ? rows.at(-1) : undefined;
  /** @param {string | number} card */
  const pick = (card) => hand && html`<button ...${offer(String(card))}><${Card} ...${faceOf(hand, card)} /></button>`;
  const type = (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setGiven([event.currentTarget.value]);
  return html`
    <form class="study-felt question" onSubmit=${submit}>
      <h2>${withSigns(prompt)}</h2>
      <div class="question-rows">
        ${(verdict?.working.length ? verdict.working : rows).map((row) =>
          html`<${CardRow} row=${row} draw=${row === hand ? pick : undefined} />`
        )}
      </div>
      <div class="row question-answer">
        ${choices.map((choice) => html`<button ...${offer(choice)}>${choice}</button>`)}
        ${form === "number" && html`
          <input aria-label="Your answer" inputmode="numeric" autocomplete="off" readonly=${sent} onInput=${type} />
        `}
        ${["number", "cards"].includes(form) && !verdict && html`
          <button class="primary" disabled=${sent || !given[0]}>Check</button>
        `}
      </div>
    </form>
    ${error && html`<${Notice}>${error}<//>`}
    ${verdict && html`<${Marking} ...${{ verdict, onNext }} />`}
  `;
}

/** @param {{ drill: string, seed: string | null }} props */
function Drill({ drill, seed }) {
  const [marked, setMarked] = useState(0);
  const score = useGet(`/api/profile?marked=${marked}`).data?.drills[drill];
  const onNext = () => navigate(`/learn/practice/${drill}?seed=${newSeed()}`, { replace: true });
  const onMarked = () => setMarked(marked + 1);
  useLayoutEffect(() => void (seed || onNext()), [seed]);
  const url = seed ? `/api/learn/practice/${drill}/${encodeURIComponent(seed)}` : null;
  return html`
    ${whenAnswered(useGet(url), "Dealing… The first question of a kind can take a while.", (puzzle) =>
      html`<${Question} key=${url} ...${{ url, puzzle, onMarked, onNext }} />`)}
    ${score && html`<p class="muted small">${score.right} right out of ${score.asked}</p>`}
  `;
}

/** @param {{ contents: import("./learn.js").Contents, topic?: string, query: URLSearchParams }} props */
export function Practice({ contents: { drills, games }, topic = Object.keys(drills)[0], query }) {
  const topics = Object.entries(drills).map(([name, { title, game }]) => ({ name, title, note: games[game].title }));
  return html`
    <${Topics} section="practice" topics=${topics} open=${topic}>
      <${Drill} key=${topic} drill=${topic} seed=${query.get("seed")} />
    <//>
  `;
}
