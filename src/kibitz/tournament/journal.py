"""The pairings that have been played, on disk, so that a tournament resumes where it stopped."""

import hashlib
import json
import secrets
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.storage import write_text
from kibitz.engine.view import plain
from kibitz.tournament.pairings import Bout, Conditions, Forfeit, Pair, Pairing

VERSION = 1
_FORMAT = "kibitz-tournament"


class Journal:
    """A pairing's file is named for all that decides it, so a change to one entrant replays its pairings alone."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "journal"

    def seed(self, given: int | None) -> int:
        """The one given, or else the last one used here, or else a new one."""
        stored = self._read("seed")
        seed = stored if isinstance(stored, int) else secrets.randbits(32)
        self._write("seed", seed := seed if given is None else given)
        return seed

    def recall(self, conditions: Conditions, pair: Pair) -> Pairing | None:
        """One that is damaged is played again."""
        with suppress(TypeError, KeyError):
            stored = self._read(_name(conditions, pair))["bouts"]
            bouts = [Bout(**bout | {"forfeits": [Forfeit(**each) for each in bout["forfeits"]]}) for bout in stored]
            return Pairing((pair[0].name, pair[1].name), bouts)
        return None

    def keep(self, conditions: Conditions, pair: Pair, pairing: Pairing) -> None:
        self._write(_name(conditions, pair), plain(pairing))

    def _read(self, name: str) -> Any:
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            entry = json.loads((self._folder / f"{name}.json").read_bytes())
            if entry["version"] > VERSION:
                raise KibitzError(f"{self._folder} was written by a newer Kibitz. Upgrade, or choose another folder.")
            return entry["content"]
        return None

    def _write(self, name: str, content: object) -> None:
        entry = {"format": _FORMAT, "version": VERSION, "content": content}
        write_text(self._folder / f"{name}.json", json.dumps(entry))


def _name(conditions: Conditions, pair: Pair) -> str:
    key = json.dumps([asdict(conditions), *(entrant.fingerprint for entrant in pair)])
    return hashlib.sha256(key.encode()).hexdigest()[:24]
