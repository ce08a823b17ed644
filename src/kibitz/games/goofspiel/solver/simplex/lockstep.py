"""WIDTH matrix games of one shape, solved in lockstep in float32, each with a proof of its value.

With every payoff made positive, a game is the linear program "maximise the sum of y, with A y <= 1". Its condensed
tableau is kept column by column. Below the rows for my bids come the costs, then the columns' labels; after the
columns for their bids come the right-hand side, then the rows' labels. A label says which bid a row or column now
stands for: -1 - i for my bid i, and j for their bid j.

Each lane pivots on a row and a column of its own, which it names by the tag on its best score.
"""

from typing import NamedTuple

import numpy as np

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.jit import Array, borrowing
from kibitz.games.goofspiel.solver.simplex.lanes import (
    LAST_TAG,
    Lanes,
    greater,
    has_tag,
    keep_loops_rolled,
    lanes_with,
    lesser,
    load,
    slots,
    splat,
    store,
    tagged,
    tags_in,
    where,
)

SIDE = 15  # the most bids, and the two borders
ROUNDOFF = 2.0**-24  # the most by which float32 rounds, relative to the result
_NO_CHOICE = LAST_TAG

# These steer the search only. A poor value costs a failed proof and a second, careful solve, never a wrong answer.
_MOST_PIVOTS = 32
_LEAST_GAIN = 5e-7
_SLACK = 1e-7
_FLOOR = 0.125  # the least payoff, as a share of the payoffs' spread
_LEAST_SPREAD = 1e-3
_LEAST_SCORE = 1e-30  # above a tagged zero


class Workspace(NamedTuple):
    payoffs: Array  # row by row
    tableau: Array
    pivot_row: Array
    pivot_column: Array
    tightness: Array  # one over each row's right-hand side
    my_mix: Array
    their_mix: Array
    tolerance: float  # the loosest proof that stands


def workspace(tolerance: float) -> Workspace:
    return Workspace._make([slots(SIDE * SIDE), slots(SIDE * SIDE), *(slots(SIDE) for _ in range(5)), tolerance])


@borrowing
def solve_lanes(space: Workspace, rows: int, columns: int, least: Lanes, most: Lanes) -> tuple[Lanes, Lanes]:
    """The values of the games in `space.payoffs`, whose entries lie from `least` to `most`, and their errors."""
    keep_loops_rolled()
    shift = (most - least + splat(_LEAST_SPREAD)) * splat(_FLOOR) - least
    column = _set_up(space, rows, columns, shift, splat(1.0) / (most + shift))
    for _ in range(_MOST_PIVOTS):
        if not _pivot_borders(space, rows, columns, column):
            break
        column = _pivot_body(space, rows, columns)
    lower, upper = _bounds(space, rows, columns, shift)
    rounding = upper * splat((2 * max(rows, columns) + 4) * ROUNDOFF)
    return (upper + lower) * splat(0.5) - shift, (upper - lower) * splat(0.5) + rounding


@borrowing
def _set_up(space: Workspace, rows: int, columns: int, shift: Lanes, scale: Lanes) -> Lanes:
    """Write the first tableau. Returns each lane's first column: the one with the least worst case."""
    keep_loops_rolled()
    tableau, height, best = space.tableau, rows + 2, splat(np.inf)
    for j in range(columns):
        worst = splat(0.0)
        for i in range(rows):
            entry = (load(space.payoffs, i * columns + j) + shift) * scale
            store(tableau, j * height + i, entry)
            worst = greater(worst, entry)
        store(tableau, j * height + rows, splat(-1.0))
        store(tableau, j * height + rows + 1, splat(j))
        best = lesser(best, tagged(worst, j))
    for i in range(rows):
        store(tableau, columns * height + i, splat(1.0))
        store(tableau, (columns + 1) * height + i, splat(-1 - i))
        store(space.tightness, i, splat(1.0))
    return best


