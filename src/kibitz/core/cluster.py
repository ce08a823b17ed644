"""Reaching a dask.distributed cluster, and waiting for its work."""

import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import metadata
from itertools import count, islice
from typing import Any, TypeAlias

from kibitz.core.errors import KibitzError, needing, quoted

Client: TypeAlias = Any
Future: TypeAlias = Any

_PATIENCE = 10  # seconds, for the scheduler to answer and for a first worker to join
PATIENCE_WITHOUT_WORKERS = 60  # seconds, for a lost one to be replaced
_BETWEEN_LOOKS, _LOOKS_A_ROLL_CALL = 0.005, 200


def refuse_both(setting: str, count: int | None, scheduler: str | None) -> None:
    """`setting` is what the user calls this machine's `count` of threads or processes."""
    if count is not None and scheduler is not None:
        raise KibitzError(
            f"A cluster's workers have their own threads. Leave out either the {setting} or the scheduler."
        )


@contextmanager
def connected(address: str) -> Iterator[Client]:
    """A client of a cluster that has workers, all with this version of Kibitz. Its failures become our errors."""
    with needing("cluster"):
        import distributed

    address = str(address).strip()
    try:
        # Given no address, a client starts a cluster. Given a malformed one, it hangs at exit with a traceback.
        distributed.comm.resolve_address(address)
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise KibitzError(
            f"No Dask scheduler answers at {quoted(address)}. Start one with `dask scheduler`, and give the address "
            f"that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    with client:
        try:
            _check_workers(client)
            yield client
        except (OSError, CancelledError, distributed.KilledWorker, distributed.client.ClosedClientError) as error:
            raise KibitzError(f"The cluster failed ({type(error).__name__}). See its logs, and try again.") from error


def threads_of(client: Client) -> int:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
    except TimeoutError:
        raise KibitzError("The cluster has no workers. Start one with `dask worker ADDRESS`.") from None
    return max(1, sum(client.nthreads().values()))


def _check_workers(client: Client) -> None:
    threads_of(client)
    _check_pythons(client)

    def installed() -> str | None:  # local, so that it travels whole, even to a machine without Kibitz
        return next((found.version for found in metadata.distributions(name="kibitz")), None)

    ours = installed()
    found = {"The scheduler": client.run_on_scheduler(installed)}
    found |= {f"The worker {name}": version for name, version in client.run(installed, on_error="ignore").items()}
    for machine, version in found.items():
        if version != ours:
            raise KibitzError(f"{machine} lacks Kibitz {ours}. Install that version throughout the cluster.")


def _check_pythons(client: Client) -> None:
    """Before any function is sent: another Python would crash on its bytecode."""
    versions = client.get_versions(check=False)
    machines = {"The scheduler": versions["scheduler"]} | {
        f"The worker {name}": it for name, it in versions["workers"].items()
    }
    ours = "{}.{}".format(*sys.version_info)
    for machine, found in machines.items():
        if (theirs := ".".join(found["host"]["python"].split(".")[:2])) != ours:
            raise KibitzError(f"{machine} runs Python {theirs}, and this is Python {ours}. Use one version throughout.")


def some_finished(client: Client, tasks: Iterable[Future]) -> set[Future]:
    """Waits for one, but not for ever on a cluster that has lost its workers."""
    tasks, last_seen = list(tasks), time.monotonic()
    for look in count(1):
        if finished := {task for task in tasks if task.done()}:
            break
        time.sleep(_BETWEEN_LOOKS)
        if look % _LOOKS_A_ROLL_CALL == 0 and client.nthreads():
            last_seen = time.monotonic()
        elif look % _LOOKS_A_ROLL_CALL == 0 and time.monotonic() - last_seen > PATIENCE_WITHOUT_WORKERS:
            raise KibitzError(
                f"The cluster has had no workers for {PATIENCE_WITHOUT_WORKERS} s. Start one, and try again."
            )
    return finished


def results_as_they_come(client: Client, tasks: Iterator[Future], ahead: int) -> Iterator[Any]:
    """`tasks` submits each as it is asked for. Dask gives a lost worker's tasks to the others."""
    running = set(islice(tasks, ahead))
    while running:
        for task in some_finished(client, running):
            running = running - {task} | set(islice(tasks, 1))
            yield task.result()
