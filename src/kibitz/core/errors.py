"""The errors that bad input causes, and the phrases that they share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from traceback import extract_tb

_LONGEST_QUOTE = 40
_JOINERS = "\u200c\u200d"  # Persian names and emoji need them


class KibitzError(Exception):
    """Base of every error that bad input causes. Its message names the cause and the way out."""


class IllegalMove(KibitzError):
    """A move that the rules forbid. The game is unchanged."""


def listed(items: Iterable[object], last: str = "or") -> str:
    """`a, b or c`."""
    *others, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: float, noun: str) -> str:
    """`1 card`, `2 cards`."""
    shown = f"{number:,}" if isinstance(number, int) else f"{round(number, 2):g}"
    return f"{shown} {noun}{'' if number == 1 else 's'}"


def printable(text: str) -> str:
    """The text without the control characters that would steer a terminal."""
    return "".join(letter if letter.isprintable() or letter in _JOINERS else " " for letter in text)


def spelled(value: object) -> str:
    """`str(value)`, which Python refuses for a number of thousands of digits or a list thousands deep."""
    try:
        return str(value)
    except (ValueError, RecursionError):
        raise KibitzError("That value is too large or too deeply nested to read.") from None


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Where several files are read, an error says which one it is about."""
    try:
        yield
    except KibitzError as error:
        raise (error if str(file) in str(error) else KibitzError(f"{file}: {error}")) from None


def quoted(value: object) -> str:
    """A user's text, made short enough and safe to show."""
    text = spelled(value)
    return f'"{printable(text[:_LONGEST_QUOTE])}{"..." if len(text) > _LONGEST_QUOTE else ""}"'


def describe(error: BaseException) -> str:
    """An exception from a user's code in one line, with the last of their lines that it passed through."""
    ours = Path(__file__).parents[1]
    theirs = [frame for frame in extract_tb(error.__traceback__) if ours not in Path(frame.filename).parents]
    where = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError) else where}"


def unknown(what: str, given: object, known: Iterable[str], where: str = "") -> KibitzError:
    """The error for a name that is not one of those `known`, with the nearest as a suggestion."""
    names = list(known)
    typed = spelled(given)[:_LONGEST_QUOTE]
    close = get_close_matches(typed, names, n=1) or get_close_matches(typed.lower(), names, n=1)
    way_out = f'Did you mean "{close[0]}"?' if close else f"Choose {listed(names)}."
    return KibitzError(f"Unknown {what} {quoted(given)}{f' for {where}' if where else ''}. {way_out}")


class MissingExtra(KibitzError, ImportError):
    pass


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f'{error.name} is not installed. Install Kibitz with its extra: "kibitz[{extra}]".'
        ) from None