@borrowing
def _pivot_borders(space: Workspace, rows: int, columns: int, column: Lanes) -> bool:
    """Choose the rows, and pivot the costs, the right-hand side and the labels. True if any lane can do better."""
    keep_loops_rolled()
    tableau, height, zero = space.tableau, rows + 2, splat(0.0)
    pivot_row, pivot_column = space.pivot_row, space.pivot_column
    chosen_columns = tags_in(column) & ~(1 << _NO_CHOICE)
    if not chosen_columns:
        return False
    _pick_line(tableau, column, chosen_columns, height, 1, height, pivot_column)
    row = tagged(splat(_SLACK), _NO_CHOICE)
    for i in range(rows):
        row = greater(tagged(load(pivot_column, i) * load(space.tightness, i), i), row)
    chosen_rows = tags_in(row) & ~(1 << _NO_CHOICE)
    if not chosen_rows:
        return False
    _pick_line(tableau, row, chosen_rows, 1, height, columns + 2, pivot_row)

    # Nudging the pivot's own row and column by one turns the whole exchange into a rank-1 update.
    swap = load(pivot_row, columns + 1) - load(pivot_column, rows + 1)
    _add_at(row, chosen_rows, tableau, (columns + 1) * height, 1, zero - swap)
    _add_at(column, chosen_columns, tableau, rows + 1, height, swap)
    _add_at(row, chosen_rows, pivot_column, 0, 1, splat(-1.0))
    pivot = _add_at(column, chosen_columns, pivot_row, 0, 1, splat(1.0))
    scale = where(pivot > zero, splat(1.0) / pivot, zero)

    step = load(pivot_row, columns) * scale
    for i in range(rows):
        side = load(tableau, columns * height + i) - step * load(pivot_column, i)
        store(tableau, columns * height + i, side)
        store(space.tightness, i, splat(1.0) / (greater(side, zero) + splat(_SLACK)))  # ties go to the larger pivot
    step, cheapest = load(pivot_column, rows), zero
    for j in range(columns):
        store(pivot_row, j, load(pivot_row, j) * scale)
        cost = load(tableau, j * height + rows) - step * load(pivot_row, j)
        store(tableau, j * height + rows, cost)
        cheapest = lesser(cost, cheapest)
    return bool(lanes_with(cheapest < splat(-_LEAST_GAIN)))


@borrowing
def _pivot_body(space: Workspace, rows: int, columns: int) -> Lanes:
    """Pivot the rest, which the last pivot never needs. Returns each lane's next column, by steepest edge."""
    keep_loops_rolled()
    tableau, height, best = space.tableau, rows + 2, tagged(splat(_LEAST_SCORE), _NO_CHOICE)
    for j in range(columns):
        step, length = load(space.pivot_row, j), splat(_SLACK)
        for i in range(rows):
            entry = load(tableau, j * height + i) - step * load(space.pivot_column, i)
            store(tableau, j * height + i, entry)
            length = length + entry * entry
        gain = greater(splat(-_LEAST_GAIN) - load(tableau, j * height + rows), splat(0.0))
        best = greater(tagged(gain * gain / length, j), best)
    return best


@borrowing
def _weight(choice: Lanes, number: int) -> Lanes:
    return where(has_tag(choice, number), splat(1.0), splat(0.0))


@borrowing
def _pick_line(tableau: Array, choice: Lanes, chosen: int, across: int, along: int, length: int, line: Array) -> None:
    """Copy out each lane's row or column. Lanes mostly agree, so only the `chosen` ones are read."""
    keep_loops_rolled()
    weight = _weight(choice, lowest(chosen))
    for place in range(length):
        store(line, place, weight * load(tableau, lowest(chosen) * across + place * along))
    others = without_lowest(chosen)
    while others:
        weight = _weight(choice, lowest(others))
        for place in range(length):
            store(line, place, load(line, place) + weight * load(tableau, lowest(others) * across + place * along))
        others = without_lowest(others)


@borrowing
def _add_at(choice: Lanes, chosen: int, array: Array, start: int, along: int, amount: Lanes) -> Lanes:
    """Add to each lane's own entry of a line. Returns what those entries were."""
    found = splat(0.0)
    while chosen:
        weight, slot = _weight(choice, lowest(chosen)), start + lowest(chosen) * along
        found = found + weight * load(array, slot)
        store(array, slot, load(array, slot) + weight * amount)
        chosen = without_lowest(chosen)
    return found


@borrowing
def _bounds(space: Workspace, rows: int, columns: int, shift: Lanes) -> tuple[Lanes, Lanes]:
    """What the two strategies in the tableau guarantee against the payoffs themselves, however they were found."""
    keep_loops_rolled()
    tableau, height, zero = space.tableau, rows + 2, splat(0.0)
    my_total = their_total = zero
    for i in range(rows):
        weight = zero
        for j in range(columns):
            here = load(tableau, j * height + rows + 1) == splat(-1 - i)
            weight = where(here, load(tableau, j * height + rows), weight)
        store(space.my_mix, i, greater(weight, zero))
        my_total = my_total + greater(weight, zero)
    for j in range(columns):
        weight = zero
        for i in range(rows):
            here = load(tableau, (columns + 1) * height + i) == splat(j)
            weight = where(here, load(tableau, columns * height + i), weight)
        store(space.their_mix, j, greater(weight, zero))
        their_total = their_total + greater(weight, zero)
    lower, upper = splat(np.inf), zero
    for j in range(columns):
        earned = zero
        for i in range(rows):
            earned = earned + load(space.my_mix, i) * (load(space.payoffs, i * columns + j) + shift)
        lower = lesser(lower, earned)
    for i in range(rows):
        earned = zero
        for j in range(columns):
            earned = earned + load(space.their_mix, j) * (load(space.payoffs, i * columns + j) + shift)
        upper = greater(upper, earned)
    return lower / my_total, upper / their_total
