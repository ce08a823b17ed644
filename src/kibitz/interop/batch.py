"""Thousands of matches, stepped in one compiled call."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kibitz.core.jit import Array
from kibitz.engine.env.encoding import NO_ACTION, Outcomes
from kibitz.engine.game import read_seed
from kibitz.engine.option_types import Whole
from kibitz.interop.coding import Coding, coding_of, generators
from kibitz.interop.masks import checked, sampled

__all__ = ["Batch", "Step", "env"]

_GAMES = Whole(1, 1_000_000)


class Step(NamedTuple):
    """A row for each match. The arrays are new, and yours to keep."""

    observations: Array  # float32 [games, size]: what the seat to move knows
    masks: Array  # int8 [games, actions]: 1 for each of its legal actions
    seats: Array  # int64 [games]: the seat to move
    rewards: Array  # float32 [games, players]: what the last action brought each seat
    ended: Array  # bool [games]: that action ended a match, and the row shows the start of the next


class Batch:
    """Many matches of one game, stepped together. Make one with `env`."""

    def __init__(self, coding: Coding, games: int, seed: int | None) -> None:
        self.games: int = _GAMES.read_as("games", games)
        self.players: int = coding.options.players
        self.actions, self.observation_size, self._coding = coding.actions, coding.size, coding
        self._seed, self._resets = read_seed(seed), 0
        self._start()

    def reset(self, seed: int | None = None) -> Step:
        """Start every match afresh. With no seed, the cards follow from the last one given."""
        if seed is not None:
            self._seed, self._resets = read_seed(seed), 0
        first = self._start()
        self._resets += 1
        return first

    def step(self, actions: ArrayLike) -> Step:
        """Take one action in every match. If any is illegal, raise IllegalMove and change none."""
        return self._advance(checked(self._coding, self._masks, actions))

    def sample(self) -> Array:
        """A legal action for every match, each as likely as the next."""
        return sampled(self._masks, self._rng)

    def parts(self, observations: Array) -> dict[str, Array]:
        """One observation or an array of them, split into the named parts."""
        return self._coding.parts(observations)

    def _start(self) -> Step:
        rng = generators(self._seed, self._resets, 1 + self.games)
        self._rng, self._envs = rng[:1], self._coding.environments(rng[1:])
        return self._advance(np.full(self.games, NO_ACTION, np.int64))

    def _advance(self, actions: Array) -> Step:
        games, encoding = self.games, self._coding.encoding
        observations = np.empty((games, self.observation_size), np.float32)
        self._masks = np.zeros((games, len(self.actions)), np.int8)
        rest = np.zeros(games, np.int64), np.zeros((games, self.players), np.float32), np.zeros(games, bool)
        encoding.kernels.step(self._envs, actions, Outcomes(self._coding.named(observations), self._masks, *rest))
        return Step(observations, self._masks.copy(), *rest)


def env(name: str, games: int, *, rules: str | None = None, seed: int | None = None, **options: object) -> Batch:
    """`games` matches of one game, each as `kibitz.new` would start it. One that ends is replaced at once."""
    return Batch(coding_of(name, rules, options), games, seed)
