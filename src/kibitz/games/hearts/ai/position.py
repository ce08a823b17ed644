"""A deal, with what a watchful player remembers of each seat's play."""

import numpy as np

from kibitz.core.bits import highest, size
from kibitz.core.cards import DECK, Cards
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.hearts.rules.kernels import DEAL, NOBODY, QUEEN, add_to_pass, lay, moon_threat, suit_of
from kibitz.games.hearts.rules.options import MOST_SEATS

_PLAYS = _LEAD, _DISCARD, _FIRST_TRICK, _DUCK, _OVERTAKE, _TAKE_LAST = range(6)
_STAGES = _QUEEN_OUT, _QUEEN_DOWN, _OWN_MOON = range(3)
_STAGE_COUNT = len(_STAGES)
OCCASIONS = len(_PLAYS) * _STAGE_COUNT

POSITION = np.dtype(
    [
        ("deal", DEAL),
        ("picked", "i8"),  # for the pass that is being chosen, card by card
        ("played", "i8", MOST_SEATS),
        ("leads", "i8", MOST_SEATS),
        ("discards", "i8", MOST_SEATS),
        ("unshed", "i8", MOST_SEATS),  # higher cards that the seat could have shed as safely as the one it played
        ("unducked", "i8", MOST_SEATS),  # cards that would have kept it under a trick that it went over
        ("occasions", "u1", len(DECK)),  # on which each card was played
    ],
    align=True,
)


@borrowing
def mover(position: Struct) -> int:
    """The seat to move. Passes are sealed, so they may as well be chosen in turn."""
    if position.deal.turn != NOBODY:
        return int(position.deal.turn)
    seat = 0
    while position.deal.passes[seat]:
        seat += 1
    return seat


@kernel
def advance(position: Struct, seat: int, card: int) -> None:
    """Play the card, or add it to the seat's pass."""
    deal = position.deal
    if deal.turn == NOBODY:
        position.picked = add_to_pass(deal, seat, position.picked, card)
    else:
        _remember(position, seat, card)
        lay(deal, card)


@borrowing
def _remember(position: Struct, seat: int, card: int) -> None:
    deal, laid = position.deal, 1 << card
    higher, under = suit_of(card) & -(2 << card), deal.led & (1 << highest(deal.trick & deal.led | 1)) - 1
    play = _kind_of_play(deal, laid, under)
    position.played[seat] |= laid
    position.occasions[card] = play * _STAGE_COUNT + _stage(deal, seat)
    if play == _LEAD:
        position.leads[seat] |= laid
    elif play == _DISCARD:
        position.discards[seat] |= laid
        position.unshed[seat] |= higher | (QUEEN if deal.gone else 0)
    elif play == _DUCK:
        position.unshed[seat] |= higher & under
    else:
        position.unshed[seat] |= 0 if play == _OVERTAKE else higher & ~QUEEN
        position.unducked[seat] |= 0 if play == _FIRST_TRICK else under


@borrowing
def _kind_of_play(deal: Struct, laid: Cards, under: Cards) -> int:
    if not laid & deal.led:
        return _DISCARD if deal.led else _LEAD
    if not deal.gone:
        return _FIRST_TRICK
    if laid & under:
        return _DUCK
    return _TAKE_LAST if size(deal.trick) == deal.seats - 1 else _OVERTAKE


@borrowing
def _stage(deal: Struct, seat: int) -> int:
    if not (deal.gone | deal.trick) & QUEEN:
        return _QUEEN_OUT
    return _OWN_MOON if moon_threat(deal) == seat else _QUEEN_DOWN
