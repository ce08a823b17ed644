"""The network's inputs from a guess at the opponent's hand, for its value and belief heads."""

from kibitz.ai.neural.features import amount, clear, flag, one_hot
from kibitz.core.bits import holds, size
from kibitz.core.jit import Struct, borrowing, kernel
from kibitz.games.gin.ai.features import outcome_of, spurned
from kibitz.games.gin.ai.hand_features import count_after, encode_deadwood, near
from kibitz.games.gin.ai.match_equity import equity
from kibitz.games.gin.rules.grid import ALL_CARDS, NO_CARD, Grid, beside, of_same_rank, top_worth, total, up_to, worth
from kibitz.games.gin.rules.kernels import KNOCK, knock_points, may_knock_with, parts, score, unseen_cards
from kibitz.games.gin.rules.melds import completing, own_melds

HIDDEN_WIDTH, FORESIGHT_WIDTH = 160, 32


@kernel
def encode_hidden(features: Struct, deal: Struct) -> None:
    other = 1 - deal.seat
    hand, shown = deal.hands[other], deal.shown[other]
    sets, loose = own_melds(hand)
    theirs_unseen, stock = ALL_CARDS & ~(hand | deal.pile | deal.shown[deal.seat]), unseen_cards(deal) & ~hand
    clear(features)
    encode_deadwood(features, deal, loose, theirs_unseen)
    one_hot(features, size(completing(loose) & stock), 7)
    amount(features, size(completing(hand) & ~completing(loose) & stock) / 3)
    amount(features, size(sets) / 3)
    for pips in 3, 6, 9, 13:
        amount(features, size(hand & ~loose & up_to(pips)) / 3)
    one_hot(features, size(shown & loose), 3)
    amount(features, size(shown & loose & ~up_to(3)))
    amount(features, size(shown & loose & _paired(loose)))
    last_throw = 1 << deal.recent[other, 0] & ALL_CARDS
    for cards in last_throw, 1 << deal.recent[other, 1] & ALL_CARDS, deal.thrown[other], spurned(deal, other):
        _encode_fit(features, hand, loose, cards & ALL_CARDS & ~hand)
    higher = loose & ~up_to(worth(deal.recent[other, 0])) if last_throw else 0
    amount(features, size(higher & _paired(loose)) / 2)
    one_hot(features, size(higher & ~_paired(loose)), 3)


@borrowing
def _paired(cards: Grid) -> Grid:
    """Those that are within one card of a meld with another."""
    twice = cards & (cards << 16 | cards << 32 | cards << 48)
    return cards & (of_same_rank(twice) | beside(cards, 1) | beside(cards, 2))


@borrowing
def _encode_fit(features: Struct, hand: Grid, loose: Grid, cards: Grid) -> None:
    """What use the hand would have had for cards that its owner did not want."""
    amount(features, size(cards & completing(loose)))
    amount(features, size(cards & completing(hand)))
    amount(features, size(cards & of_same_rank(loose)) / 2)
    amount(features, size(cards & beside(loose, 1)) / 2)
    amount(features, size(cards & beside(loose, 2)) / 2)
    amount(features, size(hand & ~loose & near(cards)) / 4)
    amount(features, size(cards & up_to(min(top_worth(loose) - 4, 3))))


@kernel
def encode_foresight(features: Struct, deal: Struct, match: Struct, move: int) -> None:
    """How a knock would come out; or else what the throw gives away, and where the outs really are."""
    seat, (kept, card) = deal.seat, outcome_of(deal, move)
    theirs, knocks = deal.hands[1 - seat], parts(move)[0] == KNOCK
    clear(features)
    gain = equity(match, seat, *knock_points(deal, seat, kept)) if knocks else 0.0
    amount(features, max(gain, 0.0) / 12)
    amount(features, max(-gain, 0.0) / 12)
    if knocks:
        return
    loose, their_loose = own_melds(kept)[1], own_melds(theirs)[1]
    before = total(their_loose)
    after = before if card == NO_CARD else min(count_after(theirs, card), before)
    melds = card != NO_CARD and holds(completing(theirs), card)
    flag(features, melds)
    amount(features, (before - after) / 12 if melds else 0.0)
    amount(features, 0.0 if melds else (before - after) / 6)
    flag(features, may_knock_with(deal, after) and not may_knock_with(deal, before))
    flag(features, after == 0)
    for count in before, after:
        their_points, own_points = score(deal, count, total(loose))
        amount(features, equity(match, seat, own_points, their_points) / 16 if may_knock_with(deal, count) else 0.0)
        amount(features, min(max(count - total(loose), -8), 8) / 8)
    may_knock = may_knock_with(deal, total(loose))
    amount(features, equity(match, seat, *score(deal, total(loose), after)) / 16 if may_knock else 0.0)
    amount(features, total(loose & completing(theirs)) / 10)
    for cards in unseen_cards(deal) & ~theirs, their_loose & ~_paired(their_loose), their_loose, theirs & ~their_loose:
        amount(features, size(cards & completing(loose)) / 2)
        amount(features, total(cards & completing(loose)) / 16)
        amount(features, size(cards & completing(kept) & ~completing(loose)) / 2)
