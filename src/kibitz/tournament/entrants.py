"""Who takes part, and how their files reach another machine."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kibitz.api.bot_loader import file_and_class, file_of, is_built_in, is_file, make_bot
from kibitz.core.errors import KibitzError, quoted
from kibitz.core.storage import read_bytes

MOST_ENTRANTS = 200
_LARGEST_FILE = 64 * 2**20


class Entrant(NamedTuple):
    name: str
    bot: str  # as the arena would take it
    files: dict[str, bytes]  # for NAME.py: itself, each NAME.* beside it, and the shared modules `_*.py`

    @property
    def fingerprint(self) -> str:
        """Results are kept for as long as this stays the same."""
        digests = [(file, hashlib.sha256(content).hexdigest()) for file, content in sorted(self.files.items())]
        return repr((self.name, digests))

    def found(self, spare_folder: Path) -> "Entrant":
        """Where this machine lacks its files, it is given copies."""
        file, kind = file_and_class(self.bot)
        there = {Path(file).with_name(name): content for name, content in self.files.items()}
        if all(path.is_file() and path.read_bytes() == content for path, content in there.items()):
            return self
        spare_folder.mkdir()
        for name, content in self.files.items():
            (spare_folder / name).write_bytes(content)
        return self._replace(bot=f"{spare_folder / Path(file).name}:{kind}".removesuffix(":"))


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
    entrants = [_from_file(file.stem, file.resolve(), "") for file in files]
    entrants += [
        _from_file(bot, file_of(bot), file_and_class(bot)[1]) if is_file(bot) else Entrant(bot, bot, {})
        for bot in others
    ]
    name, times = Counter(entrant.name for entrant in entrants).most_common(1)[0]
    if times > 1:
        raise KibitzError(f"Two entrants are called {quoted(name)}. Rename the file, or leave one out.")
    return entrants


def _from_file(name: str, file: Path, kind: str) -> Entrant:
    own = [each for each in file.parent.iterdir() if each.stem == file.stem or each.match("_*.py")]
    files = {each.name: read_bytes(each, _LARGEST_FILE) for each in own if each.is_file()}
    return Entrant(name, f"{file}:{kind}".removesuffix(":"), files)
