"""A match of Hearts: its deck, its moves as text, and when it ends."""

from dataclasses import replace
from functools import cache

from kibitz.core.cards import cards_in
from kibitz.engine.layout import Layout, Pile, picked
from kibitz.engine.moves import Move
from kibitz.engine.rules import Rules
from kibitz.engine.view import Standing
from kibitz.games.hearts.rules.deal import HeartsDeal
from kibitz.games.hearts.rules.kernels import ends_match
from kibitz.games.hearts.rules.moves import read_move
from kibitz.games.hearts.rules.options import PRESETS, HeartsOptions
from kibitz.games.hearts.rules.view import HeartsResult, HeartsView

_cards_in = cache(cards_in)


def _from_deal(options: HeartsOptions, deal: int) -> HeartsOptions:
    """With the cycle of passes turned so that it begins with this deal's."""
    cycle = tuple(options.direction(deal + later) for later in range(len(options.cycle)))
    return replace(options, passing=cycle, first_pass="first")


class HeartsRules(Rules[HeartsOptions]):
    name = "hearts"
    title = "Hearts"
    presets = PRESETS
    lowest_wins = True
    result_type = HeartsResult
    options_type = HeartsOptions

    def deck(self, options: HeartsOptions) -> Pile:
        return _cards_in(options.deck)

    def hand_sizes(self, standing: Standing[HeartsOptions]) -> tuple[int, ...]:
        return (standing.options.hand_size,) * standing.options.players

    def start(self, standing: Standing[HeartsOptions], layout: Layout) -> HeartsDeal:
        return HeartsDeal(standing.options, standing.options.direction(standing.deal), layout.hands)

    def view_type(self, standing: Standing[HeartsOptions]) -> type[HeartsView]:
        return HeartsView

    def settled(self, options: HeartsOptions, seed: int) -> HeartsOptions:
        if options.first_pass == "first":
            return options
        return _from_deal(options, picked(range(len(options.cycle)), f"{self.name} {seed} pass"))

    def options_from(self, standing: Standing[HeartsOptions]) -> HeartsOptions:
        return _from_deal(super().options_from(standing), standing.deal)

    def read_move(self, text: str) -> Move:
        return read_move(text)

    def decided(self, options: HeartsOptions, scores: tuple[float, ...]) -> bool:
        return ends_match(int(max(scores)), options.ends_at)


RULES = HeartsRules()
