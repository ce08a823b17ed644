"""Checking and sampling a row of actions, one for each of many matches."""

import numpy as np
from numpy.typing import ArrayLike

from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng, below
from kibitz.interop.coding import Coding

_ALL_LEGAL = -1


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


@kernel
def _sample(masks: Array, rng: Rng, actions: Array) -> None:
    legal = np.empty(masks.shape[1], np.int64)
    for row in range(len(masks)):
        count = 0
        for action in range(masks.shape[1]):
            legal[count] = action  # kept only if `count` moves on: a branch here would be mispredicted
            count += masks[row, action]
        actions[row] = legal[below(rng, count)]
