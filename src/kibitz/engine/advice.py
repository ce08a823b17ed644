"""What the coach says about a position."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic

from kibitz.core.errors import KibitzError, quoted
from kibitz.core.hooks import Tabular
from kibitz.engine.bots import GameView
from kibitz.engine.moves import Move, Turn
from kibitz.engine.view import DealResult, Standing, plain

UNTRAINED = " The network never trained under these rules, so this rests on search, and is less sure."


@dataclass(frozen=True, slots=True)
class Choice:
    """One move, as the coach values it."""

    move: Move
    value: float  # what the position is worth after this move
    probability: float  # how often to make it
    error: float = 0.0  # on the gap to the best choice: a proved bound if the advice is exact, or else a 95% interval
    win_chance: float | None = None  # of the match, after this move; None where there is no match to win
    loss: float | None = None  # against the best choice, weighed for the match; None if that is just the gap in value
    reason: str = ""  # a sentence on this move
    facts: Mapping[str, float] = field(default_factory=dict, hash=False)  # the figures that it was made from


@dataclass(frozen=True, slots=True)
class Advice(Tabular):
    """The coach's verdict on a position, from what the seat may know."""

    value: float  # of the position, to the seat that asked
    exact: bool
    choices: tuple[Choice, ...]  # best first
    reason: str  # one plain sentence that is true of this position
    unit: str  # "points", "chips" or "chance to win"
    error: float | None  # on `value`, of the same kind as a choice's; None if a stand-in game was solved instead
    # for each other seat, the chance that it holds each unseen card, or in poker each kind of hand
    beliefs: Mapping[int, Mapping[str, float]] = field(default_factory=dict, hash=False)
    continuation: tuple[Turn, ...] = ()  # one typical way for the deal to go on from the best move, as (seat, move)

    @property
    def best(self) -> Move:
        """The first choice's move."""
        return self.choices[0].move

    def choice(self, move: str) -> Choice:
        """The choice for a move, written as `view.moves` writes it."""
        for choice in self.choices:
            if choice.move == move:
                return choice
        raise KibitzError(f"This advice has no move {quoted(move)}. Name one as its `choices` do.")

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        return dict(plain(self))


def surplus(result: DealResult, seat: int) -> float:
    """The seat's points less the table's mean. Where the points add up to nothing, that is just its own."""
    return result.points[seat] - sum(result.points) / len(result.points)


class Coach(ABC, Generic[GameView]):
    """Advice from one seat's view. The same view and effort always get the same advice."""

    questions: ClassVar[Mapping[str, str]]  # what a player can type about a real table: each flag's name and help
    card_questions: ClassVar[tuple[str, ...]] = ()  # those that are answered with cards
    labels: ClassVar[Mapping[str, str]] = {}  # if there are such, what a page calls each question
    example: ClassVar[str]  # some of those flags, filled in
    exports: ClassVar[str] = ""  # what `export` writes, if anything
    moves_called: ClassVar[str] = "moves"
    doubt: ClassVar[float] = 0.0  # an estimated gap no larger may be the coach's own bias, so review lets it pass

    @abstractmethod
    def advise(self, view: GameView, effort: float) -> Advice:
        """For a seat that owes a move. Every move of `view.moves` is among the choices."""

    def solve_ahead(self, view: GameView) -> bool:
        """Spend some seconds to make exact what `advise` would only estimate. Returns whether that could be done."""
        return False

    def appraise(self, view: GameView, played: Move, effort: float) -> Advice:
        """Advice with a choice for the move played, for a game in which a legal move need not be listed."""
        return self.advise(view, effort)

    def weigh(self, view: GameView, played: Move, effort: float) -> Advice:
        """As `appraise`, where only the choices' order, losses and errors are wanted."""
        return self.appraise(view, played, effort)

    def is_experts_move(self, view: GameView, move: Move, effort: float) -> bool:
        """A review faults no such move."""
        return False

    def blunder(self, view: GameView) -> float:
        """The least loss that is called a blunder."""
        return 3.0

    def stake(self, view: GameView, unit: str) -> tuple[float, str]:
        """The size and name of a unit in which losses add up from table to table."""
        return 1.0, unit

    def theme(self, view: GameView, played: Choice, best: Choice) -> str:
        """The kind of mistake that the move is, as a habit to be broken."""
        return f"Choosing to {played.move.verb} when it is better to {best.move.verb}"

    def export(self, view: GameView, file: Path) -> None:
        raise KibitzError("This game has no format to export a position in.")

    def rivals(self, view: GameView) -> Sequence[int]:
        """The seats that share what this one's mistake gives away."""
        return [seat for seat in range(view.players) if seat != view.seat]

    def banked(self, view: GameView) -> float:
        """The part of the deal's outcome that is settled already, if the advice's values leave it out."""
        return 0.0

    def outcome(self, final: Standing[Any], seat: int) -> float:
        """What `final.last_deal` came to for the seat: the quantity of which the advice's values are forecasts."""
        return surplus(final.last_deal, seat) if final.last_deal else 0.0

    @abstractmethod
    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> GameView:
        """The view that the answers describe. Questions left unanswered are absent."""
