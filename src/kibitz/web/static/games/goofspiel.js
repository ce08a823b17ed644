// Goofspiel: a prize between sealed bids, and every used card face up.

import { numberedCard } from "../card.js";
import { Backs, Fan, Felt, others, Piece, Plate, Stub } from "../table/felt.js";
import { Hand } from "../table/hand.js";
import { html } from "../ui.js";
import { counted, figure, listed } from "../words.js";

/** @import { BoardProps, Game, View } from "../table/types.d.ts" */
/** @typedef {{prize: number, pot: number, bids: number[], points: number[]}} Round */
/**
 * @typedef {View<{hand: number[], hands: number[][], bid: number | null, upcard: number | null, prizes: number[],
 *   pot: number, rounds: Round[], options: {order: string | number[], cards: number, deals: number,
 *   values: string | number[]}}>} GoofspielView
 */

const SUITS = "HDCHDC";
const cardOf = (/** @type {number} */ number, /** @type {number} */ seat) => numberedCard(number, SUITS[seat]);
/** @param {number} worth @param {GoofspielView} view */
const prizeCard = (worth, { options: { values } }) => numberedCard(Array.isArray(values) ? values.indexOf(worth) + 1 : worth, "S");

/** @param {BoardProps<GoofspielView, number>} props */
function Board({ view, seats, lingering, hands, marked, play, dock }) {
  const turned = lingering ? view.rounds.at(-1) : undefined;
  const numbers = new Map(view.hand.map((number) => [cardOf(number, view.seat), number]));
  const cardsIn = (/** @type {string[]} */ words, /** @type {number} */ seat) =>
    words.map((word) => cardOf(Number(word), seat));
  const plate = (/** @type {number} */ seat) =>
    html`<${Plate} view=${view} seats=${seats} seat=${seat} score=${figure(view.scores[seat])} />`;

  /** @param {number} seat */
  function bid(seat) {
    const sealed = view.upcard !== null && !view.to_move.includes(seat);
    const known = seat === view.seat ? view.bid : hands && view.hands[seat].find((each) => !hands[seat].includes(each));
    const number = turned?.bids[seat] ?? known;
    const faceUp = number && (turned || hands);
    const gain = turned?.points[seat];
    return html`<figure class="spot ${gain ? "won" : ""}">
      <div class="outline">
        ${
          (turned || sealed) &&
          html`<${Piece} card=${faceUp ? cardOf(number, seat) : "back"} numbered class=${turned ? "turning" : ""}
          name=${number && (seat === view.seat || hands) ? cardOf(number, seat) : `bid-${seat}`}
          from="seat-${seat}" to="used" />`
        }
      </div>
      <figcaption>${gain ? `+${figure(gain)}` : seats[seat].name + (known && !faceUp ? `: ${known}` : "")}</figcaption>
    </figure>`;
  }

  const rival = (/** @type {number} */ seat) =>
    html`<div class="seat">
      ${plate(seat)}
      ${!hands && view.upcard !== null && !view.hands[seat].length
        ? html`<${Backs} count=${view.prizes.length + 1} seat=${seat} />`
        : html`<${Fan} cards=${(hands ?? view.hands)[seat].map((number) => cardOf(number, seat))} numbered still=${!hands}
          label="The cards that ${seats[seat].name} has left" />`}
    </div>`;

  const [prize, pot] = turned ? [turned.prize, turned.pot] : [view.upcard, view.pot];
  const prizeGoesTo = turned?.points.some(Boolean)
    ? `seat-${turned.points.indexOf(Math.max(...turned.points))}`
    : "used";
  const round = view.rounds.length - (turned ? 1 : 0);
  return html`<${Felt} game="goofspiel">
    <div class="rivals ${view.scores.length > 3 ? "crowd" : ""}">${others(view).map(rival)}</div>
    <div class="auction">
      ${
        prize !== null &&
        html`
        ${bid(view.seat)}
        <figure class="spot prize">
          <div class="outline" data-place="deck">
            <${Piece} key=${round} card=${prizeCard(prize, view)} name="prize-${round}" numbered
              from="to-come" to=${prizeGoesTo} />
            ${pot > 0 && html`<span class="badge">+${pot} carried</span>`}
          </div>
          <figcaption>${Array.isArray(view.options.values) ? `Worth ${figure(prize)}` : "Prize"}</figcaption>
        </figure>
        ${others(view).map(bid)}
      `
      }
    </div>
    <${Ledger} view=${view} played=${round} seats=${seats} />
    ${dock(`Bid a card for the ${view.upcard}${view.pot ? `, and the ${view.pot} carried` : ""}.`)}
    <div class="own">
      <${Hand} cards=${[...numbers.keys()]} numbered marked=${cardsIn(
        marked.filter((word) => view.moves.includes(word)),
        view.seat,
      )}
        legal=${view.moves.length ? cardsIn(view.moves, view.seat) : null}
        pick=${play && ((/** @type {string} */ card) => play(String(numbers.get(card))))} />
      ${plate(view.seat)}
    </div>
  <//>`;
}

