"""Goofspiel for two with hidden bids, by CFR in sequence form.

A seat knows the prizes so far, its own bids and how each round went. The last bid is forced and the payoff depends only
on the rounds' outcomes, so each order of the prizes and of the two hands is one entry of a sparse matrix.
"""

import time
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, permutations, product
from math import log, perm
from typing import NamedTuple

import numpy as np

from kibitz.ai.sequence_form import Payoffs, SequenceForm, Treeplex, exploitability, improving, values_of
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array, borrowing, kernel
from kibitz.core.machine import Progress
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.rules.tree import endings, prize_orders
from kibitz.games.goofspiel.rules.view import GoofspielView
from kibitz.games.goofspiel.solver.position import Variant, settled

_MOST_ENDINGS, _ON_THE_SPOT = 30_000_000, 2_000_000
_TARGETS = {100_000: 0.0002, _ON_THE_SPOT: 0.002, _MOST_ENDINGS: 0.004}  # exploitability: of a win, or a mean prize
_MOST_LOOKS = 400
_OUTCOMES = 3  # lost, tied and won
_UNSEEN = -1


class _Growing(NamedTuple):
    """One seat's information sets, numbered as they are first met."""

    following: Array  # [sequence, outcome, prize]: the first sequence of the set that comes next
    parents: Array
    starts: Array
    counts: Array  # of the sets


def _no_sets(sequences: int, prizes: int) -> _Growing:
    following, starts = np.full((sequences, _OUTCOMES, prizes), _UNSEEN, np.int32), np.ones(sequences + 1, np.int64)
    return _Growing(following, np.zeros(sequences, np.int64), starts, np.zeros(1, np.int64))


class Known(NamedTuple):
    """All that a seat knows as it bids."""

    prizes: tuple[int, ...]  # so far, with the upcard
    bids: tuple[int, ...]
    outcomes: tuple[int, ...]  # -1 for a round lost, 0 for a tie and 1 for a win


def known_to(view: GoofspielView) -> Known:
    rounds, seat = view.rounds, view.seat
    outcomes = ((seat in each.highest) - (1 - seat in each.highest) for each in rounds)
    return Known(
        (*(each.prize for each in rounds), view.upcard or 0), (*(each.bids[seat] for each in rounds),), (*outcomes,)
    )


def is_solvable(options: GoofspielOptions, patient: bool = True) -> bool:
    """Without patience, in a few seconds."""
    return options.players == 2 and endings(options) <= (_MOST_ENDINGS if patient else _ON_THE_SPOT)


class HiddenGame:
    def __init__(self, options: GoofspielOptions, win: bool, lead: int, progress: Progress | None) -> None:
        """`lead` is seat 0's as the game begins."""
        start, self._options, self._win = time.perf_counter(), options, win
        self._worths, self._orders = sorted(set(options.worths)), prize_orders(options)
        self._build(lead)
        target = next(_TARGETS[most] for most in _TARGETS if endings(options) <= most)
        target *= 1 if win else float(np.mean(options.worths))
        for strategies in islice(improving(self._form), _MOST_LOOKS):
            self._strategies, self.exploitability = strategies, max(0.0, exploitability(self._form, strategies))
            if self.exploitability <= target:
                break
            if progress:
                progress(1 - min(1, log(self.exploitability / target) / log(100)))
        self.seconds = time.perf_counter() - start

    @property
    def value(self) -> float:
        """To seat 0."""
        return self._in_unit(self._values[0][0][0])

    def openings(self, seat: int) -> dict[int, dict[int, float]]:
        return {order[0]: self.strategy(seat, Known(order[:1], (), ())) for order in self._orders}

    def strategy(self, seat: int, known: Known) -> dict[int, float]:
        hand, first = self._find(seat, known)
        return dict(zip(hand, self._strategies[seat][first:][: len(hand)].tolist(), strict=True))

    def bid_values(self, seat: int, known: Known) -> dict[int, float]:
        """What the whole game comes to after each bid, if both play on by the solution."""
        (hand, first), (values, reach) = self._find(seat, known), self._values[seat]
        return {card: self._in_unit(values[move] / reach[move]) for move, card in enumerate(hand, first)}

    def information_sets(self, seat: int) -> Iterator[Known]:
        """All at which the seat has a choice."""
        waiting = [Known((upcard,), (), ()) for upcard in self.openings(seat)]
        while waiting:
            yield (known := waiting.pop())
            hand, first = self._find(seat, known)
            for place, outcome, prize in np.argwhere(self._following[seat][first:][: len(hand)] != _UNSEEN).tolist():
                later = (*known.prizes, self._worths[prize]), (*known.bids, hand[place]), (*known.outcomes, outcome - 1)
                waiting.append(Known(*later))

    def _in_unit(self, payoff: float) -> float:
        return float((payoff + 1) / 2 if self._win else payoff)

    def _find(self, seat: int, known: Known) -> tuple[list[int], int]:
        """The cards left, and the sequence of bidding the lowest."""
        hand, following = list(self._options.hands[seat]), self._following[seat]
        first = following[0, 0, self._worths.index(known.prizes[0])]
        for prize, card, outcome in zip(known.prizes[1:], known.bids, known.outcomes, strict=True):
            move = first + hand.index(card)
            hand.remove(card)
            first = following[move, outcome + 1, self._worths.index(prize)] if len(hand) > 1 else move
        return hand, int(first)

    @cached_property
    def _values(self) -> list[tuple[Array, Array]]:
        """For each seat, its counterfactual values, and the chance that the other seat and the prizes lead there."""
        ones = np.ones_like(self._form.payoffs.amounts) / len(self._orders)
        counting = self._form._replace(payoffs=self._form.payoffs._replace(amounts=ones))
        return [
            (values_of(self._form, seat, self._strategies), abs(values_of(counting, seat, self._strategies)))
            for seat in range(2)
        ]

    def _build(self, lead: int) -> None:
        cards, orders = self._options.cards, self._orders
        sequences = 1 + sum(
            perm(cards, made) * _OUTCOMES ** (made - 1) * len({order[:made] for order in orders})
            for made in range(1, max(cards, 2))
        )
        seats = _no_sets(sequences, len(self._worths)), _no_sets(sequences, len(self._worths))
        places = np.array([*product(*map(range, range(cards, 0, -1)))])  # of each bid, among the cards left
        bids = np.array([[*permutations(hand)] for hand in self._options.hands])
        prizes, amounts = np.searchsorted(self._worths, orders), self._amounts(lead)
        starts, total = np.zeros(sequences + 2, np.int64), len(orders) * len(places) ** 2
        payoffs = Payoffs(starts, np.empty(total, np.uint32), np.empty(total, np.float32))
        _walk(seats, prizes, places, bids, amounts, payoffs, False)
        starts[:] = starts.cumsum()
        _walk(seats, prizes, places, bids, amounts, payoffs, True)
        mine, theirs = (Treeplex(each.parents[: each.counts[0]], each.starts[: each.counts[0] + 1]) for each in seats)
        self._form = SequenceForm((mine, theirs), payoffs._replace(starts=starts[: theirs.starts[-1] + 1]))
        self._following = [each.following for each in seats]

    def _amounts(self, lead: int) -> Array:
        """[order of the prizes, the outcomes as a number in base 3]: seat 0's payoff, times that order's chance."""
        worths, cards = np.array(self._orders).T[:, :, None], self._options.cards
        variant, pot, margin = Variant(False, self._options.ties == "carry", True), 0, lead
        for worth, outcomes in zip(worths, np.indices((_OUTCOMES,) * cards).reshape(cards, -1) - 1, strict=True):
            pot, gain = settled(pot + worth, outcomes, True, variant)
            margin = margin + gain
        return np.asarray((np.sign(margin) if self._win else margin) / len(self._orders), np.float32)


