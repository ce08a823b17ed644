"""Where solved rows are kept until the table is whole. Here is memory; the disk is in checkpoint.py."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from kibitz.core.jit import Array
from kibitz.games.goofspiel.solver.layers.jobs import SURE_WIN, Rows
from kibitz.games.goofspiel.solver.layers.plan import Step, prize_list
from kibitz.games.goofspiel.solver.layers.table import Layer, ValueTable
from kibitz.games.goofspiel.solver.position import Position


class LayerStore(Protocol):
    """A table whose rows are being solved."""

    narrow: bool

    def unsolved(self, cards: int) -> Array:
        """For each row of a layer, whether it is still to do."""

    def keep(self, cards: int, rows: Rows) -> None:
        """May be called from any thread."""

    def layer(self, cards: int) -> Layer: ...

    def finish(self) -> ValueTable: ...


def blank_table(root: Position, steps: Sequence[Step], narrow: bool) -> ValueTable:
    """It has every layer's shape, and takes no memory for the values."""
    layers = {}
    for step in reversed(steps):
        values = np.broadcast_to(np.zeros(1, np.int16 if narrow else np.float32), step.grid.starts[-1])
        scale = (np.zeros(len(step.grid.pairs)), np.full(len(step.grid.pairs), 1 / SURE_WIN)) if narrow else ()
        layers[step.cards] = Layer(step.grid, values, 0.0, *scale)
    return ValueTable(root.variant, prize_list(root), layers, sum(step.games for step in steps))


class InMemory:
    def __init__(self, root: Position, steps: Sequence[Step], narrow: bool = False) -> None:
        self.narrow, self._blank = narrow, blank_table(root, steps, narrow)
        self._values = {cards: np.empty_like(layer.values) for cards, layer in self._blank.layers.items()}
        self._errors: dict[int, list[float]] = {cards: [] for cards in self._values}

    def unsolved(self, cards: int) -> Array:
        return np.ones(len(self._blank.layers[cards].grid.pairs), bool)

    def keep(self, cards: int, rows: Rows) -> None:
        starts = self._blank.layers[cards].grid.starts
        self._values[cards][starts[rows.span.first] : starts[rows.span.end]] = rows.values
        self._errors[cards].append(float(rows.errors.max()))

    def layer(self, cards: int) -> Layer:
        return replace(self._blank.layers[cards], values=self._values[cards], error=max(self._errors[cards]))

    def finish(self) -> ValueTable:
        return replace(self._blank, layers={cards: self.layer(cards) for cards in self._values})
