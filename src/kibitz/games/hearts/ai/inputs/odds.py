"""Card counting: where the unseen cards are likely to lie, given each seat's voids and how many cards it holds.

These are estimates. Each seat's share of each suit is found by iterative proportional fitting, and its cards are then
taken to be drawn from those that it may hold. Seats are counted in steps from the one that is counting.
"""

import math

import numpy as np

from kibitz.core.bits import lowest, size
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.hearts.ai.inputs.terms import RANKS, SUITS, is_to_play, losers, own_cards
from kibitz.games.hearts.rules.kernels import QUEEN, left_of, suit_of, travelling
from kibitz.games.hearts.rules.options import MOST_SEATS

_GROUPS = (*(suit & ~QUEEN for suit in SUITS), QUEEN)  # the cards of each are alike in where they may lie
_THE_QUEEN = len(SUITS)
_HELD_BACK = 0.1  # how much less likely a seat is to have the queen, once it has not taken a chance to shed it
_FITTINGS = 6
_UNEVENNESS = 0.4  # the longest holding exceeds the mean by about so many times the root of the cards unplaced
_TINY = 1e-6

ODDS = np.dtype(
    [
        ("known", "i8", MOST_SEATS),  # the cards that were passed to the seat, and that it still has
        ("unplaced", "i8"),  # the rest of the unseen cards
        ("pools", "f4", MOST_SEATS),  # how many of those the seat may hold
        ("shares", "f4", (MOST_SEATS, len(_GROUPS))),  # its chance of holding any one of them
        ("queen", "f4", MOST_SEATS),
        ("voids", "f4", (MOST_SEATS, len(SUITS))),  # the queen aside
        ("lengths", "f4", (MOST_SEATS, len(SUITS))),
        ("queens_voids", "f4", len(SUITS)),  # of whichever other seat holds her
        ("queens_lengths", "f4", len(SUITS)),
        ("longest", "f4", len(SUITS)),
        ("exits", "f4", len(SUITS)),  # of the counting seat's own hand
        ("losers", "f4", len(SUITS)),
    ],
    align=True,
)


@kernel
def count_cards(odds: Struct, position: Struct, seat: int) -> None:
    """Fill in the odds, from what the seat knows."""
    deal = position.deal
    hand, passed, unseen = own_cards(position, seat)
    odds.unplaced = unseen & ~passed
    for step in range(1, deal.seats):
        odds.known[step] = passed & travelling(deal, step)
    _fit_shares(odds, position, seat)
    for step in range(1, deal.seats):
        odds.queen[step] = 1 - lacks(odds, step, unseen & QUEEN)
    for number, suit in enumerate(SUITS):
        unplaced, longest = size(odds.unplaced & _GROUPS[number]), 0.0
        for step in range(1, deal.seats):
            length = size(odds.known[step] & _GROUPS[number]) + unplaced * odds.shares[step, number]
            odds.lengths[step, number] = length
            odds.voids[step, number] = lacks(odds, step, unseen & _GROUPS[number])
            longest = max(longest, length + (odds.queen[step] if suit & QUEEN else 0.0))
        odds.longest[number] = min(longest + _UNEVENNESS * math.sqrt(unplaced), size(unseen & suit))
        odds.exits[number] = exit_chance(odds, deal.seats, hand & suit, unseen)
        odds.losers[number] = losers(hand & suit, unseen & suit, odds.longest[number])
        odds.queens_voids[number] = _of_queens_holder(odds, deal.seats, odds.voids, number)
        odds.queens_lengths[number] = _of_queens_holder(odds, deal.seats, odds.lengths, number)


@borrowing
def _of_queens_holder(odds: Struct, seats: int, figures: Array, suit: int) -> float:
    mean = 0.0
    for step in range(1, seats):
        mean += odds.queen[step] * figures[step, suit]
    return mean


@borrowing
def _fit_shares(odds: Struct, position: Struct, seat: int) -> None:
    """In turn, scale each seat's shares to fill its hand, and each group's to add up to one."""
    deal, shares = position.deal, odds.shares
    for step in range(1, deal.seats):
        other = left_of(deal, seat, step)
        odds.pools[step] = size(odds.unplaced & ~deal.voids[other])
        for number, group in enumerate(_GROUPS):
            shares[step, number] = group & odds.unplaced & ~deal.voids[other] != 0
        shares[step, _THE_QUEEN] *= _HELD_BACK if position.unshed[other] & QUEEN else 1.0
    hand_size = size(deal.deck & ~deal.gone) // deal.seats
    for _ in range(_FITTINGS):
        for step in range(1, deal.seats):
            room, filled = hand_size - (not is_to_play(deal, step)) - size(odds.known[step]), _TINY
            for number, group in enumerate(_GROUPS):
                filled += shares[step, number] * size(odds.unplaced & group)
            for number in range(len(_GROUPS)):
                shares[step, number] *= room / filled
        for number in range(len(_GROUPS)):
            total = _TINY
            for step in range(1, deal.seats):
                total += shares[step, number]
            for step in range(1, deal.seats):
                shares[step, number] *= 1 / total


@borrowing
def lacks(odds: Struct, step: int, cards: Cards) -> float:
    """The chance that the seat holds none of these unseen cards, which are of one suit."""
    if not cards or cards & odds.known[step]:
        return 0.0 if cards else 1.0
    chance = 1.0 - odds.shares[step, _THE_QUEEN] if cards & odds.unplaced & QUEEN else 1.0
    share, pool = odds.shares[step, lowest(cards) // RANKS], odds.pools[step]
    for missed in range(size(cards & odds.unplaced & ~QUEEN) if share else 0):
        chance *= max(0.0, 1 - share * pool / (pool - missed))
    return float(chance)


@borrowing
def overtake_chances(odds: Struct, step: int, card: Cards, rivals: Cards) -> tuple[float, float]:
    """That the seat can beat the card with one of the rivals of its suit, and that it must."""
    cannot_duck, cannot_beat = lacks(odds, step, rivals & card - 1), lacks(odds, step, rivals & -card)
    return 1 - cannot_beat, cannot_duck * (1 - cannot_beat)


@kernel
def exit_chance(odds: Struct, seats: int, held: Cards, unseen: Cards) -> float:
    """That some seat must beat the lowest of these cards of one suit, if it is led."""
    forced = 0.0
    for step in range(1, seats if held else 1):
        forced += overtake_chances(odds, step, held & -held, unseen & suit_of(lowest(held)))[1]
    return min(forced, 1.0)
