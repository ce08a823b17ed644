"""A game's options: a frozen dataclass whose fields say what they accept and what they mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple, TypeVar

from kibitz.core.errors import KibitzError, unknown
from kibitz.engine.option_types import OptionType, OrNone, Several, Whole, plain_name

MOST_DEALS = 1_000_000
MOST_POINTS = 1_000_000_000


class Setting(NamedTuple):
    kind: OptionType
    meaning: str


def option(default: Any, kind: OptionType, meaning: str) -> Any:
    return field(default=default, metadata={"setting": Setting(kind, meaning)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """What every game can be told. A game adds its own, and checks in `__post_init__` that they fit together."""

    players: int = option(2, Whole(2, 2), "Seats at the table.")
    deals: int | None = option(None, OrNone(Whole(1, MOST_DEALS)), "Stop the match after this many deals.")
    dealer: int | None = option(None, OrNone(Whole(0, 99)), "The seat that deals first, if not the last one.")
    scores: tuple[int, ...] | None = option(
        None, OrNone(Several(Whole(-MOST_POINTS, MOST_POINTS))), "Start midway, from these scores."
    )

    def __post_init__(self) -> None:
        if self.dealer is not None and self.dealer >= self.players:
            raise KibitzError(f'"dealer" must be a seat from 0 to {self.players - 1}, not {self.dealer}.')
        if self.scores is not None and len(self.scores) != self.players:
            raise KibitzError(f'"scores" needs a number for each of the {self.players} seats, not {len(self.scores)}.')

    @classmethod
    @cache
    def settings(cls) -> Mapping[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls)}


GameOptions = TypeVar("GameOptions", bound=Options)


def read_options(options_type: type[GameOptions], given: Mapping[str, object], title: str) -> GameOptions:
    settings, values = options_type.settings(), {}
    for written, value in given.items():
        name = plain_name(written).replace("-", "_")
        if name not in settings:
            raise unknown("option", written, settings, title)
        values[name] = settings[name].kind.read_as(name, value)
    return options_type(**values)


def option_text(value: object) -> str:
    """A value as it would be typed after `--set option=`."""
    if isinstance(value, tuple):
        return ("/" if value and isinstance(value[0], tuple) else ",").join(map(option_text, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
