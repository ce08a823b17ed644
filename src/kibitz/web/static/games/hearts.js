// Hearts: three to six seats round a trick, with the last trick to one side.

import { cardName } from "../card.js";
import { Backs, Fan, Felt, Piece, Plate, Ring, Stub } from "../table/felt.js";
import { Hand, useChosen } from "../table/hand.js";
import { html } from "../ui.js";
import { counted, figure, inDeckWords, listed, signed, withSigns } from "../words.js";

/** @import { BoardProps, Game, View } from "../table/types.d.ts" */
/** @typedef {{leader: number, cards: string[], winner: number, points: number}} Trick */
/**
 * @typedef {View<{hand: string[], received: string[], leader: number | null, trick: string[], tricks: Trick[],
 *   taken: number[], held: number[], direction: string, passing: boolean, last_trick: Trick | null,
 *   hearts_broken: boolean, played_by: Record<string, number>, playable: string[], to_pass: number,
 *   options: {ends_at: number, deals: number | null, scoring: string}},
 *   {penalties: string[][], taken: number[], moon: number | null}>} HeartsView
 */

const SCATTER = ["left", "across", "right"];
const SUIT_ORDER = "CDSH"; // black and red by turns
/** @type {Record<string, string>} */
const NAMES = { QS: "the queen of spades", JD: "the jack of diamonds" };

/** @param {string[]} hand */
const bySuit = (hand) => hand.toSorted((one, other) => SUIT_ORDER.indexOf(one[1]) - SUIT_ORDER.indexOf(other[1]));

/** The cards go in the order that they are chosen. @param {string[]} chosen */
function scatterPrompt(chosen) {
  const settled = chosen.map((card, place) => `${card} ${SCATTER[place]}`).join(", ");
  const next = SCATTER[chosen.length];
  return withSigns([settled && `${settled}.`, next && `Choose the card to go ${next}.`].filter(Boolean).join(" "));
}

/** @param {BoardProps<HeartsView>} props */
function Board({ view, seats, closing, lingering, hands, marked, play, dock }) {
  const toPass = view.to_pass;
  const [chosen, toggle] = useChosen(`${view.deal} ${toPass}`, toPass);
  const scatters = view.direction === "scatter";
  const result = closing && !lingering ? view.last_deal : null;
  const finished = lingering ? view.last_trick : null;

  /** @param {number} seat */
  function plate(seat) {
    const points = result ? 0 : view.taken[seat];
    const score = html`${figure(view.scores[seat] - (closing && lingering ? (view.last_deal?.points[seat] ?? 0) : 0))}
      ${points !== 0 && html`<span class="gain">${signed(points)} <small>this deal</small></span>`}`;
    return html`<${Plate} view=${view} seats=${seats} seat=${seat} score=${score} />`;
  }

  /** @param {number} seat */
  function cardsOf(seat) {
    if (result) return html`<${Fan} cards=${result.penalties[seat]} label="Penalty cards taken" still />`;
    if (hands)
      return html`<${Fan} cards=${bySuit(hands[seat])} label="The hand of ${seats[seat].name}" marked=${marked} />`;
    return html`<${Backs} count=${view.held[seat]} seat=${seat} from="deck" />`;
  }

  const about = (/** @type {string} */ card) =>
    view.received.includes(card) && !view.tricks.length
      ? { class: "fresh", note: "passed to you" }
      : { to: view.passing ? "deck" : undefined };
  const passButton = html`<button class="primary" disabled=${chosen.length < toPass}
    onClick=${() => play?.(`pass ${chosen.join(" ")}`)}>
    ${scatters ? "Scatter" : `Pass ${view.direction}`}
  </button>`;
  const earlier = view.tricks.at(finished ? -2 : -1);
  return html`<${Felt} game="hearts">
    <${Ring} view=${view}
      draw=${(/** @type {number} */ seat) => html`<div class="seat">${plate(seat)}${cardsOf(seat)}</div>`}>
      <${Cross} view=${view} trick=${finished ?? { cards: view.trick }} />
    <//>
    ${
      earlier &&
      !result &&
      html`<figure class="last-trick ${view.scores.length === 4 ? "" : "lowered"}">
      <div>${earlier.cards.map((card) =>
        html`<${Stub} card=${card} lost=${view.played_by[card] !== earlier.winner} />`)}</div>
      <figcaption>Last trick: <bdi>${seats[earlier.winner].name}</bdi></figcaption>
    </figure>`
    }
    ${toPass
      ? dock(scatters ? scatterPrompt(chosen) : `Choose ${counted(toPass, "card")} to pass.`, passButton)
      : dock(view.trick.length ? "Play a card." : "Your lead.")}
    <div class="own">
      ${
        result
          ? cardsOf(view.seat)
          : html`
        <${Hand} cards=${bySuit(view.hand)} marked=${marked} about=${about} chosen=${toPass ? chosen : undefined}
          legal=${view.playable.length && !lingering ? view.playable : null}
          pick=${play && (toPass ? toggle : play)} />`
      }
      <div class="row">
        ${plate(view.seat)}${view.hearts_broken && !closing && html`<span class="tag">${inDeckWords("Hearts are broken")}</span>`}
      </div>
    </div>
  <//>`;
}

