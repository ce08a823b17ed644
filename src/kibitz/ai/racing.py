"""Racing: candidates are tried in the same sampled deals, and those that fall behind stop early.

The method is successive elimination (Even-Dar, Mannor and Mansour, 2006), with common random numbers.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from kibitz.ai.stats import gap
from kibitz.core.jit import Array

Candidate = TypeVar("Candidate")
_FEWEST_DEALS = 4  # in a round


@dataclass(frozen=True, kw_only=True)
class Race:
    rounds: int  # each gets an equal share of the budget
    finalists: int = 0  # if given, each round keeps a third of the field at most, but has room for this many
    errors: float = 1.0  # a candidate drops out once it trails by this many half-widths of a 95% interval,
    slack: float = 0.0  # and this much more,
    fewest_to_judge: int = 0  # over at least so many deals

    def run(
        self,
        candidates: Iterable[Candidate],
        sample: Callable[[list[Candidate], int], Iterable[Array]],
        budget: float,
        value: Callable[[Array], Array] = np.asarray,
        priors: Mapping[Candidate, float] | None = None,
        kept: Collection[Candidate] = (),
    ) -> dict[Candidate, Array]:
        """Each candidate's outcomes, the winner's first. One that dropped out has fewer.

        `sample(field, count)` tries each of the field in the same `count` fresh deals, and `value` scores outcomes:
        more is better. A prior is added once to its candidate's total. Those `kept` never drop out.
        """
        field = list(candidates)
        outcomes: dict[Candidate, Array] = {}
        for _ in range(self.rounds):
            count = max(_FEWEST_DEALS, round(budget / self.rounds / max(len(field), self.finalists)))
            for each, more in zip(field, sample(field, count), strict=True):
                outcomes[each] = np.concatenate([outcomes[each], more]) if each in outcomes else more
            values = {each: value(outcomes[each]) for each in field}
            totals = {each: values[each].sum() + (priors[each] if priors else 0) for each in field}
            field.sort(key=totals.__getitem__, reverse=True)
            room = max(self.finalists, len(field) // 3) if self.finalists else len(field)
            field = [
                each
                for place, each in enumerate(field)
                if each in kept or (place < room and not self._trails(values[each], values[field[0]]))
            ]
            if len(field) == 1 and not kept:
                break
        return {each: outcomes[each] for each in (*field, *outcomes)}

    def _trails(self, values: Array, leader: Array) -> bool:
        behind, error = gap(leader, values)
        return len(values) >= self.fewest_to_judge and behind > self.errors * error + self.slack
