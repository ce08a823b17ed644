// Gin Rummy: the stock and the top discard between two hands, which are laid out after a knock.

import { Card, cardName } from "../card.js";
import { Backs, Fan, Felt, Piece, Plate } from "../table/felt.js";
import { Hand } from "../table/hand.js";
import { html, useState } from "../ui.js";
import { counted, figure } from "../words.js";

/** @import { BoardProps, Game, View } from "../table/types.d.ts" */
/** @typedef {{melds: string[][], layoffs: string[], loose: string[], deadwood: number}} Spread */
/**
 * @typedef {View<{hand: string[], phase: string, upcard: string | null, taken: string | null, drawn: string | null,
 *   stock_size: number, hand_sizes: number[], melds: string[][], loose: string[], deadwood: number,
 *   knock_limit: number | null, multiplier: number,
 *   options: {target: number, scoring: string, deals: number | null, knock_limit: number | string | null}},
 *   {ending: string, knocker: number | null, winner: number, bonus: number, spreads: Spread[], multiplier: number}>} GinView
 */

/** @type {Record<string, string>} */
const PROMPTS = {
  offer: "Take the upcard, or pass.",
  refused: "Draw from the stock.",
  turn: "Draw from the stock, or take the discard.",
  discard: "Choose a card to throw.",
};
/** @type {Record<string, string>} */
const DEEDS = { draw: "drew from the stock", take: "took", pass: "passed", discard: "threw", knock: "knocked" };
/** @type {Record<string, string>} */
const CRIES = { gin: "Gin! ", "big gin": "Big gin! ", undercut: "Undercut! " };

/** The cards named by the listed moves with this verb. @param {GinView} view @param {string} verb */
const cardsFor = (view, verb) =>
  view.moves.filter((move) => move.startsWith(`${verb} `)).map((move) => move.split(" ")[1]);

/**
 * The hand in the player's own order, if they have made one in this deal, and otherwise with its melds first.
 * @param {GinView} view
 */
function useArrangement(view) {
  const [own, setOwn] = useState(/** @type {{deal: number, cards: string[]} | null} */ (null));
  const grouped = [...view.melds.flat(), ...view.loose];
  const order = own?.deal === view.deal ? own.cards : null;
  const cards = order ? [...new Set([...order, ...grouped])].filter((card) => grouped.includes(card)) : grouped;
  /** @param {string} card @param {number} place */
  const arrange = (card, place) =>
    setOwn({ deal: view.deal, cards: cards.filter((each) => each !== card).toSpliced(place, 0, card) });
  return { cards, arrange, regroup: order && (() => setOwn(null)) };
}

/** What the first upcard has made of this deal. @param {GinView} view */
function terms({ options, knock_limit, multiplier }) {
  const limit = options.knock_limit === "upcard" && (knock_limit ? `Knock with ${knock_limit}` : "Gin only");
  return [limit, multiplier > 1 && "Double"].filter(Boolean).join(" · ");
}

/** @param {BoardProps<GinView>} props */
function Board({ view, seats, closing, hands, marked, play, dock }) {
  const rival = 1 - view.seat;
  const spreads = closing ? (view.last_deal?.spreads ?? []) : [];
  const { cards, arrange, regroup } = useArrangement(view);
  const [knockingAt, setKnockingAt] = useState("");
  const moment = `${view.deal} ${view.history.length}`;
  const verb = knockingAt === moment ? "knock" : "discard";
  const hinted = play && marked[0] === "knock" && marked[1]; // the card to knock with
  const last = view.history.at(-1);
  const plate = (/** @type {number} */ seat) =>
    html`<${Plate} view=${view} seats=${seats} seat=${seat} score=${figure(view.scores[seat])}
      dealer=${view.dealer === seat} />`;

  /** @param {string} card */
  function about(card) {
    const meld = view.melds.findIndex((each) => each.includes(card));
    const endsGroup = !regroup && view.melds[meld]?.at(-1) === card && cards.at(-1) !== card;
    const classes = [
      meld >= 0 && `meld meld-${meld}`,
      endsGroup && "gap",
      [view.drawn, view.taken].includes(card) && "fresh",
    ];
    return { class: classes.filter(Boolean).join(" "), note: meld >= 0 ? `in meld ${meld + 1}` : "deadwood" };
  }

  const buttons = html`
    ${view.moves.includes("pass") && html`<button onClick=${() => play?.("pass")}>Pass</button>`}
    ${view.moves.includes("knock") && html`<button class="primary" onClick=${() => play?.("knock")}>
      ${view.phase === "discard" ? "Big gin" : "Knock"}
    </button>`}
    ${
      cardsFor(view, "knock").length > 0 &&
      html`
      <button class=${verb === "knock" ? "" : "primary"} onClick=${() => setKnockingAt(verb === "knock" ? "" : moment)}>
        ${verb === "knock" ? "Play on" : "Knock"}
      </button>`
    }
  `;
  return html`<${Felt} game="gin">
    <div class="seat">
      ${plate(rival)}
      ${
        spreads.length
          ? html`<${LaidOut} spread=${spreads[rival]} from="seat-${rival}" />`
          : hands
            ? html`<${Fan} cards=${hands[rival]} label="The other hand" marked=${marked} from="deck" />`
            : html`<${Backs} count=${view.hand_sizes[rival]} seat=${rival}
              from=${last?.verb === "take" ? "pile" : "deck"} />`
      }
    </div>
    <div class="piles">${!spreads.length && html`<${Piles} view=${view} marked=${marked} play=${play} />`}</div>
    ${dock(verb === "knock" ? "Choose the card to throw as you knock." : hinted ? "Throw the lit card to knock." : PROMPTS[view.phase], buttons)}
    <div class="own">
      ${
        spreads.length
          ? html`<${LaidOut} spread=${spreads[view.seat]} />`
          : html`
        <${Hand} cards=${cards} marked=${marked} about=${about} arrange=${play && arrange}
          legal=${view.phase === "discard" && view.moves.length ? cardsFor(view, verb) : null}
          pick=${play && ((/** @type {string} */ card) => play(`${card === hinted ? "knock" : verb} ${card}`))} />`
      }
      <div class="row">
        ${plate(view.seat)}
        ${!spreads.length && html`<span class="tag">Deadwood <b>${view.deadwood}</b></span>`}
        ${!spreads.length && terms(view) && html`<span class="tag">${terms(view)}</span>`}
        ${!spreads.length && regroup && html`<button class="quiet" onClick=${regroup}>Group melds</button>`}
      </div>
    </div>
  <//>`;
}

