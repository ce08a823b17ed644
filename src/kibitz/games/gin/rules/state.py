"""Conversions between `Game`'s objects and the kernels': moves as numbers, and deals as structs."""

import numpy as np

from kibitz.core.cards import Card
from kibitz.core.jit import Array, kernel
from kibitz.engine.moves import Move
from kibitz.games.gin.rules.blank import new_state
from kibitz.games.gin.rules.grid import ALL_CARDS, CARD_AT, NO_CARD, SLOT_OF, SLOTS, Grid, Lister, grid_of
from kibitz.games.gin.rules.kernels import (
    DISCARD,
    KNOCK,
    NOBODY,
    PHASES,
    VERBS,
    record_event,
    set_terms,
)
from kibitz.games.gin.rules.view import GinView

TURN_UP = "upcard"  # the verb of the event that starts the discard pile

MOVES = {verb * SLOTS + NO_CARD: Move(name) for verb, name in enumerate(VERBS)} | {
    verb * SLOTS + slot: Move(VERBS[verb], (card,)) for verb in (DISCARD, KNOCK) for slot, card in CARD_AT.items()
}
NUMBERS = {move: number for number, move in MOVES.items()}
_discards_on = Lister(lambda card: Move("discard", (card,))).on
_knocks_on = Lister(lambda card: Move("knock", (card,))).on
_BARE_MOVES = [
    tuple(Move(name) for verb, name in enumerate(VERBS) if verbs >> verb & 1) for verbs in range(1 << len(VERBS))
]


def listed_moves(verbs: int, discards: Grid, knocks: Grid) -> tuple[Move, ...]:
    """The legal moves, as `kernels.play` reports them."""
    if not discards:
        return _BARE_MOVES[verbs]
    return _discards_on(discards) + _knocks_on(knocks) + _BARE_MOVES[verbs] if knocks else _discards_on(discards)


def slot_of(card: Card | None) -> int:
    return NO_CARD if card is None else SLOT_OF[card]


def known_state(view: GinView) -> Array:
    """The deal as the seat knows it. The stock is blank, and the opponent holds only the cards seen to be taken."""
    state = new_state(view.options)
    seen, upcard = [], NO_CARD
    for seat, verb, cards, _ in view.history:
        upcard = SLOT_OF[cards[0]] if cards else NO_CARD if verb == "discard" else upcard
        seen += [seat, NOBODY if verb == TURN_UP else VERBS.index(verb), upcard]
    table = view.standing.dealer, PHASES.index(view.phase), view.stock_size, slot_of(view.upcard), slot_of(view.taken)
    _replay_events(state, view.seat, grid_of(view.hand), table, np.array(seen, np.int64))
    return state


@kernel
def _replay_events(deals: Array, seat: int, hand: Grid, table: tuple[int, int, int, int, int], seen: Array) -> None:
    deal = deals[0]
    for place in range(0, len(seen), 3):
        mover, verb, card = seen[place], seen[place + 1], seen[place + 2]
        if verb == NOBODY:
            deal.pile |= 1 << card
            set_terms(deal, card)
        else:
            record_event(deal, mover, verb, card)
    for each in range(2):  # a position typed in may have discards that were not named
        deal.thrown[each] &= ALL_CARDS
        deal.passed[each] &= ALL_CARDS
    deal.dealer, deal.phase, deal.stock_size, deal.upcard, deal.taken = table
    deal.seat, deal.knocker, deal.under = seat, NOBODY, NO_CARD
    deal.pile &= ~hand  # where a typed position holds the first upcard
    deal.hands[seat], deal.hands[1 - seat] = hand, deal.shown[1 - seat]