/**
 * A trick, each card on its player's side.
 * @param {{view: HeartsView, trick: {cards: string[], winner?: number}}} props
 */
function Cross({ view, trick }) {
  const { cards, winner } = trick;
  /** @param {string} card */
  function laid(card) {
    const seat = view.played_by[card];
    const turn = (seat - view.seat) / view.scores.length;
    return html`<${Piece} key=${card} card=${card} from="seat-${seat}" to="seat-${winner}" style="--angle: ${turn}turn"
      class=${winner === undefined || winner === seat ? "" : "lost"} />`;
  }
  return html`<div class="cross ${view.scores.length > 4 ? "wide" : ""}" data-place="deck" role="group" aria-label="The trick">${cards.map(laid)}</div>`;
}

/** @type {Game<HeartsView>} */
export const hearts = {
  title: "Hearts",
  blurb: "Duck the hearts and the black queen, or take them all.",
  cover: ["AH", "QS", "KH"],
  presets: {
    house: "The match ends when someone passes 100.",
    standard: "The match ends when someone reaches 100.",
    omnibus: "As Standard, and the jack of diamonds takes 10 off its taker's score.",
    spot: "Each heart costs its rank, and the queen of spades 25. The match ends at 500.",
  },
  Board,
  narrate({ verb, cards, amount }) {
    if (verb === "take") return `took the trick${amount ? `, with ${counted(amount, "point")}` : ""}`;
    return verb === "play" ? `played the ${cardName(cards[0])}` : null;
  },
  outcome({ last_deal, seat, options }, names) {
    if (!last_deal) return "";
    const { moon, points, taken, penalties } = last_deal;
    if (moon !== null) {
      const other = (moon + 1) % points.length;
      const added = points[other] - taken[other];
      const effect = added ? `so everyone else takes ${added}` : `for ${signed(points[moon])}`;
      return `${names[moon]} shot the moon, ${effect}!`;
    }
    const hearts = penalties[seat].filter((card) => card[1] === "H").length;
    const others = penalties[seat].filter((card) => card[1] !== "H");
    const spot = options.scoring === "spot";
    const worth = (/** @type {string} */ card) => `${card === "JD" ? "−10" : spot ? 25 : 13} for ${NAMES[card]}`;
    const parts = [...(hearts ? [counted(hearts, "heart") + (spot ? " at face value" : "")] : []), ...others.map(worth)];
    return `${names[seat]} took ${counted(points[seat], "point")}${parts.length ? `: ${listed(parts)}` : ""}.`;
  },
  goal: ({ options: { ends_at, deals } }) =>
    `The lowest score wins, once someone reaches ${figure(ends_at)}${deals ? ` or after ${counted(deals, "deal")}` : ""}.`,
  lingers: (before, after) => after.tricks.length > before.tricks.length,
};
