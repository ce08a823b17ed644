"""The simplex method on a batch of matrix games in lockstep, each lane pivoting on a row and a column of its own.

With every payoff positive, a game is the linear program "maximise the sum of y, with A y <= 1". Its condensed tableau
is kept column by column. A label says which bid a row or column now stands for: i for my bid i, and THEIRS + j for
their bid j.
"""

from collections.abc import Iterator

import numpy as np

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Array, Struct, kernel
from kibitz.games.goofspiel.solver.simplex.batch import MOST_BIDS, ROUNDOFF, THEIRS, lanes_of, prove
from kibitz.games.goofspiel.solver.simplex.single import solve_matrix
from kibitz.games.goofspiel.solver.tracing.calls import traced, tune_for_vectors
from kibitz.games.goofspiel.solver.tracing.control import Variable, each_size, loop, when
from kibitz.games.goofspiel.solver.tracing.values import (
    Traced,
    dot,
    flag,
    fold,
    greater,
    integer,
    lanes_with,
    lesser,
    one_if,
    splat,
    splat_integer,
    sum_in_halves,
    values,
    where,
)

_NOBODY = 31  # a label that no bid has

# These steer the search only. A poor value costs a failed proof and a second, careful solve, never a wrong answer.
_MOST_PIVOTS = 32
_LEAST_GAIN = 1e-7
_SLACK = 1e-7  # the least that a side counts for, so that a tie between empty ones goes to the larger pivot
_TYPICAL_ENTRY = 3.0  # above 1, it puts off dropping a bid of mine in favour of adding one of theirs


@kernel
def solve_by_simplex(batch: Struct, rows: int, columns: int, wanted: int) -> None:
    """Write the values of the `wanted` lanes, and every lane's supports."""
    tune_for_vectors()
    failed = wanted & ~_run_simplex(batch, rows, columns)
    while failed:
        _solve_with_care(batch, rows, columns, lowest(failed))
        failed = without_lowest(failed)


@kernel
def _solve_with_care(batch: Struct, rows: int, columns: int, lane: int) -> None:
    matrix = np.empty((rows, columns))
    for i in range(rows):
        for j in range(columns):
            matrix[i, j] = batch.payoffs[(j * rows + i) * lanes_of(batch) + lane]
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
            with when(lanes_with(tableau.can_gain.value) > 0):
                tableau.update_entries()
        proved.value = tableau.proved()
    return proved.value


