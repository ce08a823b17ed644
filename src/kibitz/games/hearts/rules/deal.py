"""One deal of Hearts: the Python face of the kernels."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from operator import itemgetter
from typing import Self

import numpy as np

from kibitz.core.cards import DECK, SUIT_NAMES, Card, cards_in, mask_of
from kibitz.core.errors import IllegalMove, listed
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Deal
from kibitz.engine.view import Standing, quick_maker
from kibitz.games.hearts.rules import kernels
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.kernels import NOBODY, PASS_SIZE
from kibitz.games.hearts.rules.moves import PLAYS, passes
from kibitz.games.hearts.rules.options import MOST_SEATS, HeartsOptions
from kibitz.games.hearts.rules.view import HeartsResult, HeartsView, Trick

_new_view = quick_maker(HeartsView)
_PLAYED = [[(Event(seat, "play", (card,)),) for card in DECK] for seat in range(MOST_SEATS)]
_ALONE = [(seat,) for seat in range(MOST_SEATS)]
_PASSED = [(Event(seat, "pass"),) for seat in range(MOST_SEATS)]
_new_tuple = tuple.__new__  # twice as fast as a named tuple's own
_REFUSALS = {
    kernels.NOT_HELD: "You do not hold {card}",
    kernels.MUST_OPEN: "The lowest club opens the first trick",
    kernels.HEARTS_UNBROKEN: "Hearts are not broken, so you may not lead one",
    kernels.MUST_FOLLOW: "You must follow {led}",
    kernels.NO_POINTS_YET: "No heart or queen of spades may be thrown on the first trick",
}


@cache
def _flags(places: int) -> tuple[int, ...]:
    return tuple(places >> place & 1 for place in range(places.bit_length()))


class HeartsDeal(Deal[HeartsOptions]):
    """For speed, the hands and their moves are lists that change in place, and so `copy` copies them too."""

    def __init__(self, options: HeartsOptions, direction: str, hands: Sequence[tuple[Card, ...]]) -> None:
        self._dealt = tuple(map(mask_of, hands))
        self.state = new_state(options, direction, self._dealt)
        self._hands, self._seats = [list(hand) for hand in hands], len(hands)
        self._steps, self._scatters = options.steps(direction), direction == "scatter"
        self._passed: tuple[tuple[Card, ...], ...] = ((),) * self._seats
        self._received: tuple[tuple[Card, ...], ...] = self._passed
        self._leader: int | None = None
        self._trick: tuple[Card, ...] = ()
        self._tricks: tuple[Trick, ...] = ()
        self._plays: list[list[Move]] = []  # the move for each card of each hand
        self._open = 1  # the places in the mover's hand that it may play from: at first the lowest club
        self._taken = (0,) * self._seats
        self.to_move = tuple(range(self._seats))
        if (turn := kernels.start(self.state)) != NOBODY:
            self._begin_tricks(turn)

    def play(self, seat: int, move: Move) -> Move:
        if self._leader is None:
            return self._pass(seat, move)
        if move.verb != "play":
            raise self._refused("There is nothing to pass now")
        card = move.cards[0]
        refusal, turn, self._open, points = kernels.play_card(self.state, int(card))
        if refusal:
            raise self._refused(_REFUSALS[refusal].format(card=card, led=SUIT_NAMES[(*self._trick, card)[0].suit]))
        hand = self._hands[seat]
        place = hand.index(card)
        del hand[place], self._plays[seat][place]
        self.to_move = _ALONE[turn]
        self._trick += move.cards
        self.history += _PLAYED[seat][card]
        if len(self._trick) == self._seats:
            self._gather(_new_tuple(Trick, (self._leader, self._trick, turn, points)))
        return move

    def _refused(self, rule: str) -> IllegalMove:
        return IllegalMove(f"{rule}: play {listed(compress(self._hands[self.to_move[0]], _flags(self._open)))}.")

    def _begin_tricks(self, leader: int) -> None:
        self._leader, self.to_move = leader, (leader,)
        self._plays = [list(itemgetter(*hand)(PLAYS)) for hand in self._hands]

    def _gather(self, trick: Trick) -> None:
        self._tricks += (trick,)
        self.history += (_new_tuple(Event, (trick.winner, "take", trick.cards, trick.points)),)
        self._leader, self._trick = trick.winner, ()
        if trick.points:
            taken = list(self._taken)
            taken[trick.winner] += trick.points
            self._taken = tuple(taken)
        if not self._hands[0]:
            self._leader, self.to_move = None, ()

    def _pass(self, seat: int, move: Move) -> Move:
        cards = move.cards if self._scatters else tuple(sorted(move.cards))
        if len(cards) != PASS_SIZE:
            raise self._refused_pass(seat, "A pass is three cards")
        refusal, turn = kernels.pass_cards(self.state, seat, *map(int, cards))
        if refusal:
            missing = (card for card in cards if card not in self._hands[seat])
            raise self._refused_pass(seat, f"You do not hold {listed(missing)}")
        self._passed = (*self._passed[:seat], cards, *self._passed[seat + 1 :])
        for card in cards:
            self._hands[seat].remove(card)
        self.history += _PASSED[seat]
        if turn == NOBODY:
            self.to_move = tuple([other for other in self.to_move if other != seat])
        else:
            self._hand_over_passes()
            self._begin_tricks(turn)
        return move if cards == move.cards else Move("pass", cards)

    def _refused_pass(self, seat: int, rule: str) -> IllegalMove:
        return IllegalMove(f'{rule}: choose three from your hand, as in "{passes(self._dealt[seat])[-1]}".')

    def _hand_over_passes(self) -> None:
        given = zip(self._steps, zip(*self._passed, strict=True), strict=True)  # everyone's first card, and so on
        self._received = tuple(zip(*[cards[-steps:] + cards[:-steps] for steps, cards in given], strict=True))
        self._hands = [sorted([*hand, *cards]) for hand, cards in zip(self._hands, self._received, strict=True)]

    def view(self, seat: int, standing: Standing[HeartsOptions]) -> HeartsView:
        if seat not in self.to_move:
            moves: tuple[Move, ...] = ()
        elif self._leader is None:
            moves = passes(self._dealt[seat], self._scatters)
        else:
            moves = tuple(compress(self._plays[seat], _flags(self._open)))
        return _new_view(
            seat,
            standing,
            self.to_move,
            tuple(self._hands[seat]),
            moves,
            self.history,
            self._passed[seat],
            self._received[seat],
            self._leader,
            self._trick,
            self._tricks,
            self._taken,
        )

    def copy(self) -> Self:
        twin = super().copy()
        twin._hands = [hand.copy() for hand in self._hands]
        twin._plays = [plays.copy() for plays in self._plays]
        return twin

    def result(self, standing: Standing[HeartsOptions]) -> HeartsResult:
        sheet = np.array([standing.scores] * 3, np.int64)
        moon = kernels.settle(self.state, standing.options.ends_at, sheet)
        _, points, counted = map(tuple, sheet.tolist())
        return HeartsResult(
            points=points,
            scores=tuple([before + added for before, added in zip(standing.scores, points, strict=True)]),
            history=self.history,
            tricks=self._tricks,
            taken=self._taken,
            penalties=tuple(map(cards_in, counted)),
            moon=None if moon == NOBODY else moon,
        )
