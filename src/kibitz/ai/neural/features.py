"""A network's inputs, written one after another and kept as a list of those that are not zero."""

import numpy as np

from kibitz.core.jit import Struct, borrowing

_MOST_ACTIVE = 256
FEATURES = np.dtype(
    [
        ("width", "i8"),  # how many inputs have been written
        ("count", "i8"),  # how many of those are listed
        ("values", "f4", _MOST_ACTIVE),
        ("places", "u4", _MOST_ACTIVE),
    ],
    align=True,  # or a GPU reads it byte by byte
)


@borrowing
def clear(features: Struct) -> None:
    features.width = features.count = 0


@borrowing
def add_at(features: Struct, place: int, value: float) -> None:
    """Add to one of a group of inputs, which `close` ends."""
    count = features.count
    features.places[count], features.values[count] = features.width + place, value
    features.count = count + (value != 0)


@borrowing
def close(features: Struct, size: int) -> None:
    features.width += size


@borrowing
def amount(features: Struct, value: float) -> None:
    """One input, best scaled to about 1."""
    add_at(features, 0, value)
    close(features, 1)


@borrowing
def flag(features: Struct, is_set: object) -> None:
    amount(features, 1.0 if is_set else 0.0)


@borrowing
def one_hot(features: Struct, value: int, size: int) -> None:
    """One of `size` inputs, the last of which stands for all higher values too. A negative value sets none."""
    add_at(features, min(max(value, 0), size - 1), 1.0 if value >= 0 else 0.0)
    close(features, size)


@borrowing
def one_hot_pair(features: Struct, first: int, firsts: int, second: int, seconds: int) -> None:
    one_hot(features, min(first, firsts - 1) * seconds + min(second, seconds - 1), firsts * seconds)


@borrowing
def on_scale(features: Struct, value: float, marks: int) -> None:
    """A number from 0 up, shared between the two nearest of the marks 0, 1, 2…, so that any curve of it is linear."""
    place = min(max(value, 0.0), marks - 1.0)
    below = min(int(place), marks - 2)
    add_at(features, below, below + 1 - place)
    add_at(features, below + 1, place - below)
    close(features, marks)
