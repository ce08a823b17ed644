"""One run of the arena."""

import secrets
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from math import inf
from os import PathLike
from statistics import fmean

from kibitz.ai.sequential_test import Verdict, sequential_test
from kibitz.api.bot_loader import Entrant, is_built_in, make_bot, name_of
from kibitz.arena.fixtures import Terms, blocks, lineups
from kibitz.arena.pool import Fault, play_all
from kibitz.arena.remote import play_on
from kibitz.arena.results import BotFailed, Results, Row, margin_of, rows
from kibitz.arena.worker import Played
from kibitz.core.cluster import refuse_both
from kibitz.core.errors import KibitzError, counted
from kibitz.core.machine import cores
from kibitz.core.storage import expanded
from kibitz.engine.game import read_seed
from kibitz.engine.option_types import JOBS, Whole
from kibitz.engine.options import Options
from kibitz.engine.records import save_record
from kibitz.engine.rules import Rules
from kibitz.engine.view import plain
from kibitz.games import spec_of

MOVE_LIMIT = 10.0  # seconds, for a user's bot
_FEWEST_TO_TEST = 100  # duplicate sets
_GAMES = Whole(1, 10_000_000)


def match(
    game: str,
    bots: Sequence[Entrant],
    games: int,
    *,
    rules: str | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    round_robin: bool = False,
    records: str | PathLike[str] | None = None,
    move_limit: float = MOVE_LIMIT,
    progress: Callable[[float], None] | None = None,
    better_by: float | None = None,
    less_luck: bool = False,
    **options: object,
) -> Results:
    """Play `games` matches in all. A bot is a name, `file.py:Name`, or a class or function that makes one.

    Each match is saved in the folder `records`, if one is given. `scheduler` is the address of a Dask cluster to play
    on. `better_by` stops the run once a sequential test knows whether the first bot's margin is that or nothing.
    `less_luck` takes an unbiased estimate of the luck out of poker's scores. Raises BotFailed, which holds the results
    so far.
    """
    run = Run(game, bots, rules, options, seed, round_robin, records, less_luck)
    run.play(games, jobs, scheduler, move_limit, progress, better_by)
    return run.results()


