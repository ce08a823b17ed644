"""Reasons from evidence: a move's sentence names the fact that most separates it from another, with the figures."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kibitz.ai.stats import gap
from kibitz.core.jit import Array

Samples = Mapping[str, Array]  # for one move, each fact in each sampled deal
_WORTH_TELLING = 0.05  # points


def percent(share: float) -> str:
    """A share that is not nothing, or not all, never rounds to that."""
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


class Fact(NamedTuple):
    weight: float  # roughly what one of it is worth to the seat, in points. It serves only to pick a fact to tell
    wording: str  # with {} for the figure
    figure: Callable[[float], str] = percent


def telling_fact(facts: Mapping[str, Fact], better: Samples, worse: Samples) -> str | None:
    """The fact that does most for the better move, beyond its sampling error, if any does."""

    def merit(name: str) -> float:
        lead, error = gap(better[name], worse[name])
        return facts[name].weight * lead - abs(facts[name].weight) * error

    name = max(facts, key=merit)
    figures = {facts[name].figure(float(samples[name].mean())) for samples in (better, worse)}
    return name if merit(name) > _WORTH_TELLING and len(figures) > 1 else None


def contrast(fact: Fact, own: Array, other: Array, other_move: str) -> str:
    return f"{fact.wording.format(fact.figure(own.mean()))}, against {fact.figure(other.mean())} {other_move}"