/** @param {{view: GinView, marked: string[], play?: (move: string) => void}} props */
function Piles({ view, marked, play }) {
  const rival = `seat-${1 - view.seat}`;
  const last = view.history.at(-1);
  /** @param {string} move @param {string} label @param {string} caption @param {unknown} top */
  const pile = (move, label, caption, top) =>
    html`<figure class="spot ${marked.includes(move) ? "marked" : ""}">
      <button class="outline ${play && view.moves.includes(move) ? "legal" : ""}"
        data-place=${move === "draw" ? "deck" : "pile"}
        aria-label=${label} disabled=${!play} onClick=${() => play?.(move)}>${top}</button>
      <figcaption>${caption}</figcaption>
    </figure>`;
  return html`
    ${pile(
      "draw",
      `Draw from the stock of ${view.stock_size}`,
      `Stock: ${view.stock_size}`,
      html`<div class="piece stacked"><${Card} card="back" decorative /></div>`,
    )}
    ${pile(
      "take",
      view.upcard ? `Take the ${cardName(view.upcard)}` : "The discard pile is empty",
      "Discard",
      view.upcard &&
        html`<${Piece} key=${view.upcard} card=${view.upcard} from=${last?.verb === "discard" ? rival : null}
        to=${view.phase === "discard" || view.to_move.includes(view.seat) ? null : rival} />`,
    )}
  `;
}

/** @param {{spread: Spread, from?: string}} props */
function LaidOut({ spread, from }) {
  const group = (/** @type {string[]} */ cards, /** @type {string} */ label) =>
    cards.length > 0 &&
    html`<figure><${Fan} cards=${cards} label=${label} from=${from} /><figcaption>${label}</figcaption></figure>`;
  return html`<div class="laid-out">
    ${spread.melds.map((meld) => group(meld, "Meld"))}${group(spread.layoffs, "Laid off")}
    ${group(spread.loose, `Deadwood ${spread.deadwood}`)}
  </div>`;
}

/** @type {Game<GinView>} */
export const gin = {
  title: "Gin Rummy",
  blurb: "Build sets and runs, shed your deadwood, and knock first.",
  cover: ["7C", "8C", "9C", "TC"],
  presets: {
    house: "A knock takes a whole turn, and each player scores the other's deadwood.",
    standard: "The usual game: knock as you discard, lay off, and earn bonuses for gin and undercuts.",
    oklahoma: "As Standard, to 150. The first upcard sets the limit for a knock, and a spade doubles the deal.",
  },
  Board,
  narrate: ({ verb, cards }) =>
    [DEEDS[verb] ?? "turned up", ...cards.map((card) => `the ${cardName(card)}`)].join(
      verb === "knock" ? ", throwing " : " ",
    ),
  outcome({ last_deal, options }, names) {
    if (!last_deal || last_deal.knocker === null) return "Nobody knocked in time, so the deal is void.";
    const { ending, knocker, winner, points, bonus, spreads, multiplier } = last_deal;
    const [own, other] = [spreads[knocker].deadwood, spreads[1 - knocker].deadwood];
    const knock = `${CRIES[ending] ?? ""}${names[knocker]} knocked with ${own} deadwood, against ${other}.`;
    const doubled = multiplier > 1 ? ", doubled by the first upcard" : "";
    if (options.scoring === "exchange") return `${knock} Each scores the other's${doubled}.`;
    const extra = bonus ? ` and a bonus of ${bonus / multiplier}` : "";
    return `${knock} ${names[winner]} scored the difference of ${(points[winner] - bonus) / multiplier}${extra}${doubled}.`;
  },
  goal: ({ options: { target, deals } }) =>
    `The higher score wins, once someone reaches ${figure(target)}${deals ? ` or after ${counted(deals, "deal")}` : ""}.`,
};
