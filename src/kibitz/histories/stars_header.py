"""The first line of a PokerStars hand: its number, its game, its stakes and its time."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

from kibitz.core.cards import LONGEST_TEXT
from kibitz.core.errors import KibitzError, printable
from kibitz.histories.hand import CENTS, CHIPS, SYMBOLS, Hand
from kibitz.histories.passages import other_game, whole_amount

_SIGNS = "".join(SYMBOLS.values())
MONEY = rf"[{_SIGNS}]?(?:\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,18}})(?:\.\d{{1,2}})?"
OPENING = r"PokerStars[^\S\n]+(?:[a-z]+[^\S\n]+){0,3}(?:Hand|Game)[^\S\n]*#(?P<id>\d{1,30})"

_STAKES = re.compile(
    rf"(?:\(|, )(?P<small>{MONEY}) ?/ ?(?P<large>{MONEY})(?: - {MONEY} cap -)?(?: (?P<currency>[a-z]{{3}}))? ?\)", re.I
)
_AROUND_THE_GAME = re.compile(
    r"\{.*\}"  # a home game's club
    r"|(?:\w+ )?Tournament #\d+, (?:Freeroll|\S*\d\S*(?: ?\+ ?\S+)*(?: (?-i:[A-Z]{3})\b| usd| eur| gbp)?)?"
    r"| - (?:Match Round \w+, )?Level \w+.*| - \d{4}/.*",
    re.I,
)
_FIVE_CARD_DRAW = re.compile(
    r"(?:.*\()?(?:(?:5|five)[ -]Card Draw|(?P<draws>Single|Triple) Draw (?P<low>2-7|A-5) Lowball)"
    r" (?P<betting>(?:Pot |No )?Limit)\)?",
    re.I | re.ASCII,
)
_RANKINGS = {"": "high", "2-7": "deuce-to-seven", "A-5": "ace-to-five"}
_EASTERN_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)(?: -)? (\d\d?):(\d\d):(\d\d) \(?ET\b", re.I)
_CURRENCIES = {symbol: code for code, symbol in SYMBOLS.items()}


def read_amount(text: str, unit: str) -> int:
    return whole_amount(Decimal(text.lstrip(_SIGNS).replace(",", "")), unit)


def read_header(hand_id: str, rest: str) -> Hand:
    """A hand with no players yet. Its `bets` are the two stakes as the line gives them."""
    rest = rest[:LONGEST_TEXT].lstrip(": ")
    stakes = _STAKES.search(rest)
    name = _AROUND_THE_GAME.sub("", rest[: stakes.start()] if stakes else rest).strip()
    if not (game := _FIVE_CARD_DRAW.fullmatch(name)):
        if "limit" not in name.lower():
            raise KibitzError("The first line does not name the game. Only histories in English can be read.")
        raise other_game(printable(name.rpartition("(")[2].rstrip(")")))
    if not stakes:
        raise KibitzError("The first line does not give the stakes, as in ($0.10/$0.20).")
    currency = (stakes["currency"] or "").upper() or _CURRENCIES.get(stakes["small"][0])
    unit, time = CENTS if currency or "." in stakes[0] else CHIPS, _time(rest)
    return Hand(
        id=hand_id,
        betting=game["betting"].lower().replace(" ", "-"),
        bets=(read_amount(stakes["small"], unit), read_amount(stakes["large"], unit)),
        ranking=_RANKINGS[(game["low"] or "").upper()],
        draws=3 if (game["draws"] or "").lower() == "triple" else 1,
        unit=unit,
        currency=currency,
        time=time,
        time_zone="America/New_York" if time else None,
        players=(),
    )


def _time(text: str) -> datetime | None:
    """The line may give a local time too, but it always gives New York's."""
    if found := _EASTERN_TIME.search(text):
        year, month, day, hour, minute, second = map(int, found.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    return None
