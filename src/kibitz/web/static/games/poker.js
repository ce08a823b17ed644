// Five-card draw: up to eight seats round the pots, a bet control, the draw and the showdown.

import { Card } from "../card.js";
import { Backs, Fan, Felt, Plate, Ring } from "../table/felt.js";
import { Hand, useChosen } from "../table/hand.js";
import { html, useState } from "../ui.js";
import { Confirm } from "../widgets.js";
import { capital, counted, figure, inDeckWords, listed, midSentence } from "../words.js";

/** @import { BoardProps, Event, Game, View } from "../table/types.d.ts" */
/** @typedef {{chips: number, seats: number[], winners: number[]}} Pot */
/**
 * @typedef {View<{hand: string[], phase: string, hand_name: string, wild: string[], status: string[], stacks: number[],
 *   bets: number[], pots: Pot[], drawn: (number | null)[], to_call: number, raise_range: number[] | null, cut: number,
 *   held: number[], menu: {move: string, verb: string, chips: number}[], draws_left: number,
 *   lacks_openers: boolean, options: {deals: number | null, draws: number, ranking: string}},
 *   {pots: Pot[], void: boolean, won: number[], shown: {seat: number, cards: string[], name: string}[]}>} PokerView
 */

const DENOMINATIONS = [500, 100, 25, 5, 1];
const TALLEST_STACK = 6;
/** @type {Record<string, string>} */
const RAISING = { bet: "Bet", raise: "Raise to" };
/** @type {Record<string, string>} */
const LOWEST_WINS = { "deuce-to-seven": "The lowest hand wins, with aces high. ", "ace-to-five": "The lowest hand wins, with aces low. " };
/** @type {Record<string, (amount: number) => string>} */
const DEEDS = {
  cut: (cards) => `cut ${counted(cards, "card")}`,
  blind: (chips) => `posted ${figure(chips)}`,
  check: () => "checked",
  call: (chips) => `called ${figure(chips)}`,
  bet: (chips) => `bet ${figure(chips)}`,
  raise: (chips) => `raised to ${figure(chips)}`,
  "all in": () => "went all in",
  fold: () => "folded",
  return: (chips) => `took back ${figure(chips)}`,
  pat: () => "stood pat",
  draw: (cards) => `drew ${cards}`,
  reshuffle: () => "shuffled the discards",
};

/** @param {Event} event */
const narrate = ({ verb, amount }) => DEEDS[verb](amount ?? 0);

/** @param {number} place @param {Pot[]} pots */
const potName = (place, pots) => (place ? `side pot${pots.length > 2 ? ` ${place}` : ""}` : pots.length > 1 ? "main pot" : "pot");

/** What the stock's caption says, once the cut is old news. @param {PokerView} view */
function stage({ phase, draws_left, options: { draws } }) {
  if (phase === "draw") return draws > 1 ? `Draw ${draws - draws_left} of ${draws}` : "The draw";
  if (phase === "first round") return null;
  return phase === "over" ? "" : draws_left ? `${counted(draws_left, "draw")} to come` : "Last round";
}

