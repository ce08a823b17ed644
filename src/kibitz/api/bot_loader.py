"""Bots as a command line names them: `expert`, `textbook:without=lead-low`, or a user's `file.py:Name`."""

import importlib.util
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from kibitz.api.bots import bot
from kibitz.core.errors import KibitzError, describe, quoted, unknown
from kibitz.core.storage import expanded
from kibitz.engine.bots import Bot

Entrant: TypeAlias = str | Callable[..., Bot]  # a name, or a class or function that makes a bot


def is_built_in(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and ".py" not in entrant.lower()


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", repr(entrant))


def make_bot(entrant: Entrant, game: str, seed: int) -> Bot:
    """A fresh bot. A user's maker is given `seed` if it has a parameter of that name."""
    if isinstance(entrant, str) and is_built_in(entrant):
        name, *settings = entrant.split(":")
        if settings and expanded(f"{name}.py").is_file() and "=" not in entrant:
            raise KibitzError(f"Give the bot's file in full, as in {name}.py:{settings[0]}.")
        return bot(name, seed=seed, **dict(map(_setting, settings))).player(game)
    try:
        maker = _maker_in_file(entrant) if isinstance(entrant, str) else entrant
        made = maker(seed=seed) if "seed" in inspect.signature(maker).parameters else maker()
    except KibitzError:
        raise
    except (Exception, SystemExit) as error:
        raise KibitzError(f"The bot {name_of(entrant)} cannot be made: {describe(error)}") from error
    if not callable(getattr(made, "choose", None)):
        raise KibitzError(f"{name_of(entrant)} is not a bot. Give it a method `choose(self, view)`.")
    return made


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


def file_of(entrant: str) -> Path:
    """Where the bot `file.py:Name` is written."""
    file, _, name = entrant.rpartition(":")
    if not file or not name.isidentifier():
        raise KibitzError(f"Name the class too, as in {entrant}:MyBot.")
    path = expanded(file).resolve()
    if not path.is_file() or path.suffix != ".py":
        raise KibitzError(f"There is no Python file {file}. Check its name.")
    return path


@cache
def _maker_in_file(entrant: str) -> Callable[..., Bot]:
    path, (file, _, name) = file_of(entrant), entrant.rpartition(":")
    spec = importlib.util.spec_from_file_location(f"_kibitz_bot_{path.stem}", path)
    assert spec
    sys.path.insert(0, str(path.parent))  # so that it can import its neighbours, as a script can
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    assert spec.loader
    spec.loader.exec_module(module)
    makers: dict[str, Callable[..., Bot]] = {known: value for known, value in vars(module).items() if callable(value)}
    if name not in makers:
        raise unknown("class", name, makers, file)
    return makers[name]
