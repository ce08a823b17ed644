"""What the coach says about a position."""

from dataclasses import dataclass
from typing import Any

from kibitz.engine.moves import Move
from kibitz.engine.showing import Tabular
from kibitz.engine.view import plain


@dataclass(frozen=True, slots=True)
class Choice:
    """One move, as the coach values it."""

    move: Move
    value: float  # what the position is worth after this move
    probability: float  # how often to make it
    error: float = 0.0  # on the gap to the best choice: a proved bound if the advice is exact, or else a 95% interval


@dataclass(frozen=True, slots=True)
class Advice(Tabular):
    """The coach's verdict on a position, from what the seat may know."""

    value: float  # of the position, to the seat that asked
    exact: bool
    choices: tuple[Choice, ...]  # best first
    reason: str  # one plain sentence that is true of this position
    unit: str  # "points", "chips" or "chance to win"
    error: float | None  # on `value`, of the same kind as a choice's; None if a stand-in game was solved instead

    @property
    def best(self) -> Move:
        """The first choice's move."""
        return self.choices[0].move

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        return dict(plain(self))
