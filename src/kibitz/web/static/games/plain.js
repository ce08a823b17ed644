// The board for a game that has none of its own. It draws only what every view holds.

import { cardName } from "../card.js";
import { Fan, Felt, Plate, Ring } from "../table/felt.js";
import { html } from "../ui.js";
import { capital, figure, listed, signed, withSigns } from "../words.js";

/** @import { BoardProps, Event, Game, View } from "../table/types.d.ts" */
/** @typedef {View<{hand: string[]}>} PlainView */

const EVENTS_SHOWN = 6;

/** @param {Event} event */
const narrate = ({ verb, cards, amount }) =>
  [`chose ${verb}`, ...cards.map((card) => cardName(card)), amount ?? ""].join(" ").trim();

/** @param {BoardProps<PlainView>} props */
function Board({ view, seats, hands, marked, play, dock }) {
  const plate = (/** @type {number} */ seat) =>
    html`<${Plate} view=${view} seats=${seats} seat=${seat} score=${figure(view.scores[seat])}
      dealer=${view.dealer === seat} />`;
  const rival = (/** @type {number} */ seat) =>
    html`<div class="seat">
      ${plate(seat)}${hands && html`<${Fan} cards=${hands[seat]} label="The hand of ${seats[seat].name}" />`}
    </div>`;
  const button = (/** @type {string} */ move) =>
    html`<button class=${marked.join(" ") === move ? "primary" : ""} onClick=${() => play?.(move)}>
      ${withSigns(capital(move))}
    </button>`;
  return html`<${Felt} game="plain">
    <${Ring} view=${view} draw=${rival}>
      <div>${view.history.slice(-EVENTS_SHOWN).map((event) =>
        html`<p class="caption"><bdi>${seats[event.seat].name}</bdi> ${narrate(event)}.</p>`)}</div>
    <//>
    ${dock("Your move.", view.moves.map(button))}
    <div class="own"><${Fan} cards=${view.hand} label="Your hand" marked=${marked} />${plate(view.seat)}</div>
  <//>`;
}

/** @param {string} name @returns {Game<any>} */
export const plain = (name) => ({
  title: capital(name),
  blurb: "",
  cover: ["back", "back", "back"],
  presets: {},
  Board,
  narrate,
  goal: () => "",
  outcome: (/** @type {PlainView} */ { last_deal }, names) =>
    `${listed(last_deal?.points.map((points, seat) => `${names[seat]} ${signed(points)}`) ?? [])}.`,
});
