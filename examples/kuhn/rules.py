"""Kuhn poker's options, view, deal and rules."""

from copy import copy
from dataclasses import dataclass
from typing import ClassVar, Self

from kibitz.core.cards import Card, read_cards, tidy
from kibitz.core.errors import IllegalMove, listed, unknown
from kibitz.engine.layout import Layout, Pile
from kibitz.engine.moves import Event, Move
from kibitz.engine.option_types import Whole
from kibitz.engine.options import MOST_DEALS, Options, option
from kibitz.engine.rules import Deal, Rules
from kibitz.engine.view import DealResult, Standing, View

JACK, QUEEN, KING = DECK = read_cards("JS QS KS")
CHECK, BET, FOLD, CALL = MOVES = tuple(map(Move, ("check", "bet", "fold", "call")))

Line = tuple[str, ...]  # the moves of a deal so far


def moves_after(line: Line) -> tuple[Move, ...]:
    if line in ((), (CHECK,)):
        return CHECK, BET
    return (FOLD, CALL) if line[-1] == BET else ()


def stakes_won(line: Line, last: Card, other: Card) -> int:
    """By the seat that made a finished line's last move, holding `last`."""
    if line[-1] == FOLD:
        return -1
    return (2 if line[-1] == CALL else 1) * (1 if last > other else -1)


@dataclass(frozen=True, kw_only=True)
class KuhnOptions(Options):
    deals: int = option(10, Whole(1, MOST_DEALS), "Deals in the match.")
    stake: int = option(1, Whole(1, 1000), "Chips in the ante, and in a bet.")


@dataclass(frozen=True, slots=True)
class KuhnView(View[KuhnOptions]):
    game: ClassVar[str] = "kuhn"

    @property
    def line(self) -> Line:
        return tuple(event.verb for event in self.history)


@dataclass(frozen=True, slots=True)
class KuhnResult(DealResult):
    shown: tuple[Card, ...]  # each seat's card, unless one folded


class KuhnDeal(Deal[KuhnOptions]):
    def __init__(self, standing: Standing[KuhnOptions], layout: Layout) -> None:
        self._cards = tuple(card for (card,) in layout.hands)
        self._line: Line = ()
        self.to_move = (1 - standing.dealer,)

    def play(self, seat: int, move: Move) -> None:
        if move not in moves_after(self._line):
            raise IllegalMove(f"You cannot {move} now: {listed(moves_after(self._line))}.")
        self._line += (move,)
        self.history += (Event(seat, move.verb),)
        self.to_move = (1 - seat,) if moves_after(self._line) else ()

    def view(self, seat: int, standing: Standing[KuhnOptions]) -> KuhnView:
        moves = moves_after(self._line) if seat in self.to_move else ()
        return KuhnView(seat, standing, self.to_move, (self._cards[seat],), moves, self.history)

    def result(self, standing: Standing[KuhnOptions]) -> KuhnResult:
        last = self.history[-1].seat
        chips = standing.options.stake * stakes_won(self._line, self._cards[last], self._cards[1 - last])
        points = tuple(chips if seat == last else -chips for seat in range(2))
        scores = tuple(score + gain for score, gain in zip(standing.scores, points, strict=True))
        return KuhnResult(points, scores, self.history, () if FOLD in self._line else self._cards)

    def copy(self) -> Self:
        return copy(self)  # with no kernels, there is no `state` to copy


class KuhnRules(Rules[KuhnOptions]):
    name = "kuhn"
    title = "Kuhn poker"
    presets: ClassVar = {"standard": {}}
    result_type = KuhnResult
    options_type = KuhnOptions

    def view_type(self, standing: Standing[KuhnOptions]) -> type[KuhnView]:
        return KuhnView

    def deck(self, options: KuhnOptions) -> Pile:
        return DECK

    def hand_sizes(self, standing: Standing[KuhnOptions]) -> tuple[int, ...]:
        return 1, 1

    def start(self, standing: Standing[KuhnOptions], layout: Layout) -> KuhnDeal:
        return KuhnDeal(standing, layout)

    def read_move(self, text: str) -> Move:
        if (verb := tidy(text).lower()) not in MOVES:
            raise unknown("move", text, MOVES)
        return Move(verb)

    def decided(self, options: KuhnOptions, scores: tuple[float, ...]) -> bool:
        return False  # a match lasts for its number of deals


RULES = KuhnRules()
