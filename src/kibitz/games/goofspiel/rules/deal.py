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


def new_state(ties: str, hands: Sequence[Sequence[int]], prizes: Sequence[int], pot: int = 0) -> Array:
    state = np.zeros(1, kernels.DEAL)
    state["players"], state["ties"], state["rounds"], state["pot"] = len(hands), TIES.index(ties), len(prizes), pot
    state["prizes"][0, : len(prizes)] = prizes
    state["hands"][0, : len(hands)] = [mask_of(hand) for hand in hands]
    return state


@lru_cache(maxsize=4096)
def _points(shares: int) -> float:
    return shares / SHARES if shares % SHARES else shares // SHARES


@lru_cache(maxsize=8192)
def _round(prize: int, pot: int, bids: tuple[int, ...], *shares: int) -> tuple[Round, tuple[Event, ...]]:
    """With what the table sees of it."""
    points = tuple(map(_points, shares))
    return Round(prize, pot, bids, points), (
        *[Event(seat, "bid", (), card) for seat, card in enumerate(bids)],
        *[Event(seat, "take", (), won) for seat, won in enumerate(points) if won],
    )


def _face_down(played: Round, viewer: int) -> Round:
    return played._replace(bids=tuple(card if seat == viewer else NO_BID for seat, card in enumerate(played.bids)))


@cache
def _cards(hand: int) -> tuple[int, ...]:
    return tuple(card for card in BIDS if hand >> card & 1)


@cache
def _others(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


@cache
def moves_for(hand: tuple[int, ...]) -> tuple[Move, ...]:
    return tuple(BIDS[card] for card in hand)


class GoofspielDeal(Deal[GoofspielOptions]):
    def __init__(self, standing: Standing[GoofspielOptions], layout: Layout) -> None:
        options = standing.options
        self._shuffled, self._hides_bids = options.known_order is None, options.bids == "hidden"
        self._hands, self._seats = options.hands, tuple(range(options.players))
        self._no_bids: tuple[int | None, ...] = (None,) * options.players
        self._opening, self._totals = [round(score * SHARES) for score in standing.scores], standing.scores
        self._shares, self._pot = (0,) * options.players, 0
        self._rounds: tuple[Round, ...] = ()
        self._begin_round(tuple(map(options.worth, layout.stock)))
        self.state = new_state(options.ties, self._hands, self._prizes)

    def _begin_round(self, prizes: tuple[int, ...]) -> None:
        """Given those that are left, the upcard first."""
        self._prizes, self._bids, self.to_move = prizes, self._no_bids, self._seats if prizes else ()
        self._upcard = prizes[0] if prizes else None
        self._later_prizes = tuple(sorted(prizes[1:])) if self._shuffled else prizes[1:]

    def play(self, seat: int, move: Move) -> None:
        card = move.amount or 0
        outcome = kernels.bid(self.state, seat, card)
        if outcome == kernels.NOT_HELD:
            raise IllegalMove(f"You do not hold the {card}. Bid {listed(self._hands[seat])}.")
        bids = list(self._bids)
        bids[seat] = card
        if outcome == kernels.SEALED:
            self._bids, self.to_move = tuple(bids), _others(self.to_move, seat)
        else:
            self._reveal(tuple(bids))

    def _reveal(self, bids: tuple[int | None, ...]) -> None:
        pot, hands, shares = kernels.pot_hands_and_shares(self.state)
        played, events = _round(self._upcard, self._pot, bids, *map(sub, shares, self._shares))
        self._rounds += (played,)
        self.history += events
        self._pot, self._hands, self._shares = pot, tuple(map(_cards, hands[: len(bids)])), shares[: len(bids)]
        self._totals = tuple(map(_points, map(add, self._opening, shares)))
        self._begin_round(self._prizes[1:])

    def view(self, seat: int, standing: Standing[GoofspielOptions]) -> GoofspielView:
        hand, bid = self._hands[seat], self._bids[seat]
        make, hands, rounds, history = _open_view, self._hands, self._rounds, self.history
        if self._hides_bids and self.to_move:
            make, hands = _hidden_view, tuple(each * (other == seat) for other, each in enumerate(hands))
            rounds = tuple(_face_down(each, seat) for each in rounds)
            history = tuple(Event(each.seat, "bid") if each.verb == "bid" else each for each in history)
        held, moves = (hand, moves_for(hand)) if bid is None else (_cards(mask_of(hand) ^ 1 << bid), ())
        return make(
            seat,
            standing,
            self.to_move,
            held,
            moves,
            history,
            hands,
            bid,
            self._upcard,
            self._later_prizes,
            self._pot,
            self._totals,
            rounds,
        )

    def scores(self, standing: Standing[GoofspielOptions]) -> tuple[float, ...]:
        return self._totals

    def result(self, standing: Standing[GoofspielOptions]) -> GoofspielResult:
        return GoofspielResult(tuple(map(_points, self._shares)), self._totals, self.history, self._rounds)
