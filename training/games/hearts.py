"""The Hearts network, by self-play over a mix of options and match scores."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from kibitz.ai.neural.card_network import WORKSPACE, networks_of, sample_move
from kibitz.ai.neural.search import Horizon
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, below, fraction, new_rng
from kibitz.games.hearts.ai import policy
from kibitz.games.hearts.ai.beliefs import propose_swap, swap
from kibitz.games.hearts.ai.hidden_features import encode_foresight, encode_hidden
from kibitz.games.hearts.ai.match_equity import MATCH, MATCH_STAKE, PLAIN_POINTS, weigh_match
from kibitz.games.hearts.ai.policy import NETWORK, consider, is_settled, list_moves, result, roll_out
from kibitz.games.hearts.ai.position import POSITION, advance, mover
from kibitz.games.hearts.rules.blank import new_state
from kibitz.games.hearts.rules.kernels import NOBODY, POINT_CARDS, QUEEN_POINTS, ends_match, shooter, worth
from kibitz.games.hearts.rules.match import RULES
from kibitz.games.hearts.rules.random_play import deal_out, new_deck
from training import actor_critic
from training.examples import (
    DECISIONS,
    MOVES,
    Examples,
    add_decision,
    add_decoy,
    end_deal,
    filled,
    has_room,
    new_examples,
    write,
)
from training.learner import Weights
from training.selfplay import Tables

FILE, VERSION, SHIPPED = policy.FILE, policy.VERSION, ""
GATE_MARGIN = 0.1  # points a deal
ACTORS, DECISIONS_EACH = 4, 2048
METHOD = actor_critic.Method(trace=0.7, surprise=0.6, entropy_coefs=(0.35, 0.05))
MOON_BONUS, BONUS_FADES = 40.0, 0.12  # without it at first, the policy learns to duck before it ever finds a moon
FOR_THE_MATCH = 0.45  # the share of deals
COUNTED_DEALS = 0.15  # of those, the share with few deals left
AGAINST_THE_POOL = 0.1  # of deals
FORGOTTEN_PASSES = 0.08  # of deals: a player may not type in the pass, and search does not know the others'
DECOYS, SEARCHED, HORIZON = 0.3, 0.01, Horizon(2)
TABLES = [{}] * 7 + [{"jack_of_diamonds": True}, {"queen_breaks_hearts": True, "first_trick_points": True}]
TABLES += [{"jack_of_diamonds": True, "first_trick_points": True}, {"queen_breaks_hearts": True}]
_LONGEST_DEAL, _MOVES_EACH = 66, 13  # decisions, with six players; and more than they have on average
_ENDS_AT = 100


def _openings(tables: Tables) -> Array:
    each = (RULES.options(None, given) for given in tables)
    deals = np.concatenate([new_state(options, direction) for options in each for direction in options.cycle])
    positions = np.zeros(len(deals), POSITION)
    positions["deal"] = deals
    return positions


@inlined
def _pick_match(matches: Array, deal: Struct, rng: Rng) -> None:
    """Scores as some earlier deals might have left them, with the queen and three lots of hearts in each."""
    match = matches[0]
    match.seats, match.unit = deal.seats, worth(deal, POINT_CARDS) / PLAIN_POINTS
    match.scores[:], match.ends_at = 0, match.unit * _ENDS_AT
    match.stake = match.unit * MATCH_STAKE if fraction(rng) < FOR_THE_MATCH else 0.0
    match.deals_left = 1 + below(rng, 3) if fraction(rng) < COUNTED_DEALS else _ENDS_AT
    for _ in range(below(rng, 2 + 3 * deal.seats)):
        for points in QUEEN_POINTS, 6, 4, 3:
            seat, added = below(rng, deal.seats), round(match.unit * points)
            match.scores[seat] += 0 if ends_match(match.scores[seat] + added, match.ends_at) else added
    weigh_match(matches)


@kernel
def _study(net: Struct, works: Array, positions: Array, match: Struct, chosen: int, examples: Examples, rng: Rng):
    """Write down the decision that `works[0]` holds, at times with a decoy, or with a search of every move."""
    work, position, spare = works[0], positions[0], positions[1]
    seat, decision = mover(position), examples.decisions[examples.counts[DECISIONS]]
    first_move, decision.searched = examples.counts[MOVES], fraction(rng) < SEARCHED
    encode_hidden(work.hidden, position, seat)
    add_decision(examples, work, seat, chosen)
    for place in range(work.count):
        encode_foresight(work.foresight, position, seat, work.moves[place])
        write(work.foresight, examples.foresight, first_move + place)
        if decision.searched:
            positions[1] = position
            advance(spare, seat, work.moves[place])
            examples.moves[first_move + place].found = roll_out(net, works[1], spare, match, seat, HORIZON)
    if position.deal.turn != NOBODY and fraction(rng) < DECOYS:
        positions[1], possible = position, works[1].moves
        for other in range(position.deal.seats):
            possible[other] = ~position.deal.voids[other] & ~position.deal.passes[seat]
        first, second, cards = propose_swap(spare.deal, seat, possible, rng)
        if cards:
            swap(spare.deal, first, second, cards)
            encode_hidden(work.hidden, spare, seat)
            add_decoy(examples, work)


@kernel
def _play(nets: Array, openings: Array, moon_bonus: float, examples: Examples, rng: Rng) -> int:
    """Fill `examples` with the first network's decisions. At times it meets the second. Returns how many deals."""
    works, positions, matches = np.zeros(2, WORKSPACE), np.zeros(2, POSITION), np.zeros(1, MATCH)
    work, position, match, deals = works[0], positions[0], matches[0], 0
    while has_room(examples, _LONGEST_DEAL, _MOVES_EACH):
        positions[0], first = openings[below(rng, len(openings))], examples.counts[DECISIONS]
        deal_out(position.deal, new_deck(position.deal), rng)
        _pick_match(matches, position.deal, rng)
        rivals = below(rng, 1 << match.seats) if fraction(rng) < AGAINST_THE_POOL else 0
        forgets = fraction(rng) < FORGOTTEN_PASSES
        while not is_settled(position.deal):
            seat = mover(position)
            if forgets and position.deal.turn != NOBODY:
                position.deal.passes[:] = 0
            list_moves(work, position, seat)
            chosen, player = 0, rivals >> seat & 1
            if work.count > 1:
                chosen = sample_move(work, consider(nets[player], work, position, match, seat), rng)
                if not player:
                    _study(nets[0], works, positions, match, chosen, examples, rng)
            advance(position, seat, work.moves[chosen])
        for seat in range(match.seats):
            bonus = moon_bonus * (shooter(position.deal) == seat)
            end_deal(examples, first, seat, result(match, position.deal, seat) + bonus)
        deals += 1
    return deals


