// Choosing a deck, and looking through it.

import { Card, chooseDeck, SuitSign, useDeck } from "../card.js";
import { DECKS, RANKS } from "../decks/index.js";
import { html } from "../ui.js";
import { Fan } from "./parts.js";

/** @import { Deck } from "../decks/frame.js" */

const SAMPLE = ["back", "7D", "JC", "QH", "KS"];

/** @param {{ deck: Deck, chosen: boolean }} props */
function Offer({ deck, chosen }) {
  return html`
    <label class="panel deck-offer">
      <span class="deck-sample">
        ${SAMPLE.map((card, place) => html`
          <span style="--place: ${place - 2}"><${Card} ...${{ card, deck }} decorative /></span>
        `)}
      </span>
      <span class="row spread">
        <strong>${deck.name}</strong>
        <input type="radio" name="deck" aria-label=${deck.name} checked=${chosen} onChange=${() => chooseDeck(deck)} />
      </span>
      <span class="muted small">${deck.origin}</span>
      <span class="deck-suits">
        ${Object.entries(deck.suits).map(([suit, { name }]) => html`
          <span><span class="card-token" aria-hidden="true"><${SuitSign} ...${{ suit, deck }} /></span>${name}</span>
        `)}
      </span>
    </label>
  `;
}

export function DecksPage() {
  const chosen = useDeck();
  const suits = Object.keys(chosen.suits).map((suit) => [...RANKS].map((rank) => rank + suit));
  const rows = [...suits, ["X1", "X2", "back"]];
  return html`
    <div class="page">
      <header class="stack">
        <h1>Decks</h1>
        <p class="lede">Choose your cards. The pictures and the suits' names change, and the rules stay.</p>
      </header>
      <div class="deck-offers" role="radiogroup" aria-label="Decks">
        ${DECKS.map((deck) => html`<${Offer} deck=${deck} chosen=${deck === chosen} />`)}
      </div>
      <h2>The ${chosen.name} deck, card by card</h2>
      <section class="study-felt deck-whole">
        ${rows.map((cards) => html`<${Fan}>${cards.map((card) => html`<span><${Card} card=${card} /></span>`)}<//>`)}
      </section>
    </div>
  `;
}
