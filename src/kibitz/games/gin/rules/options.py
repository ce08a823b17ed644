"""Gin Rummy's options and presets."""

from dataclasses import dataclass

from kibitz.core.errors import KibitzError
from kibitz.engine.option_types import Flag, OneOf, OptionType, OrNone, Whole, plain_name
from kibitz.engine.options import MOST_POINTS, Options, option

HAND_SIZE = 10
MOST_DEADWOOD = 100
USUAL_LIMIT = 10
LAST_CARDS = 2  # a discard that leaves the stock this short voids the deal
MOST_TAKES = 50  # and so do this many takes in a row
BY_UPCARD = "upcard"  # the knock limit that the first upcard sets

_STANDARD = {"opening": "offer", "knock": "after_draw", "scoring": "difference"}
PRESETS: dict[str, dict[str, object]] = {
    "house": {},
    "standard": {**_STANDARD},
    "oklahoma": {**_STANDARD, "knock_limit": BY_UPCARD, "spades_double": True, "target": 150},
}

_POINTS = Whole(0, 1000)
_LIMIT = Whole(0, MOST_DEADWOOD)


class _KnockLimit(OptionType):
    wanted = f"{_LIMIT.wanted}, {BY_UPCARD}"

    def read(self, value: object) -> int | str:
        return BY_UPCARD if plain_name(value) == BY_UPCARD else _LIMIT.read(value)


@dataclass(frozen=True)
class _Bonus(OptionType):
    """A number of points, or a switch for the usual number."""

    usual: int
    off: int | None = 0

    @property
    def wanted(self) -> str:
        return f"{_POINTS.wanted}, or true for {self.usual}"

    def read(self, value: object) -> int | None:
        try:
            points: int | None = OrNone(_POINTS).read(value)
        except ValueError:
            points = self.usual if Flag().read(value) else None
        return self.off if points is None else points


@dataclass(frozen=True, kw_only=True)
class GinOptions(Options):
    opening: str = option("eleventh", OneOf("eleventh", "upcard", "offer"), "How the first turn of a deal goes.")
    knock: str = option("instead", OneOf("instead", "after_draw"), "A knock replaces a turn, or goes with its discard.")
    knock_limit: int | str | None = option(
        USUAL_LIMIT, OrNone(_KnockLimit()), "The most deadwood that a knocker may hold. The first `upcard` may set it."
    )
    scoring: str = option("exchange", OneOf("exchange", "difference"), "How the two hands are scored after a knock.")
    target: int = option(100, Whole(1, MOST_POINTS), "The score that ends the match.")
    gin_bonus: int = option(25, _Bonus(25), "For knocking with no deadwood, under `difference`.")
    undercut_bonus: int = option(25, _Bonus(25), "For a defender who is level or lower, under `difference`.")
    game_bonus: int = option(0, _Bonus(100), "For being first to the target. A shutout doubles it.")
    box_bonus: int = option(0, _Bonus(25), "For each deal won, added when the match ends.")
    spades_double: bool = option(False, Flag(), "A deal scores double if its first upcard is a spade.")
    big_gin_bonus: int | None = option(None, _Bonus(31, None), "For melding all eleven cards, and so throwing none.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.first_upcard_counts and self.opening == "eleventh":
            rule = "spades_double" if self.spades_double else "knock_limit=upcard"
            raise KibitzError(f'"{rule}" needs a first upcard, and this opening has none. Set "opening" to offer.')
        if self.big_gin_bonus is not None and self.scoring == "exchange":
            raise KibitzError('Exchange scoring has no bonuses. For "big_gin_bonus", set "scoring" to difference.')

    @property
    def first_upcard_counts(self) -> bool:
        return self.spades_double or self.knock_limit == BY_UPCARD
