"""Goofspiel, Gin Rummy, Hearts and five-card draw: engines, bots, a coach and an exact solver."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from kibitz.core.errors import IllegalMove, KibitzError
from kibitz.core.hooks import HOOKS

if TYPE_CHECKING:
    from kibitz.analysis.review import review
    from kibitz.api.bots import advise, bot
    from kibitz.api.matches import load, new
    from kibitz.core.cards import Card
    from kibitz.engine.advice import Advice
    from kibitz.engine.bots import Bot
    from kibitz.engine.game import Game
    from kibitz.engine.moves import Move
    from kibitz.engine.view import View
    from kibitz.gin import deadwood
    from kibitz.habits.insights import insights
    from kibitz.poker import poker_hand

__all__ = [
    "Advice",
    "Bot",
    "Card",
    "Game",
    "IllegalMove",
    "KibitzError",
    "Move",
    "View",
    "advise",
    "bot",
    "deadwood",
    "insights",
    "load",
    "new",
    "poker_hand",
    "review",
]

# Importing Numba takes longer than `kibitz --help` may, so each name is fetched on first use.
_HOMES = {
    "Advice": "engine.advice",
    "Bot": "engine.bots",
    "Card": "core.cards",
    "Game": "engine.game",
    "Move": "engine.moves",
    "View": "engine.view",
    "advise": "api.bots",
    "bot": "api.bots",
    "load": "api.matches",
    "new": "api.matches",
    "deadwood": "gin",
    "poker_hand": "poker",
    "review": "analysis.review",
    "insights": "habits.insights",
}
_HOOK_HOMES = {"html_of": "notebook.pictures", "frame_of": "notebook.frames", "sample": "api.matches"}
_MODULES = ("arena", "gin", "goofspiel", "histories", "interop", "poker")


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"kibitz.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'kibitz' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"kibitz.{_HOMES[name]}"), name)
    return found


def _call_hook(name: str, *arguments: object) -> Any:
    return getattr(import_module(f"kibitz.{_HOOK_HOMES[name]}"), name)(*arguments)


HOOKS.update({name: partial(_call_hook, name) for name in _HOOK_HOMES})


def __dir__() -> list[str]:
    return [*__all__, *_MODULES]
