"""The coach's findings on disk, so that no deal is reviewed twice.

All of it can be worked out again. So a file that cannot be used costs only time, and another coach's are never read.
"""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from kibitz.core.storage import home

VERSION = 1
MOST_KEPT = 50_000  # findings. The oldest go first
_PACKAGE = Path(__file__).parents[1]
_FAILURES = sqlite3.Error, OSError, zlib.error


def key_for(game: str, *question: object) -> bytes:
    """`question` is plain JSON that holds all that the finding depends on."""
    return hashlib.sha256(_coach_digest(game) + json.dumps(question, sort_keys=True).encode()).digest()


def recall(key: bytes) -> Any:
    """None if it is not there."""
    with suppress(*_FAILURES), _database() as database:
        for (packed,) in database.execute("SELECT finding FROM findings WHERE key = ?", [key]):
            return json.loads(zlib.decompress(packed))
    return None


def keep(key: bytes, finding: object) -> None:
    with suppress(*_FAILURES), _database() as database:
        database.execute("REPLACE INTO findings VALUES (?, ?)", (key, zlib.compress(json.dumps(finding).encode())))
        database.execute("DELETE FROM findings WHERE rowid <= last_insert_rowid() - ?", [MOST_KEPT])


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = home() / f"reviews-{VERSION}.sqlite"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS findings (key BLOB PRIMARY KEY, finding BLOB NOT NULL)")
        yield database


@cache
def _coach_digest(game: str) -> bytes:
    """Of the code and the data behind a game's coach."""
    folders = "ai", "analysis", "engine", "habits", f"games/{game}"
    files = (file for folder in folders for kind in ("*.py", "*.npz") for file in (_PACKAGE / folder).rglob(kind))
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).digest()
