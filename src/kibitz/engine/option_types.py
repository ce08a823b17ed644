"""The types of value that an option takes. Each reads both Python values and the text that people type."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from kibitz.core.cards import LONGEST_TEXT, as_text
from kibitz.core.errors import KibitzError, listed, quoted, spelled

_WHOLE = re.compile(r"[+-]?\d{1,18}(\.0{0,2})?")  # 1.000 is a thousand in much of the world
_THOUSANDS = re.compile(r"\d[,\s]0\d\d\b")
_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def plain_name(name: object) -> str:
    """A name without the differences of case, spacing and hyphens that do not matter."""
    return re.sub(r"[\s_-]+", "-", spelled(name).strip().lower())


class OptionType(ABC):
    @property
    @abstractmethod
    def wanted(self) -> str:
        """What is accepted, to follow "must be"."""

    @abstractmethod
    def read(self, value: object) -> Any:
        """The value in its one stored form. Raises ValueError if it is not what is wanted."""

    def read_as(self, name: str, value: object) -> Any:
        """As `read`, but a wrong value gets an error for the user that names what it was given for."""
        try:
            return self.read(value)
        except ValueError:
            raise KibitzError(f'"{name}" must be {self.wanted}, not {quoted(as_text(value))}.') from None


class OneOf(OptionType):
    def __init__(self, *names: str) -> None:
        self.names = names

    @property
    def wanted(self) -> str:
        return listed(self.names)

    def read(self, value: object) -> str:
        return self.names[[plain_name(name) for name in self.names].index(plain_name(value))]


@dataclass(frozen=True)
class Whole(OptionType):
    least: int
    most: int

    @property
    def wanted(self) -> str:
        return str(self.least) if self.least == self.most else f"a whole number from {self.least:,} to {self.most:,}"

    def read(self, value: object) -> int:
        text = spelled(value).strip().replace("−", "-")
        if not _WHOLE.fullmatch(text) or not self.least <= (number := int(text.partition(".")[0])) <= self.most:
            raise ValueError
        return number


class Flag(OptionType):
    wanted = "true or false"

    def read(self, value: object) -> bool:
        if (name := plain_name(value)) not in _FLAGS:
            raise ValueError
        return _FLAGS[name]


@dataclass(frozen=True)
class Several(OptionType):
    """A list, given as a collection or as text with commas or spaces."""

    each: OptionType
    fewest: int = 1
    most: int = 64

    @property
    def wanted(self) -> str:
        count = f"{self.fewest} values" if self.fewest == self.most else "a list"
        return f"{count}, each {self.each.wanted}"

    def read(self, value: object) -> tuple[Any, ...]:
        text = as_text(value)
        words = re.findall(r"[^\s,;/\[\]()'\"]+", text[:LONGEST_TEXT])
        if len(text) > LONGEST_TEXT or not self.fewest <= len(words) <= self.most:
            raise ValueError
        if _THOUSANDS.search(text):
            raise KibitzError(f"In a list such as {quoted(text)}, write thousands without a separator, as in 1000.")
        return tuple(self.each.read(word) for word in words)


@dataclass(frozen=True)
class OrNone(OptionType):
    kind: OptionType

    @property
    def wanted(self) -> str:
        return f"{self.kind.wanted}, or none"

    def read(self, value: object) -> Any:
        return None if plain_name(as_text(value)) in ("none", "null", "") else self.kind.read(value)


JOBS = OrNone(Whole(1, 256))  # processes
