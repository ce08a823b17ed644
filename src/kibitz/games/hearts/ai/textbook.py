"""The player who follows the folk advice, on top of the plain sense to pass high cards, duck and stop a moon.

It is a kernel, so that a learner can meet it in bulk.
"""

from collections.abc import Mapping

from kibitz.core.bits import highest, holds, lowest, size, without_lowest
from kibitz.core.cards import ONE_SUIT, Cards, cards_in, mask_of, read_cards
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.hearts.rules.kernels import (
    HEARTS,
    NOBODY,
    PASS_SIZE,
    POINT_CARDS,
    QUEEN,
    SPADES,
    left_of,
    legal,
    moon_threat,
    prefer,
    suit_of,
)
from kibitz.games.hearts.rules.known import known_state
from kibitz.games.hearts.rules.moves import PLAYS
from kibitz.games.hearts.rules.view import HeartsView

MAXIMS: Mapping[str, str] = {
    "lead-low": "Lead low.",
    "last-throws-high": "Playing last and in no danger, throw your highest.",
    "count-suits": "Count each suit: one seldom played is unlikely to draw a heart.",
    "dump-queen": "Dump the queen as soon as you can.",
}
LEAD_LOW, LAST_THROWS_HIGH, COUNT_SUITS, DUMP_QUEEN = (1 << place for place in range(len(MAXIMS)))
ALL_MAXIMS = (1 << len(MAXIMS)) - 1

_TWOS, _QUEEN_CATCHERS = (mask_of(read_cards(cards)) for cards in ("2C 2D 2H 2S", "KS AS"))
_HIGH_SPADES = QUEEN | _QUEEN_CATCHERS

# Rules of thumb, as a player would state them.
_ENOUGH_GUARDS = 4  # the low spades that let a hand keep its high ones
_FRESH_SUIT = 2  # cards of a suit still out for each seat at the table, with which all will probably follow
_MOON_ALARM = 7  # hearts, all in one seat's tricks, at which to suspect a moon
_QUEEN_ALARM = 3  # how many of those hearts the queen stands for


@kernel
def textbook_cards(deal: Struct, seat: int, maxims: int) -> Cards:
    """Its pass, or the cards that it would as soon play as any other."""
    if deal.turn == NOBODY:
        return _riskiest_three(deal, deal.hands[seat])
    cards = legal(deal)
    stopper = _stop_moon(deal, cards)
    if stopper:
        return stopper
    if maxims & DUMP_QUEEN and cards & QUEEN & ~_overtakers(deal):
        return QUEEN
    if not deal.led:
        return _lead(deal, cards, maxims)
    return _follow(deal, cards, maxims) if cards & deal.led else _discard(deal, cards)


@inlined
def textbook_card(deal: Struct, seat: int, picked: Cards) -> int:
    """Its next card, by all the maxims. A pass is picked card by card."""
    return int(lowest(textbook_cards(deal, seat, ALL_MAXIMS) & ~picked))


@inlined
def _but(cards: Cards, spared: Cards) -> Cards:
    """The cards without those spared, unless there are no others."""
    return prefer(cards & ~spared, cards)


@inlined
def _top(cards: Cards) -> Cards:
    return 1 << highest(cards) if cards else 0


@inlined
def _bottom(cards: Cards) -> Cards:
    return cards & -cards


@inlined
def _ranks(cards: Cards) -> int:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & ONE_SUIT


@inlined
def _lowest_in_rank(cards: Cards) -> Cards:
    return _bottom(cards & _TWOS * _bottom(_ranks(cards)))


@inlined
def _unseen(deal: Struct) -> Cards:
    return int(deal.deck & ~(deal.hands[deal.turn] | deal.gone | deal.trick))


@inlined
def _overtakers(deal: Struct) -> Cards:
    """The cards that would be winning the trick, for now."""
    return int(deal.led & -2 * _top(deal.trick & deal.led) if deal.led else deal.deck)


@inlined
def _masters(deal: Struct, suit: Cards) -> Cards:
    """The cards of the suit that no other hand can beat."""
    return suit & -prefer(2 * _top(_unseen(deal) & suit), 1)


@inlined
def _seats_behind(deal: Struct) -> int:
    return int(deal.seats - 1 - size(deal.trick))


@inlined
def _is_fresh(deal: Struct, suit: Cards, maxims: int) -> bool:
    """Whether the count says that a high card of this suit will probably take no points."""
    out = _unseen(deal) & suit
    if not maxims & COUNT_SUITS or suit == HEARTS or out & QUEEN:
        return False
    for steps in range(_seats_behind(deal)):
        if deal.voids[left_of(deal, deal.turn, steps + 1)] & suit:
            return False
    return bool(size(out) + size(deal.trick) >= _FRESH_SUIT * deal.seats or not deal.gone)


