"""What the solver is asked about."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self


class Variant(NamedTuple):
    """All that the rules change for two players. A split prize moves no margin, so it counts as discarded."""

    shuffled: bool  # the prizes come in random order
    carry: bool
    win: bool


def settled(stake: Any, outcome: Any, more_rounds: Any, variant: Variant) -> tuple[Any, Any]:
    """The pot after a round that I lose (-1), tie or win, and what is added to my lead. For numbers or arrays."""
    return stake * more_rounds * (outcome == 0) * variant.carry, outcome * stake * variant.win


@dataclass(frozen=True, slots=True)
class Position:
    variant: Variant
    mine: tuple[int, ...]  # ascending
    theirs: tuple[int, ...]
    upcard: int | None  # None before it is turned
    prizes: tuple[int, ...]  # face down: in the order to come, or ascending if shuffled
    pot: int = 0
    lead: int = 0  # my points less theirs; 0 unless the goal is to win

    @property
    def stake(self) -> int:
        return self.pot + (self.upcard or 0)

    @property
    def upcards(self) -> tuple[int, ...]:
        """The prizes that may be turned up next, each as likely as the rest."""
        return self.prizes if self.variant.shuffled else self.prizes[:1]

    def turned(self, upcard: int) -> Self:
        place = self.prizes.index(upcard)
        return replace(self, upcard=upcard, prizes=self.prizes[:place] + self.prizes[place + 1 :])

    def after(self, bid: int, reply: int) -> Self:
        """Once these two bids are shown, and before the next upcard is turned."""
        pot, gain = settled(self.stake, (bid > reply) - (bid < reply), bool(self.prizes), self.variant)
        mine, theirs = (tuple(sorted({*hand} - {card})) for hand, card in ((self.mine, bid), (self.theirs, reply)))
        return replace(self, mine=mine, theirs=theirs, upcard=None, pot=pot, lead=self.lead + gain)

    def before_the_upcard(self) -> Self:
        prizes = (*filter(None, [self.upcard]), *self.prizes)
        return replace(self, upcard=None, prizes=tuple(sorted(prizes)) if self.variant.shuffled else prizes)

    @property
    def is_opening(self) -> bool:
        """Whether this is the first round of a whole game."""
        ranks, prizes = tuple(range(1, len(self.mine) + 1)), self.before_the_upcard().prizes
        return self.mine == self.theirs == ranks and not self.pot and not self.lead and max(prizes) <= len(ranks)

    def under(self, variant: Variant) -> Self:
        return replace(self, variant=variant, lead=self.lead if variant.win else 0)