class _Tableau:
    """Work on a row is finished before the next is begun, since a few columns would fill the registers."""

    def __init__(self, batch: Struct, rows: int, columns: Traced) -> None:
        """Columns are scaled by the inverse square of their sums. That saves nearly as many pivots as steepest edge."""
        self.batch, self.rows, self.columns = batch, range(rows), columns
        self.entering, self.can_gain = Variable(values([splat(0)] * rows)), Variable(splat(1) > 0)
        self.entering_cost, self.entering_label = Variable(splat(0)), Variable(splat_integer(_NOBODY))
        batch.sides[self.rows], batch.row_labels[self.rows] = [splat(1)] * rows, map(splat_integer, self.rows)
        typical_sum = fold(np.add, self._payoffs(columns >> 1)[self.rows])
        unit = _TYPICAL_ENTRY * rows / typical_sum
        for j in loop(columns):
            ratio = typical_sum / fold(np.add, self._payoffs(j)[self.rows])
            batch.scales[j] = scale = ratio * ratio
            enters = self._price(j, 0 - scale, splat_integer(j + THEIRS))
            self._set_entries(j, (self._payoffs(j)[i] * (scale * unit) for i in self.rows), enters)

    def pivot(self) -> None:
        """Exchange each lane's entering column for its tightest row, in all but the entries, and choose the next."""
        batch, entering, entering_label = self.batch, self.entering.value, self.entering_label.value
        pivot, side, leaving_label = self._tightest_row()
        exchange = leaving_label ^ entering_label  # turns either label into the other
        inverse, own_row = 1 / pivot, np.empty_like(entering)
        step, cost_step = side * inverse, self.entering_cost.value * inverse
        # Nudging the pivot's own row and column by one turns the whole exchange into a rank-1 update.
        for i in self.rows:
            is_own = batch.row_labels[i].equals(leaving_label)
            batch.row_labels[i] ^= flag(is_own, exchange)
            own_row[i] = one_if(is_own)
            batch.pivot_column[i] = nudged = entering[i] - own_row[i]
            batch.sides[i] -= step * nudged
        self.entering_cost.value, self.entering_label.value = splat(-_LEAST_GAIN), splat_integer(_NOBODY)
        for j in loop(self.columns):
            label = batch.column_labels[j]
            is_own = label.equals(entering_label)
            entry = sum_in_halves([one_if(is_own), *own_row * self._entries(j)[self.rows]])
            batch.pivot_row[j] = entry * inverse
            self._price(j, batch.costs[j] - entry * cost_step, label ^ flag(is_own, exchange))
        self.can_gain.value = self.entering_cost.value < -_LEAST_GAIN

    def _tightest_row(self) -> Array:
        """Its entry in the entering column, its side and its label. With none, an infinite pivot changes nothing."""
        tightest, found = splat(_SLACK), values([splat(np.inf), splat(0), splat_integer(_NOBODY)])
        for i, entry in enumerate(self.entering.value):
            side = self.batch.sides[i]
            ratio = entry / greater(side, _SLACK)
            found = where(ratio > tightest, values([entry, side, self.batch.row_labels[i]]), found)
            tightest = greater(ratio, tightest)
        return found

    def update_entries(self) -> None:
        """The rest of a pivot, which the last one can do without."""
        nudged, self.entering.value = self.batch.pivot_column[self.rows], values(splat(0) for _ in self.rows)
        for j in loop(self.columns):
            factor, enters = self.batch.pivot_row[j], self.batch.column_labels[j].equals(self.entering_label.value)
            self._set_entries(j, (self._entries(j)[i] - factor * nudged[i] for i in self.rows), enters)

    def _set_entries(self, j: Traced, entries: Iterator[Traced], enters: Traced) -> None:
        entering = self.entering.value
        for i, entry in enumerate(entries):
            self._entries(j)[i], entering[i] = entry, where(enters, entry, entering[i])
        self.entering.value = entering

    def _price(self, j: Traced, cost: Traced, label: Traced) -> Traced:
        """Set a column's cost and label. Returns whether it is the cheapest so far, and so the one to enter."""
        self.batch.costs[j], self.batch.column_labels[j] = cost, label
        is_cheapest = cost < self.entering_cost.value
        self.entering_label.value = where(is_cheapest, label, self.entering_label.value)
        self.entering_cost.value = lesser(cost, self.entering_cost.value)
        return is_cheapest

    def proved(self) -> Traced:
        batch, terms = self.batch, greater(splat(self.columns), len(self.rows))
        batch.supports[0] = fold(np.add, 1 << batch.row_labels[self.rows]) ^ (1 << len(self.rows)) - 1
        return prove(batch, *self._least_earned(), *self._most_conceded(), terms)

    def _least_earned(self) -> tuple[Traced, Traced]:
        """By my weights, and their total. They are the costs of the columns that my bids label."""
        weights, least = Variable(values(splat(0) for _ in self.rows)), Variable(splat(np.inf))
        for j in loop(self.columns):
            label, cost = self.batch.column_labels[j], greater(self.batch.costs[j], 0)
            weights.value = values(where(label.equals(i), cost, each) for i, each in enumerate(weights.value))
        for j in loop(self.columns):
            least.value = lesser(least.value, dot(weights.value, self._payoffs(j)[self.rows]))
        return least.value, fold(np.add, weights.value)

    def _most_conceded(self) -> tuple[Traced, Traced]:
        """By their weights, and their total. They are the sides of the rows that their bids label."""
        batch, conceded, total = self.batch, Variable(values(splat(0) for _ in self.rows)), Variable(splat(0))
        for j in loop(self.columns):
            side = splat(0)
            for i in self.rows:
                side = where(batch.row_labels[i].equals(j + THEIRS), batch.sides[i], side)
            weight = greater(side, 0) * batch.scales[j]
            conceded.value += weight * self._payoffs(j)[self.rows]
            total.value += weight
        return fold(greater, conceded.value), total.value

    def _payoffs(self, j: Traced) -> Traced:
        return self.batch.payoffs.after(j * len(self.rows))

    def _entries(self, j: Traced) -> Traced:
        return self.batch.entries.after(j * len(self.rows))
