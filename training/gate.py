"""The gate: new weights ship only if they win a sequential test against the shipped ones."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

import numpy as np

from kibitz.ai.stats import estimate

RISK = 0.025  # of passing weights that are no better, and of failing those that are better by the margin
FEWEST, MOST = 500, 200_000  # duels. The first few are needed to know the variance
BETWEEN_LOOKS = 100


class Verdict(NamedTuple):
    passed: bool
    duels: int
    mean: float
    error: float

    def __str__(self) -> str:
        return f"{self.mean:+.3f} ± {self.error:.3f} over {self.duels:,} duels"


def sequential_test(gains: Iterable[float], margin: float) -> Verdict:
    """Wald's probability ratio test of a mean of `margin` against one of 0, for normal gains."""
    seen, bound, evidence = [], log((1 - RISK) / RISK), 0.0
    for gain in gains:
        seen.append(gain)
        if len(seen) >= FEWEST and len(seen) % BETWEEN_LOOKS == 0:
            evidence = len(seen) * margin * (np.mean(seen) - margin / 2) / max(np.var(seen), 1e-12)
            if abs(evidence) >= bound or len(seen) >= MOST:
                break
    return Verdict(bool(evidence >= bound), len(seen), *estimate(np.array(seen)))
