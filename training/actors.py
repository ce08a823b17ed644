"""Self-play and duels of a card network on a processor: one table at a time, with the compiled network."""

import math
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from kibitz.ai.neural.card_network import MOST_MOVES, WORKSPACE, networks_of, rate_moves, sample_move
from kibitz.core.bits import holds
from kibitz.core.jit import Array, Struct, copy_into, kernel
from kibitz.core.rng import Rng, below, fraction, new_rng
from training.card_game import DEAL_OVER, DECOYS, CardGame, no_stakes
from training.examples import (
    DECISIONS,
    MOVES,
    Batch,
    Examples,
    add_decision,
    add_decoy,
    batch_of,
    end_deal,
    has_room,
    new_examples,
)
from training.inputs import append
from training.learner import Weights

DECISIONS_EACH = 2048  # in an actor's piece of a batch
AGAINST_THE_POOL = 0.1  # of deals
# Of deals. In the rest the opening is only played, and late in a run so is every decision that is not searched.
STUDIED_WHOLE = 0.3
EAGERNESS = 1.2  # a rival's chance of a search is this, times the stakes, times its odds against the favourite
_LATE = 0.7  # in a run. Before that the policy is unsure of most moves, and searching them all would cost too much
_MOVES_EACH = 6  # more than a decision has on average


def self_play(
    game: CardGame, blanks: Array, weights: Weights, past: Weights, progress: float, seed: int
) -> tuple[Batch, int]:
    compares = game.stakes is not no_stakes and progress >= _LATE
    decisions = DECISIONS_EACH // 2 if compares else DECISIONS_EACH  # each then tells more, and costs more
    examples = new_examples(game.network, decisions, _MOVES_EACH * decisions)
    nets = networks_of(game.network, weights, past)
    deals = _compile_play(game)(nets, game.adjusted(blanks, progress), compares, examples, new_rng(seed))
    return batch_of(examples, compares), deals


def duels(game: CardGame, blanks: Array, candidate: Weights, incumbent: Weights, seed: int) -> Iterator[float]:
    nets, rng = networks_of(game.network, incumbent, candidate), new_rng(seed)
    while True:
        yield _compile_duel(game)(nets, blanks, rng)


@cache
def _compile_consider(game: CardGame) -> Callable[[Struct, Struct, Struct], int]:
    encode_situation, encode_move = game.encode_situation, game.encode_move

    @kernel
    def consider(net: Struct, work: Struct, table: Struct) -> int:
        encode_situation(work.situation, table)
        for place in range(work.count):
            encode_move(work.move_features[place], table, work.moves[place])
        return rate_moves(net, work)

    return consider


def _compile_study(game: CardGame) -> Callable[..., None]:
    encode_hidden, encode_foresight, encode_decoy = game.encode_hidden, game.encode_foresight, game.encode_decoy
    search = game.search

    @kernel
    def study(net: Struct, works: Array, tables: Array, seat: int, chosen: int, examples: Examples, rng: Rng) -> None:
        """Write down the first table's decision, at times with a decoy, and search the moves that were picked."""
        work, table, first_move = works[0], tables[0], examples.counts[MOVES]
        encode_hidden(work.hidden, table)
        add_decision(examples, work, seat, chosen)
        for place in range(work.count):
            encode_foresight(work.foresight, table, work.moves[place])
            append(work.foresight, examples.inputs.foresight, first_move + place)
            if examples.moves[first_move + place].weight:
                copy_into(tables[1], table)
                examples.moves[first_move + place].found = search(net, works[1], tables[1], work.moves[place])
        if fraction(rng) < DECOYS:
            encode_decoy(work.hidden, table, rng)
            add_decoy(examples, work)

    return study


@kernel
def pick_for_search(work: Struct, best: int, least: float, eagerness: float, examples: Examples, rng: Rng) -> bool:
    """For the next decision to be written down: some rivals of the favourite, and the favourite if any of them."""
    moves, draw = examples.moves[examples.counts[MOVES] :], fraction(rng)
    examples.decisions[examples.counts[DECISIONS]].favourite = examples.counts[MOVES] + best
    for place in range(work.count):
        chance = min(1.0, least + eagerness * math.exp(work.logits[place] - work.logits[best]))
        if draw < chance and place != best:
            moves[place].weight, moves[best].weight = 1 / chance, 1.0
    return moves[best].weight > 0


@cache
def _compile_play(game: CardGame) -> Callable[[Array, Array, bool, Examples, Rng], int]:
    deal, next_choice, advance, result = game.deal, game.next_choice, game.advance, game.result
    consider, study, stakes = _compile_consider(game), _compile_study(game), game.stakes
    longest_deal, is_opening, searched = game.longest_deal, game.is_opening, game.searched

    @kernel
    def play(nets: Array, blanks: Array, compares: bool, examples: Examples, rng: Rng) -> int:
        """Fill `examples` with the first network's decisions. At times it meets the second. Returns how many deals."""
        works, tables = np.zeros(2, WORKSPACE), np.zeros(2, blanks.dtype)
        work, table, deals = works[0], tables[0], 0
        while has_room(examples, longest_deal, 2 * _MOVES_EACH):
            copy_into(table, blanks[below(rng, len(blanks))])
            deal(table, rng)
            first = examples.counts[DECISIONS]
            rivals = below(rng, 1 << table.match.seats) if fraction(rng) < AGAINST_THE_POOL else 0
            is_whole = fraction(rng) < STUDIED_WHOLE
            is_traced = is_whole or not compares
            seat = next_choice(table, work, rng)
            while seat != DEAL_OVER:
                is_rival = holds(rivals, seat)
                best = consider(nets[int(is_rival)], work, table)
                chosen = sample_move(work, best, rng)
                if not is_rival and (is_whole or not is_opening(table)) and has_room(examples, 1, MOST_MOVES):
                    eagerness = EAGERNESS * stakes(table) if compares else 0.0
                    if pick_for_search(work, best, searched, eagerness, examples, rng) or is_traced:
                        study(nets[0], works, tables, seat, chosen, examples, rng)
                advance(table, work.moves[chosen])
                seat = next_choice(table, work, rng)
            for seat in range(table.match.seats if is_traced else 0):
                end_deal(examples, first, seat, result(table, seat))
            deals += 1
        return deals

    return play


@cache
def _compile_duel(game: CardGame) -> Callable[[Array, Array, Rng], float]:
    deal, next_choice, advance, result = game.deal, game.next_choice, game.advance, game.result
    consider = _compile_consider(game)

    @kernel
    def duel(nets: Array, blanks: Array, rng: Rng) -> float:
        """What the second network gains, in each seat of one deal in turn, over what the first makes there."""
        works, tables = np.zeros(1, WORKSPACE), np.zeros(2, blanks.dtype)
        copy_into(tables[1], blanks[below(rng, len(blanks))])
        deal(tables[1], rng)
        work, table, seats, luck, gain = works[0], tables[0], tables[1].match.seats, rng[0], 0.0
        for challenger in range(-1, seats):  # first with none
            copy_into(table, tables[1])
            rng[0] = luck
            seat = next_choice(table, work, rng)
            while seat != DEAL_OVER:
                advance(table, work.moves[consider(nets[int(seat == challenger)], work, table)])
                seat = next_choice(table, work, rng)
            for seat in range(seats):
                gain += result(table, seat) * (int(seat == challenger) - int(challenger < 0))
        return gain / seats

    return duel
