"""The coach: what each move will cost by the end of the deal, in net points. Lower is better."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kibitz.ai.evidence import Fact
from kibitz.ai.neural.coach import NetworkCoach
from kibitz.ai.neural.match_equity import is_for_the_match
from kibitz.core.cards import cards_in, mask_of
from kibitz.core.jit import Array
from kibitz.engine.advice import Choice
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.hearts.ai.match_equity import unit_of
from kibitz.games.hearts.ai.search import Search
from kibitz.games.hearts.ai.textbook import Textbook
from kibitz.games.hearts.coach import evidence
from kibitz.games.hearts.coach.position import CARD_QUESTIONS, LABELS, QUESTIONS, position
from kibitz.games.hearts.coach.themes import theme
from kibitz.games.hearts.rules.kernels import JACK, POINT_CARDS
from kibitz.games.hearts.rules.view import HeartsView

_MODEL_ERRORS = 0.9, 0.4  # from benchmarks/coach.py


class HeartsCoach(NetworkCoach[HeartsView]):
    questions, card_questions, labels, textbook = QUESTIONS, CARD_QUESTIONS, LABELS, Textbook(0)
    example = '--hand "2C 5C 9C 3D 7D KD 3H 4H 8H JH 2S QS KS" --direction left'
    lower_is_better = True

    def search(self, view: HeartsView) -> Search:
        return Search(view)

    def facts(self, view: HeartsView) -> dict[str, Fact]:
        return evidence.facts(view, is_for_the_match(view.standing))

    def tally(self, view: HeartsView, move: Move, matches: Array, ends: Array) -> dict[str, Array]:
        return evidence.tally(view, matches, ends)

    def deed(self, view: HeartsView, move: Move) -> str:
        return evidence.deed(view, move)

    def holdings(self, view: HeartsView, deals: Array) -> dict[int, dict[str, float]]:
        hands = deals["deal"]["hands"] | (deals["deal"]["passes"] if view.passing else 0)
        unseen = cards_in(view.options.deck & ~mask_of(view.hand + view.played))
        return {
            seat: {str(card): float((hands[:, seat] >> int(card) & 1).mean()) for card in unseen}
            for seat in range(view.players)
            if seat != view.seat
        }

    def is_settled(self, view: HeartsView) -> bool:
        counting = POINT_CARDS | (JACK if view.options.jack_of_diamonds else 0)
        taken = mask_of(card for trick in view.tricks for card in trick.cards)
        return not counting & ~taken or mask_of(view.played + view.hand) == view.options.deck

    def model_errors(self, view: HeartsView) -> tuple[float, float]:
        return _MODEL_ERRORS

    def blunder(self, view: HeartsView) -> float:
        return super().blunder(view) * unit_of(view.options)

    def stake(self, view: HeartsView, unit: str) -> tuple[float, str]:
        return 1.0, f"spot {unit}" if view.options.scoring == "spot" else unit

    def theme(self, view: HeartsView, played: Choice, best: Choice) -> str:
        return theme(view, played, best)

    def outcome(self, final: Standing[Any], seat: int) -> float:
        assert final.last_deal
        return float(evidence.net_points(np.array(final.last_deal.points), final.options)[seat])

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> HeartsView:
        return position(preset, options, answers)
