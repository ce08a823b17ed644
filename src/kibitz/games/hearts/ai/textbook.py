"""The player who follows the folk advice, on top of the plain sense to pass high cards, duck and stop a moon."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from kibitz.core.cards import Card
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.hearts.ai.card_counting import (
    ACE,
    ENOUGH_GUARDS,
    HEARTS,
    JACK,
    KING,
    QUEEN,
    SPADES,
    CardCount,
    costs_points,
)
from kibitz.games.hearts.rules.kernels import PASS_SIZE
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.view import HeartsView

# Rules of thumb, as a player would state them.
_FRESH_SUIT = 2  # cards of a suit still out for each seat at the table, with which all will probably follow
_MOON_ALARM = 7  # hearts, all in one seat's tricks, at which to suspect a moon
_QUEEN_ALARM = 3  # how many of those hearts the queen stands for


def _rank(card: Card) -> int:
    return card.rank


def _but(cards: Sequence[Card], *spared: Card) -> Sequence[Card]:
    """The cards without those spared, unless there are no others."""
    return [card for card in cards if card not in spared] or cards


class Textbook(Player[HeartsView]):
    maxims: ClassVar[Mapping[str, str]] = {
        "lead-low": "Lead low.",
        "last-throws-high": "Playing last and in no danger, throw your highest.",
        "count-suits": "Count each suit: one seldom played is unlikely to draw a heart.",
        "dump-queen": "Dump the queen as soon as you can.",
    }

    def choose(self, view: HeartsView) -> Move:
        if view.passing:
            return riskiest_three(view)
        if len(view.moves) == 1:
            return view.moves[0]
        count = CardCount(view)
        usual = self._lead if count.top is None else self._discard if count.discarding else self._follow
        return PLAYS[_stop_moon(count) or self._dump_queen(count) or usual(count)]

    def _dump_queen(self, count: CardCount) -> Card | None:
        return QUEEN if self.follows("dump-queen") and QUEEN in count.legal and not count.overtakes(QUEEN) else None

    def _lead(self, count: CardCount) -> Card:
        cards = _but(count.legal, QUEEN, *((KING, ACE) if QUEEN in count.unseen else ()), *_prizes(count.view))
        if {QUEEN, KING, ACE} & {*count.legal} and QUEEN not in count.view.played:
            cards = _but(cards, *count.held(SPADES))  # the low spades guard the high ones
        if self.follows("count-suits"):
            cards = [card for card in cards if not count.is_master(card) or self._is_fresh(count, card.suit)] or cards
        return min(cards, key=_rank) if self.follows("lead-low") else self.random.choice(cards)

    def _follow(self, count: CardCount) -> Card:
        view, cards = count.view, _but(count.legal, QUEEN)
        if _prizes(view) and QUEEN not in view.trick and (catcher := _catch_jack(count)):
            return catcher
        cards = _but(cards, *_prizes(view))
        if not any(map(costs_points, view.trick)):
            if count.last and self.follows("last-throws-high"):
                return cards[-1]
            if not count.last and self._is_fresh(count, cards[0].suit):
                return cards[-1]
        if ducks := [card for card in cards if not count.overtakes(card)]:
            return ducks[-1]
        if QUEEN in count.legal and not count.overtakes(QUEEN):
            return QUEEN
        return cards[-1] if count.last else cards[0]

    def _discard(self, count: CardCount) -> Card:
        cards = _but(count.legal, QUEEN, *_prizes(count.view))
        if QUEEN in count.unseen and (catchers := [card for card in cards if card in (KING, ACE)]):
            return catchers[-1]
        return max(cards, key=lambda card: (card.rank, card.suit == HEARTS))

    def _is_fresh(self, count: CardCount, suit: int) -> bool:
        """Whether the count says that a high card of this suit will probably take no points."""
        if not self.follows("count-suits") or suit == HEARTS or (suit == SPADES and QUEEN in count.unseen):
            return False
        plenty = len(count.out(suit)) + len(count.view.trick) >= _FRESH_SUIT * count.view.players
        return (plenty or not count.view.tricks) and not count.shown_void(suit)


def _prizes(view: HeartsView) -> tuple[Card, ...]:
    return (JACK,) if view.options.jack_of_diamonds else ()


def _catch_jack(count: CardCount) -> Card | None:
    if JACK in count.view.trick:
        return max(filter(count.overtakes, _but(count.legal, QUEEN)), default=None)
    return JACK if JACK in count.legal and count.overtakes(JACK) and (count.last or count.is_master(JACK)) else None


def riskiest_three(view: HeartsView) -> Move:
    """Pass the high spades unless they are guarded, and then the highest cards."""
    guards = [card for card in view.hand if card.suit == SPADES and card < QUEEN]

    def risk(card: Card) -> tuple[int, ...]:
        if card.suit == SPADES:
            return (1 if card >= QUEEN and len(guards) < ENOUGH_GUARDS else -1, card == QUEEN, card.rank)
        return (-1 if card in _prizes(view) else 0, card.rank, card.suit == HEARTS)

    return Move("pass", tuple(sorted(sorted(view.hand, key=risk)[-PASS_SIZE:])))


def _stop_moon(count: CardCount) -> Card | None:
    """The card that takes a point from a seat close to a moon, gives one to another, or keeps a high card to do so."""
    view, threat = count.view, count.moon_threat
    if threat is None or threat == view.seat:
        return None
    taken = [card for trick in view.tricks for card in trick.cards if costs_points(card)]
    if sum(_QUEEN_ALARM if card == QUEEN else 1 for card in taken) < _MOON_ALARM:
        return None
    if count.top is None:
        return next((card for card in count.legal if card.suit == HEARTS and count.is_master(card)), None)
    if count.winner != threat and threat not in count.behind:
        return next((card for card in count.legal if card.suit == HEARTS), None) if count.discarding else None
    if count.discarding:
        return min(_but(count.legal, QUEEN, *count.held(HEARTS)), key=_rank)
    winners = [card for card in _but(count.legal, QUEEN) if count.overtakes(card)]
    return winners[-1] if winners and any(map(costs_points, view.trick)) else None
