"""Self-play for poker, on the public tree: each decision is studied for all of its seat's hands at once.

No cards are dealt. The seat tries every action, the others' replies are sampled from their ranges, and a value network
(the critic) takes over at the seat's next decision.
"""

import math
from typing import NamedTuple

import numpy as np

from kibitz.ai.cfr import weigh_rows
from kibitz.ai.network import network, run
from kibitz.core.bits import holds, size
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.core.rng import Rng, below, fraction, new_rng, pick
from kibitz.games.poker.ai.abstraction import BUCKETS
from kibitz.games.poker.ai.actions import ACTIONS, FOLDS, LEAST, NOT_OFFERED
from kibitz.games.poker.ai.blueprint import NETWORK, WORKSPACE, encode, find_policy
from kibitz.games.poker.ai.draw_transitions import DrawTransitions
from kibitz.games.poker.ai.features import HAND_FEATURES, PUBLIC_FEATURES, contested_pot
from kibitz.games.poker.ai.ranges import HOLDS, action_chances, follow, settle
from kibitz.games.poker.rules.kernels import to_call
from kibitz.games.poker.rules.options import MOST_PLAYERS
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DEAL, DRAWING, OVER, SECOND_ROUND

DEEPEST = 64  # moves between two decisions of one seat
ODD_SIZES = 0.2  # the share of free raises that are of a size between two actions'
PROBED, EXPLORATION = 0.6, 0.6  # the share of deals in which one seat probes, and of its moves that are then random
SLIPS = 0.04  # the share of all other moves that are random
MOST_GROWTH, NOBODY = 4, -1
UNLIKELY, TRIED_ANYWAY = 0.02, 0.35  # an action that every hand takes less often than this is only sometimes tried
CRITIC_REACH = 4  # pots that a hand may hope to win beyond the present one
STUDIED = 1.2, 0.6, 1.5  # by phase, how readily a decision becomes an example. Few deals reach the last
NOT_STAKED = np.bool_(False)  # Numba cannot type a recursive call that passes a literal

CRITIC = network(PUBLIC_FEATURES, 192, 96, HAND_FEATURES)
EXAMPLE = np.dtype(
    [
        ("phase", "i8"),
        ("public", "f4", NETWORK["row"].shape),
        ("hands", "f4", (HAND_FEATURES, BUCKETS)),
        ("weights", "f4", BUCKETS),  # of the hands, in the loss
        ("stakes", "f4", (ACTIONS, 1)),  # what each action raises by, in pots
        ("policy", "f4", (ACTIONS, BUCKETS)),  # 0 for an action that was not tried
        ("values", "f4", (ACTIONS, BUCKETS)),  # in pots, beyond the value of a fold
        ("edges", "f4", (1, BUCKETS)),
    ]
)


class Walk(NamedTuple):
    """The working space. The arrays from `deals` on have a row for each depth."""

    workspace: Array
    critics: Array
    rng: Rng
    deals: Array
    ranges: Array
    amounts: Array
    policies: Array
    chances: Array
    values: Array


def new_walk() -> Walk:
    def rows(*shape: int) -> Array:
        return np.zeros((DEEPEST, *shape), np.float32)

    deals, amounts = np.zeros(DEEPEST, DEAL), np.zeros((DEEPEST, ACTIONS), np.int64)
    by_depth = deals, rows(MOST_PLAYERS, 3, BUCKETS), amounts, rows(ACTIONS, BUCKETS), rows(ACTIONS), rows(BUCKETS)
    return Walk(np.zeros(1, WORKSPACE), np.zeros(OVER, CRITIC), new_rng(0), *by_depth)


@borrowing
def _raise_size(deal: Struct, amounts: Array, action: int, rng: Rng) -> int:
    if deal.phase == DRAWING or action < LEAST or fraction(rng) > ODD_SIZES:
        return amounts[action]
    neighbour, step = action, 2 * below(rng, 2) - 1
    while LEAST <= neighbour + step < ACTIONS and (neighbour == action or amounts[neighbour] == NOT_OFFERED):
        neighbour += step
    if amounts[neighbour] == NOT_OFFERED:
        return amounts[action]
    added = amounts[action] - deal.high
    return deal.high + round(added * ((amounts[neighbour] - deal.high) / added) ** (0.6 * fraction(rng)))