/** @param {BoardProps<PokerView>} props */
function Board({ view, seats, closing, hands, marked, play, dock }) {
  const drawing = view.phase === "draw" && view.moves.length > 0;
  const [chosen, toggle] = useChosen(`${view.deal} ${view.draws_left} ${drawing}`);
  const result = closing ? view.last_deal : null;
  const holds = (/** @type {number} */ seat) => view.held[seat] > 0;
  const shown = (/** @type {number} */ seat) => result?.shown.find((each) => each.seat === seat);
  const plate = (/** @type {number} */ seat) =>
    html`<${Plate} view=${view} seats=${seats} seat=${seat} score=${figure(view.stacks[seat])}
      dealer=${view.dealer === seat} />`;

  /**
   * What lies in front of a seat: its bet or its winnings, and a word on its hand or its last move.
   * @param {number} seat
   */
  function front(seat) {
    const chips = result ? result.won[seat] : view.bets[seat];
    const last = view.history.findLast((event) => event.seat === seat && !["cut", "reshuffle"].includes(event.verb));
    const drew = view.drawn[seat] !== null && holds(seat) && !["draw", "pat"].includes(last?.verb ?? "");
    const words = [drew && (view.drawn[seat] ? `drew ${view.drawn[seat]}` : "pat"), last && narrate(last)].filter(
      Boolean,
    );
    const said = shown(seat)?.name ?? (view.status[seat] === "out" ? "out of chips" : words.join(", "));
    return html`<div class="front">
      ${
        chips > 0 &&
        (result
          ? html`<${Chips} key="won" amount=${chips} name="won-${seat}" from="pot" />`
          : html`<${Chips} key=${chips} amount=${chips} name="bet-${seat}-${chips}" from="seat-${seat}" to="pot" />`)
      }
      ${seat !== view.seat && html`<span class=${shown(seat) ? "named" : "caption"}>${capital(inDeckWords(said))}</span>`}
    </div>`;
  }

  /** @param {number} seat */
  function rival(seat) {
    const faces = shown(seat)?.cards ?? hands?.[seat];
    return html`<div class="seat ${holds(seat) ? "" : "gone"} ${result?.won[seat] ? "won" : ""}">
      ${plate(seat)}
      ${
        faces
          ? html`<${Fan} cards=${faces} label="The hand of ${seats[seat].name}" marked=${marked} from="deck" />`
          : html`<${Backs} count=${view.held[seat]} seat=${seat} from="deck" to="deck" />`
      }
      ${front(seat)}
    </div>`;
  }

  const drawButton = html`<button class="primary"
    onClick=${() => play?.(chosen.length ? `draw ${chosen.join(" ")}` : "pat")}>
    ${chosen.length ? `Draw ${chosen.length}` : "Stand pat"}
  </button>`;
  const about = (/** @type {string} */ card) => ({
    to: "deck",
    ...(view.wild.includes(card) && { class: "wild", note: "wild" }),
  });
  return html`<${Felt} game="poker">
    <${Ring} view=${view} draw=${rival}><${Middle} view=${view} pots=${result?.pots ?? view.pots} seats=${seats} /><//>
    ${front(view.seat)}
    ${
      drawing
        ? dock("Choose the cards to throw.", drawButton)
        : dock(
            view.to_call ? `${figure(view.to_call)} to call.` : view.lacks_openers ? "You need a pair of jacks to open." : "Check or bet.",
            html`<${Betting} key=${view.history.length} view=${view} play=${play} />`,
          )
    }
    <div class="own ${holds(view.seat) ? "" : "gone"} ${result?.won[view.seat] ? "won" : ""}">
      <${Hand} cards=${view.hand} marked=${marked} about=${about} chosen=${drawing ? chosen : undefined}
        legal=${drawing ? view.hand : null} pick=${play && drawing ? toggle : undefined} />
      <div class="row">
        ${plate(view.seat)}${view.hand_name && html`<span class="tag">${capital(inDeckWords(view.hand_name))}</span>`}
        ${view.options.ranking in LOWEST_WINS && html`<span class="tag">Lowest wins</span>`}
      </div>
    </div>
  <//>`;
}

/**
 * The stock, which is seen to be cut as a deal begins, and the pots.
 * @param {{view: PokerView, pots: Pot[], seats: {name: string}[]}} props
 */
function Middle({ view, pots, seats }) {
  const [cut] = view.history;
  const pot = (/** @type {Pot} */ { chips, seats: players }, /** @type {number} */ place) =>
    html`<figure title="Open to ${midSentence(listed(players.map((seat) => seats[seat].name)))}">
      <${Chips} amount=${chips} /><figcaption>${capital(potName(place, pots))}</figcaption>
    </figure>`;
  return html`
    <figure class="stock">
      <div key=${view.deal} class="halves" data-place="deck">
        <${Card} card="back" decorative /><${Card} card="back" decorative />
      </div>
      <figcaption>${stage(view) ?? `${seats[cut.seat].name} ${narrate(cut)}`}</figcaption>
    </figure>
    <div class="pots" data-place="pot">${pots.map(pot)}</div>
  `;
}

/** @param {{amount: number, name?: string, from?: string, to?: string}} props */
function Chips({ amount, name, from, to }) {
  const stacks = DENOMINATIONS.flatMap((worth, place) => {
    const count = Math.min(Math.floor((amount % (DENOMINATIONS[place - 1] ?? Infinity)) / worth), TALLEST_STACK);
    return count
      ? [html`<span class="chip-stack worth-${worth}">${Array.from({ length: count }, () => html`<i></i>`)}</span>`]
      : [];
  });
  return html`<div data-piece=${name} data-from=${from} data-to=${to}>
    <span class="chips">${stacks}<b>${figure(amount)}</b><span class="unseen"> chips</span></span>
  </div>`;
}

