"""Kibitz in other people's tools. Each module is imported when it is first used, as most need an extra."""

from importlib import import_module
from types import ModuleType

__all__ = ["batch", "openspiel", "pettingzoo"]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(f"module 'kibitz.interop' has no attribute {name!r}")
    return import_module(f"kibitz.interop.{name}")


def __dir__() -> list[str]:
    return __all__
