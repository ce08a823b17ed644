"""The lines that pass between a host and an engine, and a view in one."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from types import UnionType
from typing import Any, BinaryIO, get_args, get_origin, get_type_hints

from kibitz.core.cards import CARDS, Card
from kibitz.core.documents import parsed
from kibitz.core.errors import KibitzError, quoted
from kibitz.engine.moves import Move
from kibitz.engine.rules import Rules
from kibitz.engine.view import Standing, View

VERSION = 1
LONGEST_LINE = 2**20
_CARDS = {str(card): card for card in CARDS}

Message = dict[str, Any]


def send(stream: BinaryIO, message: Message) -> None:
    stream.write(json.dumps(message).encode() + b"\n")
    stream.flush()


def receive(stream: BinaryIO) -> Message:
    """Raises EOFError at the end. Blank lines are passed over."""
    line = ""
    while not line:
        if not (raw := stream.readline(LONGEST_LINE)):
            raise EOFError
        line = raw.decode("utf-8-sig", "replace").strip()
    try:
        message = parsed(line, json.loads)
    except ValueError:
        message = None
    if not isinstance(message, dict):
        raise KibitzError(f"{quoted(line)} is not a JSON object on one line of at most {LONGEST_LINE // 2**20} MB.")
    return message


def written(view: View[Any]) -> Message:
    return view.to_dict() | {"opening_scores": list(view.standing.scores)}


def read_view(rules: Rules[Any], view: Mapping[str, Any]) -> View[Any]:
    try:
        options = _options(rules, json.dumps(view["options"]))
        last = view["last_deal"] and _read(rules, rules.result_type, view["last_deal"])
        scores, winners = tuple(view["opening_scores"]), tuple(view["winners"])
        standing = Standing(options, view["deal"], view["dealer"], scores, last, winners)
        found: View[Any] = _read(rules, rules.view_type(standing), {**view, "standing": standing})
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise KibitzError(f"This is not a whole view of {rules.name} ({error!r}). Send it as a host would.") from None
    seats = {found.seat, standing.dealer, *found.to_move, *(event.seat for event in found.history)}
    if not seats <= set(range(found.players)):
        raise KibitzError("This view names a seat that the table lacks. Send it as a host would.")
    return found


@lru_cache(maxsize=16)
def _options(rules: Rules[Any], text: str) -> Any:
    return rules.options(None, json.loads(text))


def _read(rules: Rules[Any], kind: Any, value: object) -> Any:
    return _reader(rules, kind)(value)


@cache
def _reader(rules: Rules[Any], kind: Any) -> Callable[[Any], Any]:
    """What undoes `plain` for this type."""
    if kind is Card:
        return _CARDS.__getitem__
    if kind is Any:  # a card, or in Goofspiel a number
        return lambda value: _CARDS.get(value, value)
    if kind is Move:
        return cache(rules.read_move)
    if isinstance(kind, UnionType):
        present = _reader(rules, get_args(kind)[0])
        return lambda value: None if value is None else present(value)
    if get_origin(kind) is tuple:
        each = _reader(rules, get_args(kind)[0])
        return lambda values: tuple(map(each, values))
    if get_origin(kind) is not Standing and (is_dataclass(kind) or hasattr(kind, "_fields")):
        names = [each.name for each in fields(kind)] if is_dataclass(kind) else kind._fields
        parts = {name: _reader(rules, get_type_hints(kind)[name]) for name in names}
        return lambda value: kind(*[read(value[name]) for name, read in parts.items()])
    return lambda value: value
