"""The first line of a PokerStars hand: its number, its game, its stakes and its time."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from kibitz.core.cards import LONGEST_TEXT
from kibitz.core.errors import KibitzError, printable
from kibitz.histories.hand import CENTS, CHIPS, SYMBOLS, Hand
from kibitz.histories.passages import other_game, whole_amount

_SIGNS = "".join(SYMBOLS.values())
_GROUPED = r"\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,2})?|\d{1,3}(?:\.\d{3}){1,5}(?:,\d{1,2})?"
MONEY = rf"[{_SIGNS}]?(?:{_GROUPED}|\d{{1,18}}(?:[.,]\d{{1,2}})?)(?: ?[{_SIGNS}])?"
OPENING = r"PokerStars[^\S\n]+(?:[a-z]+[^\S\n]+){0,3}(?:Hand|Game)[^\S\n]*#(?P<id>\d{1,30})"

_STAKES = re.compile(
    rf"(?:\(|, )(?P<small>{MONEY}) ?/ ?(?P<large>{MONEY})"
    rf"(?: - (?P<cap>{MONEY}) cap(?: -)?)?(?: (?P<currency>[a-z]{{3}}))? ?\)",
    re.I,
)
_AFTER_THE_GAME = re.compile(r" - (?:Match Round \w+, )?Level \w+.*| - \d{4}/.*", re.I)
_BEFORE_THE_GAME = re.compile(
    r"\{.*\}"  # a home game's club
    r"|(?:\w+ )?Tournament #\d+, "
    r"(?:Freeroll|(?!\d Card)\S*\d\S*(?: ?\+ ?\S+)*(?: (?-i:[A-Z]{2,3})\b| usd| eur| gbp)?)?",
    re.I,
)
_FIVE_CARD_DRAW = re.compile(
    r"\b(?:(?:5|five)[ -]Card Draw|(?P<draws>Single|Triple) Draw (?P<low>2-7|A-5) Lowball)"
    r" (?P<betting>(?:Pot |No )?Limit)\)?$",
    re.I | re.ASCII,
)
_RANKINGS = {"": "high", "2-7": "deuce-to-seven", "A-5": "ace-to-five"}
_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)(?: -)? (\d\d?):(\d\d?)(?::(\d\d))?(?: \(?([a-z]{2,5})\b)?", re.I)
_FRACTION = re.compile(r"[.,](\d{1,2})(?!\d)")
_CURRENCIES = {symbol: code for code, symbol in SYMBOLS.items()}


@lru_cache(maxsize=1024)  # a file has the same few again and again
def read_amount(text: str, unit: str) -> int:
    """No currency has three decimals, so a mark before three digits parts thousands, whichever mark it is."""
    whole, fraction, *_ = *_FRACTION.split(text), "0"
    return whole_amount(Decimal(f"{re.sub(r'[^0-9]', '', whole)}.{fraction}"), unit)


def read_header(hand_id: str, rest: str) -> Hand:
    """A hand with no players yet. Its `bets` are the two stakes as the line gives them."""
    rest = rest[:LONGEST_TEXT].lstrip(": ")
    stakes = _STAKES.search(rest)
    name = _AFTER_THE_GAME.sub("", rest[: stakes.start()] if stakes else rest).strip()
    if not (game := _FIVE_CARD_DRAW.search(name)):
        if "limit" not in name.lower():
            raise KibitzError("The first line does not name the game. Only histories in English can be read.")
        raise other_game(printable(_BEFORE_THE_GAME.sub("", name).strip().rpartition("(")[2].rstrip(")")))
    if not stakes:
        raise KibitzError("The first line does not give the stakes, as in ($0.10/$0.20).")
    signs = (_CURRENCIES[sign] for sign in stakes["small"] if sign in _CURRENCIES)
    currency = (stakes["currency"] or "").upper() or next(signs, None)
    unit, (time, zone) = CENTS if currency or _FRACTION.search(stakes[0]) else CHIPS, _time(rest)
    return Hand(
        id=hand_id,
        betting=game["betting"].lower().replace(" ", "-"),
        bets=(read_amount(stakes["small"], unit), read_amount(stakes["large"], unit)),
        ranking=_RANKINGS[(game["low"] or "").upper()],
        draws=3 if (game["draws"] or "").lower() == "triple" else 1,
        unit=unit,
        currency=currency,
        time=time,
        time_zone="America/New_York" if zone == "ET" else None,
        time_zone_abbreviation=None if zone == "ET" else zone,
        cap=read_amount(stakes["cap"], unit) if stakes["cap"] else None,
        players=(),
    )


def _time(text: str) -> tuple[datetime | None, str | None]:
    """With its zone's abbreviation. Where the line gives two, New York's, which is never ambiguous."""
    for *parts, zone in sorted(_TIME.findall(text), key=lambda found: found[-1].upper() != "ET"):
        year, month, day, hour, minute, second = (int(part or 0) for part in parts)
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second), zone.upper() or None
    return None, None
