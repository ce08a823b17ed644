"""A match of five-card draw: its deck, its moves as text, and when it ends."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from kibitz.core.cards import CARDS, DECK, JOKERS
from kibitz.engine.layout import AS_SHUFFLED, Arrangement, Layout, Pile
from kibitz.engine.moves import Move
from kibitz.engine.rules import Rules
from kibitz.engine.view import DealResult, Standing
from kibitz.games.poker.rules.deal import PokerDeal
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.kernels import dealer_from, match_is_over
from kibitz.games.poker.rules.moves import read_move
from kibitz.games.poker.rules.opening import antes_due
from kibitz.games.poker.rules.options import PRESETS, PokerOptions
from kibitz.games.poker.rules.view import PokerResult, PokerView

_NEVER_RESHUFFLED = [Arrangement(reshuffle=DECK + JOKERS[:jokers]) for jokers in range(len(JOKERS) + 1)]


class PokerRules(Rules[PokerOptions]):
    name = "poker"
    title = "Five-card draw"
    presets = PRESETS
    result_type = PokerResult
    options_type = PokerOptions
    cuts = reshuffles = True

    def view_type(self, standing: Standing[PokerOptions]) -> type[PokerView]:
        return PokerView

    def deck(self, options: PokerOptions) -> Pile:
        return CARDS[: options.deck.bit_count()]

    def hand_sizes(self, standing: Standing[PokerOptions]) -> tuple[int, ...]:
        return (HAND_SIZE,) * standing.options.players  # even seats that are out, so that a seed fixes the cards

    def lay_out(self, standing: Standing[PokerOptions], seed: int, fixed: Arrangement) -> Layout:
        """At a small table the stock cannot run out, so a second shuffle would be wasted."""
        options = standing.options
        if fixed is AS_SHUFFLED and (1 + options.draws) * HAND_SIZE * options.players <= len(DECK):
            fixed = _NEVER_RESHUFFLED[options.jokers]
        return super().lay_out(standing, seed, fixed)

    def upsets(self, options: PokerOptions) -> list[tuple[float, ...]]:
        """Without a limit, any seat may win an all-in from any other."""
        stacks, seats = self.opening_scores(options), range(options.players)
        return [
            tuple(
                stacks[seat] + min(stacks[winner], stacks[loser]) * ((seat == winner) - (seat == loser))
                for seat in seats
            )
            for winner, loser in permutations(seats, 2)
            if options.betting != "limit"
        ]

    def opening_scores(self, options: PokerOptions) -> tuple[float, ...]:
        return options.scores or options.stacks * (options.players // len(options.stacks))

    def first_dealer(self, options: PokerOptions) -> int:
        return dealer_from(np.array(self.opening_scores(options)), super().first_dealer(options))

    def next_dealer(self, standing: Standing[PokerOptions], result: DealResult) -> int:
        return dealer_from(np.array(result.scores), standing.dealer + 1)

    def standing_before(self, after: Standing[PokerOptions]) -> Standing[PokerOptions]:
        """As if the deal before had been void, for one ante less."""
        assert isinstance(after.last_deal, PokerResult)
        return replace(
            super().standing_before(after),
            last_deal=replace(after.last_deal, void=True, antes=after.last_deal.antes - 1),
        )

    def options_from(self, standing: Standing[PokerOptions]) -> PokerOptions:
        return replace(super().options_from(standing), void_deals=antes_due(standing) - 1)

    def start(self, standing: Standing[PokerOptions], layout: Layout) -> PokerDeal:
        return PokerDeal(standing, layout)

    def read_move(self, text: str) -> Move:
        return read_move(text)

    def decided(self, options: PokerOptions, scores: tuple[float, ...]) -> bool:
        return match_is_over(np.array(scores))


RULES = PokerRules()
