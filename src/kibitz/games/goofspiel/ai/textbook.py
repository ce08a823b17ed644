"""Bots that bid by the size of the prize alone."""

from abc import abstractmethod

from kibitz.core.bits import highest, lowest
from kibitz.core.cards import Cards, mask_of
from kibitz.core.jit import kernel
from kibitz.engine.bots import Mixer
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielView


@kernel
def nearest(hand: Cards, wanted: int) -> int:
    """Of two that are as near, the higher."""
    above, under = lowest(hand >> wanted << wanted), highest(hand & (1 << wanted) - 1)
    return above if under < 0 or above - wanted <= wanted - under else under


class PrizeBidder(Mixer[GoofspielView]):
    """Has a card in mind for each prize, and bids the nearest that it still holds."""

    @abstractmethod
    def card_for(self, prize: int, cards: int) -> int:
        """From the prize's rank among them all, the card's place in a full hand. Both count from 1."""

    def wanted(self, options: GoofspielOptions, seat: int, prize: int) -> int:
        return options.hands[seat][self.card_for(options.rank_of(prize), options.cards) - 1]

    def probabilities(self, view: GoofspielView) -> dict[Move, float]:
        return {BIDS[nearest(mask_of(view.hand), self.wanted(view.options, view.seat, view.upcard or 0))]: 1.0}


class Match(PrizeBidder):
    """Bids the prize's own value: the best reply to a random bidder."""

    def card_for(self, prize: int, cards: int) -> int:
        return prize


class PlusTwo(PrizeBidder):
    """Bids two over the prize, and gives up the top two prizes for its lowest cards."""

    def card_for(self, prize: int, cards: int) -> int:
        return (prize + 1) % cards + 1
