"""What a bot is, and the parts that every game's bots share."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from kibitz.core.errors import unknown
from kibitz.core.rng import Rng, new_rng
from kibitz.engine.moves import Move
from kibitz.engine.view import View

GameView = TypeVar("GameView", bound=View[Any])


class Bot(Protocol):
    """Any object with `choose`. It may also have `probabilities(view)`, and `observe(view)` for finished games."""

    def choose(self, view: Any) -> Move | str | int:
        """A legal move, or its text, for a seat that owes one."""


class Player(ABC, Generic[GameView]):
    """A built-in bot for one game. All its chance comes from the seed, and its budgets count work, not time."""

    maxims: ClassVar[Mapping[str, str]] = {}  # the named pieces of advice that it follows, each with its wording

    def __init__(self, seed: int, effort: float = 1.0, without: frozenset[str] = frozenset()) -> None:
        if strangers := without - self.maxims.keys():
            raise unknown("maxim", min(strangers), self.maxims, "this bot")
        self.random, self.effort, self.without = random.Random(seed), effort, without

    def follows(self, maxim: str) -> bool:
        return maxim not in self.without

    def rng(self) -> Rng:
        """A fresh generator to hand to a kernel."""
        return new_rng(self.random.getrandbits(64))

    @abstractmethod
    def choose(self, view: GameView) -> Move: ...


class Mixer(Player[GameView]):
    """A bot that can state its chance of making each move."""

    @abstractmethod
    def probabilities(self, view: GameView) -> dict[Move, float]: ...

    def choose(self, view: GameView) -> Move:
        mix = self.probabilities(view)
        return self.random.choices(list(mix), list(mix.values()))[0]


class Learner(Player[GameView]):
    """A bot that learns its opponent from finished games, and whose memory a table can keep for it."""

    @abstractmethod
    def observe(self, view: GameView) -> None:
        """Learn from `view.standing.last_deal`, once."""

    @abstractmethod
    def memory(self) -> dict[str, Any]:
        """As plain JSON."""

    @abstractmethod
    def recall(self, memory: Mapping[str, Any], view: GameView) -> None:
        """Take up a memory that holds all the deals before the view's."""

    @abstractmethod
    def remark(self, view: GameView) -> str | None:
        """What to tell the opponent of the deal that it has just observed."""


class RandomBot(Mixer[View[Any]]):
    """Any listed move, each as likely as the next."""

    def probabilities(self, view: View[Any]) -> dict[Move, float]:
        return dict.fromkeys(view.moves, 1 / len(view.moves))

    def choose(self, view: View[Any]) -> Move:
        return self.random.choice(view.moves)
