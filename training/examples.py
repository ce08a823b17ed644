"""What self-play writes down for a card network's learner: each decision's inputs, and what came of it."""

from typing import NamedTuple

import numpy as np

from kibitz.core.jit import Array, Struct, borrowing, kernel

LAST = -1  # what follows a seat's last decision of a deal
DECISION = np.dtype(
    [
        ("seat", "i8"),
        ("chosen", "i8"),  # among all the moves
        ("next", "i8"),  # the seat's next decision
        ("outcome", "f4"),  # the deal's equity to the seat
        ("searched", "?"),
    ],
    align=True,
)
MOVE = np.dtype([("decision", "i8"), ("place", "i8"), ("found", "f4")], align=True)  # `found` is its value by search
DECISIONS, MOVES, DECOYS = range(3)
_ROUND = 128


class Examples(NamedTuple):
    """Inputs are rows of bfloat16, which NumPy knows only as 16-bit integers."""

    counts: Array  # how many decisions, moves and decoys are filled in
    decisions: Array
    situations: Array
    hidden: Array
    moves: Array  # those considered at each decision, in the same order
    move_features: Array
    foresight: Array
    doubted: Array  # the decisions that have a decoy
    decoys: Array  # their hidden cards with two swapped, for the belief head to tell from the truth


def new_examples(network: np.dtype, decisions: int, moves: int) -> Examples:
    def rows(count: int, layer: str) -> Array:
        return np.empty((count, network[layer].shape[0]), np.int16)

    return Examples(
        np.zeros(3, np.int64),
        *(np.zeros(decisions, DECISION), rows(decisions, "wide"), rows(decisions, "joint_hidden")),
        *(np.zeros(moves, MOVE), rows(moves, "policy_move"), rows(moves, "value_foresight")),
        *(np.zeros(decisions, np.int64), rows(decisions, "joint_hidden")),
    )


def filled(examples: Examples) -> Examples:
    """Inputs are padded to round numbers of rows, since PyTorch compiles a matrix product afresh for each shape."""
    decisions, moves, decoys = examples.counts

    def padded(rows: Array, count: int) -> Array:
        rows = rows[: -(-count // _ROUND) * _ROUND]
        rows[count:] = 0
        return rows

    return Examples(
        examples.counts,
        *(examples.decisions[:decisions], padded(examples.situations, decisions), padded(examples.hidden, decisions)),
        *(examples.moves[:moves], padded(examples.move_features, moves), padded(examples.foresight, moves)),
        *(examples.doubted[:decoys], padded(examples.decoys, decoys)),
    )


@borrowing
def has_room(examples: Examples, decisions: int, moves_each: int) -> bool:
    moves_left = len(examples.moves) - examples.counts[MOVES]
    return examples.counts[DECISIONS] + decisions <= len(examples.decisions) and decisions * moves_each <= moves_left


@borrowing
def write(features: Struct, rows: Array, row: int) -> None:
    for place in range(rows.shape[1]):
        rows[row, place] = 0
    for number in range(features.count):
        place = features.places[number]
        total = np.int32(rows[row, place] << 16).view(np.float32) + features.values[number]
        rows[row, place] = np.float32(total).view(np.int32) + 0x8000 >> 16


@kernel
def add_decision(examples: Examples, work: Struct, seat: int, chosen: int) -> None:
    """Write down the situation, the hidden cards and the moves, as they are encoded in `work`."""
    number, first = examples.counts[DECISIONS], examples.counts[MOVES]
    examples.decisions[number].seat, examples.decisions[number].chosen = seat, first + chosen
    write(work.situation, examples.situations, number)
    write(work.hidden, examples.hidden, number)
    for place in range(work.count):
        move = examples.moves[first + place]
        move.decision, move.place = number, place
        write(work.move_features[place], examples.move_features, first + place)
    examples.counts[DECISIONS], examples.counts[MOVES] = number + 1, first + work.count


@kernel
def add_decoy(examples: Examples, work: Struct) -> None:
    """Give the last decision the decoy that is encoded as the hidden cards of `work`."""
    number = examples.counts[DECOYS]
    examples.doubted[number], examples.counts[DECOYS] = examples.counts[DECISIONS] - 1, number + 1
    write(work.hidden, examples.decoys, number)


@kernel
def end_deal(examples: Examples, first: int, seat: int, outcome: float) -> None:
    """Link the seat's decisions from the `first` on, and give them the deal's outcome."""
    later = LAST
    for number in range(examples.counts[DECISIONS] - 1, first - 1, -1):
        decision = examples.decisions[number]
        if decision.seat == seat:
            decision.next, decision.outcome, later = later, outcome, number
