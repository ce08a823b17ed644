"""What is public in Python: what the modules below export, and every class of ours that those hand out."""

import ast
import inspect
import re
import sys
import textwrap
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module

from kibitz.engine.view import DealResult, View
from kibitz.games import GAMES

MODULES = [
    "kibitz",
    *(f"kibitz.{name}" for name in ("goofspiel", "gin", "poker", "arena", "histories", "interop")),
    *(f"kibitz.interop.{name}" for name in ("gymnasium", "pettingzoo", "batch", "openspiel")),
]

# Other parts of Kibitz need these, so they have no underscore. They are no more promised than if they had.
INTERNAL = {
    "Game.layout",
    "NamedBot.player",
    "GoofspielView.plays_to_win",
    "GoofspielView.totals",
    "Guest.by_history",
    "PokerView.winnable",
    "RememberedView",
}


def exports(module):
    found = import_module(module)
    return {name: getattr(found, name) for name in found.__all__}


def is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("kibitz.")


def lineage(kind):
    return [base for base in reversed(kind.__mro__) if is_ours(base)]


def field_names(kind):
    """In order, for a dataclass or a named tuple."""
    return [each.name for each in fields(kind)] if is_dataclass(kind) else list(getattr(kind, "_fields", ()))


def members(kind):
    """Each public member, with the class that defines it."""
    found = {}
    for base in lineage(kind):
        for name in [*inspect.get_annotations(base), *_set_when_made(base), *vars(base)]:
            if not name.startswith("_") and f"{base.__name__}.{name}" not in INTERNAL:
                found[name] = base
    return found


def function_of(member):
    """The function behind a method or a property, or None for a plain attribute."""
    behind = member.fget if isinstance(member, property) else member
    return behind if inspect.isfunction(behind) else None


@cache
def unexported_classes():
    """Those that a user meets only as a result or a field, with each game's own view and result."""
    exported = [thing for module in MODULES for thing in exports(module).values()]
    own = [vars(import_module(f"kibitz.games.{game}.rules.view")).values() for game in GAMES]
    reached = [*exported, *(kind for kinds in own for kind in kinds if is_ours(kind) and _is_view_or_result(kind))]
    for thing in reached:
        reached += [kind for kind in dict.fromkeys(_handed_out_by(thing)) if kind not in reached]
    found = {kind.__name__: kind for kind in reached if kind not in exported and not kind.__name__.startswith("_")}
    return dict(sorted(found.items()))


def _is_view_or_result(kind):
    return issubclass(kind, View | DealResult) and kind.__name__ not in INTERNAL


def _handed_out_by(thing):
    if inspect.isfunction(thing):
        yield from _classes_in(thing.__annotations__.get("return"), thing.__module__)
    elif is_ours(thing):
        for name, base in members(thing).items():
            yield from _handed_out_by(function_of(vars(base).get(name)))
            yield from _classes_in(inspect.get_annotations(base).get(name), base.__module__)


def _classes_in(annotation, module):
    for *path, name in (dotted.split(".") for dotted in re.findall(r"\w[\w.]*", str(annotation))):
        if is_ours(kind := getattr(sys.modules.get(".".join(path) or module), name, None)):
            yield kind


@cache
def _set_when_made(kind):
    tree = ast.parse(textwrap.dedent(inspect.getsource(kind)))
    makers = [node for node in tree.body[0].body if getattr(node, "name", "") == "__init__"]
    stores = [node for maker in makers for node in ast.walk(maker) if isinstance(node, ast.Attribute)]
    return [node.attr for node in stores if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"]
