"""The part of a position that is not the hands: the prizes left, the pot and the lead.

A situation is one integer, so that whole layers of them are worked out with array arithmetic. A contest is a
situation with its upcard turned; it has the same form, with the stake in place of the pot.
"""

from typing import Any

import numpy as np

from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.position import Variant, settled

OUTCOMES = (-1, 0, 1)  # a round lost, tied and won
# Each row of values starts with these two columns, for matches that the points left cannot change.
BEATEN, VICTORIOUS = 0, 1
FIRST_OPEN = 2

_FIELD, _TIES_FIELD = 20, 5
_LEVEL = 1 << _FIELD - 1  # added to a lead, to keep it positive


def pack(prizes: Any, pot: Any, lead: Any) -> Any:
    """`prizes` has bit n set if the solve's nth prize is still face down."""
    return (prizes << _FIELD | pot) << _FIELD | lead + _LEVEL


def unpack(situation: Any) -> tuple[Any, Any, Any]:
    field = (1 << _FIELD) - 1
    return situation >> 2 * _FIELD, situation >> _FIELD & field, (situation & field) - _LEVEL


def mirrored(situations: Array) -> Array:
    prizes, pot, lead = unpack(situations)
    return np.asarray(pack(prizes, pot, -lead))


def totals(prizes: tuple[int, ...]) -> Array:
    """The points in each set of these prizes."""
    sums = np.zeros(1, np.int64)
    for prize in prizes:
        sums = np.concatenate([sums, sums + prize])
    return sums


def turn_up(situations: Array, prizes: tuple[int, ...], choices: int) -> Array:
    """The contest that each of a situation's first `choices` prizes would start: a row for each."""
    left, pot, lead = unpack(situations)
    unturned, contests = left, []
    for _ in range(choices):
        upcard = unturned & -unturned
        contests.append(pack(left ^ upcard, pot + np.array(prizes)[np.bitwise_count(upcard - 1)], lead))
        unturned = unturned ^ upcard
    return np.stack(contests)


def after(contests: Array, outcome: int | Array, variant: Variant, points: Array) -> Array:
    """The situations that follow, or BEATEN or VICTORIOUS. `points` is the `totals` of the solve's prizes."""
    left, stake, lead = unpack(contests)
    pot, gain = settled(stake, outcome, left > 0, variant)
    lead = lead + gain
    decided = abs(lead) > points[left] + pot
    return np.where(decided, np.where(lead > 0, VICTORIOUS, BEATEN), pack(left, pot, lead))


def fewest_ties(keys: Array, ties: Array) -> tuple[Array, Array]:
    """Each key once, with the fewest ties of any path to it."""
    both = np.sort(keys << _TIES_FIELD | ties)  # several times as fast as `lexsort`
    first = both[np.diff(both >> _TIES_FIELD, prepend=-1) != 0]
    return first >> _TIES_FIELD, first & (1 << _TIES_FIELD) - 1


class Places:
    """Of some keys, in any order."""

    def __init__(self, keys: Array) -> None:
        self._order = keys.argsort(kind="stable")
        self._sorted = keys[self._order]

    def of(self, wanted: Array) -> Array:
        """Where each wanted key stands, or -1. It is quickest if they mostly ascend."""
        found = np.searchsorted(self._sorted, wanted).clip(max=len(self._sorted) - 1)
        return np.where(self._sorted[found] == wanted, self._order[found], -1)
