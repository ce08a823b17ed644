"""`GameSpec`: all that one game supplies, and all that the layers above the games know of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from rich.console import RenderableType

from kibitz.core.machine import Progress
from kibitz.engine.advice import Coach
from kibitz.engine.bots import GameView, Player
from kibitz.engine.env.bridge import Bridge
from kibitz.engine.env.encoding import Encoding
from kibitz.engine.env.opponents import Opponent
from kibitz.engine.game import Game
from kibitz.engine.layout import Determinization
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Rules


class Screen(ABC, Generic[GameView]):
    """How a game looks in a terminal. `names` has a name for each seat, to be shown as text and never as markup."""

    @abstractmethod
    def table(self, view: GameView, names: Sequence[str]) -> RenderableType:
        """All that the seat needs in order to move."""

    @abstractmethod
    def prompt(self, view: GameView) -> str:
        """What may be typed now, in a few words."""

    @abstractmethod
    def event(self, event: Event, names: Sequence[str]) -> RenderableType | None:
        """A line on something that has just happened, or None if it needs none."""

    @abstractmethod
    def summary(self, result: Any, names: Sequence[str]) -> RenderableType:
        """How a deal ended, from the game's own kind of DealResult."""


@dataclass(frozen=True)
class GameSpec:
    rules: Rules[Any]
    determinize: Callable[[Any, Random], Determinization]  # the hidden cards and moves, at random, for a view
    bots: Mapping[str, Callable[..., Player[Any]]]  # each takes what `Player` does
    opponent: str  # the bot that people meet unless they ask for another
    rulebook: Callable[[Any], str]  # the rules under some options, as Markdown from second-level headings down
    words: Mapping[str, str]  # the game's own terms, each with its definition
    screen: Screen[Any]
    coach: Coach[Any]
    encoding: Encoding[Any] | None = None  # if it can be an environment for learning
    opponents: Mapping[str, Opponent] = field(default_factory=dict)  # the bots that are compiled into it
    bridge: Bridge[Any] | None = None  # if OpenSpiel has the game
    # from a bot, options, a progress callback, effort and seed: how a best response does, as plain data and in words
    exploit: Callable[[Any, Any, Progress, float, int], tuple[Any, str]] | None = None
    # from the match before and after a move, the move, its maker's mix and a seed: what chance gave each seat. Mean 0
    luck: Callable[[Game, Game, Move, Mapping[Move, float], int], Sequence[float]] | None = None
    bench: Sequence[Mapping[str, object]] = ({},)  # the options that `kibitz bench` plays under, with each preset

    @property
    def quick_bot(self) -> str:
        return quickest_sensible(self.bots)


def quickest_sensible(bots: Container[str]) -> str:
    """The bot for rollouts, and for a move that is needed at once."""
    return "textbook" if "textbook" in bots else "random"
