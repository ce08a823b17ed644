"""Pairs of hands, reduced to what matters.

Only the order of the bids matters, so ranks that neither hand holds are squeezed out. Swapping the hands negates
the value, so a pair is kept one way round. A pair is one integer: my cards' bits above theirs.
"""

import numpy as np

from kibitz.core.bits import lowest, nth, size, without_lowest
from kibitz.core.jit import Array, inlined, kernel

HAND_BITS = 16
_ONE_HAND = (1 << HAND_BITS) - 1


@inlined
def hands_of(pair: int) -> tuple[int, int]:
    return pair >> HAND_BITS, pair & _ONE_HAND


@kernel
def pair_of(mine: int, theirs: int) -> tuple[int, bool]:
    """The pair that stands for these hands, and whether it has them the other way round."""
    held = mine | theirs
    while held & (held + 1):
        below = held & ~(held + 1)  # the ranks under the lowest gap
        mine, theirs = mine & below | mine >> 1 & ~below, theirs & below | theirs >> 1 & ~below
        held = mine | theirs
    return min(mine, theirs) << HAND_BITS | max(mine, theirs), mine > theirs


@inlined
def distinct_bids(mine: int, theirs: int) -> int:
    """Neighbouring cards with none of the opponent's between or equal are the same bid."""
    alone = mine & ~theirs
    return mine & ~(alone & alone << 1)


@kernel
def pairs_after(mine: int, theirs: int) -> tuple[Array, Array]:
    """For each of my bids and each of theirs: the pair that is left, and -1 if it is mirrored or else 1."""
    cards = size(mine)
    pairs, sides = np.empty((cards, cards), np.int32), np.empty((cards, cards), np.int64)
    for i in range(cards):
        for j in range(cards):
            pairs[i, j], mirrored = pair_of(mine ^ 1 << nth(mine, i), theirs ^ 1 << nth(theirs, j))
            sides[i, j] = -1 if mirrored else 1
    return pairs, sides


@kernel
def _successors(pairs: Array, found: Array) -> int:
    """Write the pair after each two bids, repeats and all. Returns how many there are."""
    count = 0
    for pair in pairs:
        mine, theirs = hands_of(pair)
        my_bids = distinct_bids(mine, theirs)
        while my_bids:
            their_bids = distinct_bids(theirs, mine)
            while their_bids:
                found[count] = pair_of(mine ^ 1 << lowest(my_bids), theirs ^ 1 << lowest(their_bids))[0]
                count, their_bids = count + 1, without_lowest(their_bids)
            my_bids = without_lowest(my_bids)
    return count


def next_pairs(pairs: Array, cards: int) -> Array:
    """Every pair that one round can leave of these, which have `cards` in each hand. Sorted."""
    found = np.empty(len(pairs) * cards**2, np.int32)
    found = found[: _successors(pairs, found)]
    found.sort()
    return np.append(found[:1], found[1:][found[1:] != found[:-1]])


def rank_counts(pairs: Array) -> Array:
    return np.asarray(np.bitwise_count((pairs | pairs >> HAND_BITS) & _ONE_HAND), np.int64)