@inlined
def _lead(deal: Struct, choices: Cards, maxims: int) -> Cards:
    cards = _but(choices, (_HIGH_SPADES if _unseen(deal) & QUEEN else QUEEN) | deal.bonus)
    if choices & _HIGH_SPADES and not deal.gone & QUEEN:
        cards = _but(cards, SPADES)  # the low spades guard the high ones
    if maxims & COUNT_SUITS:
        risky = 0
        for two in range(0, 52, 13):
            risky |= 0 if _is_fresh(deal, suit_of(two), maxims) else _masters(deal, suit_of(two))
        cards = _but(cards, risky)
    return _lowest_in_rank(cards) if maxims & LEAD_LOW else cards


@inlined
def _follow(deal: Struct, choices: Cards, maxims: int) -> Cards:
    cards, over, is_last = _but(choices, QUEEN), _overtakers(deal), not _seats_behind(deal)
    if not deal.trick & QUEEN:
        if deal.trick & deal.bonus and cards & over:
            return _top(cards)
        if cards & over & deal.bonus and (is_last or deal.bonus & _masters(deal, deal.led)):
            return int(deal.bonus)
    cards = _but(cards, deal.bonus)
    is_safe = maxims & LAST_THROWS_HIGH != 0 if is_last else _is_fresh(deal, deal.led, maxims)
    if is_safe and not deal.trick & POINT_CARDS:
        return _top(cards)
    duck = prefer(_top(cards & ~over), choices & QUEEN & ~over)
    return prefer(duck, _top(cards) if is_last else _bottom(cards))


@inlined
def _discard(deal: Struct, choices: Cards) -> Cards:
    cards = _but(choices, QUEEN | deal.bonus)
    if _unseen(deal) & QUEEN and cards & _QUEEN_CATCHERS:
        return _top(cards & _QUEEN_CATCHERS)
    cards &= _TWOS * _top(_ranks(cards))
    return _bottom(prefer(cards & HEARTS, cards))


@inlined
def _seat_to_stop(deal: Struct) -> int:
    """The other seat that has taken all the points so far, if they are many."""
    if size(deal.gone & HEARTS) + _QUEEN_ALARM * size(deal.gone & QUEEN) < _MOON_ALARM:
        return NOBODY
    threat = moon_threat(deal)
    return NOBODY if threat == deal.turn else threat


@inlined
def _stop_moon(deal: Struct, cards: Cards) -> Cards:
    """The card that takes a point from a seat close to a moon, gives one to another, or keeps a high card to do so."""
    threat, is_discarding = _seat_to_stop(deal), not cards & deal.led
    if threat == NOBODY:
        return 0
    if not deal.led:
        return _bottom(cards & _masters(deal, HEARTS))
    if deal.taker != threat and (threat - deal.turn) % deal.seats > _seats_behind(deal):
        return _bottom(cards & HEARTS) if is_discarding else 0
    if is_discarding:
        return _lowest_in_rank(_but(cards, POINT_CARDS))
    return _top(_but(cards, QUEEN) & _overtakers(deal)) if deal.trick & POINT_CARDS else 0


@inlined
def _risk(deal: Struct, hand: Cards, card: int) -> tuple[int, int, int]:
    """The high spades are the worst to keep, unless they are guarded. Other spades are the best."""
    if not holds(SPADES, card):
        return -int(holds(deal.bonus, card)), card % 13, int(holds(HEARTS, card))
    is_exposed = holds(_HIGH_SPADES, card) and size(hand & SPADES & ~_HIGH_SPADES) < _ENOUGH_GUARDS
    return 1 if is_exposed else -1, int(holds(QUEEN, card)), card % 13


@inlined
def _riskiest_three(deal: Struct, hand: Cards) -> Cards:
    passed = 0
    for _ in range(PASS_SIZE):
        untried = hand & ~passed
        worst = lowest(untried)
        while untried:
            card, untried = lowest(untried), without_lowest(untried)
            worst = card if _risk(deal, hand, card) >= _risk(deal, hand, worst) else worst
        passed |= 1 << worst
    return passed


@kernel
def _choose(deals: Array, seat: int, maxims: int) -> Cards:
    return textbook_cards(deals[0], seat, maxims)


class Textbook(Player[HeartsView]):
    maxims = MAXIMS

    def choose(self, view: HeartsView) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        followed = sum(1 << place for place, maxim in enumerate(MAXIMS) if self.follows(maxim))
        cards = cards_in(_choose(known_state(view), view.seat, followed))
        return Move("pass", cards) if view.passing else PLAYS[self.random.choice(cards)]
