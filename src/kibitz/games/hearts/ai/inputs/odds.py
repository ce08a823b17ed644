"""Card counting: where the unseen cards are likely to lie, given each seat's voids, tells and number of cards.

These are estimates. Each seat's share of each card is found by iterative proportional fitting, from the odds that its
tells give. Seats are counted in steps from the one that is counting.
"""

import math

import numpy as np

from kibitz.core.bits import highest, holds, lowest, size, without_lowest
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.hearts.ai.inputs.tells import CARDS, READING, TELLS, odds_of_holding, read_tells
from kibitz.games.hearts.ai.inputs.terms import SUITS, is_to_play, losers, own_cards
from kibitz.games.hearts.rules.kernels import QUEEN, left_of, suit_of, travelling
from kibitz.games.hearts.rules.options import MOST_SEATS

_FITTINGS = 4
_UNEVENNESS = 0.4  # the longest holding exceeds the mean by about so many times the root of the cards unplaced
_TINY = np.float32(1e-6)

ODDS = np.dtype(
    [
        ("known", "i8", MOST_SEATS),  # the cards that were passed to the seat, and that it still has
        ("unplaced", "i8"),  # the rest of the unseen cards
        ("rooms", "f4", MOST_SEATS),  # how many of those the seat holds
        ("readings", READING, MOST_SEATS),
        ("shares", "f4", (MOST_SEATS, CARDS)),  # its chance of holding each
        ("totals", "f4", CARDS),  # of each card's shares, while they are fitted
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
    hand, _, unseen = own_cards(position, seat)
    share_out(odds, TELLS, position, seat)
    for step in range(1, deal.seats):
        odds.queen[step] = 1 - lacks(odds, step, unseen & QUEEN)
    for number, suit in enumerate(SUITS):
        cards, longest = unseen & suit & ~QUEEN, 0.0
        for step in range(1, deal.seats):
            length = size(odds.known[step] & cards) + _expected(odds, step, odds.unplaced & cards)
            odds.lengths[step, number], odds.voids[step, number] = length, lacks(odds, step, cards)
            longest = max(longest, length + (odds.queen[step] if suit & QUEEN else 0.0))
        odds.longest[number] = min(longest + _UNEVENNESS * math.sqrt(size(odds.unplaced & cards)), size(unseen & suit))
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


@kernel
def share_out(odds: Struct, tells: Array, position: Struct, seat: int) -> None:
    """Fill in the odds as far as the shares."""
    deal = position.deal
    _, passed, unseen = own_cards(position, seat)
    odds.unplaced, hand_size = unseen & ~passed, size(deal.deck & ~deal.gone) // deal.seats
    for step in range(1, deal.seats):
        odds.known[step] = passed & travelling(deal, step)
        odds.rooms[step] = hand_size - (not is_to_play(deal, step)) - size(odds.known[step])
        read_tells(odds.readings[step], tells, position, seat, step)
        for card in range(CARDS):
            odds.shares[step, card] = 0
        cards = odds.unplaced & ~deal.voids[left_of(deal, seat, step)]
        while cards:
            card, cards = lowest(cards), without_lowest(cards)
            odds.shares[step, card] = odds_of_holding(odds.readings[step], card)
    for _ in range(_FITTINGS):
        _fit_shares(odds, deal.seats)


@borrowing
def _fit_shares(odds: Struct, seats: int) -> None:
    """Scale each seat's shares to fill its hand, and then each card's to add up to one."""
    for card in range(CARDS):
        odds.totals[card] = _TINY
    for step in range(1, seats):
        scale = odds.rooms[step] / (_expected(odds, step, odds.unplaced) + _TINY)
        for card in range(CARDS):
            odds.shares[step, card] *= scale
            odds.totals[card] += odds.shares[step, card]
    for step in range(1, seats):
        for card in range(CARDS):
            odds.shares[step, card] /= odds.totals[card]


@borrowing
def _expected(odds: Struct, step: int, cards: Cards) -> np.float32:
    """How many of these unplaced cards the seat holds."""
    total = np.float32(0)
    while cards:
        total, cards = total + odds.shares[step, np.uint64(lowest(cards))], without_lowest(cards)
    return total


@borrowing
def lacks(odds: Struct, step: int, cards: Cards) -> float:
    """The chance that the seat holds none of these unseen cards. Each that it lacks makes the next more likely."""
    if cards & odds.known[step]:
        return 0.0
    chance, cards, room = np.float32(1), cards & odds.unplaced, odds.rooms[step]
    rest = room  # what the shares of the cards not yet ruled out add up to
    while cards:
        share, cards = odds.shares[step, np.uint64(lowest(cards))], without_lowest(cards)
        chance, rest = chance * max(np.float32(0), np.float32(1) - share * room / max(rest, _TINY)), rest - share
    return float(chance)


@borrowing
def run_from_the_top(odds: Struct, step: int, cards: Cards) -> float:
    """How many of these unseen cards the seat holds, from the highest down to the first that it lacks."""
    run, unbroken = 0.0, 1.0
    while cards:
        card = highest(cards)
        unbroken *= 1.0 if holds(odds.known[step], card) else odds.shares[step, card]
        run, cards = run + unbroken, cards ^ 1 << card
    return run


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
