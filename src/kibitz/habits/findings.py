"""What the coach finds in one of a player's deals, in brief. It is stored, since it takes seconds."""

from typing import Any, NamedTuple

from kibitz.analysis import stored
from kibitz.analysis.grading import Decision, accuracy_of, cost_of, grade
from kibitz.games import spec_of
from kibitz.habits.sources import PlayedDeal


class Fault(NamedTuple):
    turn: int
    played: str
    best: str
    loss: float
    grade: str
    theme: str
    unit: str  # one in which losses add up from table to table
    blunder: float  # the least, in that unit
    reason: str


class Findings(NamedTuple):
    game: str
    file: str | None
    deal: int
    accuracies: list[float]  # of the moves that were not forced
    faults: list[Fault]


def stored_findings(deal: PlayedDeal, effort: float) -> Findings | None:
    found = stored.recall(_key(deal, effort))
    return found and _findings(deal, *found)


def findings_in(deal: PlayedDeal, effort: float) -> Findings:
    if found := stored_findings(deal, effort):
        return found
    costs = [(decision, cost_of(decision, effort)) for decision in deal.decisions]
    accuracies = [accuracy_of(cost, decision) for decision, cost in costs]
    faults = [_fault(decision, effort) for decision, cost in costs if cost.loss]
    stored.keep(_key(deal, effort), [accuracies, faults])
    return _findings(deal, accuracies, faults)


def _findings(deal: PlayedDeal, accuracies: Any, faults: Any) -> Findings:
    return Findings(deal.decisions[0].view.game, deal.file, deal.deal, accuracies, list(map(Fault._make, faults)))


def _key(deal: PlayedDeal, effort: float) -> bytes:
    decisions = [(turn, view.to_dict(), played) for turn, view, played in deal.decisions]
    return stored.key_for(deal.decisions[0].view.game, "findings", decisions, effort)


def _fault(decision: Decision, effort: float) -> Fault:
    view, verdict = decision.view, grade(decision, effort)
    coach, advice = spec_of(view.game).coach, verdict.advice
    stake, unit = coach.stake(view, advice.unit)
    return Fault(
        turn=verdict.turn,
        played=str(verdict.played),
        best=str(verdict.best),
        loss=verdict.loss / stake,
        grade=str(verdict.grade),
        theme=str(verdict.theme),
        unit=unit,
        blunder=coach.blunder(view) / stake,
        reason=advice.choice(verdict.played).reason or advice.reason,
    )
