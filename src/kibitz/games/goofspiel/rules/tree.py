"""The whole game tree in plain tuples, for small games: its chance, what a round shows, and its results."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import factorial

from kibitz.games.goofspiel.rules.deal import new_state
from kibitz.games.goofspiel.rules.kernels import SHARES, bid
from kibitz.games.goofspiel.rules.options import GoofspielOptions

Highest = tuple[bool, ...]  # whether each seat bid highest


def endings(options: GoofspielOptions) -> int:
    """How many ways a game can go."""
    return int(factorial(options.cards) ** (options.players + options.is_shuffled))


def prize_orders(options: GoofspielOptions) -> list[tuple[int, ...]]:
    """The worths in each order that they may come in. All are equally likely."""
    return sorted(set(permutations(options.worths))) if options.is_shuffled else [options.worths]


@cache
def highest_of(bids: tuple[int, ...]) -> Highest:
    return tuple(card == max(bids) for card in bids)


def points_after(ties: str, worths: Sequence[int], rounds: Sequence[Highest]) -> list[float]:
    """Each seat's, by playing those rounds with a high and a low card."""
    players = len(rounds[0])
    state = new_state(ties, [()] * players, worths)
    for highest in rounds:
        state["hands"] = 0b110
        for seat, is_highest in enumerate(highest):
            bid(state, seat, 1 + is_highest)
    return list((state["shares"][0, :players] / SHARES).tolist())


def payoff(points: Sequence[float], seat: int, to_win: bool) -> float:
    """The seat's margin, or its share of the win."""
    if to_win:
        return (points[seat] == max(points)) / points.count(max(points))
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)
