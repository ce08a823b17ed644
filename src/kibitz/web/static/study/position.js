// Setting up a position. Every change goes into the address, and the address is what is solved.

import { useGet } from "../api.js";
import { Card, numberedCard } from "../card.js";
import { navigate } from "../router.js";
import { html } from "../ui.js";
import { addressOf, handsOf, numbersIn, queryOf, upTo } from "./addresses.js";
import { Analysis } from "./analysis.js";
import { CardRow, whenAnswered } from "./parts.js";

/** @import { Position, Rules } from "./addresses.js" */

const MOST_POINTS = 130000; // in a pot or a lead

/** The position in an address. What it leaves out is as the game begins.
 * @type {(query: URLSearchParams, rules: Rules) => Position} */
function positionIn(query, rules) {
  const { upcard, prizes, ...rest } = asWritten(query, rules);
  if (rules.order === "random") return { upcard, prizes, ...rest };
  const all = upTo(Number(rules.cards));
  const order = { ascending: all, descending: all.toReversed() }[rules.order] ?? numbersIn(rules.order);
  const left = [upcard, ...prizes].filter(Boolean);
  const next = order.find((prize) => left.includes(prize)) ?? upcard; // in a fixed order, no other can be on offer
  return { ...rest, upcard: next, prizes: left.filter((prize) => prize !== next) };
}

/** @type {(query: URLSearchParams, rules: Rules) => Position} */
function asWritten(query, rules) {
  const { cards, order } = rules;
  const all = upTo(Number(cards));
  const [pot, lead] = ["pot", "lead"].map((name) => Math.trunc(Number(query.get(name))) || 0);
  if (!query.has("mine") && !query.has("theirs")) {
    const first = { random: all.length, descending: all.length, ascending: 1 }[order] ?? numbersIn(order)[0];
    const upcard = (order === "random" && numbersIn(query.get("upcard"))[0]) || first;
    const [mine, theirs = []] = handsOf(rules);
    return { mine, theirs, upcard, prizes: all.filter((prize) => prize !== upcard), pot, lead };
  }
  const listed = ["mine", "theirs", "upcard", "prizes"].map((name) => numbersIn(query.get(name)));
  const [mine, theirs, [upcard], prizes] = listed;
  return { mine, theirs, upcard, prizes, pot, lead };
}

/** @param {{ label: string, suit: string, cards: number[], held: number[], onPick: (card: number) => void }} props */
function Picker({ label, suit, cards, held, onPick }) {
  const draw = (/** @type {number} */ card) => html`
    <button type="button" aria-pressed=${held.includes(card)} onClick=${() => onPick(card)}>
      <${Card} card=${numberedCard(card, suit)} numbered />
    </button>
  `;
  return html`<${CardRow} row=${{ label, cards, suit }} draw=${draw} />`;
}

/** @param {{ rules: Rules, position: Position }} props */
function Setup({ rules, position }) {
  const { mine, theirs, upcard, prizes, pot, lead } = position;
  const cards = upTo(Number(rules.cards));
  /** @type {(changes: Record<string, unknown>) => void} */
  const change = (changes) => navigate(addressOf("position", { ...rules, ...position, ...changes }), { replace: true });
  const bidCards = upTo(Math.max(...handsOf(rules).flat()));
  /** @type {(held: number[], card: number, among: number[]) => number[]} */
  const toggled = (held, card, among) => among.filter((each) => held.includes(each) !== (each === card));
  /** @type {(label: string, suit: string, name: "mine" | "theirs") => import("../ui.js").Markup} */
  const hand = (label, suit, name) => {
    const onPick = (/** @type {number} */ card) => change({ [name]: toggled(position[name], card, bidCards) });
    return html`<${Picker} ...${{ label, suit, onPick }} cards=${bidCards} held=${position[name]} />`;
  };
  const left = cards.filter((card) => card === upcard || prizes.includes(card));
  /** @type {(kept: number[], wanted: number) => void} */
  const offer = (kept, wanted) => {
    const shown = kept.includes(wanted) ? wanted : kept[0];
    change({ upcard: shown, prizes: kept.filter((card) => card !== shown) });
  };
  /** @type {(label: string, name: string, value: number) => import("../ui.js").Markup} */
  const amount = (label, name, value) => {
    /** @param {{ currentTarget: HTMLInputElement }} event */
    const onInput = ({ currentTarget: input }) => input.value && input.reportValidity() && change({ [name]: input.value });
    const min = name === "lead" ? -MOST_POINTS : 0;
    return html`<label class="field">
      ${label}<input type="number" max=${MOST_POINTS} ...${{ value, min, onInput }} />
    </label>`;
  };
  const keep = (/** @type {number} */ card) => offer(toggled(left, card, cards), upcard);
  const turn = (/** @type {number} */ card) => offer(left, card);
  return html`
    <section class="study-felt position-setup" aria-label="The position">
      ${hand(`Your hand (${mine.length})`, "H", "mine")}
      ${hand(`Their hand (${theirs.length})`, "D", "theirs")}
      ${rules.values !== "equal" && html`
        <${Picker} label="Prizes left (${left.length})" suit="S" cards=${cards} held=${left} onPick=${keep} />
        ${/\d/.test(rules.values) && html`<p class="caption">From the ace up, they are worth ${rules.values.match(/\d+/g)?.join(", ")}.</p>`}
        <${Picker} label="On offer now" suit="S" cards=${rules.order === "random" ? left : left.filter((card) => card === upcard)}
          held=${[upcard]} onPick=${turn} />
      `}
      <div class="row spread">
        <div class="row">
          ${rules.ties === "carry" && amount("Pot", "pot", pot)}
          ${(rules.goal === "win" || lead !== 0) && amount("Your lead", "lead", lead)}
        </div>
        <div class="row">
          <button type="button" onClick=${() => navigate(addressOf("position", { ...rules, mine: [], theirs: [] }))}>
            Clear
          </button>
          <a class="button" href=${addressOf("position", rules)}>First round</a>
        </div>
      </div>
    </section>
  `;
}

/** @param {{ rules: Rules, query: URLSearchParams }} props */
export function PositionView({ rules, query }) {
  const position = positionIn(query, rules);
  const { mine, theirs, upcard, prizes } = position;
  const prizesLeft = rules.values === "equal" ? mine.length : prizes.length + Number(Boolean(upcard));
  const complete = mine.length > 0 && mine.length === theirs.length && mine.length === prizesLeft;
  const answer = useGet(complete ? `/api/explorer/position?${queryOf({ ...rules, ...position })}` : null);
  return html`
    <${Setup} ...${{ rules, position }} />
    <div class="stack position-answer">
      ${complete
        ? whenAnswered(answer, "Solving…", (solved) => html`<${Analysis} ...${{ solved, rules }} />`)
        : html`<p class="panel muted" role="status">Pick the same number of cards for each hand and the prizes.</p>`}
    </div>
  `;
}
