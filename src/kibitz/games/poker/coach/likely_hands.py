"""The other seats' ranges, in a few kinds of hand that a player can read."""

import numpy as np

from kibitz.games.poker.ai.abstraction import BUCKETS, floor_of, made_part
from kibitz.games.poker.ai.public_belief import PublicBelief
from kibitz.games.poker.ai.ranges import HOLDS
from kibitz.games.poker.rules import hands
from kibitz.games.poker.rules.view import PokerView

_DRAW = "four to a straight or flush"
_LEAST_OF_KIND = {
    "no pair": 0,
    "a pair, up to nines": floor_of(hands.PAIR, ""),
    "a pair, tens or better": floor_of(hands.PAIR, "T"),
    "two pair": floor_of(hands.TWO_PAIR, ""),
    "three of a kind": floor_of(hands.TRIPS, ""),
    "a straight or flush": floor_of(hands.STRAIGHT, ""),
    "a full house or better": floor_of(hands.FULL_HOUSE, ""),
}
KINDS = (_DRAW, *_LEAST_OF_KIND)


def _kind_of(bucket: int) -> int:
    made, drawing = made_part(bucket)
    kind = int(np.searchsorted(list(_LEAST_OF_KIND.values()), made, "right"))
    return 0 if drawing and kind == 1 else kind


_KIND_OF = [_kind_of(bucket) for bucket in range(BUCKETS)]


def likely_hands(view: PokerView, belief: PublicBelief) -> dict[int, dict[str, float]]:
    """What each seat that is still in holds now, going by its moves."""
    shares = {seat: np.bincount(_KIND_OF, belief.ranges[seat, HOLDS], len(KINDS)) for seat in view.opponents}
    return {seat: dict(zip(KINDS, (held / held.sum()).tolist(), strict=True)) for seat, held in shares.items()}
