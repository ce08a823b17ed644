"""The rules of Goofspiel, once, for `Game` and for search."""

import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple

from kibitz.core.bits import holds
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.games.goofspiel.rules.options import MOST_CARDS, MOST_PLAYERS, TIES

DISCARD, CARRY, SPLIT = (TIES.index(rule) for rule in ("discard", "carry", "split"))
SHARES = 60  # points are kept in sixtieths, so that a prize divides exactly among up to six
NO_BID = 0
SEALED, REVEALED, NOT_HELD = range(3)

DEAL = np.dtype(
    [
        ("players", "i8"),
        ("ties", "i8"),
        ("rounds", "i8"),
        ("round", "i8"),
        ("pot", "i8"),
        ("prizes", "i8", MOST_CARDS),  # what each round is worth
        ("hands", "i8", MOST_PLAYERS),  # bit n stands for the card n; a sealed bid is still in its hand
        ("bids", "i8", MOST_PLAYERS),
        ("shares", "i8", MOST_PLAYERS),
    ]
)


@kernel
def bid(deals: Array, seat: int, card: int) -> int:
    """Seal a bid. The last one of a round turns them all over."""
    deal = deals[0]
    if not (0 < card <= MOST_CARDS and holds(deal.hands[seat], card)):
        return NOT_HELD
    deal.bids[seat] = card
    for other in range(deal.players):
        if deal.bids[other] == NO_BID:
            return SEALED
    settle(deal)
    return REVEALED


@inlined
def settle(deal: Struct) -> None:
    """The highest bids share the stake, unless everybody tied."""
    stake, highest, takers = deal.pot + deal.prizes[deal.round], 0, 0
    for seat in range(deal.players):
        highest = max(highest, deal.bids[seat])
    for seat in range(deal.players):
        takers += deal.bids[seat] == highest
    untaken = takers == deal.players and deal.ties != SPLIT
    for seat in range(deal.players):
        if deal.bids[seat] == highest and not untaken:
            deal.shares[seat] += stake * SHARES // takers
        deal.hands[seat] ^= 1 << deal.bids[seat]
        deal.bids[seat] = NO_BID
    deal.round += 1
    deal.pot = stake if untaken and deal.ties == CARRY and deal.round < deal.rounds else 0


@kernel
def pot_hands_and_shares(deals: Array) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
    """For `Game`, which gets them sooner in one call than by indexing the array."""
    deal = deals[0]
    return deal.pot, to_fixed_tuple(deal.hands, MOST_PLAYERS), to_fixed_tuple(deal.shares, MOST_PLAYERS)
