"""Reviewing one player's decisions in recorded hands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from kibitz.analysis.grading import Decision, Verdict, grade
from kibitz.analysis.review import Account, Review
from kibitz.api.bots import read_effort
from kibitz.core.errors import KibitzError, quoted, unknown
from kibitz.core.machine import cores
from kibitz.core.processes import mapped
from kibitz.engine.option_types import JOBS
from kibitz.histories.hand import Hand, History, Skipped, hands_in
from kibitz.histories.replay import dead_money, decisions

_MOST_NAMES_OFFERED = 20
_HANDS_WORTH_A_PROCESS = 25


@dataclass(frozen=True, slots=True)
class HistoryReview(Review):
    """The review of imported hands.

    A `deal` is a place in the hands reviewed, a `seat` one in its `players`, and a `turn` one in its `actions`.
    """

    skipped: tuple[Skipped, ...]  # hands that could be followed only in part


def review(
    hands: Hand | History | Iterable[Hand],
    *,
    player: str | None = None,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
    jobs: int | None = 1,
) -> HistoryReview:
    """Grade the moves of each hand's hero, or of `player`, from what they knew. The costliest in bets comes first.

    A long review is shared among `jobs` processes, or for None one a core. A script then needs a `__main__` guard.
    """
    chosen, effort = hands_in(hands), read_effort(effort)
    name = find_player(chosen, player)
    moves: list[Verdict] = []
    accounts: list[Account] = []
    skipped: list[Skipped] = []
    workers = min(JOBS.read_as("jobs", jobs) or cores(), len(chosen) // _HANDS_WORTH_A_PROCESS)
    for number, found in enumerate(mapped(partial(_reviewed, name, effort), list(enumerate(chosen)), workers)):
        moves += found.moves
        accounts += found.accounts
        skipped += found.skipped
        if progress:
            progress((number + 1) / len(chosen))
    moves.sort(key=lambda verdict: -verdict.loss / chosen[verdict.deal].bets[0])
    return HistoryReview(tuple(moves), tuple(accounts), tuple(skipped))


def _reviewed(name: str | None, effort: float, numbered: tuple[int, Hand]) -> HistoryReview:
    (number, hand), followed, skipped = numbered, list[Decision](), list[Skipped]()
    for place in (place for place, each in enumerate(hand.players) if each.name == (name or hand.hero)):
        try:
            followed.extend(decisions(hand, place, number))
        except KibitzError as error:
            skipped.append(Skipped(hand.id, hand.line, str(error)))
    verdicts = tuple(grade(decision, effort) for decision in followed)
    accounts = (_account(hand, verdicts[0].seat, verdicts),) if verdicts and not skipped else ()
    return HistoryReview(verdicts, accounts, tuple(skipped))


def find_player(hands: Sequence[Hand], wanted: str | None) -> str | None:
    names = list(dict.fromkeys(player.name for hand in hands for player in hand.players))
    if wanted is None:
        if hands and not any(hand.hero for hand in hands):
            raise KibitzError(f"These hands do not say whose they are. Name a player, such as {quoted(names[0])}.")
        return None
    alike = [name for name in names if name.casefold().split() == str(wanted).casefold().split()]
    if wanted not in names and len(alike) != 1:
        raise unknown("player", wanted, names[:_MOST_NAMES_OFFERED])
    return wanted if wanted in names else alike[0]


def _account(hand: Hand, place: int, verdicts: Sequence[Verdict]) -> Account:
    """The coach knows of no rake, so the outcome is the one before it."""
    player, first = hand.players[place], verdicts[0]
    outcome = (player.won and player.won * hand.pot / (hand.pot - hand.rake)) - player.paid
    expected, skill = first.forecast - dead_money(hand)[place], -sum(verdict.loss for verdict in verdicts)
    return Account(
        first.deal, place, first.advice.unit, False, expected, skill, 0.0, outcome - expected - skill, outcome
    )
