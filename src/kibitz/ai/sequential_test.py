"""Wald's sequential test, which stops as soon as it knows. New weights ship only if they pass it."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

import numpy as np

from kibitz.ai.stats import estimate

RISK = 0.025  # of passing a bot that is no better, and of failing one that is better by the margin
FEWEST, MOST = 500, 200_000  # duels. The first few are needed to know the variance
_LOOKS_IN_FEWEST = 5


class Verdict(NamedTuple):
    """Of a sequential test."""

    passed: bool  # better by the margin, rather than no better
    decided: bool  # False if the duels ran out first
    duels: int
    mean: float
    error: float

    def __str__(self) -> str:
        return f"{self.mean:+.3f} ± {self.error:.3f} over {self.duels:,} duels"


def sequential_test(gains: Iterable[float], margin: float, fewest: int | None = None) -> Verdict:
    """The probability ratio test of a mean of `margin` against one of 0, for normal gains."""
    fewest = fewest or FEWEST
    seen, bound, evidence = [], log((1 - RISK) / RISK), 0.0
    for gain in gains:
        seen.append(gain)
        if len(seen) >= fewest and len(seen) % (fewest // _LOOKS_IN_FEWEST) == 0:
            evidence = len(seen) * margin * float((np.mean(seen) - margin / 2) / max(np.var(seen), 1e-12))
            if abs(evidence) >= bound or len(seen) >= MOST:
                break
    return Verdict(evidence >= bound, abs(evidence) >= bound, len(seen), *estimate(np.array(seen)))
