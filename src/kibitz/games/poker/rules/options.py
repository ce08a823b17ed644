"""Five-card draw's options and presets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from kibitz.core.cards import DECK, JOKERS, RANK_NAMES, RANKS, Cards, mask_of
from kibitz.core.errors import KibitzError
from kibitz.engine.option_types import Flag, OneOf, OptionType, OrNone, Several, Whole, plain_name
from kibitz.engine.options import MOST_DEALS, Options, option

MOST_PLAYERS = 8
MOST_CHIPS = 10**12
STRUCTURES = ("limit", "pot-limit", "no-limit")
RANKINGS = ("high", "deuce-to-seven", "ace-to-five")
HIGH, DEUCE_TO_SEVEN, ACE_TO_FIVE, HIGH_WITH_BUG = range(4)  # as the kernels number them
MOST_DRAWS, MOST_IN_TRIPLE_DRAW = 3, 6
_LOWBALL = {"draw": "any", "ranking": "deuce-to-seven", "blinds": (1, 2), "ante": 0}
PRESETS: dict[str, dict[str, object]] = {
    "house": {},
    "standard": {"draw": "any"},
    "jackpots": {"draw": "any", "openers": "jacks"},
    "single-draw": {**_LOWBALL, "betting": "no-limit", "bets": (2, 2)},
    "triple-draw": {**_LOWBALL, "draws": 3},
}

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
    bets: tuple[int, ...] = option(
        (2, 4), Several(_BET, 2, 2), "The bet, or smallest bet, of the earlier and later rounds."
    )
    draw: str = option("four_with_ace", OneOf("four_with_ace", "any"), "How many cards may be drawn.")
    wild: tuple[str, ...] | None = option(None, OrNone(_Ranks(_Rank())), "The ranks that are wild.")
    jokers: int = option(0, Whole(0, len(JOKERS)), "Jokers in the deck. They are wild.")
    bug: bool = option(False, Flag(), "A joker is only an ace, or completes a straight or flush.")
    openers: str = option("any", OneOf("any", "jacks"), "What the first bet needs: with jacks, that pair or better.")
    ranking: str = option(
        "high", OneOf(*RANKINGS), "Which hand wins: the highest, or the lowest with aces high or low."
    )
    draws: int = option(1, Whole(1, MOST_DRAWS), "How many times cards are drawn. A round of betting follows each.")
    void_deals: int = option(0, Whole(0, MOST_DEALS), "Start midway, after this many deals that nobody opened.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.stacks) not in (1, self.players):
            raise KibitzError(
                f'"stacks" needs one number, or one for each of the {self.players} seats, not {len(self.stacks)}. '
                'Mend it, or set "players".'
            )
        if self.blinds and self.blinds[0] > self.blinds[1]:
            raise KibitzError('"blinds" must name the small blind first, as in 1,2.')
        for clashes, reason in self._clashes():
            if clashes:
                raise KibitzError(reason)

    def _clashes(self) -> Iterator[tuple[object, str]]:
        jacks = self.openers == "jacks"
        yield jacks and self.blinds, 'A blind opens the betting with any hand. Drop "blinds" or "openers".'
        yield jacks and self.is_lowball, 'In lowball a pair of jacks is a bad hand. Drop "openers" or "ranking".'
        yield self.void_deals and not jacks, 'Deals are void only for want of openers. Drop "void_deals".'
        yield self.bug and not self.jokers, 'The bug is a joker, and this deck has none. Set "jokers" to 1.'
        yield self.bug and self.is_lowball, 'The bug makes only high hands. Drop "bug": in lowball a joker is wild.'
        yield (
            self.players > self.most_players,
            f'One deck serves three draws for {MOST_IN_TRIPLE_DRAW} at most. Set fewer "players" or "draws".',
        )

    @property
    def most_players(self) -> int:
        return MOST_IN_TRIPLE_DRAW if self.draws == MOST_DRAWS else MOST_PLAYERS

    @property
    def is_lowball(self) -> bool:
        return self.ranking != "high"

    @property
    def is_variant(self) -> bool:
        """Whether it is more than one draw for the highest hand, with no openers and no bug."""
        return self.is_lowball or self.bug or self.draws > 1 or self.openers != "any"

    @property
    def ranking_code(self) -> int:
        return HIGH_WITH_BUG if self.bug else RANKINGS.index(self.ranking)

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
