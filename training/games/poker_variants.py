"""The network for lowball, several draws, openers and the bug, by self-play at a mix of tables.

It is a card network whose policy is played as a mix. The fading bonus for entropy makes that regularised self-play,
whose fixed point is a quantal response equilibrium. The belief head is not used.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from random import Random

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, networks_of, sample_move
from kibitz.core.bits import holds
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, below, fraction, new_rng
from kibitz.games.poker.ai.actions import ACTIONS
from kibitz.games.poker.ai.variants import policy
from kibitz.games.poker.ai.variants.features import encode_foresight, encode_hidden
from kibitz.games.poker.ai.variants.policy import NETWORK, consider
from kibitz.games.poker.ai.variants.position import LOG, advance, deal_the_rest, opening
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.options import STRUCTURES
from kibitz.games.poker.rules.state import DEAL, OVER
from training import actor_critic
from training.card_training import ACTORS, GATE_MARGIN
from training.examples import (
    DECISIONS,
    MOVES,
    Batch,
    Examples,
    add_decision,
    batch_of,
    end_deal,
    has_room,
    new_examples,
)
from training.inputs import append
from training.learner import Weights
from training.selfplay import Training

DECISIONS_EACH = 1280
METHOD = actor_critic.Method(trace=0.6, surprise=0.4, entropy_coefs=(0.4, 0.03))
AGAINST_THE_POOL = 0.15  # of deals, in every other seat
_TABLES, _LONGEST_DEAL = 3000, 100
_PRESETS = "jackpots", "single-draw", "triple-draw"


def _odd_rules(random: Random) -> dict[str, object]:
    return {
        "ranking": random.choice(["high", "deuce-to-seven", "ace-to-five"]),
        "draws": random.choice([1, 1, 2, 3]),
        "openers": random.choice(["any", "any", "jacks"]),
        "betting": random.choice(["limit", *STRUCTURES]),
        "bets": random.choice([(2, 4), (2, 4), (2, 2), (5, 10), (1, 2)]),
        "draw": random.choice(["any", "four_with_ace"]),
        **random.choice([{"ante": 1, "blinds": None}] * 2 + [{"ante": ante, "blinds": (1, 2)} for ante in (0, 0, 1)]),
        **random.choice([{}, {}, {}, {"jokers": 1}, {"wild": "2"}, {"wild": "2", "jokers": 2}]),
        **random.choice([{}, {}, {"jokers": random.choice([1, 1, 2]), "bug": True}]),
    }


@cache
def _tables() -> tuple[Array, ...]:
    """Deals with no cards, their logs and their tables. Most are presets."""
    random, found = Random(0), []
    while len(found) < _TABLES:
        players, depth = random.choice([2, 2, 3, 4, 4, 4, 5, 6, 6, 7, 8]), random.choice([20, 50, 100, 100, 100, 300])
        stacks = depth if random.random() < 0.5 else [random.randint(3, 2 * depth) for _ in range(players)]
        given = {"players": players, "stacks": stacks, **(_odd_rules(random) if random.random() < 0.5 else {})}
        preset = random.choice(_PRESETS)
        if given.get("openers", "jacks" * (preset == "jackpots")) == "jacks":
            given["void_deals"] = random.choice([0, 0, 0, 0, 1, 1, 2, 4])
        with suppress(KibitzError):  # the options clash
            if (options := RULES.options(preset, given)).is_variant:
                found.append(opening(RULES.opening(options)))
    return tuple(map(np.concatenate, zip(*found, strict=True)))


@inlined
def _begin(deals: Array, logs: Array, blanks: tuple[Array, ...], number: int, rng: Rng) -> None:
    deals[0], logs[0] = blanks[0][number], blanks[1][number]
    deal_the_rest(deals[0], blanks[2][number].deck, rng)


@inlined
def _result(deal: Struct, blank: Struct, table: Struct, seat: int) -> float:
    return float((deal.stacks[seat] - blank.stacks[seat] - blank.paid[seat]) / table.unit)


@kernel
def _study(work: Struct, deal: Struct, log: Struct, table: Struct, chosen: int, examples: Examples) -> None:
    first_move = examples.counts[MOVES]
    encode_hidden(work.hidden, deal, log, table)
    add_decision(examples, work, deal.turn, chosen)
    for place in range(work.count):
        encode_foresight(work.foresight, deal, table, work.moves[place])
        append(work.foresight, examples.inputs.foresight, first_move + place)


@kernel
def _play(nets: Array, blanks: tuple[Array, ...], examples: Examples, rng: Rng) -> int:
    """Fill `examples` with the first network's decisions. Returns how many deals."""
    works, deals, logs = np.zeros(1, WORKSPACE), np.zeros(1, DEAL), np.zeros(1, LOG)
    work, deal, log, played = works[0], deals[0], logs[0], 0
    while has_room(examples, _LONGEST_DEAL, ACTIONS):
        number, first = below(rng, len(blanks[0])), examples.counts[DECISIONS]
        _begin(deals, logs, blanks, number, rng)
        table, rivals = blanks[2][number], (0b01010101 << below(rng, 2)) * (fraction(rng) < AGAINST_THE_POOL)
        while deal.phase != OVER:
            is_rival = holds(rivals, deal.turn)
            chosen = sample_move(work, consider(nets[int(is_rival)], work, deals, log, table), rng)
            if not is_rival and has_room(examples, 1, ACTIONS):
                _study(work, deal, log, table, chosen, examples)
            advance(deals, log, work.moves[chosen])
        for seat in range(deal.players):
            end_deal(examples, first, seat, _result(deal, blanks[0][number], table, seat))
        played += 1
    return played


@kernel
def _duel(nets: Array, blanks: tuple[Array, ...], rng: Rng) -> float:
    """The second network's mean result at a table of the first, in each seat of one deal in turn."""
    works, deals, logs = np.zeros(1, WORKSPACE), np.zeros(1, DEAL), np.zeros(1, LOG)
    work, deal, log, number, gain = works[0], deals[0], logs[0], below(rng, len(blanks[0])), 0.0
    blank, table, luck = blanks[0][number], blanks[2][number], rng.copy()
    for challenger in range(blank.players):
        rng[:] = luck
        _begin(deals, logs, blanks, number, rng)
        while deal.phase != OVER:
            best = consider(nets[int(deal.turn == challenger)], work, deals, log, table)
            advance(deals, log, work.moves[sample_move(work, best, rng)])
        gain += _result(deal, blank, table, challenger) / blank.players
    return gain


def self_play(weights: Weights, past: Weights, progress: float, seed: int) -> tuple[Batch, int]:
    examples = new_examples(NETWORK, DECISIONS_EACH, 5 * DECISIONS_EACH)
    deals = _play(networks_of(NETWORK, weights, past), _tables(), examples, new_rng(seed))
    return batch_of(examples), deals


def duels(candidate: Weights, incumbent: Weights, seed: int) -> Iterator[float]:
    nets, rng = networks_of(NETWORK, incumbent, candidate), new_rng(seed)
    while True:
        yield _duel(nets, _tables(), rng)


TRAINING = Training(
    *("poker_variants", policy.FILE, policy.VERSION, GATE_MARGIN, ACTORS),
    new_model=partial(actor_critic.CardNetwork, NETWORK, METHOD),
    self_play=self_play,
    loss=partial(actor_critic.loss, METHOD),
    schedule=partial(actor_critic.schedule, METHOD),
    duels=duels,
)
