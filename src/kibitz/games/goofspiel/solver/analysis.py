"""One position's value and both players' optimal strategies."""

import math
from dataclasses import dataclass, replace

import numpy as np

from kibitz.ai.stats import expectation
from kibitz.core.errors import KibitzError
from kibitz.core.hooks import Tabular
from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix
from kibitz.games.goofspiel.solver.tables import library

# The whole spread of margins counts for this much of a win: above float32's noise, and below anything that matters.
MARGIN_WEIGHT = 2e-6
LEAST_PROBABILITY = 1e-7
# A stand-in's margin becomes a chance to win on a normal curve this wide, per root of the squared prizes left.
_LUCK = 0.5


@dataclass(frozen=True, slots=True)
class Analysis(Tabular):
    """One position, solved. Values are the margin still to gain, or the expected result from 0 to 1."""

    value: float
    strategy: dict[int, float]  # my chance of making each bid
    their_strategy: dict[int, float]
    bids: dict[int, float]  # what each of my bids is worth against their strategy
    payoffs: tuple[tuple[float, ...], ...]  # my bids by theirs
    error_bound: float | None  # proved; None if the position is too large, and the nearest solved game stood in

    @property
    def exact(self) -> bool:
        """Whether this very position was solved."""
        return self.error_bound is not None


def analyse(position: Position) -> Analysis:
    """For a position whose upcard is turned."""
    payoffs, error = _payoffs(position)
    margins = _payoffs(position.under(position.variant._replace(win=False)))[0] if position.variant.win else None
    return equilibrium(position, payoffs, error, margins)


def equilibrium(position: Position, payoffs: Array, error: float | None, margins: Array | None = None) -> Analysis:
    """From the position's matrix game, as a table holds it. `margins` choose among bids that are equally good."""
    if position.variant.win:
        payoffs, error = (payoffs + 1) / 2, error and error / 2
    steering = payoffs if margins is None else payoffs + MARGIN_WEIGHT * margins / (np.ptp(margins) or 1)
    mine, theirs = strategies(steering)
    replies, worth = expectation(mine, payoffs), expectation(theirs, payoffs.T)
    lower, upper = replies.min(), worth.max()
    if position.mine == position.theirs and not position.lead:
        value = position.variant.win / 2  # by symmetry
    else:
        value = float(expectation(theirs, replies))
    bids = np.where(mine > 0, value, np.minimum(worth, value))
    return Analysis(
        value=value,
        strategy=dict(zip(position.mine, mine.tolist(), strict=True)),
        their_strategy=dict(zip(position.theirs, theirs.tolist(), strict=True)),
        bids=dict(zip(position.mine, bids.tolist(), strict=True)),
        payoffs=tuple(map(tuple, payoffs.tolist())),
        error_bound=None if error is None else error + float(max(upper - value, value - lower, 0)),
    )


def strategies(payoffs: Array) -> tuple[Array, Array]:
    mixes = np.empty((2, len(payoffs)))
    solve_matrix(payoffs, mixes[0], mixes[1])
    mixes[mixes < LEAST_PROBABILITY] = 0
    return mixes[0] / mixes[0].sum(), mixes[1] / mixes[1].sum()


def _ranked(position: Position) -> Array:
    """The margins if the prizes to come went up in equal steps to the same total."""
    ranks = tuple(range(1, len(position.prizes) + 1))
    if position.prizes == ranks:
        raise KibitzError("The opening book is missing or damaged. Reinstall Kibitz, or run `kibitz solve` once.")
    stand_in = replace(position, variant=position.variant._replace(shuffled=True), prizes=ranks)
    at_once = position.stake * np.sign(np.subtract.outer(position.mine, position.theirs))
    return np.asarray(at_once + (_payoffs(stand_in)[0] - at_once) * sum(position.prizes) / sum(ranks))


def _payoffs(position: Position) -> tuple[Array, float | None]:
    if found := library.payoffs(position):
        return found
    variant = position.variant
    if not variant.win:
        return _payoffs(position.under(variant._replace(carry=False)))[0] if variant.carry else _ranked(position), None
    margins = _payoffs(position.under(variant._replace(win=False)))[0]
    # One straight line for the whole matrix keeps the solved game's strategy; the curve sets its height and slope.
    expected = solve_matrix(margins, np.empty(len(margins)), np.empty(len(margins)))[0]
    result = math.erf(
        (position.lead + expected) / (_LUCK * math.hypot(position.stake, *position.prizes) * math.sqrt(2))
    )
    slope = (1 - abs(result)) / max(np.abs(margins - expected).max(), math.hypot(*position.prizes))
    return result + slope * (margins - expected), None
