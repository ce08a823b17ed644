"""Heads-up limit five-card draw as a tree for CFR: every bet, every number of cards drawn, and card removal.

Removal is taken to first order. Let d be how far a rank's share of the cards that a seat has not seen is from a
thirteenth. Two hands from a deck of 52 then meet in proportion to 1 - 52 * 51 / 4 * sum(d * d').
"""

from typing import NamedTuple

import numpy as np

from kibitz.ai.cfr import NONE, Tree
from kibitz.core.bits import size
from kibitz.core.cards import DECK
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng
from kibitz.engine.view import Standing
from kibitz.games.poker.ai.abstraction import BUCKETS, bucket_of
from kibitz.games.poker.ai.actions import ACTIONS, NOT_OFFERED, list_actions, take_action
from kibitz.games.poker.ai.clusters import (
    DEALT,
    KINDS,
    RANK_COUNT,
    Clusters,
    Sample,
    after_drawing,
    cluster_of,
    deal_sample,
)
from kibitz.games.poker.ai.draw_transitions import draw_transitions
from kibitz.games.poker.rules.hands.high import EVERY_SUIT, HAND_SIZE
from kibitz.games.poker.rules.opening import opening_state
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.state import DRAWING, OVER

BATCH = 200_000  # hands
FEATURES = 16  # a constant, one for each rank, and padding
CARDS = len(DECK)


class Public(NamedTuple):
    """The fields of a Tree that need no cards."""

    children: Array
    mover: Array
    winner: Array
    stake: Array
    kind: Array


def public_tree(options: PokerOptions) -> Public:
    """Every public history, found by playing the game's own rules. Seat 1 deals."""
    rows = []

    def visit(state: Array, kinds: list[int]) -> int:
        node, children, phase, turn = len(rows), np.full(ACTIONS, NONE), state["phase"].item(), state["turn"].item()
        winner, stake = state["live"].item() - 1, np.float32(state["paid"][0, :2].min())
        rows.append((children, NONE if phase == OVER else turn, winner, stake, kinds))
        list_actions(state, amounts := np.empty(ACTIONS, np.int64))
        for action in np.flatnonzero(amounts != NOT_OFFERED) if phase != OVER else ():
            take_action(later := state.copy(), action, amounts[action])
            drawn = [after_drawing(action) if (phase, turn) == (DRAWING, seat) else kinds[seat] for seat in (0, 1)]
            children[action] = visit(later, drawn)
        return node

    visit(opening_state(Standing(options, 0, 1, (10**6, 10**6)))[1], [DEALT, DEALT])
    return Public(*map(np.array, zip(*rows, strict=True)))


def buckets_of(clusters: Clusters) -> Array:
    """[kind, cluster]: its bucket or grade."""
    places = np.arange(clusters.planes.shape[1])
    return np.array([starts.searchsorted(places, "right") - 1 for starts in clusters.starts]).clip(max=BUCKETS - 1)


@kernel
def _count_dealt(clusters: Clusters, ways: Array) -> None:
    hand = (1 << HAND_SIZE) - 1
    while hand < 1 << CARDS:
        ways[cluster_of(clusters, DEALT, bucket_of(hand, 0), hand)] += 1
        carried = hand + (hand & -hand)  # Gosper's hack: the next number with as many bits set
        hand = carried | (hand ^ carried) // (hand & -hand) >> 2


@kernel
def _tally(sample: Sample, draws: Array, transitions: Array, sums: Array) -> None:
    for kind in range(KINDS):
        for row, seen in enumerate(sample.seen[kind]):
            dealt, cluster = sample.clusters[DEALT, row], sample.clusters[kind, row]
            transitions[kind, dealt, cluster] += 1
            sums[kind, cluster, 0] += draws[kind, dealt]
            for rank in range(RANK_COUNT):
                unseen_share = (4 - size(seen & EVERY_SUIT << rank)) / (CARDS - size(seen))
                sums[kind, cluster, 1 + rank] += draws[kind, dealt] * (unseen_share - 1 / RANK_COUNT)


def build_tree(public: Public, options: PokerOptions, clusters: Clusters, draws: Array, hands: int, rng: Rng) -> Tree:
    """`draws` is [kind, cluster dealt]: about how often it comes to that kind, which weighs it in the blockers."""
    width, buckets = clusters.planes.shape[1], buckets_of(clusters)
    dealt, sums = np.zeros(width), np.zeros((KINDS, width, FEATURES))
    transitions = np.zeros((KINDS, clusters.starts[DEALT, -1], width))
    _count_dealt(clusters, dealt)
    for _ in range(-(-hands // BATCH)):
        _tally(deal_sample(BATCH, clusters, rng, options.deck, options.ace_rule), draws, transitions, sums)
    for cluster in np.flatnonzero(~transitions[DEALT].any(axis=1)):  # a hand too rare to be met stays as it is
        transitions[range(KINDS), cluster, clusters.starts[:, buckets[DEALT, cluster]].clip(max=width - 1)] = 1
    blockers = sums / np.maximum(sums[..., :1], 1e-30) * (CARDS * (CARDS - 1) / 4) ** 0.5
    blockers = np.float32([blockers, -blockers])
    blockers[..., 0] = 1
    changed = np.zeros(len(public.kind), int)  # the kind that a draw has just led to
    for node, action in np.argwhere(public.children != NONE):
        changed[public.children[node, action]] = (public.kind[public.children[node, action]] - public.kind[node]).max()
    legal = np.vstack([np.ones(width), draw_transitions(options).allowed[:, buckets[DEALT]]])[changed]
    chances = np.float32([dealt / dealt.sum()] * 2), np.float32(transitions / transitions.sum(axis=2, keepdims=True))
    return Tree(*public, np.float32(legal), *chances, buckets, blockers)