@kernel
def _duel(nets: Array, openings: Array, rng: Rng) -> float:
    """What the second network gains, in each seat of one deal in turn, over what the first makes there."""
    works, positions, matches = np.zeros(1, WORKSPACE), np.zeros(2, POSITION), np.zeros(1, MATCH)
    work, position, match, gain = works[0], positions[0], matches[0], 0.0
    positions[1] = openings[below(rng, len(openings))]
    deal_out(positions[1].deal, new_deck(positions[1].deal), rng)
    _pick_match(matches, positions[1].deal, rng)
    for challenger in range(NOBODY, match.seats):
        positions[0] = positions[1]
        while not is_settled(position.deal):
            seat = mover(position)
            list_moves(work, position, seat)
            advance(position, seat, work.moves[consider(nets[int(seat == challenger)], work, position, match, seat)])
        for seat in range(match.seats):
            gain += result(match, position.deal, seat) * (int(seat == challenger) - int(challenger == NOBODY))
    return gain / match.seats


def self_play(
    weights: Weights, past: Weights, progress: float, seed: int, tables: Tables = TABLES
) -> tuple[Examples, int]:
    examples = new_examples(NETWORK, DECISIONS_EACH, 6 * DECISIONS_EACH)
    moon_bonus = MOON_BONUS * max(0.0, 1 - progress / BONUS_FADES)
    deals = _play(networks_of(NETWORK, weights, past), _openings(tables), moon_bonus, examples, new_rng(seed))
    return filled(examples), deals


def duels(candidate: Weights, incumbent: Weights, seed: int, tables: Tables = TABLES) -> Iterator[float]:
    nets, openings, rng = networks_of(NETWORK, incumbent, candidate), _openings(tables), new_rng(seed)
    while True:
        yield _duel(nets, openings, rng)


new_model = partial(actor_critic.CardNetwork, NETWORK)
loss, schedule = partial(actor_critic.loss, METHOD), actor_critic.schedule
