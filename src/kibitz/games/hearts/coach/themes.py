"""The kinds of mistake in Hearts, each named as the habit behind it."""

from kibitz.core.cards import Card
from kibitz.engine.advice import Choice
from kibitz.games.hearts.ai.card_counting import ACE, KING, QUEEN, SPADES, CardCount
from kibitz.games.hearts.rules.blank import points_in
from kibitz.games.hearts.rules.kernels import POINT_CARDS
from kibitz.games.hearts.rules.view import HeartsView

_CLEARLY_HIGHER = 3  # ranks
_MOON_EXPLAINS = 0.5  # of the loss


def theme(view: HeartsView, played: Choice, best: Choice) -> str:
    def explains(fact: str, points: int) -> bool:
        return (played.facts[fact] - best.facts[fact]) * points > _MOON_EXPLAINS * (played.loss or 0)

    if view.passing:
        return _in_passing(view, played.move.cards, best.move.cards)
    count, card, better = CardCount(view), played.move.cards[0], best.move.cards[0]
    moon = points_in(view.options, POINT_CARDS)
    if better == QUEEN and not count.overtakes(QUEEN):
        return "Keeping the queen of spades when you could dump her"
    if card == QUEEN:
        return "Taking your own queen of spades" if count.overtakes(QUEEN) else "Dumping the queen at the wrong moment"
    if explains("shoots_moon", -moon):
        return "Missing your own moon"
    if count.moon_threat not in (None, view.seat) and explains("allows_moon", moon // 2):
        return "Letting another player shoot the moon"
    if count.top is None:
        return _in_leading(count, card, better)
    if count.discarding:
        is_low = better.rank - card.rank >= _CLEARLY_HIGHER
        return "Discarding low cards and keeping high ones" if is_low else "Discarding from the wrong suit"
    if card < better:
        return "Following with too low a card, and keeping high ones"
    return "Taking tricks that you could duck" if count.overtakes(card) else "Following with too high a card"


def _in_passing(view: HeartsView, cards: tuple[Card, ...], better: tuple[Card, ...]) -> str:
    given, kept = [card for card in cards if card not in better], [card for card in better if card not in cards]
    if not given:
        return "Scattering the right cards to the wrong players"
    if sum(card.rank for card in kept) - sum(card.rank for card in given) >= _CLEARLY_HIGHER * len(given):
        return "Passing low cards and keeping high ones"
    if any(card.suit == SPADES and card < QUEEN for card in given):
        return "Passing the low spades that guard you from the queen"
    if {QUEEN, KING, ACE} & {*kept}:
        return "Not passing the queen, king or ace of spades"
    suits_left = (len({card.suit for card in view.hand if card not in each}) for each in (cards, better))
    return "Passing without making a void" if next(suits_left) > next(suits_left) else "Passing the wrong cards"


def _in_leading(count: CardCount, card: Card, better: Card) -> str:
    if card.rank - better.rank >= _CLEARLY_HIGHER:
        return "Leading high cards"
    if card.suit == SPADES != better.suit and QUEEN not in count.view.played and {QUEEN, KING, ACE} & {*count.legal}:
        return "Leading the spades that guard your high ones"
    return "Leading the wrong card of a suit" if card.suit == better.suit else "Leading the wrong suit"
