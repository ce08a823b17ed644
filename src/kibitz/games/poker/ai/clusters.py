"""The books' finer card abstraction: each bucket or grade is split by the ranks that the seat has seen.

Those cards are blockers. A seat that has thrown an ace faces fewer pairs of aces, so it can call and bluff more.
"""

from typing import NamedTuple

import numpy as np

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.cards import RANKS, Cards
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng
from kibitz.games.poker.ai.abstraction import DRAW_SIZES, bucket_of, grade_of, usual_throw
from kibitz.games.poker.ai.draw_transitions import some_cards
from kibitz.games.poker.rules.hands.high import HAND_SIZE, strength

DEALT, KINDS = 0, 1 + DRAW_SIZES  # a hand is as it was dealt, or has drawn some number of cards
RANK_COUNT = len(RANKS)


class Clusters(NamedTuple):
    starts: Array  # [kind, bucket or grade]: its first cluster
    planes: Array  # [kind, cluster]: a whole number for each rank, and one to begin with. The highest sum wins


class Sample(NamedTuple):
    """Hands at random, each followed through every usual draw. All are [kind, hand]."""

    seen: Array  # the cards dealt and drawn
    strengths: Array
    clusters: Array


@kernel
def after_drawing(count: int) -> int:
    return 1 + count


@kernel
def cluster_of(clusters: Clusters, kind: int, bucket: int, seen: Cards) -> int:
    best, highest = 0, -(2**62)
    for cluster in range(clusters.starts[kind, bucket], clusters.starts[kind, bucket + 1]):
        score, cards = np.int64(clusters.planes[kind, cluster, RANK_COUNT]), seen
        while cards:
            score, cards = score + clusters.planes[kind, cluster, lowest(cards) % RANK_COUNT], without_lowest(cards)
        if score > highest:
            best, highest = cluster, int(score)
    return best


@kernel
def _fill(sample: Sample, clusters: Clusters, rng: Rng, deck: Cards, ace_rule: bool) -> None:
    for row in range(sample.seen.shape[1]):
        hand, fresh = some_cards(rng, deck, HAND_SIZE), 0
        sample.seen[DEALT, row], sample.clusters[DEALT, row] = (
            hand,
            cluster_of(clusters, DEALT, bucket_of(hand, 0), hand),
        )
        for count in range(DRAW_SIZES):
            kind, value = after_drawing(count), strength(hand ^ usual_throw(hand, 0, count, ace_rule) | fresh, 0)
            sample.seen[kind, row], sample.strengths[kind, row] = hand | fresh, value
            sample.clusters[kind, row] = cluster_of(clusters, kind, grade_of(value), hand | fresh)
            fresh |= some_cards(rng, deck ^ hand ^ fresh, 1)


def deal_sample(hands: int, clusters: Clusters, rng: Rng, deck: Cards, ace_rule: bool) -> Sample:
    sample = Sample(*(np.zeros((KINDS, hands), kind) for kind in ("i8", "i4", "u2")))
    _fill(sample, clusters, rng, deck, ace_rule)
    return sample
