"""Flat Monte Carlo search for any game: each move is rolled out to the end of the same sampled deals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from kibitz.ai.racing import Race
from kibitz.core.jit import Array
from kibitz.engine.advice import surplus
from kibitz.engine.bots import Player
from kibitz.engine.game import Game
from kibitz.engine.moves import Move
from kibitz.engine.rules import Rules
from kibitz.engine.view import View

_ROLLOUTS = 300  # for a move, at effort 1
_MOST_CANDIDATES = 13
_RACE = Race(rounds=4, finalists=3, fewest_to_judge=20)


@dataclass(frozen=True)
class Rollouts:
    """How a game's deals are played out."""

    rules: Rules[Any]
    policy: Callable[[int], Player[Any]]  # made from a seed

    def finish(self, game: Game, policy: Player[Any]) -> list[float]:
        """Play out a sampled game's deal. Returns each seat's surplus, signed so that more is better."""
        while not game.results:
            game.play(game.to_move[0], policy.choose(game.view(game.to_move[0])))
        sign = -1 if self.rules.lowest_wins else 1
        return [sign * surplus(game.results[0], seat) for seat in range(game.players)]

    def race(self, view: View[Any], moves: Sequence[Move], budget: float, random: Random) -> dict[Move, Array]:
        """Each move's values to the seat, the winner's first."""

        def value(sampled: Game, move: Move, seed: int) -> float:
            game = sampled.copy()
            game.play(view.seat, move)
            return self.finish(game, self.policy(seed))[view.seat]

        def try_each(field: list[Move], count: int) -> Array:
            deals = [(view.sample(random.getrandbits(64)), random.getrandbits(64)) for _ in range(count)]
            return np.array([[value(sampled, move, seed) for sampled, seed in deals] for move in field])

        return _RACE.run(moves, try_each, budget)


class SearchBot(Player[View[Any]]):
    """A bot that needs only a game's rules. It plays for the deal's points."""

    def __init__(self, rollouts: Rollouts, *settings: Any) -> None:
        super().__init__(*settings)
        self.rollouts, self.policy = rollouts, rollouts.policy(self.random.getrandbits(64))

    def candidates(self, view: View[Any]) -> list[Move]:
        """The rollout policy's move, and then the others in random order."""
        return list(dict.fromkeys([self.policy.choose(view), *self.random.sample(view.moves, len(view.moves))]))


class RolloutBot(SearchBot):
    def choose(self, view: View[Any]) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        moves = self.candidates(view)[: min(_MOST_CANDIDATES, max(2, round(_ROLLOUTS * self.effort / 16)))]
        return next(iter(self.rollouts.race(view, moves, _ROLLOUTS * self.effort, self.random)))
