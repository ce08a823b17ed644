"""Goofspiel as the engine sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from kibitz.cards import mask_of, tidy
from kibitz.engine.layout import Arrangement, Layout, Pile
from kibitz.engine.moves import Event, Move
from kibitz.engine.rules import Deal, Rules
from kibitz.engine.view import Standing
from kibitz.errors import IllegalMove, KibitzError, listed
from kibitz.games.goofspiel import kernels
from kibitz.games.goofspiel.kernels import SHARES
from kibitz.games.goofspiel.options import PRESETS, PRIZE_ORDER, TIES, GoofspielOptions, read_numbers
from kibitz.games.goofspiel.view import BIDS, GoofspielResult, GoofspielView, Round
from kibitz.jit import Array


def new_state(ties: str, hands: Sequence[Sequence[int]], prizes: Sequence[int], pot: int = 0) -> Array:
    state = np.zeros(1, kernels.DEAL)
    state["players"], state["ties"], state["rounds"], state["pot"] = len(hands), TIES.index(ties), len(prizes), pot
    state["prizes"][0, : len(prizes)] = prizes
    state["hands"][0, : len(hands)] = [mask_of(hand) for hand in hands]
    return state


def _points(shares: int) -> float:
    return shares / SHARES if shares % SHARES else shares // SHARES


@cache
def moves_for(hand: tuple[int, ...]) -> tuple[Move, ...]:
    return tuple(BIDS[card] for card in hand)


class GoofspielDeal(Deal[GoofspielOptions]):
    def __init__(self, standing: Standing[GoofspielOptions], layout: Layout) -> None:
        options = standing.options
        self._shuffled = options.known_order is None
        self._prizes = tuple(map(options.worth, layout.stock))  # the upcard first
        self._hands = (tuple(range(1, options.cards + 1)),) * options.players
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
            self.to_move = tuple(other for other in self.to_move if other != seat)
        else:
            self._reveal(tuple(filter(None, self._bids)))

    def _reveal(self, bids: tuple[int, ...]) -> None:
        seats = range(len(bids))
        shares = tuple(self.state["shares"][0, : len(bids)].tolist())
        points = tuple(_points(shares[seat] - self._shares[seat]) for seat in seats)
        self._rounds += (Round(self._prizes[0], self._pot, bids, points),)
        self.history += (
            *(Event(seat, "bid", amount=bids[seat]) for seat in seats),
            *(Event(seat, "take", amount=points[seat]) for seat in seats if points[seat]),
        )
        self._hands = tuple(tuple(card for card in self._hands[seat] if card != bids[seat]) for seat in seats)
        self._totals = tuple(_points(self._opening[seat] + shares[seat]) for seat in seats)
        self._shares, self._pot = shares, int(self.state["pot"][0])
        self._prizes, self._bids = self._prizes[1:], (None,) * len(bids)
        self.to_move = tuple(seats) if self._prizes else ()

    def view(self, seat: int, standing: Standing[GoofspielOptions]) -> GoofspielView:
        hand, bid, face_down = self._hands[seat], self._bids[seat], self._prizes[1:]
        return GoofspielView(
            seat=seat,
            standing=standing,
            to_move=self.to_move,
            hand=hand if bid is None else tuple(card for card in hand if card != bid),
            moves=moves_for(hand) if bid is None else (),
            history=self.history,
            hands=self._hands,
            bid=bid,
            upcard=self._prizes[0] if self._prizes else None,
            prizes=tuple(sorted(face_down)) if self._shuffled else face_down,
            pot=self._pot,
            totals=self._totals,
            rounds=self._rounds,
        )

    def scores(self, standing: Standing[GoofspielOptions]) -> tuple[float, ...]:
        return self._totals

    def result(self, standing: Standing[GoofspielOptions]) -> GoofspielResult:
        return GoofspielResult(tuple(map(_points, self._shares)), self._totals, self.history, self._rounds)


class GoofspielRules(Rules[GoofspielOptions]):
    name = "goofspiel"
    title = "Goofspiel"
    presets = PRESETS
    options_type = GoofspielOptions

    def options(self, preset: str | None = None, given: Mapping[str, object] | None = None) -> GoofspielOptions:
        """A list of the prizes tells how many cards there are."""
        order = PRIZE_ORDER.read_as("order", (given or {}).get("order", "random"))
        implied = {"cards": len(order)} if isinstance(order, tuple) else {}
        return super().options(preset, {**implied, **(given or {})})

    def deck(self, options: GoofspielOptions) -> Pile:
        return tuple(range(1, options.cards + 1))

    def read_pile(self, cards: str | Sequence[object]) -> Pile:
        return read_numbers(cards)

    def hand_sizes(self, standing: Standing[GoofspielOptions]) -> tuple[int, ...]:
        return ()  # only the prizes are shuffled

    def lay_out(self, standing: Standing[GoofspielOptions], seed: int, fixed: Arrangement) -> Layout:
        options, order = standing.options, standing.options.known_order
        if fixed.hands and [sorted(hand or ()) for hand in fixed.hands] != [[*self.deck(options)]] * options.players:
            raise KibitzError(f'Each Goofspiel player holds the cards 1 to {options.cards}. Leave "hands" out.')
        if order and fixed.stock != order[: len(fixed.stock)]:
            raise KibitzError('The stock contradicts the prizes\' known "order". Give one or the other.')
        return super().lay_out(standing, seed, replace(fixed, hands=None, stock=order or fixed.stock))

    def start(self, standing: Standing[GoofspielOptions], layout: Layout) -> GoofspielDeal:
        return GoofspielDeal(standing, layout)

    def read_move(self, text: str) -> Move:
        numbers = read_numbers(tidy(text).removeprefix("BID"))
        if len(numbers) != 1 or text.lstrip().startswith("-"):
            raise KibitzError("Bid one card: a number from your hand, or A, J, Q or K.")
        return Move("bid", amount=numbers[0], spoken=False)

    def decided(self, options: GoofspielOptions, scores: tuple[float, ...]) -> bool:
        return False  # a match has no target: it lasts for its number of deals


RULES = GoofspielRules()
