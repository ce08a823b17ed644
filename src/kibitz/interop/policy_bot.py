"""A bot made of a function from observations to logits."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kibitz.api.matches import new
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.engine.game import read_seed
from kibitz.engine.moves import Move
from kibitz.engine.view import View
from kibitz.interop.views import CodedView


class PolicyBot:
    """Plays `game` by the softmax of `logits(observation)` over the legal actions, or if `greedy` by the highest."""

    def __init__(
        self, game: str, logits: Callable[[Array], ArrayLike], *, greedy: bool = False, seed: int | None = None
    ) -> None:
        opening = new(game, seed=0)
        CodedView(opening.view(0))  # loads the kernels now, and not on the clock of its first move
        self.plays, self._logits, self._greedy, self._random = (opening.name,), logits, greedy, Random(read_seed(seed))

    def choose(self, view: View[Any]) -> Move:
        """Its move, for a seat that owes one."""
        coded, made = self._coded(view), None
        while not made:
            chances = self._chances(coded)
            made = coded.take(self._random.choices(list(chances), list(chances.values()))[0])
        return made

    def probabilities(self, view: View[Any]) -> dict[Move, float]:
        """The chance of each move that it might make."""
        mix: dict[Move, float] = {}

        def follow(chosen: tuple[int, ...], reach: float) -> None:
            for action, chance in self._chances(self._coded(view, chosen)).items():
                if made := self._coded(view, chosen).take(action):
                    mix[made] = mix.get(made, 0) + reach * chance
                else:
                    follow((*chosen, action), reach * chance)

        follow((), 1.0)
        return mix

    def _coded(self, view: View[Any], chosen: tuple[int, ...] = ()) -> CodedView:
        coded = CodedView(view, chosen)
        if view.game not in self.plays or not view.moves:
            raise KibitzError(f"This bot plays {self.plays[0]}. Pass it the view of a seat that owes a move there.")
        return coded

    def _chances(self, coded: CodedView) -> dict[int, float]:
        logits, legal = np.asarray(self._logits(coded.observation), float).ravel(), np.flatnonzero(coded.mask)
        if len(logits) != len(coded.mask) or not np.isfinite(logits[legal].max()):
            raise KibitzError(f"The function must return {len(coded.mask)} finite logits, one for each action.")
        if self._greedy:
            return {int(legal[logits[legal].argmax()]): 1.0}
        odds = np.exp(logits[legal] - logits[legal].max())
        return dict(zip(legal.tolist(), (odds / odds.sum()).tolist(), strict=True))
