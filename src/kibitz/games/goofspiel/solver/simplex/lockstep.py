"""The simplex method on a batch of matrix games in lockstep, each lane pivoting on a row and a column of its own.

With every payoff positive, a game is the linear program "maximise the sum of y, with A y <= 1". Its condensed tableau
is kept column by column, each with its cost and then its label below. A label says which bid a row or column now
stands for: -1 - i for my bid i, and j for their bid j.
"""

import numpy as np

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Struct, kernel
from kibitz.games.goofspiel.solver.simplex.batch import MOST_BIDS, ROUNDOFF, THEIRS, prove
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix
from kibitz.games.goofspiel.solver.simplex.tracing import (
    WIDTH,
    Traced,
    Variable,
    dot,
    each_size,
    equal,
    flag,
    fold,
    greater,
    integer,
    keep_loops_rolled,
    lesser,
    loop,
    no_flags,
    opaque,
    splat,
    tagged,
    traced,
    values,
    where,
)

_NOBODY = 15  # as a row's tag, and as a label

# These steer the search only. A poor value costs a failed proof and a second, careful solve, never a wrong answer.
_MOST_PIVOTS = 32
_LEAST_GAIN = 5e-7
_SLACK = 1e-7


@kernel
def solve_by_simplex(batch: Struct, rows: int, columns: int, wanted: int) -> None:
    """Write the values of the `wanted` lanes, and every lane's supports."""
    keep_loops_rolled()
    failed = wanted & ~_run_simplex(batch, rows, columns)
    while failed:
        _solve_with_care(batch, rows, columns, lowest(failed))
        failed = without_lowest(failed)


@kernel
def _solve_with_care(batch: Struct, rows: int, columns: int, lane: int) -> None:
    matrix = np.empty((rows, columns))
    for i in range(rows):
        for j in range(columns):
            matrix[i, j] = batch.payoffs[(j * rows + i) * WIDTH + lane]
    value, error = solve_matrix(matrix, np.empty(rows), np.empty(columns))
    error += ROUNDOFF * (abs(value) + 2 * max(0.0, -batch.least[lane]))  # from shifting the payoffs
    batch.values[lane] = value - batch.shift[lane]
    batch.worst[lane] = max(batch.worst[lane], error if error >= 0 else np.inf)


@traced
def _run_simplex(batch: Struct, rows: Traced, columns: Traced) -> Traced:
    """Returns the lanes whose values it has proved."""
    proved = Variable(integer(0))
    for height in each_size(rows, MOST_BIDS):
        tableau = _Tableau(batch, height, columns)
        for _ in loop(_MOST_PIVOTS, while_any=tableau.can_gain):
            tableau.pivot()
        proved.value = tableau.proved()
    return proved.value


class _Tableau:
    def __init__(self, batch: Struct, rows: int, columns: Traced) -> None:
        """Each lane's first column to enter is the one with the least worst case."""
        self.batch, self.rows, self.columns = batch, rows, columns
        self.sides = Variable(values([splat(1)] * rows))
        self.row_labels = Variable(values(splat(-1 - i) for i in range(rows)))
        self.entering, self.can_gain = Variable(self._no_column()), Variable(splat(1) > 0)
        scale, best = 0.5 / batch.payoffs[0], Variable(splat(np.inf))
        for j in loop(columns):
            entries = self._payoffs(j) * scale
            column, worst = values([*entries, splat(-1), splat(j)]), fold(greater, entries)
            self._store(j, column)
            self.entering.value = where(worst < best.value, column, self.entering.value)
            best.value = lesser(worst, best.value)

    def pivot(self) -> None:
        """Exchange each lane's entering column for its tightest row, and choose the one of least cost to enter next."""
        entering, entering_label = self.entering.value[:-1], self.entering.value[-1]
        leaving = self._tightest(entering[:-1])
        own_row = where(leaving, splat(1), 0)
        pivot, leaving_label = dot(own_row, entering[:-1], chains=2), dot(own_row, self.row_labels.value)
        inverse = where(pivot > 0, 1 / pivot, 0)
        # Nudging the pivot's own row and column by one turns the whole exchange into a rank-1 update.
        nudged = values([*(entering[:-1] - own_row), entering[-1]])
        self.sides.value -= dot(own_row, self.sides.value, chains=2) * inverse * nudged[:-1]
        self.row_labels.value = where(leaving, entering_label, self.row_labels.value)
        self.entering.value, cheapest = self._no_column(), Variable(splat(-_LEAST_GAIN))
        for j in loop(self.columns):
            column = self._load(j)
            is_own = column[-1].equals(entering_label)
            column[:-1] -= (dot(own_row, column[:-2], chains=2) + where(is_own, splat(1), 0)) * inverse * nudged
            column[-1] = where(is_own, leaving_label, opaque(column[-1]))
            self._store(j, column)
            self.entering.value = where(column[-2] < cheapest.value, column, self.entering.value)
            cheapest.value = lesser(column[-2], cheapest.value)
        self.can_gain.value = cheapest.value < -_LEAST_GAIN

    def _tightest(self, entries: Traced) -> Traced:
        """For each row, whether it is the one. Ties go to the larger pivot."""
        ratios = entries / (greater(self.sides.value, 0) + _SLACK)
        tightness = values(tagged(ratio, i) for i, ratio in enumerate(ratios))
        return equal(tightness, fold(greater, [*tightness, tagged(splat(_SLACK), _NOBODY)]))

    def proved(self) -> Traced:
        mine, supports = self._my_mix()
        lower, total = Variable(splat(np.inf)), Variable(splat(0))
        conceded, supports = Variable(values([splat(0)] * self.rows)), Variable(supports)
        for j in loop(self.columns):
            weight = splat(-np.inf)
            for label, side in zip(self.row_labels.value, self.sides.value, strict=True):
                weight = where(label.equals(j), side, weight)
            supports.value |= flag(weight > -np.inf, 1 << j + THEIRS)
            payoffs, weight = self._payoffs(j), greater(weight, 0)
            lower.value = lesser(lower.value, dot(mine, payoffs))
            conceded.value += weight * payoffs
            total.value += weight
        self.batch.supports[0] = supports.value
        most, terms = fold(greater, conceded.value), greater(splat(self.columns), self.rows)
        return prove(self.batch, lower.value, mine.sum(), most, total.value, terms)

    def _my_mix(self) -> tuple[Traced, Traced]:
        """It is in the costs of the columns that my bids label. Returns that set of bids too."""
        weights = Variable(values([splat(-np.inf)] * self.rows))
        for j in loop(self.columns):
            *_, cost, label = self._load(j)
            weights.value = where(equal(label, -1 - np.arange(self.rows)), cost, weights.value)
        bids = sum((flag(weight > -np.inf, 1 << i) for i, weight in enumerate(weights.value)), no_flags())
        return greater(weights.value, 0), bids

    def _no_column(self) -> Traced:
        return values([*[splat(0)] * (self.rows + 1), splat(_NOBODY)])

    def _payoffs(self, j: Traced) -> Traced:
        return self.batch.payoffs.after(j * self.rows)[range(self.rows)]

    def _load(self, j: Traced) -> Traced:
        return self.batch.tableau.after(j * (self.rows + 2))[range(self.rows + 2)]

    def _store(self, j: Traced, column: Traced) -> None:
        self.batch.tableau.after(j * (self.rows + 2))[range(self.rows + 2)] = column
