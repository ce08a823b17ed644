"""Kibitz in other people's tools. Each module is imported when it is first used, as most need an extra."""

from importlib import import_module
from typing import Any

from kibitz.interop.datasets import Examples, examples, self_play
from kibitz.interop.policy_bot import PolicyBot
from kibitz.interop.views import action_mask, move, observe

__all__ = ["Examples", "PolicyBot", "action_mask", "examples", "move", "observe", "self_play"]

_MODULES = "batch", "gymnasium", "openspiel", "pettingzoo"


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'kibitz.interop' has no attribute {name!r}")
    return import_module(f"kibitz.interop.{name}")


def __dir__() -> list[str]:
    return [*__all__, *_MODULES]
