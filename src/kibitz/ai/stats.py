"""Estimates from samples, for searches and coaches."""

from kibitz.core.jit import Array

Z95 = 1.96


def estimate(samples: Array) -> tuple[float, float]:
    """The mean, and the half-width of its 95% interval."""
    return float(samples.mean()), Z95 * float(samples.std(ddof=1)) / len(samples) ** 0.5


def gap(first: Array, second: Array) -> tuple[float, float]:
    """The estimate of one move's value less another's, in the sampled deals that both were tried in."""
    shared = min(len(first), len(second))
    return estimate(first[:shared] - second[:shared])
