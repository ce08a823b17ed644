"""One matrix game, solved with care in float64."""

import numpy as np

from kibitz.core.jit import Array, inlined, kernel

_NEGLIGIBLE = 1e-10
_SLACK = 1e-12
_GREEDY_PIVOTS = 100
_MOST_PIVOTS = 10_000  # Bland's rule cannot cycle; this only stops payoffs that are not numbers
_ROUNDING = 64 * 2.0**-53  # of the sums below, relative to the largest payoff


@kernel
def solve_matrix(payoffs: Array, mine: Array, theirs: Array) -> tuple[float, float]:
    """Fill in both players' optimal strategies. Returns the value to the row player, and how far off it can be."""
    rows, columns = payoffs.shape
    least = most = payoffs[0, 0]
    for payoff in payoffs.flat:  # loading a kernel that calls `payoffs.min` takes a third of a second
        least, most = min(least, payoff), max(most, payoff)
    tableau, labels = np.empty((rows + 1, columns + 1)), np.arange(rows + columns)  # the columns', then the rows'
    for i in range(rows):
        for j in range(columns):
            tableau[i, j] = 1.0 + ((payoffs[i, j] - least) / (most - least) if most > least else 0.0)
        tableau[i, columns] = 1.0
    for j in range(columns + 1):
        tableau[rows, j] = -1.0 if j < columns else 0.0
    for pivots in range(_MOST_PIVOTS):
        row, column = _greedy_pivot(tableau) if pivots < _GREEDY_PIVOTS else _blands_pivot(tableau, labels)
        if row < 0:
            break
        _exchange(tableau, row, column)
        labels[column], labels[columns + row] = labels[columns + row], labels[column]
    _read_strategies(tableau, labels, mine, theirs)
    lower, upper = _guarantees(payoffs, mine, theirs)
    return (upper + lower) / 2, abs(upper - lower) / 2 + _ROUNDING * max(most, -least)


@inlined
def _greedy_pivot(tableau: Array) -> tuple[int, int]:
    """The steepest column, and of its tightest rows the one with the largest pivot. The row is -1 at the optimum."""
    rows, columns = tableau.shape[0] - 1, tableau.shape[1] - 1
    row, column, tightest = -1, 0, 0.0
    for j in range(columns):
        if tableau[rows, j] < tableau[rows, column]:
            column = j
    for i in range(rows if tableau[rows, column] < -_NEGLIGIBLE else 0):
        tightness = tableau[i, column] / (max(tableau[i, columns], 0.0) + _SLACK)
        if tableau[i, column] > _NEGLIGIBLE and tightness > tightest:
            row, tightest = i, tightness
    return row, column


@inlined
def _blands_pivot(tableau: Array, labels: Array) -> tuple[int, int]:
    """As above, but always the lowest label: less stable, yet sure never to cycle."""
    rows, columns = tableau.shape[0] - 1, tableau.shape[1] - 1
    row, column, tightest = -1, -1, np.inf
    for j in range(columns):
        if tableau[rows, j] < -_NEGLIGIBLE and (column < 0 or labels[j] < labels[column]):
            column = j
    for i in range(rows if column >= 0 else 0):
        if tableau[i, column] > _NEGLIGIBLE:
            ratio = max(tableau[i, columns], 0.0) / tableau[i, column]
            if ratio < tightest or (ratio == tightest and labels[columns + i] < labels[columns + row]):
                row, tightest = i, ratio
    return row, column


@inlined
def _exchange(tableau: Array, row: int, column: int) -> None:
    scale, tableau[row, column] = 1.0 / tableau[row, column], 1.0
    for j in range(tableau.shape[1]):
        tableau[row, j] *= scale
    for i in range(tableau.shape[0]):
        if i != row:
            factor, tableau[i, column] = tableau[i, column], 0.0
            for j in range(tableau.shape[1]):
                tableau[i, j] -= factor * tableau[row, j]


@inlined
def _read_strategies(tableau: Array, labels: Array, mine: Array, theirs: Array) -> None:
    rows, columns = len(mine), len(theirs)
    for place, label in enumerate(labels):
        if label < columns:
            theirs[label] = max(tableau[place - columns, columns], 0.0) if place >= columns else 0.0
        else:
            mine[label - columns] = max(tableau[rows, place], 0.0) if place < columns else 0.0
    for mix in mine, theirs:
        total = mix.sum()
        for bid in range(len(mix)):
            mix[bid] /= total


@inlined
def _guarantees(payoffs: Array, mine: Array, theirs: Array) -> tuple[float, float]:
    """The least that my strategy earns, and the most that theirs gives up: the value lies between."""
    lower, upper = np.inf, -np.inf
    for j in range(len(theirs)):
        earned = 0.0
        for i in range(len(mine)):
            earned += mine[i] * payoffs[i, j]
        lower = min(lower, earned)
    for i in range(len(mine)):
        earned = 0.0
        for j in range(len(theirs)):
            earned += theirs[j] * payoffs[i, j]
        upper = max(upper, earned)
    return lower, upper
