"""Match equity: what a deal's points are worth, given the state of the match.

A result counts for the change that it makes to the chance of winning, and a little for its points, so that a seat whose
match is all but decided still plays well. It is scaled so that an ordinary deal swings as far as it does in points.
Backgammon players call that normalised equity.
"""

import math
from typing import Any

import numpy as np

from kibitz.core.jit import Array, Struct, borrowing
from kibitz.engine.options import MOST_DEALS
from kibitz.engine.view import Standing


def match_struct(seats: int, probes: int, rules: list[tuple[str, str]]) -> np.dtype[Any]:
    """A game's match state. Its probes are a few typical results, which set the scale."""
    return np.dtype(
        [
            ("seats", "i8"),  # that are in use
            ("scores", "i8", seats),
            ("deals_left", "i8"),  # with this one
            ("stake", "f8"),  # what winning is worth, in points
            ("unit", "f8"),  # the points that make one of the network's, where the rules raise them all
            *rules,
            ("points", "i8", seats),  # the result being valued
            ("offsets", "f8", seats),
            ("scales", "f8", seats),
            ("margins", "f8", probes),  # in points, to the seat being weighed
            ("tilts", "f8", (seats, probes)),  # how much more each probe is worth than its margin
        ],
        align=True,
    )


def is_for_the_match(standing: Standing[Any]) -> bool:
    """A lone deal from scores of nothing is how bots are compared by points, and so it is played for those."""
    return standing.options.deals != 1 or any(standing.scores)


def new_match(struct: np.dtype[Any], standing: Standing[Any], stake: float, unit: float = 1) -> Array:
    matches = np.zeros(1, struct)
    matches["seats"], matches["scores"][0, : len(standing.scores)] = len(standing.scores), standing.scores
    matches["unit"], matches["stake"] = unit, stake * is_for_the_match(standing)
    matches["deals_left"] = (standing.options.deals or MOST_DEALS) - standing.deal
    return matches


@borrowing
def share_of_win(match: Struct, seat: int, spread: float, direction: int) -> float:
    """A softmax of the scores after `match.points`. With no spread it is exact. A direction of -1 means low wins."""
    odds = 0.0
    for other in range(match.seats):
        lead = direction * (match.scores[other] + match.points[other] - match.scores[seat] - match.points[seat])
        odds += math.exp(lead / spread) if lead else 1.0
    return 1 / odds


@borrowing
def normalised(match: Struct, seat: int, worth: float) -> float:
    return float((worth - match.offsets[seat]) * match.scales[seat])


@borrowing
def normalise(match: Struct, seat: int) -> None:
    """Set the seat's scale and tilts, given each probe's margin, and its worth in the place of its tilt."""
    margins, worths, mean, squares, plain_squares = match.margins, match.tilts[seat], 0.0, 0.0, 0.0
    for worth in worths:
        mean += worth / len(worths)
    for probe in range(len(worths)):
        margins[probe] /= match.unit
        squares, plain_squares = squares + (worths[probe] - mean) ** 2, plain_squares + margins[probe] ** 2
    match.offsets[seat], match.scales[seat] = mean if match.stake else 0.0, math.sqrt(plain_squares / squares)
    for probe in range(len(worths)):
        worths[probe] = normalised(match, seat, worths[probe]) - margins[probe]


@borrowing
def follow_scores(match: Struct, scores: Array, deals_left: int) -> None:
    """For a later deal of the same match. With no limit, no deals are said to be left."""
    for seat in range(match.seats):
        match.scores[seat] = scores[seat]
    match.deals_left = deals_left or MOST_DEALS
