"""Bots by their names: `expert`, `textbook:without=lead-low`, a user's `file.py:Name`, or `cmd:COMMAND`."""

import importlib.util
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from kibitz.api.bots import NamedBot, bot
from kibitz.core.errors import KibitzError, describe, listed, quoted, unknown
from kibitz.core.storage import expanded
from kibitz.engine.bots import Bot
from kibitz.protocol.host import COMMAND, CommandBot

Entrant: TypeAlias = str | Callable[..., Bot]  # a name, or a class or function that makes a bot


def is_command(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and entrant.lower().startswith(COMMAND)


def is_file(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and ".py" in entrant.lower() and not is_command(entrant)


def is_built_in(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and not (is_file(entrant) or is_command(entrant))


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", repr(entrant))


def short_name(entrant: str) -> str:
    """For a seat at a table."""
    if is_file(entrant):
        file, name = file_and_class(entrant)
        return name or Path(file).stem
    return "Engine" if is_command(entrant) else entrant.partition(":")[0].capitalize()


def make_bot(entrant: Entrant, game: str, seed: int) -> Bot:
    """A fresh bot. A user's maker is given `seed` if it has a parameter of that name."""
    if is_built_in(entrant):
        return _built_in(str(entrant), seed).player(game)
    if is_command(entrant):
        return CommandBot(str(entrant), game, seed)
    try:
        maker = _maker_in_file(entrant) if isinstance(entrant, str) else entrant
        made = maker(seed=seed) if "seed" in inspect.signature(maker).parameters else maker()
    except KibitzError:
        raise
    except (Exception, SystemExit) as error:
        raise KibitzError(f"The bot {name_of(entrant)} cannot be made: {describe(error)}") from error
    if not callable(getattr(made, "choose", None)):
        raise KibitzError(f"{name_of(entrant)} is not a bot. Give it a method `choose(self, view)`.")
    if isinstance(plays := getattr(made, "plays", None), tuple) and {*map(type, plays)} == {str} and game not in plays:
        raise KibitzError(f"{name_of(entrant)} plays {listed(plays, 'and')}, not {game}.")
    return made


def check_name(entrant: str) -> None:
    """As far as can be done with no game, and without running a user's code."""
    if is_file(entrant):
        file_of(entrant)
    elif is_built_in(entrant):
        _built_in(entrant, 0)


def _built_in(entrant: str, seed: int) -> NamedBot:
    name, *settings = entrant.split(":")
    if settings and expanded(f"{name}.py").is_file() and "=" not in entrant:
        raise KibitzError(f"Give the bot's file in full, as in {name}.py:{settings[0]}.")
    return bot(name, seed=seed, **dict(map(_setting, settings)))


def _setting(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    if name == "without":
        return name, value.split(",")
    if name != "effort":
        raise unknown("bot setting", name, ("effort", "without"))
    try:
        return name, float(value)
    except ValueError:
        raise KibitzError(f'"effort" must be a number, not {quoted(value)}.') from None


def file_and_class(entrant: str) -> tuple[str, str]:
    """The class may be left out."""
    file, _, name = entrant.rpartition(":")
    return (file, name) if file and name.isidentifier() else (entrant, "")


def file_of(entrant: str) -> Path:
    """Where the bot `file.py:Name` is written."""
    file = file_and_class(entrant)[0]
    path = expanded(file).resolve()
    if not path.is_file() or path.suffix != ".py":
        raise KibitzError(f"There is no Python file {file}. Check its name.")
    return path


def in_file(entrant: str, file: Path) -> str:
    """The same class, if one is named, in this file."""
    return f"{file}:{file_and_class(entrant)[1]}".removesuffix(":")


def found_or_copied(entrant: str, files: Mapping[str, bytes], spare_folder: Path) -> str:
    """A bot from another machine. If this one has its files too, it is used there, so that it can import neighbours."""
    file = Path(file_and_class(entrant)[0])
    there = {file.with_name(name): content for name, content in files.items()}
    if all(path.is_file() and path.read_bytes() == content for path, content in there.items()):
        return entrant
    spare_folder.mkdir()
    for name, content in files.items():
        (spare_folder / name).write_bytes(content)
    return in_file(entrant, spare_folder / file.name)


@cache
def _maker_in_file(entrant: str) -> Callable[..., Bot]:
    path, (file, name) = file_of(entrant), file_and_class(entrant)
    spec = importlib.util.spec_from_file_location(f"_kibitz_bot_{path.stem}", path)
    assert spec
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for its neighbours. Last, or a bot called random.py would hide a module
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    assert spec.loader
    spec.loader.exec_module(module)
    makers: dict[str, Callable[..., Bot]] = {known: value for known, value in vars(module).items() if callable(value)}
    if not name:
        return _only_bot_among(makers.values(), spec.name, file)
    if name not in makers:
        raise unknown("class", name, makers, file)
    return makers[name]


def _only_bot_among(makers: Iterable[Callable[..., Bot]], module: str, file: str) -> Callable[..., Bot]:
    own = {maker for maker in makers if isinstance(maker, type) and maker.__module__ == module}
    bots = [kind for kind in own if hasattr(kind, "choose") and own.isdisjoint(kind.__subclasses__())]
    if not bots:
        raise KibitzError(f"{file} has no class with a method `choose(self, view)`. Give it one.")
    if len(bots) > 1:
        raise KibitzError(f"{file} has several bots. Name the class too, as in {file}:{min(map(name_of, bots))}.")
    return bots[0]
