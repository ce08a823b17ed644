"""A deal, with what a watchful player remembers of each seat's play."""

import numpy as np

from kibitz.core.bits import highest, size
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.hearts.rules.kernels import DEAL, NOBODY, QUEEN, add_to_pass, lay, suit_of
from kibitz.games.hearts.rules.options import MOST_SEATS

POSITION = np.dtype(
    [
        ("deal", DEAL),
        ("picked", "i8"),  # for the pass that is being chosen, card by card
        ("played", "i8", MOST_SEATS),
        ("leads", "i8", MOST_SEATS),
        ("discards", "i8", MOST_SEATS),
        ("unshed", "i8", MOST_SEATS),  # higher cards that the seat could have shed as safely as the one it played
        ("unducked", "i8", MOST_SEATS),  # cards that would have kept it under a trick that it went over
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
    higher = suit_of(card) & -(2 << card)
    position.played[seat] |= laid
    if not deal.led:
        position.leads[seat] |= laid
    elif not laid & deal.led:
        position.discards[seat] |= laid
        position.unshed[seat] |= higher | (QUEEN if deal.gone else 0)
    else:
        under = deal.led & (1 << highest(deal.trick & deal.led)) - 1
        if not deal.gone or (size(deal.trick) == deal.seats - 1 and not laid & under):
            position.unshed[seat] |= higher & ~QUEEN
        elif laid & under:
            position.unshed[seat] |= higher & under
        if deal.gone and not laid & under:
            position.unducked[seat] |= under
