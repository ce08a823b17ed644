"""The coach: what each move is worth by the end of the deal, as the seat's points less the opponent's."""

from collections.abc import Mapping
from dataclasses import replace
from math import hypot
from typing import Any

import numpy as np

from kibitz.ai.choices import ranked_choices
from kibitz.ai.stats import estimate
from kibitz.core.rng import new_rng
from kibitz.engine.advice import Advice, Choice, Coach
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.gin.ai.match_equity import gain
from kibitz.games.gin.ai.search import Search
from kibitz.games.gin.ai.weights import new_workspace
from kibitz.games.gin.coach.position import QUESTIONS, has_unnamed_discards, position
from kibitz.games.gin.coach.reasons import ends_void, reason
from kibitz.games.gin.rules.view import GinView

_TRIALS = 2000  # at effort 1, so that even a deal that runs down the stock is reviewed in a few seconds
# The network's own error, which no number of trials removes: 95% half-widths, from training/gin/coach_errors.py.
_VALUE_ERROR = {"exchange": 2.9, "difference": 8.5}
_GAP_ERROR = {"exchange": 1.5, "difference": 3.2}


class GinCoach(Coach[GinView]):
    questions = QUESTIONS
    example = '--hand "5H 6H 7H 9C 9D 9S JS QS 4C 2D" --upcard KS'

    def advise(self, view: GinView, effort: float) -> Advice:
        if ends_void(view):
            choices = tuple(Choice(move, 0.0, 1 / len(view.moves)) for move in view.moves)
            return Advice(0.0, True, choices, reason(view, view.moves[0], {}), "points", 0.0)
        values = Search(view, view.scores).race(view.moves, _TRIALS * effort, new_rng(0))
        best, scoring = next(iter(values)), view.options.scoring
        value, error = estimate(values[best])
        choices = tuple(_with_model_error(choice, best, scoring) for choice in ranked_choices(values))
        ahead = {move: float(np.mean(values[move] > 0)) for move in values if move.verb == "knock"}
        advice = Advice(value, False, choices, reason(view, best, ahead), "points", hypot(error, _VALUE_ERROR[scoring]))
        return _without_errors(advice) if has_unnamed_discards(view) else advice

    def outcome(self, final: Standing[Any], seat: int) -> float:
        assert final.last_deal
        points = final.last_deal.points
        workspaces = new_workspace(final.options, np.subtract(final.last_deal.scores, points).tolist())
        return gain(workspaces["equity"][0], seat, int(points[seat]), int(points[1 - seat]))

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> GinView:
        return position(preset, options, answers)


def _with_model_error(choice: Choice, best: Move, scoring: str) -> Choice:
    one_knocks = (choice.move.verb == "knock") != (best.verb == "knock")  # then one is no forecast: nothing cancels
    error = hypot(choice.error, (_VALUE_ERROR if one_knocks else _GAP_ERROR)[scoring])
    return choice if choice.move == best else replace(choice, error=error)


def _without_errors(advice: Advice) -> Advice:
    """The networks read the opponent's hand from their discards. Without those, the measured errors do not hold."""
    return replace(advice, error=None, choices=tuple(replace(choice, error=0.0) for choice in advice.choices))
