"""Advice for five-card draw, in chips."""

import math
from collections.abc import Mapping

import numpy as np

from kibitz.ai.stats import students_t
from kibitz.core.jit import Array
from kibitz.engine.advice import Advice, Choice, Coach
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.expert import expert_mix
from kibitz.games.poker.ai.public_belief import PublicBelief
from kibitz.games.poker.coach.forecast import Forecaster
from kibitz.games.poker.coach.position import QUESTIONS, position
from kibitz.games.poker.coach.reasons import reason
from kibitz.games.poker.rules.moves import CALL, CHECK, FOLD
from kibitz.games.poker.rules.view import PokerView

_WALKS = 6  # independent estimates
_PATHS = 480  # for each walk at effort 1, shared between the players and the kinds of move
_BLUR = 0.02  # of the pot: by choice, an allowance for grading hands and for ignoring which cards are gone
_HABIT = 0.1  # by choice: a move made this often is one that the opponents expect


class PokerCoach(Coach[PokerView]):
    questions = QUESTIONS
    doubt = 0.25  # by choice: a quarter of the smallest ante. At higher stakes, _BLUR takes over
    example = '--hand "KS KD 9H 6C 3S" --actions "check, bet 2, fold"'

    def advise(self, view: PokerView, effort: float) -> Advice:
        return self.appraise(view, view.moves[0], effort)

    def appraise(self, view: PokerView, played: Move, effort: float) -> Advice:
        belief = PublicBelief.of(view)
        mix, forecaster = expert_mix(view, belief), Forecaster(view, belief)
        moves = list(dict.fromkeys([*view.moves, *mix, played]))
        paths = effort * _PATHS / (len(view.opponents) + 1) / len({(move.amount, len(move.cards)) for move in moves})
        walks = np.array([forecaster.values(moves, paths, seed) for seed in range(_WALKS)]).T
        blur = _BLUR * (view.pot + view.to_call)
        choices = _ranked(dict(zip(moves, walks, strict=True)), mix, blur, solved=belief.book is not None)
        best = choices[0]
        error = _error(walks[moves.index(best.move)], blur)
        return Advice(best.value, False, choices, reason(view, belief, best.move), "chips", error)

    def position(self, preset: str | None, options: Mapping[str, object], answers: Mapping[str, str]) -> PokerView:
        return position(preset, options, answers)


def _error(estimates: Array, blur: float) -> float:
    return math.hypot(students_t(_WALKS - 1) * float(estimates.std(ddof=1)) / math.sqrt(_WALKS), blur)


def _ranked(walks: Mapping[Move, Array], mix: Mapping[Move, float], blur: float, solved: bool) -> tuple[Choice, ...]:
    """A move's lead over the expert's usual one counts only if it is beyond the noise, and needs nobody to be fooled.

    The opponents of the forecast expect the expert's play, so they would be fooled by any odd raise or draw.
    """
    usual, values = walks[max(mix, key=mix.__getitem__)], {}
    for move, estimates in walks.items():
        lead = float((estimates - usual).mean())
        credible = move in (FOLD, CHECK, CALL) or mix.get(move, 0) >= _HABIT
        counts = lead < 0 or (credible and lead > _error(estimates - usual, blur))
        values[move] = float((estimates if counts else usual).mean())
    order = sorted(walks, key=lambda move: (-values[move], -mix.get(move, 0)))
    best = order[0]
    errors = {move: _error(walks[best] - walks[move], blur) * (move != best) for move in order}
    shares = {move: share for move, share in mix.items() if solved or values[best] - values[move] <= errors[move]}
    shares.setdefault(best, 1.0)
    return tuple(Choice(move, values[move], shares.get(move, 0) / sum(shares.values()), errors[move]) for move in order)
