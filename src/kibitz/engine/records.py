"""The record format: a match's options, deals and moves as plain, versioned JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from kibitz.core.cards import as_text
from kibitz.core.documents import DEEPEST, TOO_DEEP, Source, is_json, lower_keys, parsed, text_of
from kibitz.core.errors import KibitzError, quoted
from kibitz.core.storage import write_text
from kibitz.engine.layout import Layout
from kibitz.engine.moves import Turn
from kibitz.engine.option_types import plain_name
from kibitz.engine.options import Options
from kibitz.engine.view import plain

FORMAT = "kibitz-record"
VERSION = 1
_NO_RECORD = "This is not a Kibitz record. Use a game that Kibitz has saved."
_MOST_BARE_LISTS = 10_000  # a record has text in nearly every list. Millions without would be slow to parse

Part = TypeVar("Part")


def write_record(
    game: str, options: Options, seed: int, deals: Iterable[tuple[Layout, Sequence[Turn]]]
) -> dict[str, Any]:
    header = {"format": FORMAT, "version": VERSION, "game": game, "options": plain(options), "seed": seed}
    return {**header, "deals": [_write_deal(layout, turns) for layout, turns in deals]}


def _write_deal(layout: Layout, turns: Sequence[Turn]) -> dict[str, Any]:
    deal: dict[str, Any] = {"hands": [as_text(hand) for hand in layout.hands], "stock": as_text(layout.stock)}
    if layout.cut is not None:
        deal["cut"] = layout.cut
    if layout.reshuffle:
        deal["reshuffle"] = as_text(layout.reshuffle)
    return {**deal, "moves": [[seat, str(move)] for seat, move in turns]}


def owned_by(seat: int, record: Mapping[str, Any]) -> dict[str, Any]:
    """The record, saying whose game it was. One that does not say is seat 0's."""
    return {**record, "seat": seat} if seat else dict(record)


def owner_of(record: Mapping[str, Any]) -> int:
    return part(record, "seat", int) if "seat" in record else 0


def save_record(record: Mapping[str, Any], path: Path) -> None:
    write_text(path, json.dumps(record) + "\n")


def open_record(source: Mapping[str, Any] | Source) -> Mapping[str, Any]:
    """A record of a version that we read, from itself, its JSON text or its file. Its moves are not yet checked."""
    record = source if isinstance(source, Mapping) else _parsed(text_of(source))
    if not isinstance(record, Mapping) or plain_name(record.get("format")) != FORMAT:
        raise KibitzError(_NO_RECORD)
    if (version := part(record, "version", int)) != VERSION:
        raise KibitzError(f"This record has version {quoted(version)}, and we read version {VERSION}. Upgrade Kibitz.")
    return record


def _parsed(text: str) -> object:
    if text.count("[") + text.count("{") > text.count('"') + _MOST_BARE_LISTS:
        raise KibitzError(TOO_DEEP if "[" * DEEPEST in text else _NO_RECORD)
    try:
        return parsed(text, json.JSONDecoder(object_hook=lower_keys).decode)
    except ValueError as error:
        if text.strip() and not is_json(text):
            raise KibitzError(
                "This is not a Kibitz record, which is JSON. Poker hand histories can be imported and reviewed."
            ) from None
        where = f" (line {error.lineno}, column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise KibitzError(f"This record is cut short or is not JSON{where}. Use a complete copy.") from None


def part(holder: object, name: str, kind: type[Part]) -> Part:
    """A field that a record must have."""
    value = holder.get(name) if isinstance(holder, Mapping) else None
    if not isinstance(value, kind):
        raise KibitzError(f'This record is damaged: "{name}" is missing or of the wrong kind. Use a complete copy.')
    return value
