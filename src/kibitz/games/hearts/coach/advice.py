"""The coach: what each move will cost by the end of the deal, in net points. Lower is better."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kibitz.ai.choices import ranked_choices
from kibitz.ai.stats import estimate
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import Array
from kibitz.core.rng import new_rng
from kibitz.engine.advice import Advice, Coach
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.hearts.ai.search import Search, net_points
from kibitz.games.hearts.coach.position import QUESTIONS, position
from kibitz.games.hearts.coach.reasons import MoonShares, is_settled, reason
from kibitz.games.hearts.rules.kernels import HAND_SIZE, MOON_POINTS, SEATS
from kibitz.games.hearts.rules.view import HeartsView

# At effort 1, sized so that a review of all 56 moves of a deal takes about five seconds.
_PASS_ROLLOUTS, _PLAY_ROLLOUTS = 40_000, 6000
_POLICY_MOVES = 3  # of the policy's, which stay in the race to its end: the first rounds of 286 passes are rough


class HeartsCoach(Coach[HeartsView]):
    questions = QUESTIONS
    doubt = 0.25
    example = '--hand "2C 5C 9C 3D 7D KD 3H 4H 8H JH 2S QS KS" --direction left'

    def advise(self, view: HeartsView, effort: float) -> Advice:
        return _advise(view, effort, ())

    def appraise(self, view: HeartsView, played: Move, effort: float) -> Advice:
        return _advise(view, effort, (mask_of(played.cards),))

    def outcome(self, final: Standing[Any], seat: int) -> float:
        assert final.last_deal
        return float(net_points(np.array(final.last_deal.points), final.options)[seat])

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> HeartsView:
        return position(preset, options, answers)


def _advise(view: HeartsView, effort: float, kept: tuple[Cards, ...]) -> Advice:
    search, moves = Search(view), {mask_of(move.cards): move for move in view.moves}

    def cost(points: Array) -> Array:
        return net_points(points, view.options)[:, view.seat]

    rollouts = effort * (_PASS_ROLLOUTS if view.passing else _PLAY_ROLLOUTS)
    # The highest first: of two cards that come to the same, that is the one that a player would pick.
    field = dict.fromkeys(reversed(moves), 0.0)
    tried = search.race(field, cost, rollouts, new_rng(0), {*kept, *search.likeliest_moves(_POLICY_MOVES)})
    costs = {moves[cards]: cost(points) for cards, points in tried.items()}
    value, error = estimate(next(iter(costs.values())))
    return Advice(
        value=value,
        exact=is_settled(view) or len(view.played) == SEATS * HAND_SIZE - 1,
        choices=ranked_choices(costs, lower_is_better=True),
        reason=reason(view, [MoonShares(moves[cards], _moons(points)) for cards, points in tried.items()]),
        unit="points",
        error=error,
    )


def _moons(points: Array) -> list[float]:
    moons = points.sum(axis=1, keepdims=True) > MOON_POINTS
    shares: list[float] = (moons & (points <= 0)).mean(axis=0).tolist()
    return shares
