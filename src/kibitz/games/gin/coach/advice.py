"""The coach: what each move is worth by the end of the deal, as the seat's points less the opponent's."""

from collections.abc import Mapping
from typing import Any

from kibitz.ai.evidence import Fact
from kibitz.ai.neural.coach import NetworkCoach
from kibitz.ai.neural.match_equity import is_for_the_match
from kibitz.core.jit import Array
from kibitz.engine.advice import Choice
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.gin.ai.search import Search
from kibitz.games.gin.ai.textbook import Textbook
from kibitz.games.gin.coach import evidence
from kibitz.games.gin.coach.position import CARD_QUESTIONS, LABELS, QUESTIONS, position
from kibitz.games.gin.coach.themes import theme
from kibitz.games.gin.rules.options import LAST_CARDS
from kibitz.games.gin.rules.view import GinView

_MODEL_ERRORS = {"exchange": (2.0, 1.0), "difference": (4.0, 2.0)}  # from benchmarks/coach.py
_BLUNDERS = {"exchange": 4.0, "difference": 6.0}


class GinCoach(NetworkCoach[GinView]):
    questions, card_questions, labels, textbook = QUESTIONS, CARD_QUESTIONS, LABELS, Textbook(0)
    example = '--hand "5H 6H 7H 9C 9D 9S JS QS 4C 2D" --upcard KS --set scores=40,85'

    def search(self, view: GinView) -> Search:
        return Search(view)

    def facts(self, view: GinView) -> dict[str, Fact]:
        return evidence.facts(view, is_for_the_match(view.standing))

    def tally(self, view: GinView, move: Move, matches: Array, ends: Array) -> dict[str, Array]:
        return evidence.tally(view, move, matches, ends)

    def deed(self, view: GinView, move: Move) -> str:
        return evidence.deed(view, move)

    def holdings(self, view: GinView, deals: Array) -> dict[int, dict[str, float]]:
        return {1 - view.seat: evidence.holdings(view, deals)}

    def is_settled(self, view: GinView) -> bool:
        return view.stock_size <= LAST_CARDS and all(move.verb == "discard" for move in view.moves)

    def model_errors(self, view: GinView) -> tuple[float, float]:
        return _MODEL_ERRORS[view.options.scoring]

    def blunder(self, view: GinView) -> float:
        return _BLUNDERS[view.options.scoring] * view.multiplier

    def stake(self, view: GinView, unit: str) -> tuple[float, str]:
        return view.multiplier, unit

    def theme(self, view: GinView, played: Choice, best: Choice) -> str:
        return theme(view, played, best)

    def outcome(self, final: Standing[Any], seat: int) -> float:
        assert final.last_deal
        return final.last_deal.points[seat] - final.last_deal.points[1 - seat]

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> GinView:
        return position(preset, options, answers)
