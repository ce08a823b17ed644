"""The network behind the Hearts and gin experts: one trunk, with a policy head, a value head and a belief head.

    situation ──> trunk ──┬──────────────> policy(move)                 what the seat knows
    hidden ─────────────> joint ──┬──────> value(move, foresight)       and one guess at the hidden cards
                                  └──────> belief

The situation also gates the units of the policy and value heads.

A game writes the four kinds of input. The value and belief heads are shown sampled deals, never the real one.
"""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.ai.neural.features import FEATURES
from kibitz.ai.neural.layers import bend, feed, gate, rectify
from kibitz.ai.weights import load_weights
from kibitz.core.jit import Array, Struct, aligned, borrowing, kernel
from kibitz.core.rng import Rng, fraction

WIDE, TRUNK, HEAD, NARROW = 192, 96, 64, 32  # the layers' units
MOST_MOVES = 24
VALUE_UNIT = 8.0  # points

WORKSPACE = np.dtype(  # one decision's inputs and workings
    [
        ("count", "i8"),  # of the moves considered
        ("moves", "i8", MOST_MOVES),
        ("logits", "f8", MOST_MOVES),
        ("situation", FEATURES),
        ("move_features", FEATURES, MOST_MOVES),
        ("hidden", FEATURES),
        ("foresight", FEATURES),  # what one move would meet, given the hidden cards
        ("trunk", FEATURES),
        ("active", FEATURES),
        ("wide_sums", "f4", WIDE),
        ("trunk_sums", "f4", TRUNK),
        ("joint_context", "f4", TRUNK),
        ("head_context", "f4", HEAD),
        ("head_gains", "f4", HEAD),
        ("narrow_gains", "f4", NARROW),
        ("head_sums", "f4", HEAD),
        ("narrow_sums", "f4", NARROW),
    ]
)


def card_network(situation: int, move: int, hidden: int, foresight: int) -> np.dtype[Any]:
    """The struct of weights, for so many inputs of each kind."""
    layers = {
        "wide": (situation, WIDE),
        "trunk": (WIDE, TRUNK),
        "policy_context": (TRUNK, HEAD),
        "policy_narrow": (HEAD, NARROW),
        "joint_context": (TRUNK, TRUNK),
        "value_context": (TRUNK, HEAD),
        "value_narrow": (HEAD, NARROW),
        "belief_narrow": (TRUNK, NARROW),
        **{f"{head}_head_gates": (TRUNK, HEAD) for head in ("policy", "value")},
        **{f"{head}_narrow_gates": (TRUNK, NARROW) for head in ("policy", "value")},
    }
    unbiased = {
        "policy_move": (move, HEAD),
        "joint_hidden": (hidden, TRUNK),
        "value_move": (move, HEAD),
        "value_foresight": (foresight, HEAD),
    }
    return np.dtype(
        [
            *((name, "f4", shape) for name, shape in (layers | unbiased).items()),
            *((f"{name}_biases", "f4", (shape[1],)) for name, shape in layers.items()),
            *((f"{head}_output", "f4", (NARROW,)) for head in ("policy", "value", "belief")),
            *((f"{head}_curvatures", "f4", (HEAD,)) for head in ("policy", "value")),
        ]
    )


def networks_of(network: np.dtype[Any], *weights: Mapping[str, Array]) -> Array:
    """A struct for each set of weights. Its rows start on cache lines, so that no load straddles two."""
    nets = aligned(network, len(weights))
    for name in network.names or ():
        for number, each in enumerate(weights):
            nets[name][number] = each[name]
    return nets


@cache
def trained(network: np.dtype[Any], file: Path, version: int) -> Array:
    """A shipped network. Nothing writes to it, so threads may share it."""
    return networks_of(network, load_weights(file, version))


