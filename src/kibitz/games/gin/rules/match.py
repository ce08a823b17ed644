"""A match of Gin Rummy: its deck, its moves as text, and when it ends."""

import re
from collections.abc import Sequence

from kibitz.core.cards import JOKERS, read_cards, tidy
from kibitz.core.errors import KibitzError, quoted
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Move
from kibitz.engine.rules import Rules
from kibitz.engine.view import DealResult, Standing
from kibitz.games.gin.rules import kernels
from kibitz.games.gin.rules.deal import GinDeal
from kibitz.games.gin.rules.options import HAND_SIZE, PRESETS, GinOptions
from kibitz.games.gin.rules.score_sheet import closing_bonus, match_is_over
from kibitz.games.gin.rules.view import GinResult, GinView

_VERBS = {verb: verb for verb in kernels.VERBS} | {"throw": "discard", "gin": "knock", "big gin": "knock"}
_VERB_FIRST = re.compile(f"({'|'.join(_VERBS)})(?: WITH)?(.*)", re.IGNORECASE)


class GinRules(Rules[GinOptions]):
    name = "gin"
    title = "Gin Rummy"
    presets = PRESETS
    result_type = GinResult
    options_type = GinOptions

    def view_type(self, standing: Standing[GinOptions]) -> type[GinView]:
        return GinView

    def hand_sizes(self, standing: Standing[GinOptions]) -> tuple[int, ...]:
        eleventh = standing.options.opening == "eleventh"
        return tuple(HAND_SIZE + (eleventh and seat != standing.dealer) for seat in range(2))

    def start(self, standing: Standing[GinOptions], layout: Layout) -> GinDeal:
        return GinDeal(standing, layout)

    def read_move(self, text: str) -> Move:
        """A card alone is a discard."""
        words = tidy(text)
        spoken = _VERB_FIRST.match(words)
        verb, rest = (_VERBS[spoken[1].lower()], spoken[2]) if spoken else ("discard", words)
        if not spoken and not re.fullmatch(r"\S{2,3}", words):
            raise KibitzError(f"{quoted(text.strip())} is not a move. Gin has draw, take, discard 7H, knock and pass.")
        cards = read_cards(rest)
        if cards and verb in ("draw", "take", "pass"):
            raise KibitzError(f'Say "{verb}" alone, with no card.')
        if len(cards) > 1 or set(cards) & set(JOKERS):
            raise KibitzError(f'Name one card of your hand, as in "{verb} 7H".')
        return Move(verb, cards)

    def decided(self, options: GinOptions, scores: tuple[float, ...]) -> bool:
        return match_is_over(int(scores[0]), int(scores[1]), options.target)

    def final_scores(self, options: GinOptions, results: Sequence[DealResult]) -> tuple[float, ...]:
        running = results[-1].scores
        winners = [result.winner for result in results if isinstance(result, GinResult)]
        terms = options.target, options.game_bonus, options.box_bonus
        return tuple(
            own + closing_bonus(int(own), int(running[1 - seat]), winners.count(seat), *terms)
            for seat, own in enumerate(running)
        )


RULES = GinRules()
