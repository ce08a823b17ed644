"""Counterfactual regret minimisation for a two-player zero-sum game in sequence form.

A seat's sequences are its moves, each with all that the seat knew in making it, and number 0 is the empty one. The
variant is predictive CFR+ with alternating updates (Farina, Kroer and Sandholm, 2021).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kibitz.ai.cfr import match_regrets
from kibitz.core.jit import Array, kernel

_ITERATIONS_BETWEEN_LOOKS = 25


class Treeplex(NamedTuple):
    """One seat's information sets, each after the one that leads to it."""

    parents: Array  # [set]: the sequence that leads to it
    starts: Array  # [set]: its first sequence; and then the end of the last


class Payoffs(NamedTuple):
    """A sparse matrix with an entry for each way that the game can end, in rows by seat 1's sequence."""

    starts: Array  # of each row, and then the end of the last
    sequences: Array  # seat 0's
    amounts: Array  # seat 0's payoff, times the chance of what chance did


class SequenceForm(NamedTuple):
    seats: tuple[Treeplex, Treeplex]
    payoffs: Payoffs


@kernel
def earnings(payoffs: Payoffs, seat: int, their_plan: Array, earned: Array) -> None:
    """Fill in what each of the seat's sequences earns where the game ends straight after it."""
    earned[:] = 0
    for row in range(len(payoffs.starts) - 1):
        entries = range(np.uint64(payoffs.starts[row]), np.uint64(payoffs.starts[row + 1]))
        if seat:
            total = 0.0
            for entry in entries:
                total -= payoffs.amounts[entry] * their_plan[payoffs.sequences[entry]]
            earned[row] = total
        elif their_plan[row]:
            chance = their_plan[row]
            for entry in entries:
                earned[payoffs.sequences[entry]] += payoffs.amounts[entry] * chance


@kernel
def back_up(sets: Treeplex, strategy: Array, best: bool, values: Array) -> float:
    """Turn earnings into counterfactual values, by the strategy or the `best` response. Returns the whole game's."""
    for number in range(len(sets.parents) - 1, -1, -1):
        value = -np.inf if best else 0.0
        for move in range(sets.starts[number], sets.starts[number + 1]):
            value = max(value, values[move]) if best else value + strategy[move] * values[move]
        values[sets.parents[number]] += value
    return float(values[0])


@kernel
def plan_of(sets: Treeplex, strategy: Array, plan: Array) -> None:
    """Fill in the realisation plan: the chance that the seat makes all the moves of each sequence."""
    plan[0] = 1
    for number in range(len(sets.parents)):
        for move in range(sets.starts[number], sets.starts[number + 1]):
            plan[move] = plan[sets.parents[number]] * strategy[move]


@kernel
def strategy_of(sets: Treeplex, weights: Array, strategy: Array) -> None:
    for number in range(len(sets.parents)):
        first, end = sets.starts[number], sets.starts[number + 1]
        match_regrets(weights[first:end], strategy[first:end])


@kernel
def _update(sets: Treeplex, step: int, values: Array, tables: Array) -> None:
    """The next strategy matches the regrets as they will be if this iteration's are met again."""
    regrets, strategy, plan, average = tables[0], tables[1], tables[2], tables[3]
    back_up(sets, strategy, False, values)
    for number in range(len(sets.parents)):
        value, moves = 0.0, range(sets.starts[number], sets.starts[number + 1])
        for move in moves:
            value += strategy[move] * values[move]
        for move in moves:
            regrets[move] = max(regrets[move] + values[move] - value, 0.0)
            values[move] += regrets[move] - value
    strategy_of(sets, values, strategy)
    plan_of(sets, strategy, plan)
    for move in range(len(plan)):
        average[move] += step**3 * (plan[move] + 1e-20 * strategy[move])  # so that every set has a strategy


def improving(game: SequenceForm) -> Iterator[list[Array]]:
    """Both seats' average strategies, again and again as the iterations go on."""
    tables, step = [np.zeros((5, sets.starts[-1])) for sets in game.seats], 0
    for sets, own in zip(game.seats, tables, strict=True):
        strategy_of(sets, own[0], own[1])
        plan_of(sets, own[1], own[2])
        own[3] = own[2]
    while True:
        for _ in range(_ITERATIONS_BETWEEN_LOOKS):
            step += 1
            for seat, own in enumerate(tables):
                earnings(game.payoffs, seat, tables[1 - seat][2], own[4])
                _update(game.seats[seat], step, own[4], own)
        strategies = [np.ones_like(own[3]) for own in tables]
        for sets, own, strategy in zip(game.seats, tables, strategies, strict=True):
            strategy_of(sets, own[3], strategy)
        yield strategies


def values_of(game: SequenceForm, seat: int, strategies: list[Array], best: bool = False) -> Array:
    """Each of the seat's sequences' counterfactual value. The first is the whole game's."""
    their_plan, values = np.empty_like(strategies[1 - seat]), np.empty_like(strategies[seat])
    plan_of(game.seats[1 - seat], strategies[1 - seat], their_plan)
    earnings(game.payoffs, seat, their_plan, values)
    back_up(game.seats[seat], strategies[seat], best, values)
    return values


def exploitability(game: SequenceForm, strategies: list[Array]) -> float:
    """What a best response wins, averaged over the seats."""
    return sum(float(values_of(game, seat, strategies, best=True)[0]) for seat in range(2)) / 2
