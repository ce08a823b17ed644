"""What a seat may know. Nothing here leads back to the game, its seed or a hidden card."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass, make_dataclass
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar, cast

from kibitz.core.cards import Card
from kibitz.core.hooks import HOOKS, Drawn
from kibitz.engine.moves import Event, Move
from kibitz.engine.options import GameOptions

Fields = ParamSpec("Fields")
Made = TypeVar("Made")


@dataclass(frozen=True, slots=True)
class DealResult:
    """How a deal ended, as the whole table saw it. A game adds what was shown."""

    points: tuple[float, ...]  # what the deal added to each seat's score
    scores: tuple[float, ...]  # the totals after it
    history: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Standing(Generic[GameOptions]):
    """The match as it stood when this deal began, or as it ended."""

    options: GameOptions
    deal: int  # counted from 0
    dealer: int
    scores: tuple[float, ...]
    last_deal: DealResult | None = None
    winners: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class View(Drawn, Generic[GameOptions]):
    """An immutable snapshot of what one seat may know. Each game adds fields of its own."""

    game: ClassVar[str]

    seat: int
    standing: Standing[GameOptions]
    to_move: tuple[int, ...]
    hand: tuple[Any, ...]  # cards; in Goofspiel, numbers
    moves: tuple[Move, ...]  # legal now; empty unless this seat owes a move
    history: tuple[Event, ...]  # of this deal

    @property
    def options(self) -> GameOptions:
        """The match's options, each an attribute."""
        return self.standing.options

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self.standing.options.players

    @property
    def scores(self) -> tuple[float, ...]:
        """Each seat's running total."""
        return self.standing.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; empty until the match is over."""
        return self.standing.winners

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        return bool(self.standing.winners)

    def sample(self, seed: int | None = None) -> Any:
        """A `Game` at this position, with the hidden cards dealt at random among those that fit this view.

        Its view for this seat equals this one. It begins with this deal, so its `results` hold no earlier one.
        """
        return HOOKS["sample"](self, seed)

    def to_dict(self) -> dict[str, Any]:
        """Everything in the view, as plain JSON."""
        own = plain(self)
        return {"game": self.game, **own.pop("standing"), "scores": list(self.scores), "over": self.over, **own}


def quick_maker(kind: Callable[Fields, Made]) -> Callable[Fields, Made]:
    """Makes a frozen dataclass five times as fast as its own `__init__`, by filling a thawed twin and freezing it."""
    frozen = cast(Any, kind)

    def freeze(made: Any) -> None:
        made.__class__ = frozen

    names, freezing = [each.name for each in fields(frozen)], {"__post_init__": freeze}
    filling = vars(make_dataclass("Filling", names, namespace=freezing))["__init__"]
    writable = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return cast(
        Callable[Fields, Made],
        type("Thawed", (frozen,), {"__slots__": (), "__init__": filling, **freezing, **writable}),
    )


def plain(value: Any) -> Any:
    """Cards, moves, tuples and dataclasses as plain JSON."""
    if value is None or type(value) in (int, str, float, bool):  # most are, so they go first
        return value
    if isinstance(value, Card | Move):
        return str(value)
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value
