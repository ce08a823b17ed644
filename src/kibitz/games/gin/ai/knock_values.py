"""What a knock by either player would be worth to the seat to move, by the deadwood that the seat holds then.

Lay-offs are left out.
"""

import numpy as np

from kibitz.core.jit import Struct, inlined, kernel
from kibitz.games.gin.ai.belief_sampler import BANDS, middle_of
from kibitz.games.gin.ai.match_equity import gain
from kibitz.games.gin.rules.grid import MOST_PIPS
from kibitz.games.gin.rules.kernels import may_knock_with, score
from kibitz.games.gin.rules.melds import deadwood
from kibitz.games.gin.rules.options import MOST_DEADWOOD, USUAL_LIMIT

_THEIR_KNOCKS = (3, 6, 9)  # the deadwood of a low, a middling and a high knock
_MOST_BROKEN = 5 * MOST_PIPS  # what a take, and a throw from the middle of a run, can add to the count

KNOCK_VALUES = np.dtype(
    [
        ("knocking", "f8", MOST_DEADWOOD + 1),  # where the limit allows it
        ("caught", "f8", MOST_DEADWOOD + 1),
        ("threat", "f8"),  # the chance that the opponent is within the limit
    ]
)


@kernel
def value_knocks(knock_values: Struct, beliefs: Struct, equity: Struct, deal: Struct) -> None:
    """Fill in each count that the next move could leave."""
    most = min(deadwood(deal.hands[deal.seat]) + _MOST_BROKEN, MOST_DEADWOOD)
    for count in range(most + 1):
        knock_values.caught[count] = _caught_with(equity, deal, count)
        if may_knock_with(deal, count) or count <= USUAL_LIMIT:
            knock_values.knocking[count] = _knocking_with(beliefs, equity, deal, count)
    knock_values.threat = 0.0
    for band in range(BANDS):
        knock_values.threat += beliefs.bands[band] * may_knock_with(deal, middle_of(band))


@inlined
def _knocking_with(beliefs: Struct, equity: Struct, deal: Struct, count: int) -> float:
    value = 0.0
    for band in range(BANDS):
        own_points, their_points = score(deal, count, middle_of(band))
        value += beliefs.bands[band] * gain(equity, deal.seat, own_points, their_points)
    return value


@inlined
def _caught_with(equity: Struct, deal: Struct, count: int) -> float:
    value = 0.0
    for theirs in _THEIR_KNOCKS:
        their_points, own_points = score(deal, min(theirs, deal.knock_limit), count)
        value += gain(equity, deal.seat, own_points, their_points)
    return value / len(_THEIR_KNOCKS)
