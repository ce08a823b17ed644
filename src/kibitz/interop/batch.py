"""Thousands of matches, stepped in one compiled call."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng, below
from kibitz.engine.env.encoding import NO_ACTION, Environments, Outcomes
from kibitz.engine.game import read_seed
from kibitz.engine.option_types import Whole
from kibitz.interop.coding import Coding

__all__ = ["Batch", "Step", "env"]

_GAMES = Whole(1, 1_000_000)
_ALL_LEGAL = -1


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
        try:
            given = np.asarray(actions)
        except ValueError:  # a ragged list
            given = np.asarray(actions, object)
        if given.shape != (self.games,) or given.dtype.kind not in "iu":
            wanted = f"a whole number for each of the {self.games:,} games"
            raise KibitzError(f"The actions must be {wanted}, not {given.dtype} of shape {given.shape}.")
        numbers = given.astype(np.int64)
        if (row := _first_illegal(self._masks, numbers)) != _ALL_LEGAL:
            raise IllegalMove(f"In game {row}, {self._coding.refusal(given[row], self._masks[row])}")
        return self._advance(numbers)

    def sample(self) -> Array:
        """A legal action for every match, each as likely as the next."""
        actions = np.empty(self.games, np.int64)
        _sample(self._masks, self._rng, actions)
        return actions

    def parts(self, observations: Array) -> dict[str, Array]:
        """One observation or an array of them, split into the named parts."""
        return self._coding.parts(observations)

    def _start(self) -> Step:
        entropy = np.random.SeedSequence([abs(self._seed), self._seed < 0], spawn_key=[self._resets])
        rng, coding = entropy.generate_state(1 + self.games, np.uint64), self._coding
        deals, matches = coding.blank_deal.repeat(self.games), coding.blank_match.repeat(self.games)
        self._rng, self._envs = rng[:1], Environments(deals, matches, rng[1:], coding.blank_deal, coding.blank_match)
        return self._advance(np.full(self.games, NO_ACTION, np.int64))

    def _advance(self, actions: Array) -> Step:
        games, encoding = self.games, self._coding.encoding
        observations = np.zeros((games, self.observation_size), np.float32)
        self._masks = np.zeros((games, len(self.actions)), np.int8)
        rest = np.zeros(games, np.int64), np.zeros((games, self.players), np.float32), np.zeros(games, bool)
        seen = observations.view(self._coding.observation).reshape(games)
        encoding.kernels.step(self._envs, actions, Outcomes(seen, self._masks, *rest))
        return Step(observations, self._masks.copy(), *rest)


def env(name: str, games: int, *, rules: str | None = None, seed: int | None = None, **options: object) -> Batch:
    """`games` matches of one game, each as `kibitz.new` would start it. One that ends is replaced at once."""
    return Batch(Coding(name, rules, options), games, seed)


@kernel
def _first_illegal(masks: Array, actions: Array) -> int:
    for row in range(len(actions)):
        if not (0 <= actions[row] < masks.shape[1] and masks[row, actions[row]]):
            return row
    return _ALL_LEGAL


@kernel
def _sample(masks: Array, rng: Rng, actions: Array) -> None:
    legal = np.empty(masks.shape[1], np.int64)
    for row in range(len(masks)):
        count = 0
        for action in range(masks.shape[1]):
            legal[count] = action  # kept only if `count` moves on: a branch here would be mispredicted
            count += masks[row, action]
        actions[row] = legal[below(rng, count)]
