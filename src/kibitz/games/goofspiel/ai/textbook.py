"""Bots that bid by the size of the prize alone."""

from abc import abstractmethod

from kibitz.engine.bots import Mixer
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielView


class PrizeBidder(Mixer[GoofspielView]):
    """Has a card in mind for each prize, and bids the nearest that it still holds."""

    @abstractmethod
    def card_for(self, prize: int, cards: int) -> int:
        """From the prize's rank among them all, the card's place in a full hand. Both count from 1."""

    def probabilities(self, view: GoofspielView) -> dict[Move, float]:
        options = view.options
        wanted = options.hands[view.seat][self.card_for(options.rank_of(view.upcard or 0), options.cards) - 1]
        return {BIDS[min(view.hand, key=lambda card: (abs(card - wanted), -card))]: 1.0}


class Match(PrizeBidder):
    """Bids the prize's own value: the best reply to a random bidder."""

    def card_for(self, prize: int, cards: int) -> int:
        return prize


class PlusTwo(PrizeBidder):
    """Bids two over the prize, and gives up the top two prizes for its lowest cards."""

    def card_for(self, prize: int, cards: int) -> int:
        return (prize + 1) % cards + 1
