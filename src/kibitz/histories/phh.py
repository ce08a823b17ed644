"""Reading PHH, the Poker Hand History format: one hand as TOML (.phh), or a table for each of several (.phhs)."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import Any

from kibitz.core.cards import Card, read_cards
from kibitz.core.documents import DEEPEST, TOO_DEEP, lower_keys, parsed
from kibitz.core.errors import KibitzError, quoted
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.options import MOST_CHIPS
from kibitz.histories.hand import CENTS, CHIPS, SYMBOLS, Hand, Player, Skipped
from kibitz.histories.ledger import Ledger, paid_out
from kibitz.histories.passages import Passage, other_game, passages, whole_amount
from kibitz.histories.showdown import showdown

# The standard has N2L1D and F2L3D, and no code for the other games of draw. These follow its pattern.
_STRUCTURES = {"F": "limit", "P": "pot-limit", "N": "no-limit"}
_GAMES = {
    "5D": ("high", 1),
    **{f"H{draws}D": ("high", draws) for draws in (2, 3)},
    **{f"2L{draws}D": ("deuce-to-seven", draws) for draws in (1, 2, 3)},
    **{f"AL{draws}D": ("ace-to-five", draws) for draws in (1, 2, 3)},
}
VARIANTS = {letter + code: (betting, *game) for letter, betting in _STRUCTURES.items() for code, game in _GAMES.items()}
UNKNOWN_STACK = MOST_CHIPS  # stands for `inf`
_OTHER_GAMES = {
    "FT": "limit hold'em",
    "NT": "no-limit hold'em",
    "NS": "short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha high/low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high/low",
    "FR": "razz",
    "FB": "badugi",
}
_AMOUNTS = "antes", "blinds_or_straddles", "small_bet", "big_bet", "min_bet", "starting_stacks"

_VARIANT = re.compile(r"""^[ \t]*+["']?variant["']?[ \t]*=""", re.I | re.M)
_HEADING = re.compile(r"""^[ \t]*+\[[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\][ \t]*+(?:#.*)?$""", re.M)
_ACTIONS = re.compile(r"""^[ \t]*+["']?actions\b""", re.I | re.M)
_WHERE = re.compile(r"\(at line (\d+)")
# tomllib takes quadratic time and memory over a key of many parts, so those are refused before it sees them.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")


def is_phh(text: str) -> bool:
    return _VARIANT.search(text) is not None


def read_phh(text: str) -> Iterator[Hand | Skipped]:
    starts = [heading.start() for heading in _HEADING.finditer(text)]
    several = bool(starts) and not _VARIANT.search(text, 0, starts[0])
    for number, passage in enumerate(passages(text, starts if several else [0]), 1):
        reader = _Reader(passage, number)
        try:
            yield reader.hand(several)
        except KibitzError as error:
            yield Skipped(reader.id, reader.line, str(error))


class _Reader:
    """Reads one hand. `line` follows the reading, so that a fault can be placed."""

    def __init__(self, passage: Passage, number: int) -> None:
        self._passage, self.line, self.id = passage, passage.line, str(number)
        self._dealt_openly: set[int] = set()

    def hand(self, headed: bool) -> Hand:
        self._fields = self._read_toml(headed)
        self.id = self._text("hand") or self.id
        game, self._unit = self._game(), self._find_unit()
        table = self._table(*game)
        is_short = any(
            each.ante + each.blind + each.post > each.stack and each.blind + each.post for each in table.players
        )
        if not (is_short and self._fields.keys() & {"winnings", "finishing_stacks"}):
            return self._played(table, whole_blind=False)
        readings = []  # rooms differ on what a short blind leaves to call, and the result shows which way this went
        with suppress(KibitzError):
            readings.append(self._played(table, whole_blind=True))
        if readings and not readings[0].rake:  # no other can fit better
            return readings[0]
        self.line = self._passage.line
        with suppress(*[KibitzError] * len(readings)):
            readings.append(self._played(table, whole_blind=False))
        return min(readings, key=lambda hand: hand.rake)

    @property
    def _trims_antes(self) -> bool:
        return self._fields.get("ante_trimming_status") is True

    def _played(self, table: Hand, whole_blind: bool) -> Hand:
        ledger = Ledger(table, whole_blind, self._trims_antes)
        self._play(ledger, len(table.players))
        for place, cards in enumerate(self._each("_mucked", str) or ()):
            ledger.reveal(place, _cards(cards)[0])
        hand = ledger.close()
        if (hero := self._text("_hero")) is None:
            hero = hand.players[min(self._dealt_openly)].name if len(self._dealt_openly) == 1 else None
        return paid_out(replace(hand, hero=hero), self._winnings(hand))

    def _read_toml(self, headed: bool) -> Mapping[str, Any]:
        self._passage.check_length()
        if _LONG_KEY.search(self._passage.text):
            raise KibitzError(TOO_DEEP)
        try:
            document: Any = parsed(self._passage.text, partial(tomllib.loads, parse_float=Decimal))
        except (ValueError, InvalidOperation) as error:
            where = _WHERE.search(str(error))
            self.line += int(where[1]) - 1 if where else self._passage.text.count("\n")
            cause = (
                str(error).partition(" (at ")[0] if isinstance(error, tomllib.TOMLDecodeError) else "Too large a number"
            )
            raise KibitzError(f"This is not valid TOML: {quoted(cause)}.") from None
        return lower_keys(next(iter(document.values())) if headed else document)

    def _text(self, name: str) -> str | None:
        value = self._fields.get(name)
        return str(value) if isinstance(value, str) or (isinstance(value, int) and value.bit_length() < 256) else None

    def _game(self) -> tuple[str, str, int]:
        code = (self._text("variant") or "").strip().upper()
        if code in _OTHER_GAMES:
            raise other_game(f"{_OTHER_GAMES[code]} ({code})")
        if code not in VARIANTS:
            raise KibitzError(
                f"The variant is {quoted(code)}. Five-card draw is F5D, P5D or N5D, and lowball N2L1D or F2L3D."
            )
        return VARIANTS[code]

    def _find_unit(self) -> str:
        """Cents if a currency is named, or if any amount has a fraction."""
        values = [self._fields.get(name) for name in (*_AMOUNTS, "winnings", "finishing_stacks")]
        numbers = [number for value in values for number in (value if isinstance(value, list) else [value])]
        fractions = any(
            isinstance(each, Decimal) and each.is_finite() and each != each.to_integral() for each in numbers
        )
        raises = re.search(r"cbr\s+\d*\.\d*[1-9]", self._passage.text, re.I)
        return CENTS if fractions or raises or self._currency() else CHIPS

    def _currency(self) -> str | None:
        named = (code for code, symbol in SYMBOLS.items() if symbol == self._text("currency_symbol"))
        code = (self._text("currency") or "").strip().upper()
        if code and not re.fullmatch("[A-Z]{3}", code):
            raise KibitzError(f'`currency` must be three letters, such as "USD", not {quoted(code)}.')
        return code or next(named, None)

    def _amount(self, name: str, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise KibitzError(f"`{name}` is missing, or is not a number.")
        return whole_amount(Decimal(value), self._unit)

    def _each(self, name: str, kind: Any, required: bool = False) -> list[Any] | None:
        """A field with a value for each player."""
        values, stacks = self._fields.get(name), self._fields.get("starting_stacks")
        if values is None and not required:
            return None
        fits = isinstance(values, list) and isinstance(stacks, list) and len(values) == len(stacks)
        if not fits or not all(isinstance(value, kind) and value == value for value in values or ()):
            raise KibitzError(f"`{name}` must list one {'text' if kind is str else 'number'} for each player.")
        return values

    def _forced(self, name: str) -> list[Any]:
        values = self._each(name, int | Decimal, required=True) or []
        return values[::-1] if len(values) == 2 else values  # as the standard has it

    def _table(self, betting: str, ranking: str, draws: int) -> Hand:
        stacks = self._each("starting_stacks", int | Decimal, required=True) or []
        numbers = range(1, len(stacks) + 1)
        names, seats = self._each("players", str) or [""] * len(stacks), self._each("seats", int) or numbers
        antes, blinds = self._forced("antes"), self._forced("blinds_or_straddles")
        cashed = self._each("_cashed_out", int | Decimal) or [-1] * len(stacks)
        players = tuple(
            Player(
                name or f"p{number}",
                seat,
                UNKNOWN_STACK if stack == Decimal("inf") else self._amount("starting_stacks", stack),
                ante=self._amount("antes", ante),
                blind=self._amount("blinds_or_straddles", max(blind, 0)),
                post=self._amount("blinds_or_straddles", Decimal(min(blind, 0)).copy_abs()),
                cashed_out=None if cash < 0 else self._amount("_cashed_out", cash),
            )
            for number, name, seat, stack, ante, blind, cash in zip(
                numbers, names, seats, stacks, antes, blinds, cashed, strict=True
            )
        )
        if not all(0 <= seat < 100 for seat in seats):
            raise KibitzError("`seats` must be numbers from 0 to 99.")
        second = "_second_min_bet" if "_second_min_bet" in self._fields else "min_bet"
        first_bet, second_bet = (
            self._amount(name, self._fields.get(name))
            for name in (("small_bet", "big_bet") if betting == "limit" else ("min_bet", second))
        )
        moment = self._time()
        return Hand(
            id=self.id,
            betting=betting,
            bets=(first_bet, second_bet),
            ranking=ranking,
            draws=draws,
            unit=self._unit,
            currency=self._currency(),
            table=self._text("table"),
            time=moment,
            time_zone=self._text("time_zone"),
            time_zone_abbreviation=self._text("time_zone_abbreviation"),
            day=None if moment else self._day(),
            cap=self._amount("_cap", self._fields["_cap"]) if "_cap" in self._fields else None,
            whole_antes=not self._trims_antes
            and len(set(antes)) == 1
            and any(each.stack < each.ante for each in players),
            players=players,
            line=self._passage.line,
        )

    def _day(self) -> date | None:
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            return date(self._fields["year"], self._fields["month"], self._fields["day"])
        return None

    def _time(self) -> datetime | None:
        day, clock = self._day(), self._fields.get("time")
        return datetime.combine(day, clock) if day and isinstance(clock, time) else None

    def _play(self, ledger: Ledger, players: int) -> None:
        actions, text = self._fields.get("actions"), self._passage.text
        if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
            raise KibitzError("`actions` must be a list of texts.")
        places = {f"p{place + 1}": place for place in range(players)}
        for number, action in enumerate(actions):
            try:
                self._act(ledger, places, action.partition("#")[0].lower().split())
            except KibitzError as error:
                self.line += _line_of(actions[: number + 1], text)
                raise KibitzError(f"Action {number + 1}, {quoted(action)}, fails. {error}") from None

    def _act(self, ledger: Ledger, places: Mapping[str, int], words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", who, *cards] if who in places:
                if known := _cards("".join(cards))[0]:
                    self._dealt_openly.add(places[who])
                ledger.deal(places[who], known)
            case [who, "f"] if who in places:
                ledger.fold(places[who])
            case [who, "cc"] if who in places:
                ledger.stay(places[who])
            case [who, "cbr", amount] if who in places and re.fullmatch(r"\d+\.?\d*|\.\d+", amount):
                ledger.raise_to(places[who], whole_amount(Decimal(amount), self._unit))
            case [who, "sd", *cards] if who in places:
                thrown, count = _cards("".join(cards))
                ledger.draw(places[who], count, thrown)
            case [who, "sm"] if who in places:
                ledger.muck(places[who])
            case [who, "sm", *cards] if who in places:
                ledger.show(places[who], None if cards == ["-"] else _cards("".join(cards))[0])
            case _:
                raise KibitzError("Five-card draw has no such action, or the table no such player.")

    def _winnings(self, hand: Hand) -> list[int]:
        if winnings := self._each("winnings", int | Decimal):
            return [self._amount("winnings", won) for won in winnings]
        stacks = self._each("finishing_stacks", int | Decimal)
        if stacks and Decimal("inf") not in stacks:
            return [
                self._amount("finishing_stacks", stack) - player.stack + player.paid
                for stack, player in zip(stacks, hand.players, strict=True)
            ]
        return showdown(hand, self._trims_antes)


def _cards(text: str) -> tuple[tuple[Card, ...], int]:
    """The cards that are known, and how many there are in all."""
    named = text.replace("??", " ").strip()
    known = read_cards(named) if named else ()
    if (count := len(known) + text.count("??")) > HAND_SIZE:
        raise KibitzError(f"A hand has five cards, not {count}.")
    return known, count


def _line_of(actions: list[str], text: str) -> int:
    """How many lines down the last of these actions stands. TOML parsers do not say, so they are sought in order."""
    at = found.start() if (found := _ACTIONS.search(text)) else 0
    for action in actions:
        if (start := text.find(action, at)) >= 0:
            at = start + len(action)
    return text.count("\n", 0, at)