@borrowing
def _set_after(seat: _Growing, sequence: int, outcome: int, prize: int, moves: int) -> int:
    """Its first sequence."""
    if seat.following[sequence, outcome, prize] == _UNSEEN:
        number = seat.counts[0]
        seat.parents[number], seat.starts[number + 1] = sequence, seat.starts[number] + moves
        seat.following[sequence, outcome, prize], seat.counts[0] = seat.starts[number], number + 1
    return int(seat.following[sequence, outcome, prize])


@kernel
def _walk(
    seats: tuple[_Growing, _Growing],
    prizes: Array,
    places: Array,
    bids: Array,
    amounts: Array,
    payoffs: Payoffs,
    filling: bool,
) -> None:
    """Go through every ending: once to count each row's entries, two places on in `starts`, and again to fill them."""
    cards = places.shape[1]
    choices, (me, they) = max(cards - 1, 1), seats
    mine, theirs, codes = np.zeros(cards + 1, np.int64), np.zeros(cards + 1, np.int64), np.zeros(cards + 1, np.int64)
    for order in range(len(prizes)):
        for their_way in range(len(places)):
            for my_way in range(len(places)):
                shared = 0  # rounds, with the last ending
                while my_way and places[my_way, shared] == places[my_way - 1, shared]:
                    shared += 1
                for now in range(shared, cards):
                    if now < choices:
                        last, prize = codes[now] % _OUTCOMES, prizes[order, now]
                        mine[now + 1] = _set_after(me, mine[now], last, prize, cards - now) + places[my_way, now]
                        mirrored = _OUTCOMES - 1 - last if now else 0
                        theirs[now + 1] = _set_after(they, theirs[now], mirrored, prize, cards - now)
                        theirs[now + 1] += places[their_way, now]
                    outcome = np.sign(bids[0, my_way, now] - bids[1, their_way, now])
                    codes[now + 1] = _OUTCOMES * codes[now] + outcome + 1
                row = theirs[choices] + 2 - filling
                if filling:
                    entry = payoffs.starts[row]
                    payoffs.sequences[entry], payoffs.amounts[entry] = mine[choices], amounts[order, codes[cards]]
                payoffs.starts[row] += 1


_recent: dict[object, HiddenGame] = {}
_KEPT = 3


def solved(options: GoofspielOptions, win: bool, lead: int = 0, progress: Progress | None = None) -> HiddenGame:
    if not is_solvable(options):
        raise KibitzError("With hidden bids, two players can be solved up to 7 cards in a known order, or 5 shuffled.")
    key = options.hands, options.worths, options.is_shuffled, options.ties == "carry", win, lead
    if key not in _recent:
        for old in list(_recent)[: -_KEPT + 1]:
            del _recent[old]
        _recent[key] = HiddenGame(options, win, lead, progress)
    return _recent[key]


def solved_for(view: GoofspielView) -> HiddenGame:
    lead = round(view.standing.scores[0] - view.standing.scores[1]) * view.plays_to_win
    return solved(view.options, view.plays_to_win, lead)
