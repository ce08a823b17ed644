"""Grading one move: what it cost, judged by what its seat could know."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from kibitz.engine.advice import Advice, Choice
from kibitz.engine.moves import Move
from kibitz.engine.view import View
from kibitz.games import spec_of

INACCURACY, MISTAKE, BLUNDER = "inaccuracy", "mistake", "blunder"
_LEAST_MISTAKE = 1 / 3  # of the least blunder
_FIRST_LOOK = 0.2  # of the effort
_ACCURACY_OF_A_BLUNDER = 0.25


class Decision(NamedTuple):
    turn: int
    view: View[Any]
    played: Move

    @property
    def is_forced(self) -> bool:
        return len(self.view.moves) == 1


@dataclass(frozen=True, slots=True)
class Verdict:
    """One move, graded."""

    deal: int
    turn: int  # the moves of the match before this one: `game.rewound(turn)` is its position
    seat: int
    played: Move
    best: Move  # the move played, unless another is surely better
    loss: float  # 0 for a move of the best mix or of the expert, and for a gap within the coach's noise
    error: float
    forecast: float  # of the seat's outcome for the whole deal, before the move
    advice: Advice
    grade: str | None = None  # "inaccuracy", "mistake" or "blunder", by the loss beyond its error; None with no loss
    theme: str | None = None  # the kind of mistake, in words
    accuracy: float | None = None  # from 0 to 100; None for a forced move


class Cost(NamedTuple):
    gap: float = 0.0  # to the best move, however doubtful
    loss: float = 0.0  # the same, if it is beyond doubt
    grade: str | None = None


def grade(decision: Decision, effort: float) -> Verdict:
    turn, view, played = decision
    coach = spec_of(view.game).coach
    advice, cost = _judged(decision, coach.appraise, effort)
    choice = advice.choice(played)
    return Verdict(
        deal=view.standing.deal,
        turn=turn,
        seat=view.seat,
        played=choice.move,
        best=advice.best if cost.loss else played,
        loss=cost.loss,
        error=choice.error,
        forecast=coach.banked(view) + advice.value,
        advice=advice,
        grade=cost.grade,
        theme=coach.theme(view, choice, advice.choices[0]) if cost.loss else None,
        accuracy=accuracy_of(cost, decision),
    )


def cost_of(decision: Decision, effort: float) -> Cost:
    """What `grade` would find, without the work of explaining it."""
    return Cost() if decision.is_forced else _judged(decision, spec_of(decision.view.game).coach.weigh, effort)[1]


def accuracy_of(cost: Cost, decision: Decision) -> float | None:
    """100 for the best move, 25 for the least blunder, and smoothly between and beyond."""
    blunders = cost.gap / spec_of(decision.view.game).coach.blunder(decision.view)
    return None if decision.is_forced else float(100 * _ACCURACY_OF_A_BLUNDER**blunders)


def mean_accuracy(figures: Iterable[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return fmean(known) if known else None


def _judged(decision: Decision, ask: Callable[[Any, Move, float], Advice], effort: float) -> tuple[Advice, Cost]:
    """A short search passes most moves. A move is faulted only after a second look, which is the hint's own search."""
    _, view, played = decision
    advice = ask(view, played, _FIRST_LOOK * effort)
    if not advice.exact:
        if not _cost_in(advice, decision).gap or spec_of(view.game).coach.is_experts_move(view, played, effort):
            return advice, Cost()
        advice = ask(view, played, effort)
    return advice, _cost_in(advice, decision)


def _cost_in(advice: Advice, decision: Decision) -> Cost:
    spec, choice = spec_of(decision.view.game), advice.choice(decision.played)
    gap = _gap(advice.choices[0], choice, spec.rules.lowest_wins)
    if gap <= (choice.error if advice.exact else max(choice.error, spec.coach.doubt)):
        return Cost(gap)
    blunders = (gap - choice.error) / spec.coach.blunder(decision.view)
    return Cost(gap, gap, BLUNDER if blunders >= 1 else MISTAKE if blunders >= _LEAST_MISTAKE else INACCURACY)


def _gap(best: Choice, choice: Choice, lowest_wins: bool) -> float:
    in_value = choice.value - best.value if lowest_wins else best.value - choice.value
    return 0.0 if choice.probability else max(in_value if choice.loss is None else choice.loss, 0.0)
