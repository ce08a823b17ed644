"""Checking and sampling a row of actions, one for each of many matches."""

import numpy as np
from numpy.typing import ArrayLike

from kibitz.core.bits import nth, size
from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.core.jit import Array, borrowing, kernel
from kibitz.core.rng import Rng, below
from kibitz.interop.coding import Coding

_ALL_LEGAL = -1
_SET_SIZE = 64


def whole_numbers(actions: ArrayLike, games: int) -> Array:
    try:
        given = np.asarray(actions)
    except ValueError:  # a ragged list
        given = np.asarray(actions, object)
    if given.shape != (games,) or given.dtype.kind not in "iu":
        wanted = f"a whole number for each of the {games:,} games"
        raise KibitzError(f"The actions must be {wanted}, not {given.dtype} of shape {given.shape}.")
    return given


def checked(coding: Coding, masks: Array, actions: ArrayLike) -> Array:
    given = whole_numbers(actions, len(masks))
    numbers = given.astype(np.int64)
    if (row := _first_illegal(masks, numbers)) != _ALL_LEGAL:
        raise IllegalMove(f"In game {row}, {coding.refusal(given[row], masks[row])}")
    return numbers


def sampled(masks: Array, rng: Rng) -> Array:
    """A legal action for every match, each as likely as the next."""
    actions = np.empty(len(masks), np.int64)
    _sample(masks, rng, actions)
    return actions


@kernel
def _first_illegal(masks: Array, actions: Array) -> int:
    for row in range(len(actions)):
        if not (0 <= actions[row] < masks.shape[1] and masks[row, actions[row]]):
            return row
    return _ALL_LEGAL


@borrowing
def _set_of(flags: Array) -> int:
    places = 0
    for place in range(len(flags)):
        places |= int(np.int64(flags[place]) << place)
    return places


@kernel
def _sample(masks: Array, rng: Rng, actions: Array) -> None:
    sets = np.empty(-(-masks.shape[1] // _SET_SIZE), np.int64)
    for row in range(len(masks)):
        count = 0
        for part in range(len(sets)):
            sets[part] = _set_of(masks[row, part * _SET_SIZE : (part + 1) * _SET_SIZE])
            count += size(sets[part])
        part, place = 0, below(rng, count)
        while count and place >= size(sets[part]):
            part, place = part + 1, place - size(sets[part])
        actions[row] = part * _SET_SIZE + nth(sets[part], place)
