"""A card network's inputs in bulk, as rows that PyTorch can multiply by a layer's weights.

Seven in eight inputs are zero. A processor gains by skipping those, where a GPU would not.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from kibitz.core.jit import Array, Struct, borrowing, kernel

_INPUT_LAYERS = "wide", "joint_hidden", "policy_move", "value_foresight", "joint_hidden"


class Inputs(NamedTuple):
    """Each is `Rows`, or the arrays in which a kernel writes them. Any spare rows are zero."""

    situations: Any
    hidden: Any
    moves: Any
    foresight: Any
    decoys: Any  # hidden cards with two swapped, for the belief head to tell from the truth


def row_counts(decisions: int, moves: int, decoys: int) -> list[int]:
    """For each of the inputs. They are round numbers, since PyTorch prepares a matrix product afresh for each shape."""
    return [_rounded_up(rows) for rows in (decisions, decisions, moves, moves, decoys)]


def input_shapes(network: np.dtype, decisions: int, moves: int, decoys: int) -> list[tuple[int, int]]:
    widths = (network[layer].shape[0] for layer in _INPUT_LAYERS)
    return list(zip(row_counts(decisions, moves, decoys), widths, strict=True))


def _rounded_up(rows: int) -> int:
    unit = 1 << max(rows.bit_length() - 6, 7)
    return -(-rows // unit) * unit


class Rows(Protocol):
    def __len__(self) -> int: ...

    def feed(self, start: Tensor, weights: Tensor) -> Tensor:
        """`start + rows @ weights`."""


class DenseRows:
    """Of bfloat16, which NumPy and Numba know only as 16-bit integers."""

    def __init__(self, rows: Tensor) -> None:
        self.rows = rows.view(torch.bfloat16)

    def __len__(self) -> int:
        return len(self.rows)

    def feed(self, start: Tensor, weights: Tensor) -> Tensor:
        kind = torch.bfloat16 if torch.is_autocast_enabled(start.device.type) else torch.float32
        return torch.addmm(start, self.rows.to(kind), weights)


@borrowing
def write(features: Struct, rows: Array, row: int) -> None:
    """Into a row of zeros, for `DenseRows`."""
    for number in range(features.count):
        place = features.places[number]
        total = np.int32(rows[row, place] << 16).view(np.float32) + features.values[number]
        rows[row, place] = np.float32(total).view(np.int32) + 0x8000 >> 16


class Listing(NamedTuple):
    """Room for a matrix's entries that are not zero, in compressed sparse rows."""

    values: Array
    places: Array
    starts: Array


def new_listing(rows: int, width: int) -> Listing:
    """Only the memory that is written to costs anything."""
    return Listing(np.empty(rows * width, np.float32), np.empty(rows * width, np.int32), np.zeros(rows + 1, np.int32))


@borrowing
def append(features: Struct, listing: Listing, row: int) -> None:
    """The rows must come in order."""
    values, places, starts = listing
    start = np.uint64(starts[row])
    for number in range(np.uint64(features.count)):
        values[start + number], places[start + number] = features.values[number], features.places[number]
    starts[row + 1] = starts[row] + features.count


class SparseRows:
    def __init__(self, listing: Listing, rows: int) -> None:
        """The first so many. Those that were never written are zero."""
        starts = np.maximum.accumulate(listing.starts[: rows + 1])
        self.listing = Listing(listing.values[: starts[-1]], listing.places[: starts[-1]], starts)

    def __len__(self) -> int:
        return len(self.listing.starts) - 1

    def feed(self, start: Tensor, weights: Tensor) -> Tensor:
        product = self.times(weights) if weights.is_cuda else _ProductOnProcessor.apply(weights, self)
        return product.add_(start)

    def times(self, weights: Tensor) -> Tensor:
        values, places, starts = (torch.from_numpy(part).to(weights.device) for part in self.listing)
        return embedding_bag(places, weights, starts, mode="sum", per_sample_weights=values, include_last_offset=True)


class _ProductOnProcessor(torch.autograd.Function):
    """PyTorch's own gradient of a bag of embeddings first sorts the entries, which is slow there."""

    @staticmethod
    def forward(context: Any, weights: Tensor, rows: SparseRows) -> Tensor:
        context.listing, context.shape = rows.listing, weights.shape
        return rows.times(weights.detach())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        total = torch.zeros(context.shape)
        _add_transposed_product(total.numpy(), context.listing, gradient.contiguous().numpy())
        return total, None


@kernel
def _add_transposed_product(total: Array, listing: Listing, gradient: Array) -> None:
    values, places, starts = listing
    for row in range(len(gradient)):
        for entry in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            place, value = np.uint32(places[entry]), values[entry]
            for unit in range(total.shape[1]):
                total[place, unit] += value * gradient[row, unit]
