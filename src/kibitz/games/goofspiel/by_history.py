"""The best response to a strategy that remembers the past. It walks the whole tree, so the game must be small."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from math import perm

from kibitz.engine.layout import Layout
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.errors import KibitzError
from kibitz.games.goofspiel.kernels import SHARES, bid
from kibitz.games.goofspiel.options import GoofspielOptions
from kibitz.games.goofspiel.rules import RULES, new_state
from kibitz.games.goofspiel.view import BIDS, GoofspielView

Strategy = Callable[[GoofspielView], Mapping[Move, float]]
Rounds = tuple[tuple[int, ...], ...]  # the bids of each

_MOST_DECISIONS = 150_000  # in the last round that has a choice: a minute or two of asking


def view_after(options: GoofspielOptions, turned: Sequence[int], rounds: Rounds, seat: int) -> GoofspielView:
    """The start of a round. `turned` are the prize cards so far, the upcard included."""
    stock = options.known_order or (*turned, *(card for card in RULES.deck(options) if card not in turned))
    standing = Standing(options, 0, RULES.first_dealer(options), RULES.opening_scores(options))
    deal = RULES.start(standing, Layout((), stock))
    for bidder, card in chain.from_iterable(map(enumerate, rounds)):
        deal.play(bidder, BIDS[card])
    return deal.view(seat, standing)


def respond_by_history(strategy: Strategy, options: GoofspielOptions, progress: Callable[[float], None]) -> float:
    """The responder's margin, or result from -1 to 1. A strategy may differ by seat, so it is the mean of both."""
    cards, shuffled = options.cards, options.known_order is None
    if perm(cards, max(cards - 2, 0)) ** 2 * (perm(cards, cards - 1) if shuffled else 1) > _MOST_DECISIONS:
        raise KibitzError(
            f"This bot depends on the game's history, and with {cards} cards there are too many to measure it exactly. "
            "Try 4 cards, or 6 in a known order, or estimate with `kibitz match`."
        )
    total = 0.0
    for seat in range(2):
        total += _Tree(strategy, options, seat).before_upcard((), ())
        progress((seat + 1) / 2)
    return total / 2


class _Tree:
    """Values for the responder, against the strategy in `seat`."""

    def __init__(self, strategy: Strategy, options: GoofspielOptions, seat: int) -> None:
        self._strategy, self._options, self._seat = strategy, options, seat
        self._cards = RULES.deck(options)

    def before_upcard(self, turned: tuple[int, ...], rounds: Rounds) -> float:
        left = [card for card in self._options.known_order or self._cards if card not in turned]
        if len(left) == 1:
            return self._result((*turned, *left), rounds)
        upcards = left[:1] if self._options.known_order else left
        return sum(self._best_bid((*turned, upcard), rounds) for upcard in upcards) / len(upcards)

    def _best_bid(self, turned: tuple[int, ...], rounds: Rounds) -> float:
        view = view_after(self._options, turned, rounds, self._seat)
        mix = [(move.amount or 0, chance) for move, chance in self._strategy(view).items() if chance]

        def value(reply: int, card: int) -> float:
            return self.before_upcard(turned, (*rounds, (reply, card) if self._seat else (card, reply)))

        return max(sum(chance * value(reply, card) for card, chance in mix) for reply in view.hands[1 - self._seat])

    def _result(self, prizes: tuple[int, ...], rounds: Rounds) -> float:
        """The last round is forced."""
        state = new_state(self._options.ties, [self._cards] * 2, [self._options.worth(prize) for prize in prizes])
        last = tuple(sum(self._cards) - sum(bids[seat] for bids in rounds) for seat in range(2))
        for seat, card in chain.from_iterable(map(enumerate, (*rounds, last))):
            bid(state, seat, card)
        shares = state["shares"][0].tolist()
        margin = float(shares[1 - self._seat] - shares[self._seat]) / SHARES
        return (margin > 0) - (margin < 0) if self._options.goal == "win" else margin
