"""One view in the environments' numbers, and the way back from actions to a move."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.core.jit import Array
from kibitz.engine.moves import Move
from kibitz.engine.view import View
from kibitz.games import spec_of
from kibitz.interop.coding import coding_for


def observe(view: View[Any], chosen: Sequence[int] = ()) -> Array:
    """What the environments would show this seat. In a Hearts pass, `chosen` are the actions taken so far."""
    return CodedView(view, chosen).observation


def action_mask(view: View[Any], chosen: Sequence[int] = ()) -> Array:
    """1 for each action that the seat may take now."""
    return CodedView(view, chosen).mask


def move(view: View[Any], action: int | Sequence[int]) -> Move:
    """The move that an action stands for. A Hearts pass takes a list of three."""
    *first, last = np.ravel(np.asarray(action, object)).tolist() or [None]
    if made := CodedView(view, first).take(last):
        return made
    raise IllegalMove("This move takes more actions: a pass is three. Give them all, in a list.")


class CodedView:
    """It may be midway through a move that takes several actions."""

    def __init__(self, view: View[Any], chosen: Sequence[int] = ()) -> None:
        if not isinstance(view, View) or not view.to_move:
            raise KibitzError("Only a seat's view of a deal in play has numbers. Pass `game.view(seat)`.")
        self._coding, self._seat = coding_for(view.game, view.options), view.seat
        self._matches = self._coding.match_at(view.standing)
        self._matches["turn"] = view.seat if view.moves else view.to_move[0]
        self._deals = self._coding.encoding.known(view, self._matches[0])
        self._look()
        if any(map(self.take, chosen)):
            raise IllegalMove("Those actions make a whole move already. Leave out the last.")

    def take(self, action: Any) -> Move | None:
        """The move, if this action completes one."""
        encoding, number = self._coding.encoding, self._coding.legal(action, self.mask)
        if made := encoding.move(self._deals, self._matches[0], number):
            return made
        encoding.kernels.act(self._deals, self._matches[0], number)
        self._look()
        return None

    def action_towards(self, move: Move) -> int:
        return self._coding.action_towards(move, self._deals, self._matches, self.mask)

    def _look(self) -> None:
        self.observation, self.mask = self._coding.observe(self._deals, self._matches, self._seat)


def nearest_listed(view: View[Any], text: str) -> str:
    """A raise that no action stands for becomes the nearest that one does."""
    made = spec_of(view.game).rules.read_move(text)
    raises = [listed for listed in view.moves if listed.verb == made.verb == "raise"]
    return min(raises, key=lambda listed: abs((listed.amount or 0) - (made.amount or 0)), default=text)