@borrowing
def _add(total: Array, weight: float, values: Array) -> None:
    for hand in range(len(total)):
        total[hand] += np.float32(weight) * values[hand]


@borrowing
def _copy(source: Array, target: Array) -> None:
    for row in range(len(source)):
        for hand in range(source.shape[1]):
            target[row, hand] = source[row, hand]


@borrowing
def _copy_position(walk: Walk, source: int, target: int) -> None:
    walk.deals[target] = walk.deals[source]
    for seat in range(walk.deals[source].players):
        if holds(walk.deals[source].live, seat):
            _copy(walk.ranges[source, seat], walk.ranges[target, seat])


@kernel
def _descend(walk: Walk, transitions: DrawTransitions, depth: int, action: int) -> None:
    _copy_position(walk, depth, depth + 1)
    amounts, policy = walk.amounts[depth], walk.policies[depth]
    raise_to = _raise_size(walk.deals[depth], amounts, action, walk.rng)
    follow(walk.deals[depth + 1 :], walk.ranges[depth + 1], transitions, amounts, policy, action, raise_to)


@kernel
def _look(walk: Walk, transitions: DrawTransitions, depth: int) -> None:
    deals, ranges, amounts, policy = walk.deals[depth:], walk.ranges[depth], walk.amounts[depth], walk.policies[depth]
    find_policy(walk.workspace, deals, ranges, transitions, amounts, policy)
    action_chances(deals, ranges, transitions, amounts, policy, walk.chances[depth])


@borrowing
def _find_edges(deal: Struct, equity: Array, edges: Array) -> None:
    """How many pots better than a fold each hand would do by calling and then showing down."""
    price = np.float32(to_call(deal) / contested_pot(deal))
    for hand in range(len(edges)):
        edges[hand] = equity[hand] - price


@kernel
def _ask_critic(walk: Walk, transitions: DrawTransitions, depth: int) -> None:
    """It forecasts what play adds to a hand's edge. Unbounded, its errors would grow through a war of raises."""
    deal, workspace, values = walk.deals[depth], walk.workspace[0], walk.values[depth]
    critic, added = walk.critics[deal.phase], walk.values[depth + 1]
    features = encode(walk.workspace, walk.deals[depth:], walk.ranges[depth], transitions, walk.amounts[depth])
    for place in range(len(critic.row)):
        critic.row[place] = workspace.nets[deal.phase].row[place]
    _find_edges(deal, workspace.scratch.equity, values)
    weigh_rows(run(critic)[:features], workspace.hands, added)
    pot, paid = np.float32(contested_pot(deal)), np.float32(deal.paid[deal.turn])
    most = np.float32(1 + min(CRITIC_REACH, (deal.stacks[deal.turn] - to_call(deal)) * (size(deal.live) - 1) / pot))
    for hand in range(len(values)):
        values[hand] = pot * max(np.float32(0), min(values[hand] + added[hand], most)) - paid


@kernel
def _roll_on(walk: Walk, transitions: DrawTransitions, depth: int, seat: int, staked: bool) -> int:
    """Leave each of the seat's hands' values at this depth.

    `staked` says that the seat has made a bet whose worth hangs on rare calls, so folds are not left to sampling.
    """
    deal, values, chances = walk.deals[depth], walk.values[depth], walk.chances[depth]
    if deal.phase == OVER or not holds(deal.live, seat):
        settle(walk.deals[depth:], walk.ranges[depth], seat, walk.values[depth + 1], values)
        return 0
    if deal.turn == seat:
        _ask_critic(walk, transitions, depth)
        return 0
    _look(walk, transitions, depth)
    values[:], folds = 0, 0.0
    if deal.phase != DRAWING and to_call(deal) and (staked or size(deal.live) == 2):
        folds, chances[FOLDS] = chances[FOLDS], 0
        _descend(walk, transitions, depth, FOLDS)
        _roll_on(walk, transitions, depth + 1, seat, staked)
        _add(values, folds, walk.values[depth + 1])
        for action in range(ACTIONS):
            chances[action] /= 1 - folds
    _descend(walk, transitions, depth, pick(walk.rng, chances))
    _roll_on(walk, transitions, depth + 1, seat, NOT_STAKED)
    _add(values, 1 - folds, walk.values[depth + 1])
    return 0


