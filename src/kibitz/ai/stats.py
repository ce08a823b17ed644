"""Means, 95% intervals and expectations."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from statistics import NormalDist
from typing import Any

import numpy as np

from kibitz.core.jit import Array

Z95 = 1.96
_SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}  # where the series below is poor


def estimate(samples: Array) -> tuple[float, float]:
    """The mean of many samples, and the half-width of its 95% interval."""
    return float(samples.mean()), Z95 * float(samples.std(ddof=1)) / len(samples) ** 0.5


def gap(first: Array, second: Array) -> tuple[float, float]:
    """The estimate of one move's value less another's, over the sampled deals that both were tried in."""
    shared = min(len(first), len(second))
    return estimate(first[:shared] - second[:shared])


def clustered_estimate(clusters: Iterable[Sequence[float]]) -> tuple[float, float | None]:
    """As `estimate`, where only the clusters are independent, and may be few. One alone gives no interval."""
    totals = [(math.fsum(figures), len(figures)) for figures in clusters]
    count = sum(size for _, size in totals)
    mean, freedom = math.fsum(total for total, _ in totals) / count, len(totals) - 1
    if not freedom:
        return mean, None
    spread = math.sqrt(math.fsum((total - size * mean) ** 2 for total, size in totals) * len(totals) / freedom) / count
    return mean, students_t(freedom) * spread


def students_t(freedom: int) -> float:
    """The 97.5th percentile, by the Cornish-Fisher series."""
    z = NormalDist().inv_cdf(0.975)
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return _SMALL_T.get(freedom, z + sum(term / freedom**power for power, term in enumerate(terms, 1)))


def expectation(chances: Array, values: Array) -> Any:
    """`chances @ values`, added in a fixed order. BLAS's order depends on the processor, and seeded play must not."""
    return np.add.reduce(values * (chances if values.ndim == 1 else chances[:, None]))


def branches(chances: Sequence[float], paths: float, random: Random) -> list[tuple[int, float]]:
    """Which branches of a chance node to follow, and their weights, which are unbiased and add up to 1.

    Those due a whole path are all followed. The rest share what is left, by systematic sampling.
    """
    whole = sum(chances)
    sure = [(place, chance / whole) for place, chance in enumerate(chances) if chance * paths >= whole]
    rare = [(place, chance / whole) for place, chance in enumerate(chances) if 0 < chance * paths < whole]
    rest = sum(chance for _, chance in rare)
    count = math.ceil(rest * paths)
    due = random.random()
    for place, chance in rare:
        hits, due = divmod(due + chance * count / rest, 1)
        if hits:
            sure.append((place, hits * rest / count))
    return sure
