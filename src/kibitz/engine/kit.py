"""Everything that one game brings: the only shape that the layers above the games know."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from rich.console import RenderableType

from kibitz.engine.advice import Advice
from kibitz.engine.bots import GameView, Player
from kibitz.engine.bridge import Bridge
from kibitz.engine.encoding import Encoding
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Rules
from kibitz.engine.view import Standing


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


class Coach(ABC, Generic[GameView]):
    """Advice from one seat's view. The same view and effort always get the same advice."""

    questions: ClassVar[Mapping[str, str]]  # what a player can type about a real table: each flag's name and help
    example: ClassVar[str]  # some of those flags, filled in
    moves_called: ClassVar[str] = "moves"
    doubt: ClassVar[float] = 0.0  # an estimated gap no larger may be the coach's own bias, so review lets it pass

    @abstractmethod
    def advise(self, view: GameView, effort: float) -> Advice:
        """For a seat that owes a move. Every move of `view.moves` is among the choices."""

    def appraise(self, view: GameView, played: Move, effort: float) -> Advice:
        """Advice with a choice for the move played, for a game in which a legal move need not be listed."""
        return self.advise(view, effort)

    def banked(self, view: GameView) -> float:
        """The part of the deal's outcome that is settled already, if the advice's values leave it out."""
        return 0.0

    @abstractmethod
    def outcome(self, final: Standing[Any], seat: int) -> float:
        """What `final.last_deal` came to for the seat: the quantity of which the advice's values are forecasts."""

    @abstractmethod
    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> GameView:
        """The view that the answers describe. Questions left unanswered are absent."""


@dataclass(frozen=True)
class Kit:
    rules: Rules[Any]
    bots: Mapping[str, type[Player[Any]]]
    opponent: str  # the bot that people meet unless they ask for another
    rulebook: Callable[[Any], str]  # the rules under some options, as Markdown from second-level headings down
    words: Mapping[str, str]  # the game's own terms, each with its definition
    screen: Screen[Any]
    coach: Coach[Any]
    encoding: Encoding[Any] | None = None  # if it can be an environment for learning
    bridge: Bridge[Any] | None = None  # if OpenSpiel has the game
