"""Match equity: what a deal's points do for the chance of winning the match.

Far from the target a point is a point. Near it, a result is worth the change that it makes to that chance,
rescaled so that an ordinary swing still counts at face value. Backgammon players call this normalised equity.
"""

import numpy as np

from kibitz.core.jit import Struct, inlined, kernel

NEAR = 60  # few deals score more, so the target hardly matters until someone is this close to it
FAR = 120  # a longer way to go is treated as this
_SWING = 25  # an ordinary deal's margin
_LEAST_SWING = 0.25  # in a match that is all but decided, small chances are not magnified without end

MATCH_EQUITY = np.dtype(
    [
        ("to_go", "i8", 2),  # what each seat needs to reach the target
        ("chances", "f4", (FAR, FAR)),  # of winning between equals, by one's own points to go and the other's, less 1
    ]
)


@inlined
def is_endgame(equity: Struct) -> bool:
    return bool(min(equity.to_go[0], equity.to_go[1]) <= NEAR)


@inlined
def chance_to_win(equity: Struct, mine: int, theirs: int) -> float:
    if min(mine, theirs) <= 0:
        return 0.5 if mine == theirs else 1.0 * (mine < theirs)
    return float(equity.chances[mine - 1, theirs - 1])


@kernel
def gain(equity: Struct, seat: int, own_points: int, their_points: int) -> float:
    if not is_endgame(equity):
        return float(own_points - their_points)
    mine, theirs = equity.to_go[seat], equity.to_go[1 - seat]
    swing = chance_to_win(equity, mine - _SWING, theirs) - chance_to_win(equity, mine, theirs - _SWING)
    change = chance_to_win(equity, mine - own_points, theirs - their_points) - chance_to_win(equity, mine, theirs)
    return 2 * _SWING * change / max(swing, _LEAST_SWING)
