"""What a careful player counts from the view. The coach's reasons and themes use it."""

from functools import cached_property

from kibitz.core.cards import Card, cards_in, mask_of, read_cards
from kibitz.core.jit import Array, kernel
from kibitz.games.hearts.rules.determinize import knowledge
from kibitz.games.hearts.rules.kernels import NOBODY, moon_threat
from kibitz.games.hearts.rules.view import HeartsView

QUEEN, KING, ACE = read_cards("QS KS AS")
SPADES = 3


class CardCount:
    """For a seat whose turn it is to play a card."""

    def __init__(self, view: HeartsView) -> None:
        self.view, self.legal = view, [move.cards[0] for move in view.moves]
        self.last = len(view.trick) == view.players - 1
        self.top = max((card for card in view.trick if card.suit == view.trick[0].suit), default=None)
        self.discarding = self.top is not None and self.legal[0].suit != self.top.suit

    @cached_property
    def unseen(self) -> list[Card]:
        """The cards in the other hands."""
        return list(cards_in(self.view.options.deck & ~mask_of(self.view.hand + self.view.played)))

    def overtakes(self, card: Card) -> bool:
        """Whether the card would be winning the trick, for now."""
        return self.top is None or (card.suit == self.top.suit and card > self.top)

    def is_master(self, card: Card) -> bool:
        """Whether no other hand holds a higher card of its suit."""
        return all(other < card for other in self.unseen if other.suit == card.suit)

    @cached_property
    def moon_threat(self) -> int | None:
        """The one seat that has taken points, if there is just one. It may be this seat."""
        threat = _moon_threat(knowledge(self.view))
        return None if threat == NOBODY else threat


@kernel
def _moon_threat(knowns: Array) -> int:
    return moon_threat(knowns[0].present)
