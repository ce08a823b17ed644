"""Who takes part, and how their files reach another machine."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kibitz.api.bot_loader import file_of, found_or_copied, in_file, is_built_in, is_file, make_bot
from kibitz.core.errors import KibitzError, quoted
from kibitz.core.storage import read_bytes

MOST_ENTRANTS = 200
_LARGEST_FILE = 64 * 2**20


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: str  # as the arena would take it
    files: dict[str, bytes]  # for NAME.py: itself, each NAME.* beside it, and the shared modules `_*.py`

    @cached_property
    def fingerprint(self) -> str:
        """Results are kept for as long as this stays the same."""
        digests = [(file, hashlib.sha256(content).hexdigest()) for file, content in sorted(self.files.items())]
        return repr((self.name, digests))

    def found(self, spare_folder: Path) -> "Entrant":
        return replace(self, bot=found_or_copied(self.bot, self.files, spare_folder))


def entrants_in(folder: Path, others: Sequence[str], game: str) -> list[Entrant]:
    if not folder.is_dir():
        raise KibitzError(f"There is no folder {folder}. Name the one that holds the bots.")
    files = sorted(file for file in folder.glob("*.py") if file.is_file() and not file.name.startswith(("_", ".")))
    if not 2 <= (count := len(files) + len(others)) <= MOST_ENTRANTS:
        raise KibitzError(
            f"A tournament takes 2 to {MOST_ENTRANTS} entrants, not {count}. Put a NAME.py in {folder} for each, or "
            "add ours by --with."
        )
    for bot in filter(is_built_in, others):
        make_bot(bot, game, 0)  # a wrong name is the organiser's mistake, and so no forfeit
    entrants = [_from_file(file.stem, file.resolve()) for file in files]
    entrants += [_from_file(bot, file_of(bot)) if is_file(bot) else Entrant(bot, bot, {}) for bot in others]
    name, times = Counter(entrant.name for entrant in entrants).most_common(1)[0]
    if times > 1:
        raise KibitzError(f"Two entrants are called {quoted(name)}. Rename the file, or leave one out.")
    return entrants


def _from_file(name: str, file: Path) -> Entrant:
    own = [each for each in file.parent.iterdir() if each.stem == file.stem or each.match("_*.py")]
    files = {each.name: read_bytes(each, _LARGEST_FILE) for each in own if each.is_file()}
    return Entrant(name, in_file(name, file), files)
