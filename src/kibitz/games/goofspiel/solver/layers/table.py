"""Solved values, and looking positions up in them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from kibitz.core.cards import mask_of
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.layers import situations
from kibitz.games.goofspiel.solver.layers.pairs import pairs_after
from kibitz.games.goofspiel.solver.layers.plan import Grid
from kibitz.games.goofspiel.solver.layers.row_checksums import _checksum
from kibitz.games.goofspiel.solver.position import Position, Variant

_STEPS = np.iinfo(np.uint16).max


class UnusableTable(KibitzError):
    """A table file that is damaged, unreadable or too new."""


def damaged(path: Path | None) -> UnusableTable:
    return UnusableTable(f"The table {path} is damaged. Delete it, or solve again with --fresh.")


@dataclass(frozen=True)
class Layer:
    """Values before the upcard is turned: the margin still to gain, or the result from -1 to 1."""

    grid: Grid
    values: Array  # float32; or 16-bit integers, counting steps from each row's floor
    error: float  # proved, for every value
    floors: Array | None = None
    steps: Array | None = None
    checksums: Array | None = None  # if the values lie in a file, and have not all been checked

    def is_whole(self, row: int) -> bool:
        if self.checksums is None or row in self._checked:
            return True
        error, checksum = self.checksums[row].item()
        if checksum and checksum == _checksum(self.values[self.grid.starts[row] : self.grid.starts[row + 1]], error):
            self._checked.add(row)
        return row in self._checked

    def look_up(self, pairs: Array, wanted: Array) -> Array | None:
        """The value of each pair in its situation, or None if the layer lacks any. Raises ValueError if damaged."""
        grid = self.grid
        rows = np.searchsorted(grid.pairs, pairs).clip(max=len(grid.pairs) - 1)
        columns = self._columns.of(wanted)
        places = grid.starts[rows] + columns
        if ((grid.pairs[rows] != pairs) | (columns < 0) | (places >= grid.starts[rows + 1])).any():
            return None
        if not all(map(self.is_whole, rows.ravel().tolist())):
            raise ValueError
        found = self.values[places].astype(np.float64)
        if self.floors is None or self.steps is None:
            return np.asarray(found)
        return np.asarray(self.floors[rows] + self.steps[rows] * found)

    @cached_property
    def _checked(self) -> set[int]:
        return set()

    @cached_property
    def _columns(self) -> situations.Places:
        return situations.Places(self.grid.situations)

    def compacted(self) -> "Layer":
        """In 16 bits a value, with the rounding added to the error."""
        starts, widths = self.grid.starts[:-1], np.diff(self.grid.starts)
        values = self.values.astype(np.float64)
        floors = np.minimum.reduceat(values, starts)
        steps = (np.maximum.reduceat(values, starts) - floors) / _STEPS
        counts = np.rint((values - floors.repeat(widths)) / steps.repeat(widths)).astype(np.uint16)
        rounding = np.abs(floors.repeat(widths) + steps.repeat(widths) * counts - values).max()
        return Layer(self.grid, counts, self.error + float(rounding), floors, steps)


@dataclass(frozen=True)
class ValueTable:
    """A value depends on the position alone, so a table answers for any game that passes through its positions."""

    variant: Variant
    prizes: tuple[int, ...]  # what the bits of its situations stand for
    layers: dict[int, Layer]  # by the number of cards in hand
    games: int  # matrix games solved to make it
    path: Path | None = None  # if it was read from a file

    @property
    def size(self) -> int:
        return sum(layer.values.nbytes for layer in self.layers.values())

    def payoffs(self, position: Position) -> tuple[Array, float] | None:
        """The matrix game of a position whose upcard is turned, and its error; or None if the table lacks it."""
        layer, left = self.layers.get(len(position.prizes)), self._prize_set(position)
        if layer is None or left is None:
            return None
        pairs, sides = pairs_after(mask_of(position.mine), mask_of(position.theirs))
        outcomes = np.sign(np.subtract.outer(position.mine, position.theirs))
        contests = situations.pack(left, position.stake, sides * position.lead)
        wanted = situations.after(contests, sides * outcomes, self.variant, self._points)
        try:
            future = layer.look_up(pairs, wanted)
        except ValueError:
            raise damaged(self.path) from None
        if future is None:
            return None
        return sides * future + outcomes * position.stake * (not self.variant.win), layer.error

    @cached_property
    def _points(self) -> Array:
        return situations.totals(self.prizes)

    def _prize_set(self, position: Position) -> int | None:
        wanted, first = position.prizes, len(self.prizes) - len(position.prizes)
        if position.variant != self.variant:
            return None
        if self.variant.shuffled:
            bits, missing = 0, list(wanted)
            for place in reversed(range(len(self.prizes))):  # the first may be an upcard, which is never face down
                if self.prizes[place] in missing:
                    missing.remove(self.prizes[place])
                    bits |= 1 << place
            return None if missing else bits
        return mask_of(range(first, len(self.prizes))) if self.prizes[first:] == wanted else None
