// /coach: your habits, your own mistakes as puzzles, and advice on any position.

import { Tabs } from "../study/parts.js";
import { html } from "../ui.js";
import { Ask } from "./ask.js";
import { Insights } from "./insights.js";
import { Puzzles } from "./puzzles.js";

const SECTIONS = [
  { name: "insights", title: "Your habits", Section: Insights },
  { name: "puzzles", title: "Your puzzles", Section: Puzzles },
  { name: "ask", title: "Ask", Section: Ask },
];

/** @param {{ parts: string[] }} props */
export function CoachPage({ parts: [section, topic] }) {
  const open = SECTIONS.find(({ name }) => name === section) ?? SECTIONS[0];
  const links = SECTIONS.map((each) => [each.title, `/coach/${each.name}`, each === open]);
  return html`<div class="page coach">
    <header class="study-head"><h1>Coach</h1><${Tabs} label="Coach" links=${links} /></header>
    <${open.Section} topic=${topic} />
  </div>`;
}
