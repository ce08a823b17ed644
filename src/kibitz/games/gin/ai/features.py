"""The network's inputs from what a seat knows. Changing one means training again."""

import math

from kibitz.ai.neural.features import amount, clear, flag, on_scale, one_hot, one_hot_pair
from kibitz.core.bits import holds, lowest, size, without_lowest
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.gin.ai.hand_features import encode_deadwood, encode_prospects, melds_through, near, outs_of
from kibitz.games.gin.ai.match_equity import PROBES, equity
from kibitz.games.gin.rules.grid import (
    ACES,
    ALL_CARDS,
    MOST_PIPS,
    NO_CARD,
    ROW,
    Grid,
    beside,
    ranks,
    total,
    up_to,
    worth,
)
from kibitz.games.gin.rules.kernels import DISCARD, KNOCK, OVER, TAKE, may_knock_with, parts, score, unseen_cards
from kibitz.games.gin.rules.melds import completing, deadwood, open_ends, own_melds
from kibitz.games.gin.rules.options import LAST_CARDS, USUAL_LIMIT

SITUATION_WIDTH, MOVE_WIDTH = 176, 224
LARGEST_BONUS = 50  # in training, and so as the network is told
_RANKS = 13
_THEIR_COUNTS = (5, 14, 32)  # the deadwood of a low, a middling and a high hand to knock against
_THEIR_KNOCK = 6
_KNOCKS_WORTH, _OUTS_WORTH = 9.0, 2  # in deadwood, to guess at the throw that follows a take


@borrowing
def spurned(deal: Struct, seat: int) -> Grid:
    """The cards that the seat has thrown, or has left on the pile."""
    return int((deal.thrown[seat] | deal.passed[seat]) & ALL_CARDS & ~deal.shown[seat])


@borrowing
def outcome_of(deal: Struct, move: int) -> tuple[Grid, int]:
    """The ten cards that the move leaves, and the card thrown or NO_CARD. A take is followed by a likely throw."""
    verb, card = parts(move)
    hand = deal.hands[deal.seat]
    if verb != TAKE:
        return hand & ~(1 << card), card
    cards, eleven, unseen, least = own_melds(hand)[1] or hand, hand | 1 << deal.upcard, unseen_cards(deal), math.inf
    while cards:
        thrown, cards = lowest(cards), without_lowest(cards)
        loose = own_melds(eleven ^ 1 << thrown)[1]
        delay = _KNOCKS_WORTH - _OUTS_WORTH * size(completing(loose) & unseen)
        cost = total(loose) + (0.0 if may_knock_with(deal, total(loose)) else delay)
        if cost < least:
            card, least = thrown, cost
    return eleven ^ 1 << card, card


@kernel
def encode_situation(features: Struct, deal: Struct, match: Struct) -> None:
    clear(features)
    flag(features, deal.knocks_instead)
    one_hot(features, deal.exchanges, 2)
    amount(features, 1 - min(deal.knock_limit, USUAL_LIMIT) / USUAL_LIMIT)
    amount(features, math.log(max(deal.knock_limit, USUAL_LIMIT) / USUAL_LIMIT))
    for bonus in deal.gin_bonus, deal.undercut_bonus:
        amount(features, 0.0 if deal.exchanges else min(bonus, LARGEST_BONUS) / 25 - 1)
    one_hot(features, deal.phase, OVER)
    on_scale(features, deal.stock_size / 4, 9)
    one_hot(features, deal.stock_size - LAST_CARDS, 8)
    one_hot(features, size(deal.shown[deal.seat]), 4)
    _encode_opponent(features, deal, 1 - deal.seat)
    weight = 1.0 if match.stake else 0.0
    for probe in range(PROBES):
        amount(features, weight * match.tilts[deal.seat, probe] / 12)
    for seat in deal.seat, 1 - deal.seat:
        to_go = (match.target - match.scores[seat]) / match.unit if weight else math.inf
        on_scale(features, math.sqrt(to_go) - 1, 9)
    flag(features, weight and match.deals_left == 1)


@borrowing
def _encode_opponent(features: Struct, deal: Struct, other: int) -> None:
    shown, thrown, unseen = deal.shown[other], deal.thrown[other] & ALL_CARDS, unseen_cards(deal)
    one_hot(features, deal.throws[other], 14)
    one_hot(features, size(shown), 6)
    amount(features, size(shown & ~own_melds(shown)[1]) / 3)
    for turn in range(3):
        card = deal.recent[other, turn]
        flag(features, deal.took[other] >> turn & 1)
        one_hot(features, -1 if card == NO_CARD else worth(card) - 1, MOST_PIPS)
        flag(features, card != NO_CARD and near(thrown & ~(1 << card)) >> card & 1)
        flag(features, card != NO_CARD and near(shown) >> card & 1)
    one_hot(features, min(lowest(ranks(thrown)), MOST_PIPS - 1) if thrown else -1, MOST_PIPS)
    for rank in range(_RANKS):
        amount(features, size(shown & ACES << rank))
        amount(features, size(ALL_CARDS & ~unseen & ACES << rank) / 2)
    for pips in 2, 5, 8, _RANKS:
        amount(features, size(thrown & up_to(pips)) / 3)
        amount(features, size(deal.passed[other] & ALL_CARDS & up_to(pips)) / 3)


