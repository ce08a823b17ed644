"""One deal of Goofspiel: the Python face of the kernels."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import add, sub

import numpy as np

from kibitz.core.cards import mask_of
from kibitz.core.errors import IllegalMove, listed
from kibitz.core.jit import Array
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Deal
from kibitz.engine.view import Standing, quick_maker
from kibitz.games.goofspiel.rules import kernels
from kibitz.games.goofspiel.rules.kernels import NO_BID, SHARES
from kibitz.games.goofspiel.rules.options import TIES, GoofspielOptions
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielResult, GoofspielView, HiddenBidsView, Round

_open_view, _hidden_view = quick_maker(GoofspielView), quick_maker(HiddenBidsView)
_event = lru_cache(maxsize=4096, typed=True)(Event)


def new_state(ties: str, hands: Sequence[Sequence[int]], prizes: Sequence[int], pot: int = 0) -> Array:
    state = np.zeros(1, kernels.DEAL)
    state["players"], state["ties"], state["rounds"], state["pot"] = len(hands), TIES.index(ties), len(prizes), pot
    state["prizes"][0, : len(prizes)] = prizes
    state["hands"][0, : len(hands)] = [mask_of(hand) for hand in hands]
    return state


def _points(shares: int) -> float:
    return shares / SHARES if shares % SHARES else shares // SHARES


def _face_down(played: Round, viewer: int) -> Round:
    return played._replace(bids=tuple(card if seat == viewer else NO_BID for seat, card in enumerate(played.bids)))


def _without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


@cache
def moves_for(hand: tuple[int, ...]) -> tuple[Move, ...]:
    return tuple(BIDS[card] for card in hand)


class GoofspielDeal(Deal[GoofspielOptions]):
    def __init__(self, standing: Standing[GoofspielOptions], layout: Layout) -> None:
        options = standing.options
        self._shuffled = options.known_order is None
        self._prizes = tuple(map(options.worth, layout.stock))  # the upcard first
        self._hands = options.hands
        self._bids: tuple[int | None, ...] = (None,) * options.players
        self._opening, self._totals = [round(score * SHARES) for score in standing.scores], standing.scores
        self._shares, self._pot = (0,) * options.players, 0
        self._rounds: tuple[Round, ...] = ()
        self.state = new_state(options.ties, self._hands, self._prizes)
        self.to_move = tuple(range(options.players))

    def play(self, seat: int, move: Move) -> None:
        card = move.amount or 0
        outcome = kernels.bid(self.state, seat, card)
        if outcome == kernels.NOT_HELD:
            raise IllegalMove(f"You do not hold the {card}. Bid {listed(self._hands[seat])}.")
        self._bids = (*self._bids[:seat], card, *self._bids[seat + 1 :])
        if outcome == kernels.SEALED:
            self.to_move = _without(self.to_move, seat)
        else:
            self._reveal(tuple(filter(None, self._bids)))

    def _reveal(self, bids: tuple[int, ...]) -> None:
        seats, shares = range(len(bids)), tuple(self.state["shares"][0, : len(bids)].tolist())
        points = tuple(map(_points, map(sub, shares, self._shares)))
        self._rounds += (Round(self._prizes[0], self._pot, bids, points),)
        self.history += (
            *[_event(seat, "bid", (), bids[seat]) for seat in seats],
            *[_event(seat, "take", (), points[seat]) for seat in seats if points[seat]],
        )
        self._hands = tuple(map(_without, self._hands, bids))
        self._totals = tuple(map(_points, map(add, self._opening, shares)))
        self._shares, self._pot = shares, int(self.state["pot"][0])
        self._prizes, self._bids = self._prizes[1:], (None,) * len(bids)
        self.to_move = tuple(seats) if self._prizes else ()

    def view(self, seat: int, standing: Standing[GoofspielOptions]) -> GoofspielView:
        hand, bid, face_down = self._hands[seat], self._bids[seat], self._prizes[1:]
        make, hands, rounds, history = _open_view, self._hands, self._rounds, self.history
        if standing.options.bids == "hidden" and self.to_move:
            make, hands = _hidden_view, tuple(each * (other == seat) for other, each in enumerate(hands))
            rounds = tuple(_face_down(each, seat) for each in rounds)
            history = tuple(Event(each.seat, "bid") if each.verb == "bid" else each for each in history)
        held, moves = (hand, moves_for(hand)) if bid is None else (_without(hand, bid), ())
        upcard, prizes = (
            self._prizes[0] if self._prizes else None,
            tuple(sorted(face_down)) if self._shuffled else face_down,
        )
        return make(
            seat,
            standing,
            self.to_move,
            held,
            moves,
            history,
            hands,
            bid,
            upcard,
            prizes,
            self._pot,
            self._totals,
            rounds,
        )

    def scores(self, standing: Standing[GoofspielOptions]) -> tuple[float, ...]:
        return self._totals

    def result(self, standing: Standing[GoofspielOptions]) -> GoofspielResult:
        return GoofspielResult(tuple(map(_points, self._shares)), self._totals, self.history, self._rounds)
