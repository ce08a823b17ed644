"""Advice for five-card draw, in chips."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import mean

import numpy as np

from kibitz.ai.stats import students_t
from kibitz.core.jit import Array
from kibitz.engine.advice import UNTRAINED, Advice, Choice, Coach
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.expert import Expert, expert_mix
from kibitz.games.poker.ai.public_belief import belief_of, step_for
from kibitz.games.poker.ai.variants.search import is_untrained
from kibitz.games.poker.coach import variants
from kibitz.games.poker.coach.continuation import likeliest_line
from kibitz.games.poker.coach.evidence import facts
from kibitz.games.poker.coach.forecast import Forecaster
from kibitz.games.poker.coach.likely_hands import likely_hands
from kibitz.games.poker.coach.position import LABELS, QUESTIONS, position
from kibitz.games.poker.coach.reasons import reason
from kibitz.games.poker.coach.themes import theme
from kibitz.games.poker.rules.view import PokerView

_PATHS, _WORK = 120, 5000  # at effort 1: for each walk, and for them all. A full table has longer paths, and so fewer
_BLUR = 0.02  # of the pot: by choice, an allowance for grading hands and for ignoring which cards are gone


class PokerCoach(Coach[PokerView]):
    questions, card_questions, labels = QUESTIONS, ("hand",), LABELS
    doubt = 0.25  # by choice: a quarter of the smallest ante. At higher stakes, _BLUR takes over
    example = '--hand "KS KD 9H 6C 3S" --actions "check, bet 2, fold"'

    def advise(self, view: PokerView, effort: float) -> Advice:
        return self.appraise(view, view.moves[0], effort)

    def appraise(self, view: PokerView, played: Move, effort: float) -> Advice:
        bare = (variants.bare_advice if view.options.is_variant else _bare_advice)(view, played, effort)
        told = tuple(replace(choice, reason=reason(view, choice, bare.choices)) for choice in bare.choices)
        caveat = UNTRAINED * (view.options.is_variant and is_untrained(view.options))
        return replace(bare, choices=told, reason=told[0].reason + caveat)

    def is_experts_move(self, view: PokerView, move: Move, effort: float) -> bool:
        return Expert(0, effort).probabilities(view).get(move, 0) > 0

    def blunder(self, view: PokerView) -> float:
        return view.options.bets[0]

    def stake(self, view: PokerView, unit: str) -> tuple[float, str]:
        return view.options.bets[0], "small bets"

    def theme(self, view: PokerView, played: Choice, best: Choice) -> str:
        return theme(view, played, best)

    def rivals(self, view: PokerView) -> Sequence[int]:
        return view.opponents

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> PokerView:
        return position(preset, options, answers)


def _bare_advice(view: PokerView, played: Move, effort: float) -> Advice:
    """The expert's moves come first, the most frequent at their head, and the rest follow by value."""
    belief = belief_of(view)
    mix, forecaster = expert_mix(view, belief), Forecaster(view, belief)
    moves = list(dict.fromkeys([*view.moves, *mix, played]))
    paths = effort * _PATHS / (len(view.opponents) + 1) ** 2 / len(set(map(step_for, moves)))
    estimates: list[list[float]] = []
    while len(estimates) < _walks_wanted(forecaster.work, effort):
        estimates.append(forecaster.values(moves, paths, len(estimates)))
    walks, blur = dict(zip(moves, np.array(estimates).T, strict=True)), _BLUR * (view.pot + view.to_call)
    values = {move: mean(walks[move].tolist()) for move in moves}  # exact, so a fold is worth just what was paid
    moves.sort(key=lambda move: (-mix.get(move, 0), -values[move]))
    best = moves[0]
    choices = [
        Choice(
            move,
            values[move],
            mix.get(move, 0.0),
            _error(walks[best] - walks[move], blur) * (move != best),
            facts=facts(view, belief, move, forecaster.after),
        )
        for move in moves
    ]
    error, beliefs = _error(walks[best], blur), likely_hands(view, belief)
    return Advice(values[best], False, tuple(choices), "", "chips", error, beliefs, likeliest_line(view, best))


def _walks_wanted(work: float, effort: float) -> int:
    """Each is an independent estimate. At a full no-limit table, even the shortest can take nearly all the work."""
    return 40 if work < effort * _WORK else 4 if work < 2 * max(effort, 1) * _WORK else 3


def _error(estimates: Array, blur: float) -> float:
    return math.hypot(students_t(len(estimates) - 1) * float(estimates.std(ddof=1)) / math.sqrt(len(estimates)), blur)
