"""A view as the kernels keep a deal, with the other hands empty."""

import numpy as np

from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array, kernel
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.kernels import NOBODY, lay
from kibitz.games.hearts.rules.view import HeartsView


def known_state(view: HeartsView) -> Array:
    """Without the passes."""
    state, opener = new_state(view.options, view.direction), view.tricks[0].leader if view.tricks else view.leader
    _replay(state, NOBODY if opener is None else opener, np.array(view.played, np.int64), view.seat, mask_of(view.hand))
    return state


@kernel
def _replay(deals: Array, opener: int, played: Array, seat: int, hand: Cards) -> None:
    deal = deals[0]
    deal.turn, deal.hands[seat] = opener, hand
    for card in played:
        lay(deal, card)
