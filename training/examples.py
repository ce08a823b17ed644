"""What self-play writes down for a card network's learner: each decision's inputs, and what came of it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import torch

from kibitz.ai.neural.card_network import VALUE_UNIT
from kibitz.core.jit import Array, Struct, borrowing, kernel
from training.inputs import Inputs, SparseRows, append, input_shapes, new_listing, row_counts

LAST = -1  # what follows a seat's last decision of a deal
UNTRACED = 0  # what follows any decision of a deal that `end_deal` has not linked, and so has no return
DECISION = np.dtype(
    [
        ("seat", "i8"),
        ("chosen", "i8"),  # among all the moves
        ("favourite", "i8"),  # the policy's, likewise
        ("next", "i8"),  # the seat's next decision
        ("outcome", "f4"),  # the deal's equity to the seat
    ],
    align=True,
)
MOVE = np.dtype(
    [
        ("decision", "i8"),
        ("place", "i8"),
        ("found", "f4"),  # its value by search
        ("weight", "f4"),  # zero unless it was searched. For a rival of the favourite, one over the chance of that
    ],
    align=True,
)
DECISIONS, MOVES, DECOYS = range(3)


class Examples(NamedTuple):
    """An actor's notes, as it plays."""

    counts: Array  # how many decisions, moves and decoys are filled in
    inputs: Inputs
    decisions: Array
    moves: Array  # those considered at each decision, in the same order
    doubted: Array  # the decisions that have a decoy


class Comparisons(NamedTuple):
    """Which moves were searched beside the policy's favourite."""

    favourites: torch.Tensor  # of each move's decision
    weights: torch.Tensor  # as in `MOVE`


class Batch(NamedTuple):
    """Examples as the learner takes them."""

    inputs: Inputs
    owners: torch.Tensor  # each move's decision
    places: torch.Tensor  # and its place among that decision's moves
    found: torch.Tensor  # its value by search, or NaN
    chosen: torch.Tensor
    doubted: torch.Tensor
    # From λ, and the critic's values of the decisions and of their chosen moves: each λ-return, less the latter.
    surprises: Callable[[float, torch.Tensor, torch.Tensor], torch.Tensor]
    comparisons: Comparisons | None = None  # if there are enough for the policy to learn from, and not from returns


def new_examples(network: np.dtype, decisions: int, moves: int) -> Examples:
    inputs = Inputs(*(new_listing(*shape) for shape in input_shapes(network, decisions, moves, decisions)))
    notes = np.zeros(decisions, DECISION), np.zeros(moves, MOVE), np.zeros(decisions, np.int64)
    return Examples(np.zeros(3, np.int64), inputs, *notes)


def batch_of(examples: Examples, compares: bool = False) -> Batch:
    counts = examples.counts.tolist()
    inputs = map(SparseRows, examples.inputs, row_counts(*counts))
    decisions, moves = examples.decisions[: counts[DECISIONS]], examples.moves[: counts[MOVES]]
    found = np.where(moves["weight"], moves["found"] / VALUE_UNIT, np.nan)
    columns = moves["decision"], moves["place"], found, decisions["chosen"], examples.doubted[: counts[DECOYS]]
    comparisons = _comparisons(decisions, moves) if compares else None
    return Batch(Inputs(*inputs), *map(torch.tensor, columns), partial(_surprises, decisions), comparisons)


def _comparisons(decisions: Array, moves: Array) -> Comparisons:
    return Comparisons(torch.tensor(decisions["favourite"][moves["decision"]]), torch.tensor(moves["weight"]))


def _surprises(decisions: Array, trace: float, expected: torch.Tensor, forecasts: torch.Tensor) -> torch.Tensor:
    surprises = _trace_back(decisions, trace, expected.numpy(force=True), forecasts.numpy(force=True))
    return torch.from_numpy(surprises).to(expected.device)


@kernel
def _trace_back(decisions: Array, trace: float, expected: Array, forecasts: Array) -> Array:
    surprises = np.zeros_like(forecasts)
    for number in range(len(decisions) - 1, -1, -1):
        later = decisions[number].next
        if later == LAST:
            surprises[number] = decisions[number].outcome / VALUE_UNIT - forecasts[number]
        elif later != UNTRACED:
            surprises[number] = expected[later] + trace * surprises[later] - forecasts[number]
    return surprises


@borrowing
def has_room(examples: Examples, decisions: int, moves_each: int) -> bool:
    moves_left = len(examples.moves) - examples.counts[MOVES]
    return examples.counts[DECISIONS] + decisions <= len(examples.decisions) and decisions * moves_each <= moves_left


@kernel
def add_decision(examples: Examples, work: Struct, seat: int, chosen: int) -> None:
    """Write down the situation, the hidden cards and the moves, as they are encoded in `work`."""
    number, first = examples.counts[DECISIONS], examples.counts[MOVES]
    examples.decisions[number].seat, examples.decisions[number].chosen = seat, first + chosen
    append(work.situation, examples.inputs.situations, number)
    append(work.hidden, examples.inputs.hidden, number)
    for place in range(work.count):
        move = examples.moves[first + place]
        move.decision, move.place = number, place
        append(work.move_features[place], examples.inputs.moves, first + place)
    examples.counts[DECISIONS], examples.counts[MOVES] = number + 1, first + work.count


@kernel
def add_decoy(examples: Examples, work: Struct) -> None:
    """Give the last decision the decoy that is encoded as the hidden cards of `work`."""
    number = examples.counts[DECOYS]
    examples.doubted[number], examples.counts[DECOYS] = examples.counts[DECISIONS] - 1, number + 1
    append(work.hidden, examples.inputs.decoys, number)


@kernel
def end_deal(examples: Examples, first: int, seat: int, outcome: float) -> None:
    """Link the seat's decisions from the `first` on, and give them the deal's outcome."""
    later = LAST
    for number in range(examples.counts[DECISIONS] - 1, first - 1, -1):
        decision = examples.decisions[number]
        if decision.seat == seat:
            decision.next, decision.outcome, later = later, outcome, number
