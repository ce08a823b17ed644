"""Solved values, and looking positions up in them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kibitz.cards import mask_of
from kibitz.games.goofspiel.solver import situations
from kibitz.games.goofspiel.solver.pairs import pairs_after
from kibitz.games.goofspiel.solver.plan import Grid
from kibitz.games.goofspiel.solver.position import Position, Variant
from kibitz.jit import Array

_STEPS = np.iinfo(np.uint16).max


@dataclass(frozen=True)
class Layer:
    """Values before the upcard is turned: the margin still to gain, or the result from -1 to 1."""

    grid: Grid
    values: Array  # float32; or uint16, counting steps up from each row's floor
    error: float  # proved, for every value
    floors: Array | None = None
    steps: Array | None = None

    def look_up(self, pairs: Array, wanted: Array) -> Array | None:
        """The value of each pair in its situation, or None if the layer lacks any of them."""
        grid = self.grid
        rows = np.searchsorted(grid.pairs, pairs).clip(max=len(grid.pairs) - 1)
        columns = situations.places(grid.situations, wanted, self._column_order)
        places = grid.starts[rows] + columns
        if ((grid.pairs[rows] != pairs) | (columns < 0) | (places >= grid.starts[rows + 1])).any():
            return None
        found = self.values[places].astype(np.float64)
        if self.floors is None or self.steps is None:
            return np.asarray(found)
        return np.asarray(self.floors[rows] + self.steps[rows] * found)

    @cached_property
    def _column_order(self) -> Array:
        return self.grid.situations.argsort()

    def compacted(self) -> "Layer":
        """In 16 bits a value, with the rounding added to the error."""
        starts, widths = self.grid.starts[:-1], np.diff(self.grid.starts)
        values = self.values.astype(np.float64)
        floors = np.minimum.reduceat(values, starts)
        steps = (np.maximum.reduceat(values, starts) - floors) / _STEPS
        counts = np.rint((values - floors.repeat(widths)) / steps.repeat(widths)).astype(np.uint16)
        rounding = np.abs(floors.repeat(widths) + steps.repeat(widths) * counts - values).max()
        return replace(self, values=counts, error=self.error + float(rounding), floors=floors, steps=steps)


@dataclass(frozen=True)
class Table:
    """A value depends on the position alone, so a table answers for any game that passes through its positions."""

    variant: Variant
    prizes: tuple[int, ...]  # what the bits of its situations stand for
    layers: dict[int, Layer]  # by the number of cards in hand
    games: int  # matrix games solved to make it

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
        future = layer.look_up(pairs, wanted)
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
            return mask_of(map(self.prizes.index, wanted)) if set(wanted) <= set(self.prizes) else None
        return mask_of(range(first, len(self.prizes))) if self.prizes[first:] == wanted else None
