"""A run's blocks shared among a Dask cluster's workers, each of which plays its own just as this machine would."""

import pickle
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import cloudpickle

from kibitz.api.bot_loader import Entrant, file_of, found_or_copied, in_file, is_file
from kibitz.arena.fixtures import Fixture, Terms
from kibitz.arena.pool import Blocks, Fault, play_all
from kibitz.arena.worker import Played
from kibitz.core.cluster import connected, results_as_they_come, some_finished, threads_of
from kibitz.core.errors import KibitzError, describe
from kibitz.core.storage import read_bytes

_TASKS_A_THREAD = 6  # each starts a process, which takes a second or two
_TASKS_AHEAD = 2
_LONGEST_TASK = 20_000  # matches
_LARGEST_BOT_FILE = 16 * 2**20


@dataclass(frozen=True)
class _Payload:
    terms: bytes  # packed, or the scheduler too would have to import users' bots
    sources: Mapping[str, tuple[Path, bytes]]  # of the bots that are named by their files
    move_limit: float

    @contextmanager
    def unpacked(self) -> Iterator[Terms]:
        try:
            terms: Terms = pickle.loads(self.terms)
        except Exception as error:
            raise KibitzError(f"A worker cannot load a bot: {describe(error)}. Install its module there.") from error
        with TemporaryDirectory() as folder:
            entrants = [self._found(bot, Path(folder, str(place))) for place, bot in enumerate(terms.entrants)]
            yield replace(terms, entrants=entrants)

    def _found(self, entrant: Entrant, spare_folder: Path) -> Entrant:
        if not isinstance(entrant, str) or entrant not in self.sources:
            return entrant
        path, source = self.sources[entrant]
        return found_or_copied(in_file(entrant, path), {path.name: source}, spare_folder)


def _any_learners(payload: _Payload) -> bool:
    heard = []

    def no_blocks(learners: bool) -> Iterator[list[Fixture]]:
        heard.append(learners)
        return iter(())

    with payload.unpacked() as terms:
        list(play_all(terms, no_blocks, 1, payload.move_limit))
    return heard[0]


def _play_there(payload: _Payload, blocks: list[list[Fixture]]) -> tuple[list[Played], Fault | None]:
    played = []
    try:
        with payload.unpacked() as terms:
            for match in play_all(terms, lambda _learners: iter(blocks), 1, payload.move_limit):
                played.append(match)
    except Fault as fault:
        return played, fault
    return played, None


def play_on(address: str, terms: Terms, blocks: Blocks, games: int, move_limit: float) -> Generator[Played, None, None]:
    """Every match, as its task ends."""
    files = {bot: file_of(bot) for bot in terms.entrants if isinstance(bot, str) and is_file(bot)}
    sources = {bot: (path, read_bytes(path, _LARGEST_BOT_FILE)) for bot, path in files.items()}
    payload = _Payload(cloudpickle.dumps(terms), sources, move_limit)
    with connected(address) as client:
        (asked,) = some_finished(client, [client.submit(partial(_any_learners, payload), pure=False)])
        threads, learners = threads_of(client), asked.result()
        shares = _shares(blocks(learners), min(games // (_TASKS_A_THREAD * threads), _LONGEST_TASK))
        tasks = (client.submit(partial(_play_there, payload, share), pure=False) for share in shares)
        for played, fault in results_as_they_come(client, tasks, _TASKS_AHEAD * threads):
            yield from played
            if fault:
                raise fault


def _shares(blocks: Iterator[list[Fixture]], matches: int) -> Iterator[list[list[Fixture]]]:
    """Whole blocks, of about so many matches together."""
    for block in blocks:
        yield [block, *islice(blocks, max(0, matches // len(block) - 1))]
