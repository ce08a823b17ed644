"""Reaching a dask.distributed cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import metadata
from typing import Any, TypeAlias

from kibitz.core.errors import KibitzError, needing, quoted

Client: TypeAlias = Any
Future: TypeAlias = Any

_PATIENCE = 10  # seconds, for the scheduler to answer and for a first worker to join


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

    def installed() -> str | None:  # local, so that it travels whole, even to a machine without Kibitz
        return next((found.version for found in metadata.distributions(name="kibitz")), None)

    ours = installed()
    found = {"The scheduler": client.run_on_scheduler(installed)}
    found |= {f"The worker {name}": version for name, version in client.run(installed, on_error="ignore").items()}
    for machine, version in found.items():
        if version != ours:
            raise KibitzError(f"{machine} lacks Kibitz {ours}. Install that version throughout the cluster.")
