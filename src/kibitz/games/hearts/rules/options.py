"""The options and presets of Hearts."""

from dataclasses import dataclass

from kibitz.engine.option_types import Flag, OneOf, Several, Whole
from kibitz.engine.options import MOST_POINTS, Options, option

SHIFTS = {"left": 1, "right": 3, "across": 2, "hold": 0}  # how many seats to the left a pass travels
PRESETS = {"house": {}, "standard": {"ends_at": 100}}


@dataclass(frozen=True, kw_only=True)
class HeartsOptions(Options):
    players: int = option(4, Whole(4, 4), "Seats at the table.")
    ends_at: int = option(101, Whole(1, MOST_POINTS), "The match ends when a score reaches this.")
    passing: tuple[str, ...] = option(tuple(SHIFTS), Several(OneOf(*SHIFTS)), "The cycle of passes, one a deal.")
    queen_breaks_hearts: bool = option(False, Flag(), "The Q♠ breaks hearts, as a heart does.")
    first_trick_points: bool = option(False, Flag(), "Hearts and the Q♠ may be thrown on the first trick.")
    jack_of_diamonds: bool = option(False, Flag(), "The J♦ counts −10 for whoever takes it.")

    def direction(self, deal: int) -> str:
        return self.passing[deal % len(self.passing)]