/**
 * The listed moves as buttons, and a slider where a raise can be any size.
 * @param {{view: PokerView, play: (move: string) => void}} props
 */
function Betting({ view, play }) {
  const [least, most] = view.raise_range ?? [0, 0];
  const [size, setSize] = useState(String(least));
  const [doubting, setDoubting] = useState(false);
  const allIn = view.stacks[view.seat] + view.bets[view.seat];
  const fits = /^\d+$/.test(size) && least <= Number(size) && Number(size) <= most;
  const raises = view.menu.filter(({ verb }) => verb in RAISING);
  const sizes = raises.map(({ chips }) => String(chips));
  const resize = (/** @type {{currentTarget: HTMLInputElement}} */ event) => setSize(event.currentTarget.value);
  return html`
    ${
      least < most &&
      html`<div class="sizer">
      <div class="tabs">
        ${sizes.map((each) => html`<button aria-pressed=${each === size} onClick=${() => setSize(each)}>
          ${Number(each) === allIn ? "All in" : figure(Number(each))}
        </button>`)}
      </div>
      <input type="range" aria-label="Size of the bet" min=${least} max=${most} value=${size} onInput=${resize} />
      <input type="number" aria-label="Chips" inputmode="numeric" min=${least} max=${most}
        value=${size} aria-invalid=${!fits} onInput=${resize} />
    </div>`
    }
    ${view.menu.filter(({ verb }) => !(verb in RAISING)).map(({ move, verb, chips }) =>
      html`<button class=${verb === "fold" ? "" : "primary"} 
        onClick=${() => (verb === "fold" && !view.to_call ? setDoubting(true) : play(move))}>
        ${capital(verb)}${chips > 0 && ` ${figure(chips)}`}
      </button>`)}
    ${raises.length > 0 &&
      html`<button disabled=${!fits} onClick=${() => play(`raise ${size}`)}>
        ${RAISING[raises[0].verb]} ${fits ? figure(Number(size)) : `a whole number from ${figure(least)} to ${figure(most)}`}
      </button>`}
    ${doubting && html`<${Confirm} title="Fold when you could check?" yes="Fold anyway" onYes=${() => play("fold")}
      onClose=${() => setDoubting(false)}><p>Checking costs nothing, and keeps you in the deal.</p><//>`}
  `;
}

/** @type {Game<PokerView>} */
export const poker = {
  title: "Five-card draw",
  blurb: "The old riverboat poker: bet, draw once, and bet again.",
  cover: ["AS", "AC", "8S", "8C", "JD"],
  presets: {
    house: "Draw up to three cards, or four if you keep an ace.",
    standard: "Draw any number of cards.",
    jackpots: "It takes a pair of jacks to open. If nobody does, the pot grows.",
    "single-draw": "Deuce-to-seven lowball: the lowest hand wins. One draw, and no limit.",
    "triple-draw": "Deuce-to-seven lowball: the lowest hand wins. Three draws, at fixed limits.",
  },
  Board,
  narrate,
  outcome({ last_deal }, names) {
    if (last_deal?.void) return "Nobody opened. The next deal is played for these antes as well as its own.";
    const { pots = [], shown = [] } = last_deal ?? {};
    const award = (/** @type {Pot} */ { chips, seats, winners }, /** @type {number} */ place) => {
      const hand = !place && shown.find(({ seat }) => seat === winners[0])?.name;
      const who = `${listed(winners.map((seat) => names[seat]))} ${winners.length > 1 ? "shared" : "won"}`;
      const open = pots.length > 1 ? ` (open to ${midSentence(listed(seats.map((seat) => names[seat])))})` : "";
      return `${who} ${place && pots.length > 2 ? "" : "the "}${potName(place, pots)} of ${figure(chips)}${open}${hand ? ` with ${hand}` : ""}.`;
    };
    return pots.map(award).join(" ");
  },
  goal: ({ options: { deals, ranking } }) =>
    (LOWEST_WINS[ranking] ?? "") +
    (deals ? `The largest stack wins, after ${counted(deals, "deal")}.` : "The match ends when one player has all the chips."),
  isOut: ({ scores, seat }) => scores[seat] === 0,
  spoken: (move, { bets }) => move.replace(/^raise/, bets.some(Boolean) ? "raise to" : "bet"),
};
