"""What training left: solved books for heads-up limit play, and the chart for every other table."""

from functools import cache
from math import gcd
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.ai.weights import load_weights
from kibitz.core.jit import Array
from kibitz.engine.view import Standing
from kibitz.games.poker.rules.kernels import MOST_BETS
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.posts import Posted

BOOKS, CHART = (Path(__file__).parents[1] / "data" / name for name in ("books.npz", "chart.npz"))
VERSION = 1
CERTAIN = 250  # a chance is stored as so many parts


class Book(NamedTuple):
    children: Array  # [node, move]: the next node
    chances: Array  # [node, move, bucket or grade]


def book_name(options: PokerOptions) -> str:
    """Stakes that differ only in scale share a book."""
    stakes = options.ante, *(options.blinds or (0, 0)), *options.bets
    return "-".join([options.draw, *(str(chips // gcd(*stakes)) for chips in stakes)])


def book_for(standing: Standing[PokerOptions]) -> Book | None:
    """The book for this deal, if there is one and both players can afford every raise."""
    options, stacks = standing.options, [chips for chips in standing.scores if chips]
    if len(stacks) != 2 or options.betting != "limit" or options.wild or options.jokers or isinstance(standing, Posted):
        return None
    return _book(book_name(options)) if min(stacks) >= options.ante + MOST_BETS * sum(options.bets) else None


@cache
def _book(name: str) -> Book | None:
    arrays = load_weights(BOOKS, VERSION, f"{name} children", f"{name} chances")
    return Book(*arrays.values()) if arrays else None


@cache
def chart() -> Array:
    """[cell, choice]."""
    return np.asarray(load_weights(CHART, VERSION, "chances")["chances"] / CERTAIN, np.float32)


def rounded(weights: Array, steps: int = CERTAIN) -> Array:
    """As chances along the second axis that add up to CERTAIN in so many steps. A move under one step is dropped."""
    kept = np.where(weights * steps < weights.sum(axis=1, keepdims=True), 0, weights).astype(float)
    running = np.rint(steps * kept.cumsum(axis=1) / np.maximum(kept.sum(axis=1, keepdims=True), 1e-300))
    return np.asarray(np.diff(running * (CERTAIN // steps), axis=1, prepend=0), np.uint8)
