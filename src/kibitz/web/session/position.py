"""A table's match at one moment. It never changes, so the next one can be made, and stored, before it takes over."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from kibitz.api.matches import load
from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.engine.moves import Move
from kibitz.web.session.past import before_decision
from kibitz.web.store.database import Stored


@dataclass(frozen=True, slots=True)
class Position:
    game: Game
    undos: int
    made: Counter[int]  # how many moves each seat has made
    opening: int  # the moves of the record that the table began from, which stand for good
    undoable: frozenset[int] = frozenset()  # the seats that have a move to take back

    @classmethod
    def restored(cls, stored: Stored) -> Self:
        return cls._replayed(load(json.loads(stored.opening)), stored.undos, stored.moves)

    @classmethod
    def _replayed(cls, game: Game, undos: int, turns: Iterable[tuple[int, str]]) -> Self:
        made = Counter(seat for seat, _ in game.turns())
        position = cls(game, undos, made, made.total())
        for seat, move in turns:
            position = position._played_on(game, seat, move)
        return position

    @property
    def turn(self) -> int:
        return self.made.total()

    def ticket(self, seat: int) -> str:
        """Names the seat's next decision. Another seat's sealed bid leaves it alone; a move or an undo spends it."""
        return f"{self.undos}.{self.made[seat]}"

    def was_played(self, seat: int, move: Move, ticket: str) -> bool:
        own = (each for mover, each in self.game.turns() if mover == seat)
        spent_on = {f"{self.undos}.{number}": each for number, each in enumerate(own)}
        return sorted(spent_on.get(ticket, "").split()) == sorted(move.split())

    def can_undo(self, seat: int) -> bool:
        return seat in self.undoable

    def after(self, seat: int, move: str) -> Self:
        return self._played_on(self.game.copy(), seat, move)

    def undone(self, seat: int) -> Self:
        if not self.can_undo(seat):
            raise KibitzError("You have made no move in this deal. To replay an earlier one, open its review.")
        last = max(turn for turn, (mover, _) in enumerate(self.game.turns()) if mover == seat)
        kept = islice(self.game.turns(), self.opening, max(before_decision(self.game, seat, last), self.opening))
        return self._replayed(self.game.rewound(self.opening), self.undos + 1, kept)

    def _played_on(self, game: Game, seat: int, move: str) -> Self:
        """A deal's end settles its moves, but for a fold: the deal may end before there is time to regret that."""
        deal, undoable = game.deal, self.undoable | {seat}
        game.play(seat, move)
        if game.over or game.deal > deal:
            last_moves = dict(islice(game.turns(), self.opening, None))
            undoable = frozenset(each for each in undoable if last_moves[each] == "fold")
        return replace(self, game=game, made=self.made + Counter([seat]), undoable=undoable)