/**
 * The rounds played, a column each, and then the prizes to come.
 * @param {{view: GoofspielView, played: number, seats: {name: string}[]}} props
 */
function Ledger({ view, played, seats }) {
  const toCome = played < view.rounds.length && view.upcard ? [view.upcard, ...view.prizes] : view.prizes;
  const shuffled = view.options.order === "random";
  /** @param {Round} round */
  function column({ prize, bids, points }) {
    const bid = (/** @type {number} */ seat) =>
      bids[seat]
        ? html`<${Stub} card=${cardOf(bids[seat], seat)} number=${bids[seat]} lost=${!points[seat]} />`
        : html`<span class="stub ${points[seat] ? "" : "lost"}">?</span>`;
    const deed = (/** @type {number} */ seat) => (bids[seat] ? `bid ${bids[seat]}` : points[seat] ? "took it" : "did not take it");
    const told = `Prize ${prize}: ${listed(bids.map((_, seat) => `${seats[seat].name} ${deed(seat)}`))}`;
    return html`<div class="round" role="img" aria-label=${told} title=${told}>
      ${others(view).map(bid)}<b>${prize}</b>${bid(view.seat)}
    </div>`;
  }
  const label = (/** @type {number} */ seat) => html`<bdi>${seats[seat].name}</bdi>`;
  return html`<div class="ledger" style=${{ "--bids": view.scores.length }}>
    <div class="rounds" data-place="used">
      ${played > 0 && html`<div class="whose" aria-hidden="true">
        ${others(view).map(label)}<span>Prize</span>${label(view.seat)}
      </div>`}
      ${view.rounds.slice(0, played).map(column)}</div>
    <p class="caption" data-place="to-come">
      ${
        toCome.length > 0 &&
        html`${shuffled ? "To come, in any order" : "To come, in this order"}:${" "}
        <b>${(shuffled ? toCome.toSorted((one, other) => one - other) : toCome).join(" ")}</b>`
      }
    </p>
  </div>`;
}

/** @type {Game<GoofspielView, number>} */
export const goofspiel = {
  title: "Goofspiel",
  blurb: "Same cards, sealed bids. Outguess your rival for each prize.",
  cover: ["9H", "KS", "7D"],
  presets: {
    ross: "A tied prize is lost. The bots and the coach play for the biggest margin.",
    sheldon: "A tied prize is lost. The bots and the coach play to win, by any margin.",
    grossman: "A tied prize carries over. The bots and the coach play to win, by any margin.",
  },
  levels: {
    textbook: "Easy: bids two more than the prize.",
    expert: "Hardest: starts as Perfect, then learns your habits from game to game and uses them.",
    perfect: "Plays the exact solution, or that of the nearest solved game.",
    match: "Very easy: bids the prize's own rank.",
    "plus-two": "Easy: bids two more than the prize.",
    "one-higher": "Learns your habits, and bids one more than it expects you to.",
  },
  goal: ({ options: { deals } }) => `The most points win${deals > 1 ? `, over ${deals} deals` : ""}.`,
  Board,
  narrate: ({ verb, amount }) => (verb === "bid" ? `bid ${amount ?? "face down"}` : `took ${counted(amount ?? 0, "point")}`),
  outcome: ({ last_deal }, names) =>
    `${listed((last_deal?.points ?? []).map((points, seat) => `${names[seat]} took ${figure(points)}`))}.`,
  lingers: (before, after) => after.rounds.length > before.rounds.length,
};
