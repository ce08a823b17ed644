"""The poker blueprint, by regularised self-play over random tables.

Each hand's logits move towards the actions that did better, less an entropy penalty that keeps the learning from
cycling, as in magnetic mirror descent with a uniform magnet (Sokota and others, 2023). The fixed point is a quantal
response equilibrium, which nears a Nash equilibrium as the temperature falls.
"""

import random
import threading
from collections.abc import Iterator
from functools import cache

import numpy as np
import torch

from kibitz.ai.network import load_into
from kibitz.core.jit import Array
from kibitz.engine.game import Game
from kibitz.engine.view import Standing
from kibitz.games.poker.ai import blueprint
from kibitz.games.poker.ai.actions import ACTIONS, LEAST
from kibitz.games.poker.ai.draw_transitions import DrawTransitions, draw_transitions
from kibitz.games.poker.ai.expert import expert_mix
from kibitz.games.poker.ai.features import CONSTANT_FEATURE, HAND_FEATURES, LAST_ROUND_FEATURES
from kibitz.games.poker.ai.public_belief import PublicBelief, belief_of
from kibitz.games.poker.ai.ranges import opening_ranges
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.opening import opening_state
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.state import FIRST_ROUND, OVER, SECOND_ROUND
from training.games.poker_walk import CRITIC, EXAMPLE, new_walk, play_deal
from training.learner import Weights
from training.perceptrons import Networks
from training.selfplay import Training

NETWORKS = {"policy": np.dtype((blueprint.NETWORK, OVER)), "critic": np.dtype((CRITIC, OVER))}
ACTORS, EXAMPLES = 2, 192  # each actor's, in a step
TABLES = 6000
TEMPERATURES = 0.05, 0.005  # in pots, at the start and at the end
RATES, WARM_UP = (2.5e-3, 1e-4), 0.01
AVERAGING = 0.002
LEAST_SHARE, RAREST = 0.01, 3e-4
LARGEST_ERROR = 1.0  # pots
GATE_MARGIN = 0.02  # first-round bets a deal
_local = threading.local()


def random_table(chance: random.Random) -> Standing[PokerOptions]:
    """Half have the usual stakes and stacks."""
    players, depth = chance.choice([2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 6, 7, 8]), round(6 * 150 ** chance.random())
    given = {"players": players, "betting": chance.choice(["limit"] * 4 + ["no-limit"] * 4 + ["pot-limit"])}
    if chance.random() < 0.5:
        stakes = [{}, {}, {"ante": 0, "blinds": (1, 2)}, {"ante": 0, "blinds": (1, 2)}, {"blinds": (1, 2)}, {"ante": 2}]
        stakes += [{"bets": (4, 8)}, {"bets": (2, 2)}, {"ante": 0, "blinds": (1, 2), "bets": (2, 2)}, {"ante": 5}]
        given |= chance.choice(stakes) | chance.choice(
            [{}] * 6 + [{"wild": "2"}, {"jokers": 1}, {"wild": "2,J", "jokers": 2}]
        )
        given["stacks"] = [chance.choice([depth, depth, 100, chance.randint(6, 200)]) for _ in range(players)]
        given["draw"] = chance.choice(["four_with_ace", "any"])
    options = RULES.options(None, given | {"deals": 1})
    return RULES.opening(options)


@cache
def _tables() -> list[tuple[Array, DrawTransitions]]:
    chance = random.Random(0)
    tables = (random_table(chance) for _ in range(TABLES))
    return [(opening_state(table)[1], draw_transitions(table.options)) for table in tables]


def self_play(weights: Weights, _past: Weights, _progress: float, seed: int) -> tuple[Array, int]:
    """It meets no past versions: the regularisation is what keeps this method from cycling."""
    if not hasattr(_local, "walk"):
        _local.walk = new_walk()
    walk, examples, chance, count, deals = _local.walk, np.zeros(EXAMPLES, EXAMPLE), random.Random(seed), 0, 0
    load_into(walk.workspace["nets"][0], weights, "policy")
    load_into(walk.critics, weights, "critic")
    walk.rng[0] = seed
    while count < EXAMPLES:
        state, transitions = chance.choice(_tables())
        walk.deals[0], walk.ranges[0, : state["players"][0]] = state[0], opening_ranges(state[0], transitions)
        count, deals = count + play_deal(walk, transitions, examples[count:]), deals + 1
    return examples, deals


