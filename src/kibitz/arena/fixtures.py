"""Who sits where in each match of a run, and how the matches are grouped for the workers."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, NamedTuple

from kibitz.api.bot_loader import Entrant
from kibitz.api.matches import start
from kibitz.engine.game import Game

_LONGEST_BLOCK = 25  # duplicate sets
_FEWEST_BLOCKS = 16  # so that a short run still spreads over the cores

Lineup = tuple[int, ...]  # the entrant in each chair


class Fixture(NamedTuple):
    """One match. Those of a duplicate set have the same cards, with the bots moved one seat along each time."""

    duplicate_set: int
    lineup: Lineup
    rotation: int

    def chair_in(self, seat: int) -> int:
        return (seat - self.rotation) % len(self.lineup)

    @property
    def seating(self) -> Lineup:
        return tuple(self.lineup[self.chair_in(seat)] for seat in range(len(self.lineup)))


@dataclass(frozen=True)
class Terms:
    """All that a worker needs in order to play any fixture."""

    game: str
    options: Mapping[str, Any]
    entrants: Sequence[Entrant]
    seed: int
    keep_records: bool
    less_luck: bool = False

    def seed_for(self, *purpose: object) -> int:
        return int.from_bytes(hashlib.sha256(repr((self.seed, *purpose)).encode()).digest()[:6])

    def start(self, fixture: Fixture) -> Game:
        return start(self.game, None, self.options, self.seed_for("cards", fixture.duplicate_set))


def lineups(entrants: int, players: int, round_robin: bool) -> list[Lineup]:
    """In a round robin each pair takes alternate chairs. Otherwise the last entrant fills any that are spare."""
    if round_robin:
        return [tuple(pair[chair % 2] for chair in range(players)) for pair in combinations(range(entrants), 2)]
    return [tuple(min(chair, entrants - 1) for chair in range(players))]


def blocks(all_lineups: Sequence[Lineup], games: int, learners: bool) -> Iterator[list[Fixture]]:
    """The run's matches, in blocks that each get fresh bots. Nothing here depends on how many workers there are."""
    players = len(all_lineups[0])
    in_a_set = players * len(all_lineups)
    sets = -(-games // in_a_set)
    length = _LONGEST_BLOCK if learners else max(1, min(_LONGEST_BLOCK, sets // _FEWEST_BLOCKS))
    for first in range(0, sets, length):
        span = range(first, min(first + length, sets))
        fixtures = (
            Fixture(number, lineup, turn) for number in span for lineup in all_lineups for turn in range(players)
        )
        due = list(islice(fixtures, games - first * in_a_set))
        yield from filter(None, ([fixture for fixture in due if fixture.lineup == lineup] for lineup in all_lineups))
