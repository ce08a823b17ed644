"""Ratings from the results: a Bradley–Terry fit, on Elo's scale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import choix
import numpy as np
from scipy.linalg import pinvh

from kibitz.ai.stats import Z95
from kibitz.core.jit import Array
from kibitz.tournament.pairings import DUPLICATES, Pairing

MEAN_RATING = 1500
_ELO = 400 / math.log(10)
_MOST_ITERATIONS = 10_000


class Standing(NamedTuple):
    name: str
    rating: float
    low: float  # its 95% interval, beside the mean of the field
    high: float
    games: int
    points: float  # 1 for a win, and half for a draw
    forfeits: int


class Table(NamedTuple):
    standings: list[Standing]  # best first
    points: dict[str, dict[str, float]]  # that each took from each other


def table_of(names: Sequence[str], pairings: Sequence[Pairing]) -> Table:
    place, points = {name: number for number, name in enumerate(names)}, np.zeros((len(names), len(names)))
    forfeits = dict.fromkeys(names, 0)
    for pair, bouts in pairings:
        for bout in bouts:
            points[place[pair[0]], place[pair[1]]] += bout.result
            points[place[pair[1]], place[pair[0]]] += 1 - bout.result
            for forfeit in bout.forfeits:
                forfeits[pair[forfeit.side]] += 1
    games, won = (points + points.T).sum(axis=1).round().astype(int).tolist(), points.sum(axis=1).tolist()
    middles, errors = ratings(points)
    ends = np.column_stack([middles, middles - errors, middles + errors]).round(1).tolist()
    standings = [
        Standing(name, rating, low, high, games[place[name]], won[place[name]], forfeits[name])
        for name, (rating, low, high) in zip(names, ends, strict=True)
    ]
    standings.sort(key=lambda standing: (-standing.rating, standing.forfeits, standing.name))
    order = [standing.name for standing in standings]
    return Table(
        standings,
        {own: {other: float(points[place[own], place[other]]) for other in order if other != own} for own in order},
    )


def ratings(points: Array) -> tuple[Array, Array]:
    """Each entrant's, and the half-width of its interval, from the curvature of the likelihood.

    Games with the same cards may well have the same result, so together they count as one. Everyone is also given one
    draw, spread over the field, without which a clean sweep would have no finite rating.
    """
    wins = points / DUPLICATES + (1 - np.eye(len(points))) / 2 / (len(points) - 1)
    strengths = choix.ilsr_pairwise_dense(wins, max_iter=_MOST_ITERATIONS, tol=1e-6)
    chances = 1 / (1 + np.exp(strengths - strengths[:, None]))
    weights = (wins + wins.T) * chances * chances.T
    variances = np.diag(pinvh(np.diag(weights.sum(axis=1)) - weights, rtol=1e-12))
    return MEAN_RATING + _ELO * strengths, Z95 * _ELO * np.sqrt(variances)
