"""The other seats' ranges, in a few kinds of hand that a player can read."""

import numpy as np

from kibitz.core.cards import Cards
from kibitz.games.poker.ai.abstraction import BUCKETS, bucket_of, floor_of, made_part
from kibitz.games.poker.ai.public_belief import PublicBelief
from kibitz.games.poker.ai.ranges import HOLDS
from kibitz.games.poker.rules.hands import high
from kibitz.games.poker.rules.hands.rankings import hand_value
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.view import PokerView

_DRAW = "four to a straight or flush"
_LEAST_OF_KIND = {
    "no pair": 0,
    "a pair, up to nines": floor_of(high.PAIR, ""),
    "a pair, tens or better": floor_of(high.PAIR, "T"),
    "two pair": floor_of(high.TWO_PAIR, ""),
    "three of a kind": floor_of(high.TRIPS, ""),
    "a straight or flush": floor_of(high.STRAIGHT, ""),
    "a full house or better": floor_of(high.FULL_HOUSE, ""),
}
KINDS = (_DRAW, *_LEAST_OF_KIND)


def _kind_of(made: int, drawing: bool) -> int:
    kind = int(np.searchsorted(list(_LEAST_OF_KIND.values()), made, "right"))
    return 0 if drawing and kind == 1 else kind


_KIND_OF = [_kind_of(*made_part(bucket)) for bucket in range(BUCKETS)]


def kind_of_hand(hand: Cards, options: PokerOptions) -> str:
    _, drawing = made_part(bucket_of(hand, options.wild_cards))
    return KINDS[_kind_of(hand_value(hand, options.wild_cards, options.ranking_code), drawing)]


def likely_hands(view: PokerView, belief: PublicBelief) -> dict[int, dict[str, float]]:
    """What each seat that is still in holds now, going by its moves."""
    shares = {seat: np.bincount(_KIND_OF, belief.ranges[seat, HOLDS], len(KINDS)) for seat in view.opponents}
    return {seat: dict(zip(KINDS, (held / held.sum()).tolist(), strict=True)) for seat, held in shares.items()}
