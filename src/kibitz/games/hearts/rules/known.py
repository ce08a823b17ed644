"""A view as the kernels keep a deal, with the other hands empty."""

import numpy as np

from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array, kernel
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.kernels import NOBODY, lay
from kibitz.games.hearts.rules.view import HeartsView


def known_state(view: HeartsView) -> Array:
    """Without the passes."""
    state, opener = new_state(view.options, view.direction), view.tricks[0].leader if view.tricks else 0
    leaders = opener, NOBODY if view.leader is None else view.leader
    _replay(state, leaders, np.array(view.played, np.int64), len(view.trick), view.seat, mask_of(view.hand))
    return state


@kernel
def _replay(deals: Array, leaders: tuple[int, int], played: Array, on_table: int, seat: int, hand: Cards) -> None:
    """`leaders` are of the first trick and of this one, as the order of those between may be forgotten."""
    deal, gone = deals[0], len(played) - on_table
    deal.turn, deal.hands[seat] = leaders[0], hand
    for place in range(gone):
        lay(deal, played[place])
    deal.turn = leaders[1]
    for place in range(gone, len(played)):
        lay(deal, played[place])
