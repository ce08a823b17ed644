"""A table's match at one moment. It never changes, so the next one can be made, and stored, before it takes over."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from kibitz.api.matches import load
from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.web.session.past import before_decision
from kibitz.web.store.database import Stored


@dataclass(frozen=True, slots=True)
class Position:
    game: Game
    undos: int
    made: Counter[int]  # how many moves each seat has made
    settled: Counter[int]  # those that stand for good: of finished deals, or of the record that the table began from

    @classmethod
    def restored(cls, stored: Stored) -> Self:
        game = load(json.loads(stored.opening))
        made = Counter(seat for seat, _ in game.turns())
        position = cls(game, stored.undos, made, made)
        for seat, move in stored.moves:
            position = position._played_on(game, seat, move)
        return position

    @property
    def turn(self) -> int:
        return self.made.total()

    def ticket(self, seat: int) -> str:
        """Names the seat's next decision. Another seat's sealed bid leaves it alone; a move or an undo spends it."""
        return f"{self.undos}.{self.made[seat]}"

    def can_undo(self, seat: int) -> bool:
        return self.made[seat] > self.settled[seat]

    def after(self, seat: int, move: str) -> Self:
        return self._played_on(self.game.copy(), seat, move)

    def undone(self, seat: int) -> Self:
        if not self.can_undo(seat):
            raise KibitzError("You have made no move in this deal. To replay an earlier one, open its review.")
        last = max(turn for turn, (mover, _) in enumerate(self.game.turns()) if mover == seat)
        game = self.game.rewound(max(before_decision(self.game, seat, last), self.settled.total()))
        return replace(self, game=game, undos=self.undos + 1, made=Counter(mover for mover, _ in game.turns()))

    def _played_on(self, game: Game, seat: int, move: str) -> Self:
        deal = game.deal
        game.play(seat, move)
        made = self.made + Counter([seat])
        return replace(self, game=game, made=made, settled=made if game.over or game.deal > deal else self.settled)
