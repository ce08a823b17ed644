"""The blueprint: a policy network for each phase, which gives the strategy of every hand at once.

A network reads the public belief state and puts out a weight for each action and hand feature. A hand's logits are its
features times those weights. training/games/poker.py trains it.
"""

import threading
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from kibitz.ai.cfr import weigh_rows
from kibitz.ai.network import load_into, network, run
from kibitz.ai.weights import load_weights
from kibitz.core.jit import Array, borrowing, kernel
from kibitz.games.poker.ai.abstraction import BUCKETS
from kibitz.games.poker.ai.actions import ACTIONS, NOT_OFFERED, list_actions
from kibitz.games.poker.ai.draw_transitions import DrawTransitions
from kibitz.games.poker.ai.features import HAND_FEATURES, PUBLIC_FEATURES, SCRATCH, encode_hands, encode_public
from kibitz.games.poker.rules.state import DRAWING, OVER

FILE, VERSION = Path(__file__).parents[1] / "data" / "blueprint.npz", 1
NETWORK = network(PUBLIC_FEATURES, 192, 96, ACTIONS * HAND_FEATURES)
WORKSPACE = np.dtype([("nets", NETWORK, OVER), ("hands", "f4", (HAND_FEATURES, BUCKETS)), ("scratch", SCRATCH)])
_RAREST = np.float32(-16)  # a logit this far below the best
_ILLEGAL = np.float32(-1e9)
_local = threading.local()


def workspace_of(weights: Mapping[str, Array]) -> Array:
    workspaces = np.zeros(1, WORKSPACE)
    load_into(workspaces["nets"][0], weights, "policy")
    return workspaces


def trained() -> Array:
    """The shipped weights, with scratch space of this thread's own."""
    if not hasattr(_local, "workspaces"):
        _local.workspaces = workspace_of(load_weights(FILE, VERSION))
    return np.asarray(_local.workspaces)


@kernel
def encode(workspaces: Array, deals: Array, ranges: Array, transitions: DrawTransitions, amounts: Array) -> int:
    """Fill in the actions' `amounts`, and all the inputs. Returns the number of hand features."""
    workspace, deal = workspaces[0], deals[0]
    list_actions(deals, amounts)
    features = encode_hands(deal, ranges, transitions, workspace.scratch, workspace.hands)
    encode_public(deal, ranges, transitions, amounts, workspace.scratch, workspace.nets[deal.phase].inputs)
    return features


@kernel
def find_policy(
    workspaces: Array, deals: Array, ranges: Array, transitions: DrawTransitions, amounts: Array, policy: Array
) -> None:
    """Fill in the actions' `amounts`, and [action, hand]: the chance of each."""
    workspace, deal = workspaces[0], deals[0]
    features = encode(workspaces, deals, ranges, transitions, amounts)
    weights = run(workspace.nets[deal.phase])
    for action in range(ACTIONS):
        if amounts[action] == NOT_OFFERED:
            policy[action] = _ILLEGAL
            continue
        weigh_rows(weights[action * HAND_FEATURES : action * HAND_FEATURES + features], workspace.hands, policy[action])
        for hand in range(BUCKETS if deal.phase == DRAWING else 0):
            policy[action, hand] = policy[action, hand] if transitions.allowed[action, hand] else _ILLEGAL
    _softmax(policy, workspace.scratch.figure, workspace.scratch.squares)


@borrowing
def _softmax(policy: Array, top: Array, total: Array) -> None:
    for hand in range(BUCKETS):
        top[hand], total[hand] = _ILLEGAL, 0
    for action in range(ACTIONS):
        for hand in range(len(top)):
            top[hand] = max(top[hand], policy[action, hand])
    for action in range(ACTIONS):
        for hand in range(len(top)):
            logit = policy[action, hand]
            policy[action, hand] = _exp(max(logit - top[hand], _RAREST)) * np.float32(logit > _ILLEGAL)
            total[hand] += policy[action, hand]
    for action in range(ACTIONS):
        for hand in range(len(top)):
            policy[action, hand] /= total[hand]


@borrowing
def _exp(power: np.float32) -> np.float32:
    """A short series squared five times. Unlike the library's, it vectorises, and is the same on every machine."""
    small = power * np.float32(1 / 32)
    value = np.float32(1) + small * (np.float32(1) + small * (np.float32(1 / 2) + small * np.float32(1 / 6)))
    for _ in range(5):
        value *= value
    return value
