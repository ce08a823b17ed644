"""Playing every pairing that is still due, on this machine or on a cluster."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from kibitz.core.cluster import connected, results_as_they_come, threads_of
from kibitz.core.machine import Progress
from kibitz.tournament.engines import Engines
from kibitz.tournament.entrants import Entrant
from kibitz.tournament.journal import Journal
from kibitz.tournament.pairings import Conditions, Pair, Pairing, played

_GROUP = 5  # entrants. A cluster's task is the pairings between two such groups, and so starts few processes


def round_robin(
    conditions: Conditions, entrants: Sequence[Entrant], journal: Journal, where: int | str, progress: Progress
) -> list[Pairing]:
    """`where` is a number of pairings to play at once here, or a Dask scheduler's address."""
    pairs = {(pair[0].name, pair[1].name): pair for pair in combinations(entrants, 2)}
    done = {names: pairing for names, pair in pairs.items() if (pairing := journal.recall(conditions, pair))}
    group = {entrant.name: place // _GROUP for place, entrant in enumerate(entrants)}
    tasks: dict[tuple[int, int], list[Pair]] = {}
    for names in (names for names in pairs if names not in done):
        tasks.setdefault((group[names[0]], group[names[1]]), []).append(pairs[names])
    if isinstance(where, str):
        ends = _on_cluster(conditions, list(tasks.values()), where)
    else:
        ends = _here(conditions, [pair for task in tasks.values() for pair in task], where)
    with closing(ends):
        for pairing in ends:
            journal.keep(conditions, pairs[pairing.names], pairing)
            done[pairing.names] = pairing
            progress(len(done) / len(pairs))
    return [done[names] for names in pairs]


def _here(conditions: Conditions, pairs: Sequence[Pair], jobs: int) -> Generator[Pairing, None, None]:
    engines, referees = Engines(conditions.game, conditions.memory * 2**20), ThreadPoolExecutor(jobs)
    try:
        for ended in as_completed([referees.submit(played, conditions, pair, engines) for pair in pairs]):
            yield ended.result()
    finally:
        engines.close()
        referees.shutdown(cancel_futures=True)


def _on_cluster(conditions: Conditions, tasks: Sequence[list[Pair]], address: str) -> Generator[Pairing, None, None]:
    with connected(address) as client:
        submitted = (client.submit(partial(_there, conditions, pairs), pure=False) for pairs in tasks)
        for pairings in results_as_they_come(client, submitted, 2 * threads_of(client)):
            yield from pairings


def _there(conditions: Conditions, pairs: Sequence[Pair]) -> list[Pairing]:
    with TemporaryDirectory() as folder:
        sent = {entrant.name: entrant for pair in pairs for entrant in pair}
        found = {name: entrant.found(Path(folder, str(place))) for place, (name, entrant) in enumerate(sent.items())}
        return list(_here(conditions, [(found[first.name], found[second.name]) for first, second in pairs], 1))
