"""The solved books for heads-up limit play."""

from functools import cache
from math import gcd
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.ai.weights import load_weights
from kibitz.core.jit import Array
from kibitz.engine.view import Standing
from kibitz.games.poker.ai.clusters import Clusters
from kibitz.games.poker.rules.kernels import MOST_BETS
from kibitz.games.poker.rules.opening import Posted
from kibitz.games.poker.rules.options import PokerOptions

BOOKS, VERSION = Path(__file__).parents[1] / "data" / "books.npz", 2
_STAKES = "ante", "blinds", "bets"
_NOT_OF_THE_DEAL = "players", "deals", "dealer", "scores", "stacks"  # `book_for` looks at the stacks in play instead
CERTAIN = 250  # a chance is stored as so many parts
AVERAGES = (np.arange(256) ** 3 / 255**3).astype(np.float32)  # the steps of an average, which keep rare moves apart


class Book(NamedTuple):
    """The first five are as in `kibitz.ai.cfr.Tree`, with the nodes in depth-first order."""

    children: Array
    mover: Array
    winner: Array
    stake: Array  # in units of `scale`
    kind: Array
    chances: Array  # [node, cluster]: of the move that leads to the node
    averages: Array  # [node, bucket or grade]: the same, for a hand of which no more is known
    luck: Array  # [seat, cluster]: what a hand dealt is worth, less the exact mean of that
    starts: Array
    planes: Array

    @property
    def clusters(self) -> Clusters:
        return Clusters(self.starts, self.planes)


def scale(options: PokerOptions) -> int:
    """Stakes that differ only in this factor share a book."""
    return gcd(options.ante, *(options.blinds or ()), *options.bets)


def book_name(options: PokerOptions) -> str:
    """Every option that is not at its default is in the name, so a new one finds no book until one is solved for it."""
    stakes, usual = (options.ante, *(options.blinds or (0, 0)), *options.bets), type(options)()
    rules = (name for name in options.settings() if name not in _STAKES + _NOT_OF_THE_DEAL)
    changed = [f"{name}={getattr(options, name)}" for name in rules if getattr(options, name) != getattr(usual, name)]
    return ",".join([*(str(chips // scale(options)) for chips in stakes), *changed])


def book_for(standing: Standing[PokerOptions]) -> Book | None:
    """The book for this deal, if there is one and both players can afford every raise."""
    options, stacks = standing.options, [chips for chips in standing.scores if chips]
    if len(stacks) != 2 or isinstance(standing, Posted):
        return None
    return _book(book_name(options)) if min(stacks) >= options.ante + MOST_BETS * sum(options.bets) else None


@cache
def _book(name: str) -> Book | None:
    arrays = load_weights(BOOKS, VERSION, *(f"{name} {part}" for part in Book._fields))
    return Book(*arrays.values()) if arrays else None
