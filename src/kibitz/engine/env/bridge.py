"""How a game's options, views and moves are said in OpenSpiel. A bridge is only numbers, and so needs no OpenSpiel."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic

from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.engine.bots import GameView
from kibitz.engine.moves import Move


class Bridge(ABC, Generic[GameView]):
    name: ClassVar[str]  # OpenSpiel's for the game
    free: ClassVar[tuple[str, ...]] = ()  # its parameters that change neither the moves nor the points

    @abstractmethod
    def parameters(self, options: Any) -> dict[str, object]:
        """For one deal under these options. Raises KibitzError if OpenSpiel has no such game."""

    @abstractmethod
    def history(self, view: GameView, chance: Random) -> list[int]:
        """Actions, chance's included, that lead to the seat's decision. Whatever it has not seen is made up."""

    @abstractmethod
    def actions(self, move: Move) -> tuple[int, ...]: ...

    def options_at(self, view: GameView) -> Any:
        """Those of the one deal that the view is in."""
        return view.options

    def player(self, view: GameView) -> int:
        return view.seat

    def instead(self, view: GameView, actions: Sequence[int]) -> Move:
        """What to play when OpenSpiel's choice is no move of ours."""
        raise IllegalMove(f"OpenSpiel's player chose the action {actions[-1]}, which is not legal. Mend it.")

    def view(self, parameters: Mapping[str, Any], history: Sequence[int], player: int) -> GameView:
        """The way back, for our bots to play in OpenSpiel."""
        raise KibitzError(f"Our bots cannot play OpenSpiel's {self.name}. Bring its players here, with `bot`.")
