"""The simplex method on a batch of matrix games in lockstep, each lane pivoting on a row and a column of its own.

With every payoff positive, a game is the linear program "maximise the sum of y, with A y <= 1". Its condensed tableau
is kept column by column. A label says which bid a row or column now stands for: -1 - i for my bid i, and j for their
bid j.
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
    lanes_with,
    lesser,
    loop,
    no_flags,
    opaque,
    splat,
    tagged,
    traced,
    tune_for_vectors,
    values,
    when,
    where,
)

_NOBODY = 15  # as a row's tag, and as a label

# These steer the search only. A poor value costs a failed proof and a second, careful solve, never a wrong answer.
_MOST_PIVOTS = 32
_LEAST_GAIN = 1e-7
_SLACK = 1e-7  # added to each side, so that a tie between empty ones goes to the larger pivot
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
            with when(lanes_with(tableau.can_gain.value) > 0):
                tableau.update_entries()
        proved.value = tableau.proved()
    return proved.value


class _Tableau:
    def __init__(self, batch: Struct, rows: int, columns: Traced) -> None:
        """Columns are scaled by the inverse square of their sums. That saves nearly as many pivots as steepest edge."""
        self.batch, self.rows, self.columns = batch, range(rows), columns
        self.entering, self.can_gain = Variable(values([splat(0)] * rows)), Variable(splat(1) > 0)
        self.entering_cost, self.entering_label = Variable(splat(0)), Variable(splat(_NOBODY))
        batch.sides[self.rows], batch.row_labels[self.rows] = [splat(1)] * rows, [splat(-1 - i) for i in self.rows]
        typical_sum = fold(np.add, self._payoffs(columns >> 1))
        unit = _TYPICAL_ENTRY * rows / typical_sum
        for j in loop(columns):
            payoffs = self._payoffs(j)
            ratio = typical_sum / fold(np.add, payoffs)
            batch.scales[j] = scale = ratio * ratio
            self._entries(j)[self.rows] = entries = payoffs * (scale * unit)
            self.entering.value = where(self._price(j, 0 - scale, splat(j)), entries, self.entering.value)

    def pivot(self) -> None:
        """Exchange each lane's entering column for its tightest row, in all but the entries, and choose the next."""
        batch, entering = self.batch, self.entering.value
        sides, row_labels = batch.sides[self.rows], batch.row_labels[self.rows]
        leaving = _greatest(entering / (greater(sides, 0) + _SLACK))
        own_row = where(leaving, splat(1), 0)
        pivot, leaving_label = dot(own_row, entering, chains=2), dot(own_row, row_labels, chains=2)
        inverse = where(pivot > 0, 1 / pivot, 0)
        entering_cost, entering_label = self.entering_cost.value, self.entering_label.value
        # Nudging the pivot's own row and column by one turns the whole exchange into a rank-1 update.
        batch.pivot_column[self.rows] = nudged = entering - own_row
        batch.sides[self.rows] = sides - dot(own_row, sides, chains=2) * inverse * nudged
        batch.row_labels[self.rows] = where(leaving, entering_label, values(map(opaque, row_labels)))
        self.entering_cost.value, self.entering_label.value = splat(-_LEAST_GAIN), splat(_NOBODY)
        for j in loop(self.columns):
            label = batch.column_labels[j]
            is_own, entry = label.equals(entering_label), dot(own_row, self._entries(j)[self.rows], chains=2)
            batch.pivot_row[j] = factor = (entry + where(is_own, splat(1), 0)) * inverse
            self._price(j, batch.costs[j] - factor * entering_cost, where(is_own, leaving_label, opaque(label)))
        self.can_gain.value = self.entering_cost.value < -_LEAST_GAIN

    def update_entries(self) -> None:
        """The rest of a pivot, which the last one can do without."""
        nudged, self.entering.value = self.batch.pivot_column[self.rows], values(splat(0) for _ in self.rows)
        for j in loop(self.columns):
            self._entries(j)[self.rows] = entries = self._entries(j)[self.rows] - self.batch.pivot_row[j] * nudged
            enters = self.batch.column_labels[j].equals(self.entering_label.value)
            self.entering.value = where(enters, entries, self.entering.value)

    def _price(self, j: Traced, cost: Traced, label: Traced) -> Traced:
        """Set a column's cost and label. Returns whether it is the cheapest so far, and so the one to enter."""
        self.batch.costs[j], self.batch.column_labels[j] = cost, label
        is_cheapest = cost < self.entering_cost.value
        self.entering_label.value = where(is_cheapest, label, self.entering_label.value)
        self.entering_cost.value = lesser(cost, self.entering_cost.value)
        return is_cheapest

    def proved(self) -> Traced:
        batch, (mine, supports) = self.batch, self._my_mix()
        lower, total = Variable(splat(np.inf)), Variable(splat(0))
        conceded, supports = Variable(values(splat(0) for _ in self.rows)), Variable(supports)
        for j in loop(self.columns):
            weight = splat(-np.inf)
            for i in self.rows:
                weight = where(batch.row_labels[i].equals(j), batch.sides[i], weight)
            supports.value |= flag(weight > -np.inf, 1 << j + THEIRS)
            payoffs, weight = self._payoffs(j), greater(weight, 0) * batch.scales[j]
            lower.value = lesser(lower.value, dot(mine, payoffs))
            conceded.value += weight * payoffs
            total.value += weight
        batch.supports[0] = supports.value
        most, terms = fold(greater, conceded.value), greater(splat(self.columns), len(self.rows))
        return prove(batch, lower.value, mine.sum(), most, total.value, terms)

    def _my_mix(self) -> tuple[Traced, Traced]:
        """It is in the costs of the columns that my bids label. Returns that set of bids too."""
        weights = Variable(values(splat(-np.inf) for _ in self.rows))
        for j in loop(self.columns):
            is_labelled = equal(self.batch.column_labels[j], -1 - np.array(self.rows))
            weights.value = where(is_labelled, self.batch.costs[j], weights.value)
        bids = sum((flag(weight > -np.inf, 1 << i) for i, weight in enumerate(weights.value)), no_flags())
        return greater(weights.value, 0), bids

    def _payoffs(self, j: Traced) -> Traced:
        return self.batch.payoffs.after(j * len(self.rows))[self.rows]

    def _entries(self, j: Traced) -> Traced:
        return self.batch.entries.after(j * len(self.rows))


def _greatest(ratios: Traced) -> Traced:
    """For each, whether it is the one. None is, unless one is above zero."""
    keys = values(tagged(ratio, i) for i, ratio in enumerate(ratios))
    return equal(keys, fold(greater, [*keys, tagged(splat(_SLACK), _NOBODY)]))
