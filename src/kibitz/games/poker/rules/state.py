"""One deal of five-card draw as the kernels keep it. A set of seats is a bitmask, as a set of cards is."""

import numpy as np

from kibitz.core.bits import lowest
from kibitz.core.cards import CARDS
from kibitz.core.jit import inlined
from kibitz.games.poker.rules.options import MOST_PLAYERS, STRUCTURES

LIMIT, POT_LIMIT, NO_LIMIT = range(len(STRUCTURES))
FIRST_ROUND, DRAWING, SECOND_ROUND, OVER = range(4)  # with several draws, the middle two take turns

DEAL = np.dtype(
    [
        ("players", "i8"),
        ("dealer", "i8"),
        ("betting", "i8"),
        ("first_bet", "i8"),
        ("second_bet", "i8"),
        ("ace_rule", "i8"),
        ("wild", "i8"),
        ("ranking", "i8"),
        ("needs_openers", "i8"),
        ("draws", "i8"),
        ("void", "i8"),  # nobody opened
        ("round", "i8"),  # of betting, from 0. A draw counts with the round that follows it
        ("phase", "i8"),
        ("turn", "i8"),
        ("live", "i8"),  # the seats that hold cards
        ("owing", "i8"),  # those that have yet to act in this phase
        ("high", "i8"),  # the bet to match
        ("step", "i8"),  # what a full raise adds to it
        ("raises", "i8"),  # full ones in this round, the opening bet included
        ("muck", "i8"),  # discards and folded hands
        ("dead", "i8"),  # chips of the main pot that are nobody's bet. They are also in `paid`, at an empty last seat
        ("top", "i8"),  # the stock is stock[top:bottom]
        ("bottom", "i8"),
        ("reshuffles", "i8"),
        ("pots", "i8"),  # how many there are
        ("hands", "i8", MOST_PLAYERS),
        ("stacks", "i8", MOST_PLAYERS),
        ("bets", "i8", MOST_PLAYERS),  # in this round
        ("paid", "i8", MOST_PLAYERS),  # in this deal, those bets included
        ("reopens_at", "i8", MOST_PLAYERS),  # the seat may raise once the bet to match is this high
        ("blinds", "i8", MOST_PLAYERS),
        ("returned", "i8", MOST_PLAYERS),
        ("pot_chips", "i8", MOST_PLAYERS),  # the main pot first
        ("pot_seats", "i8", MOST_PLAYERS),
        ("pot_winners", "i8", MOST_PLAYERS),
        ("stock", "i1", len(CARDS)),
        ("reshuffle", "i1", len(CARDS)),  # the order that the muck takes when it becomes the stock
    ],
    align=True,
)


@inlined
def next_seat(seats: int, after: int) -> int:
    """The first of these seats on the left of `after`."""
    return int(lowest(seats >> after + 1 << after + 1 or seats))