class Run:
    def __init__(
        self,
        game: str,
        bots: Sequence[Entrant],
        preset: str | None,
        given: Mapping[str, object],
        seed: int | None,
        round_robin: bool,
        records: str | PathLike[str] | None,
        less_luck: bool,
    ) -> None:
        rules = spec_of(game).rules
        if isinstance(bots, str) or len(bots) < 2 or not all(isinstance(bot, str) or callable(bot) for bot in bots):
            raise KibitzError("A match needs a list of at least two bots, each a name or a class that makes one.")
        if less_luck and not spec_of(game).luck:
            raise KibitzError(f"Only duplicate deals take the luck out of {rules.title}. Leave out less-luck.")
        options = _options_for(rules, preset, given, 0 if round_robin else len(bots))
        seed = secrets.randbits(32) if seed is None else read_seed(seed)
        for entrant in filter(is_built_in, bots):
            make_bot(entrant, rules.name, 0)  # a wrong name is refused before any process starts
        self._terms = Terms(rules.name, plain(options), list(bots), seed, records is not None, less_luck)
        self._lineups = lineups(len(bots), options.players, round_robin)
        self._names, self._round_robin = [name_of(bot) for bot in bots], round_robin
        self._records = None if records is None else expanded(records)
        self._played: list[Played] = []
        self._upsets = rules.upsets(options)
        self._verdict: Verdict | None = None

    def play(
        self,
        games: int,
        jobs: int | None,
        scheduler: str | None,
        move_limit: float,
        progress: Callable[[float], None] | None,
        better_by: float | None,
    ) -> None:
        refuse_both("jobs", jobs, scheduler)
        games, jobs = _GAMES.read_as("games", games), JOBS.read_as("jobs", jobs) or cores()
        if games < (needed := len(self._lineups) * len(self._lineups[0])) and self._round_robin:
            raise KibitzError(f"This round robin needs at least {needed} games, for each pair to meet in each seat.")
        if not move_limit > 0:
            raise KibitzError("The limit on a move must be more than 0 seconds.")
        has_two_sets = len(self._lineups) == 1 and games >= 2 * len(self._lineups[0])
        if better_by is not None and not (0 < better_by < inf and has_two_sets):
            raise KibitzError(
                "A sequential test needs a margin above 0, two duplicate sets or more, and no round robin."
            )
        plan = partial(blocks, self._lineups, games)
        if scheduler is None:
            ends = play_all(self._terms, plan, min(jobs, -(-games // len(self._lineups[0]))), move_limit)
        else:
            ends = play_on(scheduler, self._terms, plan, games, move_limit)
        try:
            with closing(ends):
                kept = (self._keep(played, games, progress) for played in ends)
                if better_by is None:
                    deque(kept, maxlen=0)
                else:
                    self._test(kept, better_by)
        except Fault as fault:
            raise self._failure(fault) from None

    def results(self) -> Results:
        """Of the matches played so far."""
        by_lineup = ([each for each in self._played if each.fixture.lineup == lineup] for lineup in self._lineups)
        pairings = tuple(self.rows_of(played) for played in by_lineup if played and self._round_robin)
        return Results(
            self._terms.game,
            self._terms.seed,
            len(self._played),
            self.rows_of(self._played),
            pairings,
            self._verdict,
        )

    def rows_of(self, played: Sequence[Played]) -> tuple[Row, ...]:
        return rows(self._names, played, self._upsets)

    def _test(self, ends: Iterator[Played], margin: float) -> None:
        """Matches that the workers played beyond the verdict are dropped, so that their number changes nothing."""
        self._verdict = verdict = sequential_test(self._gains(ends), margin, _FEWEST_TO_TEST)
        self._played = [played for played in self._played if played.fixture.duplicate_set < verdict.duels]

    def _gains(self, ends: Iterator[Played]) -> Iterator[float]:
        """The first bot's lead in each duplicate set, in order."""
        sets, due, sign = defaultdict(list), 0, -1 if spec_of(self._terms.game).rules.lowest_wins else 1
        for played in ends:
            sets[played.fixture.duplicate_set].append(margin_of(played, played.fixture.seating.index(0)))
            while len(sets[due]) == len(played.scores):
                yield sign * fmean(sets.pop(due))
                due += 1

    def _keep(self, played: Played, games: int, progress: Callable[[float], None] | None) -> Played:
        self._played.append(played._replace(record=None))
        if progress:
            progress(len(self._played) / games)
        if self._records and played.record:
            fixture = played.fixture
            seating = "-".join(map(str, fixture.seating))
            name = f"{self._terms.game}-{self._terms.seed}-{fixture.duplicate_set:06}-{fixture.rotation}-bots-{seating}"
            save_record(played.record, self._records / f"{name}.json")
        return played

    def _failure(self, fault: Fault) -> BotFailed:
        fixture, seat, turns = fault.asked
        game = self._terms.start(fixture)
        for turn in turns:
            game.play(*turn)
        message = f"The bot {self._names[fixture.seating[seat]]}, in seat {seat}, {fault.problem}"
        return BotFailed(message.rstrip(".") + ".", game.record(), seat, self.results())


def _options_for(rules: Rules[Options], preset: str | None, given: Mapping[str, object], bots: int) -> Options:
    """With a seat for each bot, if the game allows that and the options leave it open."""
    try:
        options = rules.options(preset, {"players": bots, **given})
    except KibitzError:
        options = rules.options(preset, given)
    if bots > options.players:
        seats = counted(options.players, "seat")
        raise KibitzError(
            f"{rules.title} has {seats} here, too few for {bots} bots. Name fewer, or play a round robin."
        )
    return options
