"""A match of Goofspiel: its deck, its moves as text, and when it ends."""

from collections.abc import Mapping, Sequence
from itertools import chain

from kibitz.core.cards import tidy
from kibitz.core.errors import KibitzError
from kibitz.engine.layout import Arrangement, Layout, Pile
from kibitz.engine.moves import Move
from kibitz.engine.option_types import plain_name
from kibitz.engine.rules import Rules
from kibitz.engine.view import Standing
from kibitz.games.goofspiel.rules.deal import GoofspielDeal
from kibitz.games.goofspiel.rules.options import PRESETS, GoofspielOptions, read_numbers
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielResult, GoofspielView, HiddenBidsView


class GoofspielRules(Rules[GoofspielOptions]):
    name = "goofspiel"
    title = "Goofspiel"
    presets = PRESETS
    result_type = GoofspielResult
    options_type = GoofspielOptions

    def view_type(self, standing: Standing[GoofspielOptions]) -> type[GoofspielView]:
        return HiddenBidsView if standing.options.bids == "hidden" and not standing.winners else GoofspielView

    def options(self, preset: str | None = None, given: Mapping[str, object] | None = None) -> GoofspielOptions:
        """A list of the prizes, their values or the hands tells how many cards there are."""
        given, implied = given or {}, dict[str, object]()
        for written, value in given.items():
            if (name := plain_name(written).replace("-", "_")) in ("order", "values", "bid_cards"):
                match GoofspielOptions.settings()[name].kind.read_as(name, value):
                    case [tuple(first), *others]:
                        implied |= {"cards": len(first), "players": 1 + len(others)}
                    case [*numbers]:
                        implied["cards"] = len(numbers)
        return super().options(preset, {**implied, **given})

    def deck(self, options: GoofspielOptions) -> Pile:
        return tuple(range(1, options.cards + 1))

    def read_pile(self, cards: str | Sequence[object]) -> Pile:
        return read_numbers(cards)

    def hand_sizes(self, standing: Standing[GoofspielOptions]) -> tuple[int, ...]:
        return ()  # only the prizes are shuffled

    def lay_out(self, standing: Standing[GoofspielOptions], seed: int, fixed: Arrangement) -> Layout:
        options, order = standing.options, standing.options.known_order
        if fixed.hands and tuple(tuple(sorted(hand or ())) for hand in fixed.hands) != options.hands:
            raise KibitzError('Goofspiel\'s hands are not dealt. Leave "hands" out, or set "bid_cards".')
        if order and fixed.stock != order[: len(fixed.stock)]:
            raise KibitzError('The stock contradicts the prizes\' known "order". Give one or the other.')
        return super().lay_out(standing, seed, Arrangement(None, order or fixed.stock, fixed.cut, fixed.reshuffle))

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

Rounds = tuple[tuple[int, ...], ...]  # the bids of each


def view_after(options: GoofspielOptions, turned: Sequence[int], rounds: Rounds, seat: int) -> GoofspielView:
    """The start of a round. `turned` are the prize cards so far, the upcard included."""
    stock = options.known_order or (*turned, *(card for card in RULES.deck(options) if card not in turned))
    standing = RULES.opening(options)
    deal = RULES.start(standing, Layout((), stock))
    for bidder, card in chain.from_iterable(map(enumerate, rounds)):
        deal.play(bidder, BIDS[card])
    return deal.view(seat, standing)
