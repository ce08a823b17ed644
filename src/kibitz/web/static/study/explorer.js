// The Goofspiel explorer: the rules in force, and under them the openings or one position.

import { useGet } from "../api.js";
import { navigate } from "../router.js";
import { html } from "../ui.js";
import { addressOf, handsOf, numbersIn, upTo } from "./addresses.js";
import { Openings } from "./openings.js";
import { Tabs, whenAnswered } from "./parts.js";
import { PositionView } from "./position.js";

/** @import { Rules } from "./addresses.js" */

/** Each rule's label, and its values in words. @type {Record<string, [string, Record<string, string>]>} */
const MENUS = {
  ties: ["A tied prize", { discard: "Is lost", carry: "Carries over", split: "Is shared" }],
  goal: ["Play for", { margin: "The margin", win: "The win" }],
  order: ["Prize order", { random: "Shuffled", descending: "High to low", ascending: "Low to high" }],
  values: ["A prize is worth", { ranked: "Its rank", equal: "One point" }],
};

/** @param {{ rules: Rules, presets: Record<string, Rules>, onChange: (changes: Rules) => void }} props */
function RuleChoices({ rules, presets, onChange }) {
  const listed = !(rules.order in MENUS.order[1]);
  const ownValues = !(rules.values in MENUS.values[1]);
  const sizes = upTo(Number(Object.values(presets)[0].cards));
  /** @type {(name: string) => (event: { currentTarget: HTMLInputElement }) => void} */
  const set = (name) => ({ currentTarget: { value } }) => {
    const counts = { cards: Number(value), values: value.match(/\d+/g)?.length, bid_cards: numbersIn(value.split("/")[0]).length };
    const cards = counts[/** @type {keyof counts} */ (name)];
    const resized = cards && `${cards}` !== rules.cards &&
      { cards: `${cards}`, bid_cards: "none", ...(listed && { order: "descending" }), ...(ownValues && { values: "ranked" }) };
    onChange({ ...resized, [name]: value });
  };
  /** @type {(name: string, label: string, values: string[][]) => import("../ui.js").Markup} */
  const menu = (name, label, values) => html`
    <label class="field">
      ${label}
      <select value=${rules[name]} onChange=${set(name)}>
        ${values.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
      </select>
    </label>
  `;
  const ranks = String(upTo(Number(rules.cards)));
  /** @type {Record<string, string[][]>} */
  const own = { order: [[listed ? rules.order : ranks, "As listed"]], values: [[ownValues ? rules.values : ranks, "As listed"]] };
  /** @type {(name: string, label: string, value: string) => import("../ui.js").Markup} */
  const field = (name, label, value) => html`<label class="field">${label}<input value=${value} onChange=${set(name)} /></label>`;
  return html`
    <aside class="panel rule-choices" aria-label="The rules">
      <div class="tabs" role="group" aria-label="Presets">
        ${Object.entries(presets).map(([name, { ties, goal }]) => html`
          <button
            type="button"
            aria-pressed=${ties === rules.ties && goal === rules.goal}
            onClick=${() => onChange({ ties, goal })}
          >${name}</button>
        `)}
      </div>
      ${menu("cards", "Cards", sizes.map((size) => [`${size}`, `${size}`]))}
      ${Object.entries(MENUS).map(([name, [label, words]]) =>
        menu(name, label, [...Object.entries(words), ...(own[name] ?? [])])
      )}
      ${listed && field("order", "The list", rules.order)}
      ${ownValues && field("values", "Their worths, from the ace up", rules.values)}
      ${field("bid_cards", "Your cards / theirs", handsOf(rules).join(" / "))}
    </aside>
  `;
}

/** The rules in an address: its preset, or the first, and any changes. The server judges them.
 * @type {(query: URLSearchParams, presets: Record<string, Rules>) => Rules} */
function rulesIn(query, presets) {
  const named = query.get("rules")?.toLowerCase() || Object.keys(presets)[0];
  const preset = Object.hasOwn(presets, named) ? presets[named] : { ...Object.values(presets)[0], rules: named };
  const chosen = Object.entries(preset).map(([name, value]) => [name, query.get(name)?.toLowerCase() || value]);
  const rules = Object.fromEntries(chosen);
  const implied = rules.values.match(/\d+/g)?.length || (/\d/.test(rules.bid_cards) && handsOf(rules)[0].length);
  return implied && !query.has("cards") ? { ...rules, cards: `${implied}` } : rules;
}

/** @param {{ parts: string[], query: URLSearchParams }} props */
export function ExplorerPage({ parts, query }) {
  const view = parts[0] === "position" ? "position" : "openings";
  /** @param {Record<string, Rules>} presets */
  function draw(presets) {
    const rules = rulesIn(query, presets);
    /** A position outlasts a change of rules, unless its cards change. @param {Rules} changes */
    function onChange(changes) {
      const next = { ...rules, ...changes };
      const kept = changes.cards || changes.values || changes.bid_cards ? {} : Object.fromEntries(query);
      navigate(addressOf(view, { ...kept, ...next, rules: "", ...(next.ties !== "carry" && { pot: 0 }) }));
    }
    const links = [
      ["Openings", addressOf("openings", rules), view === "openings"],
      ["Any position", addressOf("position", rules), view === "position"],
      ["Grossman's example", addressOf("position", { rules: "grossman", cards: 6, order: "descending" }), false],
    ];
    return html`
      <header class="study-head"><h1>Goofspiel explorer</h1><${Tabs} label="Explorer" links=${links} /></header>
      <div class="explorer">
        <${RuleChoices} ...${{ rules, presets, onChange }} />
        <div class="stack"><${view === "position" ? PositionView : Openings} ...${{ rules, query }} /></div>
      </div>
    `;
  }
  return html`<div class="page">${whenAnswered(useGet("/api/explorer/presets"), "Shuffling…", draw)}</div>`;
}