def new_model() -> Networks:
    """Raises start out rare, and large ones rarer: a table of maniacs teaches little."""
    model = Networks(NETWORKS)
    for phase in FIRST_ROUND, SECOND_ROUND:
        biases = model["policy"][phase][-1].bias.detach().view(ACTIONS, HAND_FEATURES)
        biases[LEAST:, CONSTANT_FEATURE] = torch.tensor([-1.0, -2.0, -2.0, -3.5, -5.0])
    return model


def outputs_of(model: Networks, phase: int, public: torch.Tensor, hands: torch.Tensor) -> torch.Tensor:
    """[example, each action's logit and then the critic's value, hand]."""
    weights = torch.cat([model(name, phase, public).view(len(public), -1, HAND_FEATURES) for name in NETWORKS], dim=1)
    return weights[:, :, : hands.shape[1]] @ hands


def loss(model: Networks, batch: Array, progress: float) -> torch.Tensor:
    """A surrogate, whose gradient on each output is the push that it should get."""
    temperature, total = _between(TEMPERATURES, min(1, 1.25 * progress)), 0.0
    device = next(model.parameters()).device
    for phase in np.unique(batch["phase"]).tolist():
        rows = batch["phase"] == phase
        public, weights, stakes, policy, values, edges = (
            torch.from_numpy(batch[part][rows]).to(device)
            for part in ("public", "weights", "stakes", "policy", "values", "edges")
        )
        count = LAST_ROUND_FEATURES if phase == SECOND_ROUND else HAND_FEATURES
        hands = batch["hands"][rows, :count]
        logits, added = outputs_of(model, phase, public, torch.from_numpy(hands).to(device)).split(ACTIONS, dim=1)
        total = total - (_weighed(_pushes(policy, values, stakes, temperature), weights) * logits).sum()
        surprises = _mean(values, policy) - (edges + added.detach()).relu()
        surprises *= (surprises > 0) | (edges + added > 0)  # a hand that is forecast to fold can do no worse
        total = total - (_weighed(surprises, weights) * added).sum()
    return total / EXAMPLES


def _pushes(policy: torch.Tensor, values: torch.Tensor, stakes: torch.Tensor, temperature: float) -> torch.Tensor:
    """Each action's regularised advantage, weighed. Any weights give the same fixed point.

    A policy gradient would weigh it by the action's chance, and so never take up a move that it had dropped. As in
    neural replicator dynamics (Hennes and others, 2020), a rare move still counts, but is pushed down only so far.
    """
    gains = values - temperature * (policy + 1e-12).log()
    gains -= _mean(gains, policy)
    shares = (policy + LEAST_SHARE).sqrt() * ((policy > RAREST) | (policy > 0) & (gains > 0)) / (1 + stakes)
    return shares * (gains - _mean(gains, shares))


def _weighed(errors: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """Against a reckless player a hand can be worth a hundred pots, so no one example's errors may count too much."""
    size = (weights[:, None] * errors**2).sum((1, 2), keepdim=True).sqrt()
    return weights[:, None] * errors / (size / LARGEST_ERROR).clamp(min=1)


def _mean(values: torch.Tensor, shares: torch.Tensor) -> torch.Tensor:
    return (shares * values).sum(1, keepdim=True) / (shares.sum(1, keepdim=True) + 1e-12)


def schedule(progress: float) -> tuple[float, float]:
    return _between(RATES, progress) * min(1, 0.1 + progress / WARM_UP), AVERAGING


def _between(ends: tuple[float, float], share: float) -> float:
    return ends[0] * (ends[1] / ends[0]) ** share


def duels(candidate: Weights, incumbent: Weights, seed: int) -> Iterator[float]:
    """Real deals at random tables, with the candidate in each seat in turn."""
    chance, workspaces = random.Random(f"gate {seed}"), list(map(blueprint.workspace_of, (incumbent, candidate)))
    while True:
        table, cards, won = random_table(chance), chance.getrandbits(63), 0.0
        openings = [PublicBelief.opening(table, workspace) for workspace in workspaces]
        for seat in range(table.options.players):
            game, luck = Game(RULES, table.options, cards), random.Random(cards)
            while not game.over:
                view = game.view(game.to_move[0])
                mix = expert_mix(view, belief_of(view, openings[view.seat == seat]))
                game.play(view.seat, luck.choices(list(mix), list(mix.values()))[0])
            won += game.results[0].points[seat]
        yield won / table.options.players / table.options.bets[0]


TRAINING = Training(
    *("poker", blueprint.FILE, blueprint.VERSION, GATE_MARGIN, ACTORS),
    *(new_model, self_play, loss, schedule, duels),
    shipped="policy.",
)
