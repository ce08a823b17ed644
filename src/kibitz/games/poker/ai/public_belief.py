"""The public belief state: the chips, and each seat's range given the moves that all have seen."""

from typing import Self

import numpy as np

from kibitz.core.jit import Array
from kibitz.engine.view import Standing
from kibitz.games.poker.ai.abstraction import BUCKETS, DRAW_SIZES
from kibitz.games.poker.ai.book import CERTAIN, Book, book_for, chart
from kibitz.games.poker.ai.chart import find_cells, look_up, usual_raise
from kibitz.games.poker.ai.draw_transitions import draw_transitions
from kibitz.games.poker.ai.ranges import FOLDS, RAISES, STAYS, follow, move_chance, settle, winning_chances
from kibitz.games.poker.rules import kernels
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.state import DEAL, DRAWING
from kibitz.games.poker.rules.state_bytes import opening_state
from kibitz.games.poker.rules.view import PokerView

BETTING_MOVES = {"fold": FOLDS, "check": STAYS, "call": STAYS, "bet": RAISES, "raise": RAISES}
EPSILON, _BOOK_EPSILON = 0.03, 0.002  # by choice: the share of moves that are taken to be random
_RECKLESS = 0.015  # the share of players taken to raise with anything: at 0.004 the expert barely beats a table of them


class PublicBelief:
    """It holds no cards, and is never changed: a move leads to another. Everyone is taken to play as the expert."""

    def __init__(self, standing: Standing[PokerOptions], book: Book | None) -> None:
        self.draw_transitions, self.book, self.node = draw_transitions(standing.options), book, 0
        grades = self.draw_transitions.grades[1]
        reckless = 0 if book else _RECKLESS
        unread = np.array(
            [self.draw_transitions.dealt, reckless * self.draw_transitions.dealt, grades.cumsum() - grades / 2],
            np.float32,
        )
        self.state, self.ranges = opening_state(standing)[1], np.tile(unread, (standing.options.players, 1, 1))
        self._read_turn()

    @classmethod
    def of(cls, view: PokerView, *, by_the_book: bool = True) -> Self:
        belief = cls(view.standing, book_for(view.standing) if by_the_book else None)
        for event in view.history:
            amount = int(event.amount or 0)
            if event.verb in ("pat", "draw"):
                belief = belief.after(amount, belief.policy())
            elif event.verb in BETTING_MOVES:
                move = BETTING_MOVES[event.verb]
                raise_to = amount if move == RAISES else None
                belief = belief.after(move, belief.policy(raise_to), raise_to)
        return belief

    def _read_turn(self) -> None:
        self.phase, self.turn, self.to_call, least, most = kernels.prospect(self.state)
        self.raise_to, self.live = usual_raise(self.state) if least < most else most, int(self.state["live"].item())

    def policy(self, raise_to: int | None = None) -> Array:
        """[move, bucket or grade]: how often each hand makes each move, if its raises are of this size."""
        if self.book:
            policy: Array = self.book.chances[self.node] * np.float32(1 / CERTAIN)
        else:
            policy, cells = np.empty((DRAW_SIZES, BUCKETS), np.float32), np.empty(BUCKETS, np.int64)
            find_cells(self.state, self.ranges, self.draw_transitions, raise_to or self.raise_to, policy, cells)
            look_up(self.state, chart(), self.draw_transitions, cells, policy)
        return policy if self.phase == DRAWING else policy[: RAISES + 1]

    def after(self, move: int, policy: Array, raise_to: int | None = None) -> Self:
        later = object.__new__(type(self))
        later.draw_transitions, later.book = self.draw_transitions, self.book
        later.node = self.book.children[self.node, move] if self.book else 0
        later.state, later.ranges = np.frombuffer(bytearray(self.state.tobytes()), DEAL), self.ranges.copy()
        epsilon = _BOOK_EPSILON if self.book else EPSILON
        follow(later.state, later.ranges, self.draw_transitions, policy, move, raise_to or self.raise_to, epsilon)
        later._read_turn()
        return later

    def move_chances(self, policy: Array) -> list[float]:
        """How likely the seat to move is to make each move."""
        return [
            move_chance(self.state, self.ranges, self.draw_transitions, policy, move) for move in range(len(policy))
        ]

    def winning_chances(self) -> Array:
        """For each grade that the seat to move may end with, the chance of beating everyone still in."""
        chances = np.empty(BUCKETS, np.float32)
        winning_chances(self.ranges, self.live ^ 1 << self.turn, chances)
        return chances

    def settled(self, seat: int) -> Array:
        worth = np.empty(BUCKETS)
        settle(self.state, self.ranges, seat, np.empty(BUCKETS, np.float32), worth)
        return worth
