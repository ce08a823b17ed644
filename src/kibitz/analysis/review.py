"""Reviewing a match: each move's grade, and each deal's account of luck and skill."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kibitz.analysis.grading import Decision, Verdict, cost_of, grade, mean_accuracy
from kibitz.api.bots import read_effort
from kibitz.api.matches import Record, load
from kibitz.core.errors import KibitzError, quoted
from kibitz.core.hooks import Tabular
from kibitz.core.machine import Progress, cores
from kibitz.core.processes import mapped
from kibitz.engine.game import Game
from kibitz.engine.option_types import JOBS
from kibitz.engine.view import Standing, plain
from kibitz.games import spec_of

_DEALS_WORTH_A_PROCESS = 3


@dataclass(frozen=True, slots=True)
class Account:
    """One seat's finished deal: outcome = expected + skill + gifts + luck, all in the advice's unit."""

    deal: int
    seat: int
    unit: str
    exact: bool
    expected: float  # at the seat's first decision
    skill: float  # what its own mistakes did
    gifts: float  # its share of what the others' mistakes gave away
    luck: float
    outcome: float


@dataclass(frozen=True, slots=True)
class Review(Tabular):
    """What each move of a match cost, and how much of each deal was luck."""

    moves: tuple[Verdict, ...]  # the costliest first
    accounts: tuple[Account, ...]

    @property
    def accuracy(self) -> float | None:
        """The mean of the moves', from 0 to 100. None if every move was forced."""
        return mean_accuracy(verdict.accuracy for verdict in self.moves)

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        return {**plain(self), "accuracy": self.accuracy}


def review(
    game: Game | Record,
    *,
    seat: int | None = None,
    deal: int | None = None,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
    jobs: int | None = 1,
) -> Review:
    """Grade every move of a match or record, or those of one seat or one deal (counted from 0).

    A long review is shared among `jobs` processes, or for None one a core. A script then needs a `__main__` guard.
    """
    match, effort = game if isinstance(game, Game) else load(game), read_effort(effort)
    seats = range(match.players) if seat is None else [match.view(seat).seat]
    if deal not in (None, *range(match.deal + 1)):
        raise KibitzError(f"There is no deal {quoted(deal)} in this match. Choose from 0 to {match.deal}.")
    deals = [
        (decisions, after and after.view(0).standing)
        for decisions, after in deals_of(match)
        if deal in (None, decisions[0].view.standing.deal)
    ]
    moves: list[Verdict] = []
    accounts: list[Account] = []
    workers = min(JOBS.read_as("jobs", jobs) or cores(), len(deals) // _DEALS_WORTH_A_PROCESS)
    done, tell = 0, progress or (lambda _share: None)
    within_a_deal = None if workers > 1 else lambda share: tell((done + share) / len(deals))
    for found in mapped(partial(_reviewed, list(seats), effort, within_a_deal), deals, workers):
        moves += found.moves
        accounts += found.accounts
        tell((done := done + 1) / len(deals))
    return Review(tuple(sorted(moves, key=lambda verdict: -verdict.loss)), tuple(accounts))


def _reviewed(
    seats: Sequence[int], effort: float, progress: Progress | None, deal: tuple[list[Decision], Standing[Any] | None]
) -> Review:
    (decisions, final), moves = deal, []
    losses: dict[int, float] = {}  # of every seat, by turn
    for decision in decisions:
        if decision.view.seat in seats:
            moves.append(grade(decision, effort))
            losses[decision.turn] = moves[-1].loss
        else:
            losses[decision.turn] = cost_of(decision, effort).loss if final else 0.0
        if progress:
            progress(len(losses) / len(decisions))
    return Review(
        tuple(moves), tuple(_accounts(decisions[0].view.game, moves, decisions, losses, final) if final else ())
    )


def deals_of(match: Game) -> Iterator[tuple[list[Decision], Game | None]]:
    """Each deal's decisions, and the match just after it if it was finished. That match plays on with the next."""
    game = match.rewound(0)
    decisions: list[Decision] = []
    for turn, (seat, move) in enumerate(match.turns()):
        deal = game.deal
        decisions.append(Decision(turn, game.view(seat), move))
        game.play(seat, move)
        if game.over or game.deal > deal:
            yield decisions, game
            decisions = []
    if decisions:
        yield decisions, None


def _accounts(
    game: str,
    verdicts: Sequence[Verdict],
    decisions: Sequence[Decision],
    losses: Mapping[int, float],
    final: Standing[Any],
) -> Iterator[Account]:
    coach, harm = spec_of(game).coach, 1 if spec_of(game).rules.lowest_wins else -1
    for seat in sorted({verdict.seat for verdict in verdicts}):
        own = [verdict for verdict in verdicts if verdict.seat == seat]
        exact = all(verdict.advice.exact for verdict in own)
        given = [(losses[turn], coach.rivals(view)) for turn, view, _ in decisions if losses[turn]]
        gifts = -harm * sum(loss / len(rivals) for loss, rivals in given if seat in rivals)
        expected, skill = own[0].forecast, harm * sum(verdict.loss for verdict in own)
        outcome = coach.outcome(final, seat)
        luck = outcome - expected - skill - gifts
        yield Account(own[0].deal, seat, own[0].advice.unit, exact, expected, skill, gifts, luck, outcome)
