"""The seeded random generator for kernels: SplitMix64 (Steele, Lea and Flood, 2014). Its state is one number."""

import numpy as np

from kibitz.core.bits import nth, size
from kibitz.core.jit import Array, inlined

Rng = Array


def new_rng(seed: int) -> Rng:
    return np.array([seed % 2**64], np.uint64)


@inlined
def _next(rng: Rng) -> np.uint64:
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed: np.uint64 = rng[0]
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return mixed ^ mixed >> np.uint64(31)


@inlined
def below(rng: Rng, limit: int) -> int:
    """A whole number from 0 up to but not including `limit`, which is under 2**31."""
    return int(np.int64(_next(rng) >> np.uint64(32)) * limit >> 32)


@inlined
def fraction(rng: Rng) -> float:
    """A number from 0 up to but not including 1."""
    return float(np.int64(_next(rng) >> np.uint64(11)) * 2.0**-53)


@inlined
def pick(rng: Rng, chances: Array) -> int:
    """A place in the array, by these chances, which add up to 1."""
    picked, lot = 0, fraction(rng)
    for place in range(len(chances)):
        if lot >= 0 and chances[place] > 0:
            picked, lot = place, lot - chances[place]
    return picked


@inlined
def any_card(rng: Rng, cards: int) -> int:
    """One card of a set that is not empty."""
    return int(nth(cards, below(rng, size(cards))))


@inlined
def shuffle(rng: Rng, cards: Array) -> None:
    for last in range(len(cards) - 1, 0, -1):
        other = below(rng, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
