"""Reviewing a match: what each move cost, judged by what its seat could know."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kibitz.api.bots import read_effort
from kibitz.api.matches import Record, load
from kibitz.core.errors import KibitzError, quoted
from kibitz.core.hooks import Tabular
from kibitz.engine.advice import Advice
from kibitz.engine.game import Game
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing, View, plain
from kibitz.games import spec_of


@dataclass(frozen=True, slots=True)
class Verdict:
    """One move, graded."""

    deal: int
    turn: int  # the moves of the match before this one: `game.rewound(turn)` is its position
    seat: int
    played: Move
    best: Move  # the move played, unless another is surely better
    loss: float  # 0 for a move of the best mix, and for a gap within the coach's noise
    error: float
    forecast: float  # of the seat's outcome for the whole deal, before the move
    advice: Advice


@dataclass(frozen=True, slots=True)
class Account:
    """One seat's finished deal: outcome = expected + skill + gifts + luck, all in the advice's unit."""

    deal: int
    seat: int
    unit: str
    exact: bool
    expected: float  # at the seat's first decision
    skill: float  # what its own mistakes did
    gifts: float  # what the opponent's mistakes did, where that is known exactly; elsewhere it counts as luck
    luck: float
    outcome: float


@dataclass(frozen=True, slots=True)
class Review(Tabular):
    """What each move of a match cost, and how much of each deal was luck."""

    moves: tuple[Verdict, ...]  # the costliest first
    accounts: tuple[Account, ...]

    def to_dict(self) -> dict[str, Any]:
        """The same as plain JSON."""
        return dict(plain(self))


class Decision(NamedTuple):
    turn: int
    view: View[Any]
    played: Move


def review(
    game: Game | Record,
    *,
    seat: int | None = None,
    deal: int | None = None,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
) -> Review:
    """Grade every move of a match or record, or those of one seat or one deal (counted from 0)."""
    match, effort = game if isinstance(game, Game) else load(game), read_effort(effort)
    seats = range(match.players) if seat is None else [match.view(seat).seat]
    if deal not in (None, *range(match.deal + 1)):
        raise KibitzError(f"There is no deal {quoted(deal)} in this match. Choose from 0 to {match.deal}.")
    deals = [
        (decisions, after and after.view(0).standing)
        for decisions, after in deals_of(match)
        if deal in (None, decisions[0].view.standing.deal)
    ]
    total = sum(decision.view.seat in seats for decisions, _ in deals for decision in decisions)
    moves: list[Verdict] = []
    accounts: list[Account] = []
    for decisions, final in deals:
        first = len(moves)
        for decision in decisions:
            if decision.view.seat in seats:
                moves.append(grade(decision, effort))
                if progress:
                    progress(len(moves) / total)
        if final:
            accounts += _accounts(match.name, moves[first:], decisions, final, effort)
    return Review(tuple(sorted(moves, key=lambda verdict: -verdict.loss)), tuple(accounts))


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


def grade(decision: Decision, effort: float) -> Verdict:
    view, spec = decision.view, spec_of(decision.view.game)
    coach = spec.coach
    advice = coach.appraise(view, decision.played, effort)
    choice = next(choice for choice in advice.choices if choice.move == decision.played)
    gap = (advice.choices[0].value - choice.value) * (-1 if spec.rules.lowest_wins else 1)
    gap = gap if choice.loss is None else choice.loss
    noise = choice.error if advice.exact else max(choice.error, coach.doubt)
    loss = gap if gap > noise and not choice.probability else 0.0
    best, forecast = advice.best if loss else decision.played, coach.banked(view) + advice.value
    return Verdict(
        view.standing.deal, decision.turn, view.seat, choice.move, best, loss, choice.error, forecast, advice
    )


def _accounts(
    game: str, verdicts: Sequence[Verdict], decisions: Sequence[Decision], final: Standing[Any], effort: float
) -> Iterator[Account]:
    harm = 1 if spec_of(game).rules.lowest_wins else -1
    for seat in sorted({verdict.seat for verdict in verdicts}):
        own = [verdict for verdict in verdicts if verdict.seat == seat]
        exact, gifts = all(verdict.advice.exact for verdict in own), 0.0
        if exact and final.options.players == 2:
            gifts = -harm * sum(grade(theirs, effort).loss for theirs in decisions if theirs.view.seat != seat)
        expected, skill = own[0].forecast, harm * sum(verdict.loss for verdict in own)
        outcome = spec_of(game).coach.outcome(final, seat)
        luck = outcome - expected - skill - gifts
        yield Account(own[0].deal, seat, own[0].advice.unit, exact, expected, skill, gifts, luck, outcome)
