"""One server owns a database. The system frees its lock if it dies."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kibitz.core.errors import KibitzError
from kibitz.core.storage import write_text

_PATIENCE = 30  # seconds, for a server that is starting to say where it is
_BETWEEN_LOOKS = 0.1


class AlreadyServed(KibitzError):
    def __init__(self, url: str) -> None:
        super().__init__(f"Kibitz is running already. The table is at {url}")
        self.url = url


class Ownership:
    """Raises AlreadyServed if it is another's."""

    def __init__(self, database: Path) -> None:
        self._lock, self._address = FileLock(database.with_suffix(".lock")), database.with_suffix(".address")
        deadline = time.monotonic() + _PATIENCE
        while not self._take():
            time.sleep(_BETWEEN_LOOKS)  # a new owner removes the address of one that was killed
            with suppress(OSError):
                raise AlreadyServed(self._address.read_text("utf-8"))
            if time.monotonic() > deadline:
                raise KibitzError(
                    f"Another Kibitz is using {database}. Close it, or set KIBITZ_HOME to another folder."
                )

    def _take(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
            self._address.unlink(missing_ok=True)
        except Timeout:
            return False
        except OSError as error:
            raise KibitzError(
                f"Cannot keep games in {self._address.parent}: {error.strerror}. Set KIBITZ_HOME."
            ) from error
        return True

    def announce(self, url: str) -> None:
        with suppress(KibitzError):  # games can be read, and removed, on a full disk
            write_text(self._address, url)