@kernel
def encode_move(features: Struct, deal: Struct, match: Struct, move: int) -> None:
    verb, (kept, card), unseen = parts(move)[0], outcome_of(deal, move), unseen_cards(deal)
    sets, loose = own_melds(kept)
    clear(features)
    one_hot(features, verb, DISCARD + 1)
    encode_deadwood(features, deal, loose, unseen)
    _encode_knocks(features, deal, match, total(loose), verb == KNOCK)
    _encode_layoffs(features, deal, open_ends(sets, kept & ~sets & ~loose), loose, verb == KNOCK)
    if verb == KNOCK:
        return
    outs, new_melds, knocks = encode_prospects(features, deal, kept, loose, unseen)
    _encode_outs(features, deal, card, kept, outs, new_melds, knocks)
    _encode_idle_cards(features, deal, loose)
    if card != NO_CARD:
        _encode_throw(features, deal, card)


@borrowing
def _encode_knocks(features: Struct, deal: Struct, match: Struct, count: int, knocks: bool) -> None:
    """What a knock by either seat would come to, lay-offs aside."""
    for theirs in _THEIR_COUNTS:
        gain = equity(match, deal.seat, *score(deal, count, theirs)) / 16 if may_knock_with(deal, count) else 0.0
        amount(features, gain if knocks else 0.0)
        amount(features, 0.0 if knocks else gain)
    their_points, own_points = score(deal, min(_THEIR_KNOCK, deal.knock_limit), count)
    amount(features, 0.0 if knocks else equity(match, deal.seat, own_points, their_points) / 24)
    one_hot(features, count if knocks else -1, USUAL_LIMIT + 2)


@borrowing
def _encode_layoffs(features: Struct, deal: Struct, ends: Grid, loose: Grid, knocks: bool) -> None:
    other, weight = 1 - deal.seat, 0.0 if deal.exchanges else 0.1
    amount(features, weight * knocks * total(ends & unseen_cards(deal)) / 2)
    amount(features, weight * knocks * total(ends & deal.shown[other]))
    amount(features, weight * total(loose & near(deal.shown[other])))


@borrowing
def _encode_outs(features: Struct, deal: Struct, card: int, kept: Grid, outs: Grid, melds: Grid, knocks: Grid) -> None:
    """Where the outs are likely to be, and whether the opponent would part with them."""
    seat, other = deal.seat, 1 - deal.seat
    theirs, unwanted = deal.shown[other], spurned(deal, other)
    given_away = near(kept & (deal.shown[seat] | ~deal.hands[seat]))
    baited = near((deal.thrown[seat] | 1 << card) & ALL_CARDS)
    by_rank = ACES * ranks(unwanted)
    for cards in (
        ALL_CARDS,
        near(theirs),
        by_rank,
        beside(unwanted, 1),
        up_to(3),
        ALL_CARDS & ~up_to(8),
        given_away,
        baited,
    ):
        amount(features, size(outs & ~melds & cards) / 3)
        amount(features, total(melds & cards) / 24)
        amount(features, size(knocks & outs & cards) / 3)
    amount(features, size(kept & ~deal.hands[seat]) + size(kept & deal.shown[seat]) / 2)


@borrowing
def _encode_idle_cards(features: Struct, deal: Struct, loose: Grid) -> None:
    """How safely the loose cards with no outs could be thrown later."""
    other, unseen, cards = 1 - deal.seat, unseen_cards(deal), loose
    wanted = unseen & ~(ACES * ranks(spurned(deal, other))) | deal.shown[other]
    safe = risky = 0
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        if not outs_of(card, loose) & unseen:
            safe |= (melds_through(card, wanted) == 0) << card
            risky |= near(deal.shown[other]) & 1 << card
    amount(features, total(safe) / 10)
    amount(features, total(risky) / 10)


@borrowing
def _encode_throw(features: Struct, deal: Struct, card: int) -> None:
    """The uses that the opponent may have for the card."""
    other, alike = 1 - deal.seat, ACES << card % ROW & ~(1 << card)
    shown, unseen, unwanted = deal.shown[other], unseen_cards(deal), spurned(deal, other)
    suit = (unseen | shown) & ~alike
    one_hot(features, worth(card) - 1, MOST_PIPS)
    one_hot_pair(features, size(shown & alike), 2, size(unseen & alike), 4)
    one_hot(features, melds_through(card, suit), 4)
    amount(features, melds_through(card, suit & ~near(unwanted)))
    amount(features, melds_through(card, suit) - melds_through(card, suit & ~shown))
    amount(features, melds_through(card, (unseen | shown) & alike) * (not unwanted & alike) / 2)
    flag(features, holds(completing(shown), card))
    flag(features, holds(unwanted, card))
    for cards in deal.thrown[other] & ALL_CARDS, unwanted & ~deal.thrown[other], 1 << deal.recent[other, 0] & ALL_CARDS:
        amount(features, size(cards & alike))
        amount(features, size(cards & beside(1 << card, 1)))
        amount(features, size(cards & beside(1 << card, 2)))
    amount(features, size(shown & beside(1 << card, 1)))
    amount(features, size(shown & beside(1 << card, 2)))
    flag(features, deadwood(deal.hands[deal.seat] & ~(1 << card)) > deadwood(deal.hands[deal.seat]))
