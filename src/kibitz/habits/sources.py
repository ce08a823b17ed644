"""A player's deals, from matches, records, hand histories and folders of them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kibitz import histories
from kibitz.analysis.grading import Decision
from kibitz.analysis.review import deals_of
from kibitz.api.matches import Record, load
from kibitz.core.documents import is_json, is_path, text_of
from kibitz.core.errors import KibitzError, naming
from kibitz.core.storage import expanded
from kibitz.engine.game import Game
from kibitz.engine.records import open_record, owner_of
from kibitz.histories.coaching import find_player
from kibitz.histories.hand import Hand, counted_once
from kibitz.histories.replay import decisions

MOST_FILES = 20_000  # of any kind, under one folder
_SUFFIXES = ".json", ".phh", ".phhs", ".txt"


class PlayedDeal(NamedTuple):
    file: str | None
    deal: int  # counted from 0
    decisions: list[Decision]  # the player's own that were not forced, of which there is at least one


class Unread(NamedTuple):
    """A file in a folder that was left out."""

    file: str
    reason: str


PlayedGame = list[PlayedDeal]


def played_games(
    sources: Game | Record | Iterable[Game | Record], seat: int | None, player: str | None
) -> tuple[list[PlayedGame], list[Unread]]:
    """In the order given, and a folder's oldest first. A file that is named must be readable."""
    if isinstance(sources, str | bytes | Mapping) or not isinstance(sources, Iterable):
        sources = [sources]
    games: dict[object, PlayedGame] = {}
    unread, read = [], partial(_read, seat=seat, player=player, seen=set())
    for number, source in enumerate(sources):
        path = expanded(source) if is_path(source) else None
        if path is None:
            games[number] = read(source, None)
        elif not path.is_dir():
            with naming(path):
                games[path.resolve()] = games.get(path.resolve()) or read(path, str(path))
        else:
            for file in _files_in(path):
                try:
                    games[file.resolve()] = games.get(file.resolve()) or read(file, str(file))
                except KibitzError as error:
                    unread.append(Unread(str(file), str(error)))
    return list(games.values()), unread


def match_deals(match: Game, file: str | None, seat: int) -> PlayedGame:
    seat = match.view(seat).seat
    own = ([each for each in deal if each.view.seat == seat and not each.is_forced] for deal, _ in deals_of(match))
    return [PlayedDeal(file, deal[0].view.standing.deal, deal) for deal in own if deal]


def _files_in(folder: Path) -> list[Path]:
    found = list(islice(folder.rglob("*"), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        raise KibitzError(f"{folder} holds more than {MOST_FILES:,} files. Name the folder that the games are in.")
    files = (file for file in found if file.suffix.lower() in _SUFFIXES and file.is_file())
    return sorted(files, key=lambda file: (file.stat().st_mtime, file))


def _read(source: Game | Record, file: str | None, seat: int | None, player: str | None, seen: set[Hand]) -> PlayedGame:
    if isinstance(source, Game):
        return match_deals(source, file, 0 if seat is None else seat)
    content = source if isinstance(source, Mapping) else text_of(source)
    if isinstance(content, str) and not is_json(content):
        return list(_hands(histories.read(content.encode()), file, player, seen))
    record = open_record(content)
    return match_deals(load(record), file, owner_of(record) if seat is None else seat)


def _hands(history: histories.History, file: str | None, player: str | None, seen: set[Hand]) -> Iterator[PlayedDeal]:
    if not history.hands:
        raise KibitzError("No hand here can be read. `kibitz import` lists the reasons.")
    name = find_player(history.hands, player)
    fresh = set(counted_once(history, seen).hands)
    for number, hand in ((number, hand) for number, hand in enumerate(history.hands) if hand in fresh):
        followed: list[Decision] = []
        for place in (place for place, each in enumerate(hand.players) if each.name == (name or hand.hero)):
            with suppress(KibitzError):  # the hand counts for as far as it can be followed
                followed.extend(each for each in decisions(hand, place, number) if not each.is_forced)
        if followed:
            yield PlayedDeal(file, number, followed)
