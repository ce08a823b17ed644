"""The options and presets of Hearts."""

from dataclasses import dataclass

from kibitz.core.cards import WHOLE_DECK, Card, Cards, cards_in, mask_of, read_cards
from kibitz.core.errors import KibitzError
from kibitz.engine.option_types import Flag, OneOf, Several, Whole
from kibitz.engine.options import MOST_POINTS, Options, option

FEWEST_SEATS, USUAL_SEATS, MOST_SEATS = 3, 4, 6
USUAL_CYCLE = "left", "right", "across", "hold"
DIRECTIONS = *USUAL_CYCLE, "scatter"
MOONS = "add", "subtract", "best"
SCATTER = -1  # in place of the number of seats that a pass travels
LEFT_OUT = {3: "2D", 4: "", 5: "2C 2D", 6: "2C 2D 3C 3D"}  # by the number of players, so that hands are equal
PRESETS: dict[str, dict[str, object]] = {
    "house": {},
    "standard": {"ends_at": 100},
    "omnibus": {"ends_at": 100, "jack_of_diamonds": True},
    "spot": {"ends_at": 500, "scoring": "spot"},
}

_DECKS = {players: WHOLE_DECK - mask_of(read_cards(cards)) for players, cards in LEFT_OUT.items()}


@dataclass(frozen=True, kw_only=True)
class HeartsOptions(Options):
    players: int = option(USUAL_SEATS, Whole(FEWEST_SEATS, MOST_SEATS), "Seats at the table.")
    ends_at: int = option(101, Whole(1, MOST_POINTS), "The match ends when a score reaches this.")
    passing: tuple[str, ...] = option(USUAL_CYCLE, Several(OneOf(*DIRECTIONS)), "The cycle of passes, one a deal.")
    first_pass: str = option(
        "first", OneOf("first", "random"), "Where in that cycle a match begins. `random` varies single deals."
    )
    queen_breaks_hearts: bool = option(False, Flag(), "The Q♠ breaks hearts, as a heart does.")
    first_trick_points: bool = option(False, Flag(), "Hearts and the Q♠ may be thrown on the first trick.")
    jack_of_diamonds: bool = option(False, Flag(), "The J♦ counts −10 for whoever takes it.")
    moon: str = option(
        "add", OneOf(*MOONS), "A moon adds to the others, subtracts from the shooter, or does the better."
    )
    scoring: str = option("plain", OneOf("plain", "spot"), "Under `spot`, a heart costs its rank and the Q♠ 25.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if "scatter" in self.passing and self.players != USUAL_SEATS:
            raise KibitzError(f'The scatter pass needs four players, not {self.players}. Take it out of "passing".')
        if self.players % 2 and set(self.passing) == {"across"}:
            raise KibitzError(f"With {self.players} players nobody sits across. Pass left or right, or hold.")

    @property
    def deck(self) -> Cards:
        return _DECKS[self.players]

    @property
    def hand_size(self) -> int:
        return self.deck.bit_count() // self.players

    @property
    def opening_card(self) -> Card:
        return cards_in(self.deck & -self.deck)[0]

    @property
    def cycle(self) -> tuple[str, ...]:
        """The passes that this table can make."""
        return tuple(way for way in self.passing if way != "across") if self.players % 2 else self.passing

    def direction(self, deal: int) -> str:
        return self.cycle[deal % len(self.cycle)]

    def shift(self, direction: str) -> int:
        """How many seats to the left the pass travels."""
        return {"left": 1, "right": self.players - 1, "across": self.players // 2, "hold": 0}.get(direction, SCATTER)

    def steps(self, direction: str) -> tuple[int, ...]:
        """The same for each of its three cards, in the order named."""
        return (1, 2, 3) if direction == "scatter" else (self.shift(direction),) * 3