def chances_of(works: Array) -> dict[int, float]:
    """The policy's chance of each move that has been rated, the likeliest first."""
    moves, logits = (works[part][0, : works["count"][0]].tolist() for part in ("moves", "logits"))
    odds = [math.exp(logit - max(logits)) for logit in logits]
    return {move: each / sum(odds) for move, each in sorted(zip(moves, odds, strict=True), key=lambda pair: -pair[1])}


@kernel
def rate_moves(net: Struct, work: Struct) -> int:
    """Run the trunk, and find the policy's logit for each move. Returns the place of its favourite."""
    feed(work.wide_sums, net.wide_biases, net.wide, work.situation)
    rectify(work.wide_sums, work.active)
    feed(work.trunk_sums, net.trunk_biases, net.trunk, work.active)
    rectify(work.trunk_sums, work.trunk)
    feed(work.head_context, net.policy_context_biases, net.policy_context, work.trunk)
    feed(work.head_gains, net.policy_head_gates_biases, net.policy_head_gates, work.trunk)
    feed(work.narrow_gains, net.policy_narrow_gates_biases, net.policy_narrow_gates, work.trunk)
    best = 0
    for place in range(work.count):
        feed(work.head_sums, work.head_context, net.policy_move, work.move_features[place])
        _narrow(work, net.policy_curvatures, net.policy_narrow_biases, net.policy_narrow)
        work.logits[place] = _output(work.narrow_sums, net.policy_output)
        best = place if work.logits[place] > work.logits[best] else best
    return best


@kernel
def sample_move(work: Struct, best: int, rng: Rng) -> int:
    """The place of a move, drawn by the policy's chances."""
    chosen, total = 0, 0.0
    for place in range(work.count):
        odds = math.exp(work.logits[place] - work.logits[best])
        total += odds
        chosen = place if fraction(rng) * total < odds else chosen
    return chosen


@kernel
def prepare_for_hidden(net: Struct, work: Struct) -> None:
    """After `rate_moves`: the part of the other two heads that no guess at the hidden cards changes."""
    feed(work.joint_context, net.joint_context_biases, net.joint_context, work.trunk)


@kernel
def plausibility(net: Struct, work: Struct) -> float:
    """The logarithm of the chance that the hidden cards lie as encoded, up to a constant."""
    _join(net, work)
    feed(work.narrow_sums, net.belief_narrow_biases, net.belief_narrow, work.active)
    return _output(work.narrow_sums, net.belief_output)


@kernel
def move_value(net: Struct, work: Struct, place: int) -> float:
    """What the deal is worth to the seat after this move, if the hidden cards lie as encoded."""
    _join(net, work)
    feed(work.head_gains, net.value_head_gates_biases, net.value_head_gates, work.active)
    feed(work.narrow_gains, net.value_narrow_gates_biases, net.value_narrow_gates, work.active)
    feed(work.head_sums, net.value_context_biases, net.value_context, work.active)
    feed(work.head_sums, work.head_sums, net.value_move, work.move_features[place])
    feed(work.head_sums, work.head_sums, net.value_foresight, work.foresight)
    _narrow(work, net.value_curvatures, net.value_narrow_biases, net.value_narrow)
    return VALUE_UNIT * _output(work.narrow_sums, net.value_output)


@borrowing
def _join(net: Struct, work: Struct) -> None:
    feed(work.trunk_sums, work.joint_context, net.joint_hidden, work.hidden)
    rectify(work.trunk_sums, work.active)


@borrowing
def _narrow(work: Struct, curvatures: Array, biases: Array, weights: Array) -> None:
    """From a head's sums for one move to those of its last layer."""
    bend(work.head_sums, curvatures)
    gate(work.head_sums, work.head_gains)
    rectify(work.head_sums, work.active)
    feed(work.narrow_sums, biases, weights, work.active)
    gate(work.narrow_sums, work.narrow_gains)


@borrowing
def _output(sums: Array, weights: Array) -> float:
    total = np.float32(0)
    for unit in range(NARROW):
        total += max(sums[unit], np.float32(0)) * weights[unit]
    return float(total)
