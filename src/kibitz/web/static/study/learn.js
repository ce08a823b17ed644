// Learn: practice, flashcards and the rule books.

import { useGet } from "../api.js";
import { html } from "../ui.js";
import { Flashcards } from "./flashcards.js";
import { Tabs, whenAnswered } from "./parts.js";
import { Practice } from "./practice.js";
import { RuleBook } from "./rulebook.js";

/**
 * @typedef {object} Contents
 * @property {Record<string, { title: string, presets: string[] }>} games
 * @property {Record<string, { title: string, game: string }>} drills
 * @property {Record<string, Record<string, string>>} flashcards
 */

const SECTIONS = [
  { name: "rules", title: "Rule books", Section: RuleBook },
  { name: "practice", title: "Practice", Section: Practice },
  { name: "flashcards", title: "Flashcards", Section: Flashcards },
];

/** @param {{ parts: string[], query: URLSearchParams }} props */
export function LearnPage({ parts: [section, topic], query }) {
  const open = SECTIONS.find(({ name }) => name === section) ?? SECTIONS[0];
  const links = SECTIONS.map((each) => [each.title, `/learn/${each.name}`, each === open]);
  return html`
    <div class="page">
      <header class="study-head"><h1>Learn</h1><${Tabs} label="Learn" links=${links} /></header>
      ${whenAnswered(useGet("/api/learn"), "Fetching the books…", (contents) =>
        html`<${open.Section} ...${{ contents, topic, query }} />`)}
    </div>
  `;
}
