"""Gin Rummy's options and presets."""

from dataclasses import dataclass

from kibitz.engine.option_types import Flag, OneOf, OptionType, OrNone, Whole
from kibitz.engine.options import MOST_POINTS, Options, option

HAND_SIZE = 10
MOST_DEADWOOD = 100
USUAL_LIMIT = 10
LAST_CARDS = 2  # a discard that leaves the stock this short voids the deal
MOST_TAKES = 50  # and so do this many takes in a row
PRESETS = {"house": {}, "standard": {"opening": "offer", "knock": "after_draw", "scoring": "difference"}}

_POINTS = Whole(0, 1000)


@dataclass(frozen=True)
class _Bonus(OptionType):
    """A number of points, or a switch for the usual number."""

    usual: int

    @property
    def wanted(self) -> str:
        return f"{_POINTS.wanted}, or true for {self.usual}"

    def read(self, value: object) -> int:
        try:
            return OrNone(_POINTS).read(value) or 0
        except ValueError:
            return self.usual if Flag().read(value) else 0


@dataclass(frozen=True, kw_only=True)
class GinOptions(Options):
    opening: str = option("eleventh", OneOf("eleventh", "upcard", "offer"), "How the first turn of a deal goes.")
    knock: str = option("instead", OneOf("instead", "after_draw"), "A knock replaces a turn, or goes with its discard.")
    knock_limit: int | None = option(
        USUAL_LIMIT, OrNone(Whole(0, MOST_DEADWOOD)), "The most deadwood that a knocker may hold."
    )
    scoring: str = option("exchange", OneOf("exchange", "difference"), "How the two hands are scored after a knock.")
    target: int = option(100, Whole(1, MOST_POINTS), "The score that ends the match.")
    gin_bonus: int = option(25, _Bonus(25), "For knocking with no deadwood, under `difference`.")
    undercut_bonus: int = option(25, _Bonus(25), "For a defender who is level or lower, under `difference`.")
    game_bonus: int = option(0, _Bonus(100), "For being first to the target. A shutout doubles it.")
    box_bonus: int = option(0, _Bonus(25), "For each deal won, added when the match ends.")
