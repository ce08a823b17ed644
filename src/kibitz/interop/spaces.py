"""Gymnasium's action spaces, made to sample legal actions."""

from typing import Any

import numpy as np
from gymnasium import spaces

from kibitz.core.jit import Array
from kibitz.interop.masks import sampled


class Actions(spaces.Discrete[np.int64]):
    """Given no mask, `sample` follows the one that was last observed."""

    legal: Array | None = None

    def sample(self, mask: Array | None = None, probability: Array | None = None) -> np.int64:
        return super().sample(self.legal if mask is None and probability is None else mask, probability)


class ActionsOfEach(spaces.MultiDiscrete):
    """The same, for many matches."""

    legal: Array | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Array:
        if self.legal is None or mask is not None or probability is not None:
            return super().sample(mask, probability)
        return sampled(self.legal, self.np_random.integers(2**64, size=1, dtype=np.uint64))
