"""Turning weighted guesses at the hidden cards into equally likely ones."""

import numpy as np

from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng, fraction


@kernel
def resample(weights: Array, count: int, rng: Rng) -> Array:
    """Systematic resampling: so many places, in order, each as often as its weight asks, to within one."""
    places, stride = np.empty(count, np.int64), weights.sum() / count
    source, passed, offset = 0, weights[0], fraction(rng)
    for number in range(count):
        while passed < (number + offset) * stride and source + 1 < len(weights):
            source += 1
            passed += weights[source]
        places[number] = source
    return places
