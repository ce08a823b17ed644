"""A `Game` played by action numbers. The batch environment's kernels follow it, and supply every number."""

from collections import deque
from typing import Any

import numpy as np

from kibitz.core.errors import IllegalMove, listed, quoted
from kibitz.core.jit import Array
from kibitz.engine.env.encoding import NOBODY
from kibitz.engine.game import Game
from kibitz.engine.moves import Move
from kibitz.interop.coding import coding_for


class CodedGame:
    def __init__(self, game: Game) -> None:
        self.game, self._coding = game, coding_for(game.name, game.options)
        self._matches = self._coding.match_at(self._coding.opening)
        self._midway = False  # through a move that takes several actions
        self._deal_out()

    @property
    def turn(self) -> int:
        return int(self._matches["turn"][0])

    def is_out(self, seat: int) -> bool:
        return bool(self._matches["out"][0] >> seat & 1)

    def observe(self, seat: int) -> tuple[Array, Array]:
        """The seat's observation and its mask."""
        return self._coding.observe(self._deals, self._matches, seat)

    def checked(self, seat: int, action: Any) -> int | Move:
        """The action as a plain number, or as a move if it is text. Raises IllegalMove if the seat may not take it."""
        if isinstance(action, str):
            return self._checked_move(seat, action)
        return self._coding.legal(action, self.observe(seat)[1])

    def act(self, action: Any) -> Array:
        """Take an action, or all those of a move, for the seat whose turn it is. Returns each seat's reward."""
        known = self.checked(self.turn, action)
        while True:
            rewards = self._take(self._action_towards(known) if isinstance(known, Move) else known)
            if not (isinstance(known, Move) and self._midway):
                return rewards

    def offers(self) -> dict[int, Move | None]:
        """Each legal action, with the move that it makes, or None if it is only a part of one."""
        return self._coding.offers(self._deals, self._matches, self.observe(self.turn)[1])

    def _checked_move(self, seat: int, text: str) -> Move:
        if self._midway:
            raise IllegalMove("This move was begun with an action's number. Finish it with numbers.")
        trial = self.game.copy()
        trial.play(seat, text)  # the game words its own refusals, and spells out any shorthand
        ((_, move),) = deque(trial.turns(), maxlen=1)
        if move not in (moves := self.game.view(seat).moves):
            raise IllegalMove(f"No action stands for {quoted(move)}. Choose {listed(moves)}.")
        return move

    def _action_towards(self, move: Move) -> int:
        return self._coding.action_towards(move, self._deals, self._matches, self.observe(self.turn)[1])

    def _take(self, action: int) -> Array:
        encoding, match = self._coding.encoding, self._matches[0]
        if move := encoding.move(self._deals, match, action):
            self.game.play(self.turn, move)
        match["rewards"], self._midway = 0, move is None
        encoding.kernels.act(self._deals, match, action)
        if self.turn == NOBODY and not self.game.over:
            self._deal_out()
        return np.array(match["rewards"][: self.game.players])

    def _deal_out(self) -> None:
        layout, dealer, match = self.game.layout, self.game.view(0).standing.dealer, self._matches[0]
        hands = layout.hands[dealer:] + layout.hands[:dealer]
        for pile, cards in ("deck", sum(hands, ()) + layout.stock), ("reshuffle", layout.reshuffle):
            match[pile][: len(cards)] = cards
        self._deals = self._coding.blank_deal.copy()
        self._coding.encoding.kernels.deal_out(self._deals, match)
