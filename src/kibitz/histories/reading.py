"""Telling one format from another."""

from collections.abc import Iterable

from kibitz.api.matches import load
from kibitz.core.documents import Source, is_json, text_of
from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.histories.hand import Hand, History, Skipped, counted_once
from kibitz.histories.phh import is_phh, read_phh
from kibitz.histories.played import played_hands
from kibitz.histories.stars import is_pokerstars, read_pokerstars


def read(source: Source | Game) -> History:
    """The hands in a PokerStars history, a PHH file, or a Kibitz poker match or its record.

    Give a file's path, its bytes or its text. A hand that cannot be read is listed in `skipped`, and the rest are kept.
    """
    found = list(played_hands(source) if isinstance(source, Game) else _hands(text_of(source)))
    hands = tuple(each for each in found if isinstance(each, Hand))
    return counted_once(History(hands, tuple(each for each in found if isinstance(each, Skipped))), set())


def _hands(text: str) -> Iterable[Hand | Skipped]:
    if is_json(text):
        return played_hands(load(text))
    if is_pokerstars(text):
        return read_pokerstars(text)
    if is_phh(text):
        return read_phh(text)
    raise KibitzError(
        "This holds no hands in a format that Kibitz reads: PokerStars histories in English, PHH, and its own records. "
        "Convert another room's history to PHH."
    )
