"""Five-card draw's options and presets."""

from dataclasses import dataclass
from functools import cache

from kibitz.core.cards import DECK, JOKERS, RANK_NAMES, RANKS, Cards, mask_of
from kibitz.core.errors import KibitzError
from kibitz.engine.option_types import OneOf, OptionType, OrNone, Several, Whole, plain_name
from kibitz.engine.options import Options, option

MOST_PLAYERS = 8
MOST_CHIPS = 10**12
STRUCTURES = ("limit", "pot-limit", "no-limit")
PRESETS = {"house": {}, "standard": {"draw": "any"}}

RANK_PLURALS = tuple(f"{name}es" if name == "six" else f"{name}s" for name in RANK_NAMES)


class _Rank(OptionType):
    wanted = "a rank such as 2 or J"

    def read(self, value: object) -> str:
        name = plain_name(value).replace("deuce", "two").replace("10", "t")
        for rank, singular, plural in zip(RANKS, RANK_NAMES, RANK_PLURALS, strict=True):
            if name in (rank.lower(), f"{rank.lower()}s", singular, plural):
                return rank
        raise ValueError


class _Ranks(Several):
    def read(self, value: object) -> tuple[str, ...]:
        return tuple(sorted(set(super().read(value)), key=RANKS.index))


_CHIPS, _BET = Whole(0, MOST_CHIPS), Whole(1, MOST_CHIPS)
_WON = Whole(0, MOST_PLAYERS * MOST_CHIPS)


@dataclass(frozen=True, kw_only=True)
class PokerOptions(Options):
    players: int = option(4, Whole(2, MOST_PLAYERS), "Seats at the table.")
    scores: tuple[int, ...] | None = option(None, OrNone(Several(_WON)), "Start midway, from these stacks.")
    stacks: tuple[int, ...] = option((100,), Several(_CHIPS), "Starting chips: one number, or one for each seat.")
    ante: int = option(1, _CHIPS, "What everyone pays before the deal.")
    betting: str = option("limit", OneOf(*STRUCTURES), "How large a bet or raise may be.")
    blinds: tuple[int, ...] | None = option(None, OrNone(Several(_BET, 2, 2)), "The small and the big blind.")
    bets: tuple[int, ...] = option((2, 4), Several(_BET, 2, 2), "Each round's bet, or its smallest bet.")
    draw: str = option("four_with_ace", OneOf("four_with_ace", "any"), "How many cards may be drawn.")
    wild: tuple[str, ...] | None = option(None, OrNone(_Ranks(_Rank())), "The ranks that are wild.")
    jokers: int = option(0, Whole(0, len(JOKERS)), "Jokers in the deck. They are wild.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.stacks) not in (1, self.players):
            raise KibitzError(
                f'"stacks" needs one number, or one for each of the {self.players} seats, not {len(self.stacks)}. '
                'Mend it, or set "players".'
            )
        if self.blinds and self.blinds[0] > self.blinds[1]:
            raise KibitzError('"blinds" must name the small blind first, as in 1,2.')

    @property
    def deck(self) -> Cards:
        return (1 << len(DECK) + self.jokers) - 1

    @property
    def ace_rule(self) -> bool:
        return self.draw == "four_with_ace"

    @property
    def wild_cards(self) -> Cards:
        return wild_cards(self.wild)


@cache
def wild_cards(ranks: tuple[str, ...] | None) -> Cards:
    """Every card of these ranks, and the jokers."""
    return mask_of([*JOKERS, *(card for card in DECK if RANKS[card.rank] in (ranks or ()))])