@borrowing
def _is_worth_trying(policy: Array, rng: Rng) -> bool:
    likeliest = np.float32(0)
    for chance in policy:
        likeliest = max(likeliest, chance)
    return bool(likeliest >= UNLIKELY or (likeliest > 0 and fraction(rng) < TRIED_ANYWAY))


@kernel
def _study(walk: Walk, transitions: DrawTransitions, example: Struct) -> None:
    """The decision at depth 0. Hands outside the seat's range count a little too, since people play them."""
    deal, workspace = walk.deals[0], walk.workspace[0]
    pot, unread = contested_pot(deal), transitions.grades[1] if deal.phase == SECOND_ROUND else transitions.dealt
    example.phase = deal.phase
    for place in range(len(example.public)):
        example.public[place] = workspace.nets[deal.phase].row[place]
    for hand in range(BUCKETS):
        example.weights[hand] = walk.ranges[0, deal.turn, HOLDS, hand] + 0.04 * math.sqrt(unread[hand] + 1e-5)
    _copy(workspace.hands, example.hands)
    _find_edges(deal, workspace.scratch.equity, example.edges[0])
    luck = below(walk.rng, 2**30), walk.rng.copy()
    for action in range(ACTIONS):
        example.policy[action], example.values[action] = 0, 0
        example.stakes[action] = max(0, walk.amounts[0, action] - deal.high) / pot
        if not _is_worth_trying(walk.policies[0, action], luck[1]):
            continue
        walk.rng[0] = luck[0]  # the same for every action
        _descend(walk, transitions, 0, action)
        large = walk.amounts[0, action] - deal.high >= pot // 2
        _roll_on(walk, transitions, 1, deal.turn, deal.phase != DRAWING and action >= LEAST and large)
        _add(example.policy[action], 1.0, walk.policies[0, action])
        example.values[action] = deal.paid[deal.turn] / pot
        if deal.phase == DRAWING:
            weigh_rows(walk.values[1], transitions.sources[action], walk.values[2])
            _add(example.values[action], 1 / pot, walk.values[2])
        else:
            _add(example.values[action], 1 / pot, walk.values[1])
    walk.rng[0] = luck[1][0]


@borrowing
def _steer(deal: Struct, amounts: Array, prober: int, chances: Array) -> None:
    """Change the chances of the actions, so that play goes where an attacker would find the most to win.

    That is in proportion to the pot, and to the chance of the other seats' moves alone, since it picks its own.
    """
    offered, pot, whole = 0, whole_pot(deal), 0.0
    for action in range(ACTIONS):
        offered += chances[action] > 0
    random = EXPLORATION if deal.turn == prober else SLIPS
    for action in range(ACTIONS):
        chance = (1 - random) * chances[action] + random * (chances[action] > 0) / offered
        if deal.phase != DRAWING and prober != NOBODY:
            if action == FOLDS:
                chance *= deal.turn != prober and size(deal.live) > 2
            elif deal.turn != prober:
                chance *= min(MOST_GROWTH, 1 + (max(deal.high, amounts[action]) - deal.bets[deal.turn]) / pot)
        chances[action], whole = chance, whole + chance
    for action in range(ACTIONS):
        chances[action] /= whole


@kernel
def play_deal(walk: Walk, transitions: DrawTransitions, examples: Array) -> int:
    """Play on from the position at depth 0, and return how many examples that filled."""
    count, prober = 0, below(walk.rng, walk.deals[0].players) if fraction(walk.rng) < PROBED else NOBODY
    while walk.deals[0].phase != OVER and count < len(examples):
        _look(walk, transitions, 0)
        if fraction(walk.rng) < STUDIED[walk.deals[0].phase] / size(walk.deals[0].live) ** 0.6:
            _study(walk, transitions, examples[count])
            count += 1
        _steer(walk.deals[0], walk.amounts[0], prober, walk.chances[0])
        action = pick(walk.rng, walk.chances[0])
        _descend(walk, transitions, 0, action)
        _copy_position(walk, 1, 0)
    return count
