"""The public belief state: the chips, and each seat's range given the moves that all have seen."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from kibitz.ai.cfr import NONE
from kibitz.ai.stats import expectation
from kibitz.core.jit import Array
from kibitz.engine.moves import Move
from kibitz.engine.view import Standing
from kibitz.games.poker.ai import blueprint
from kibitz.games.poker.ai.abstraction import BUCKETS
from kibitz.games.poker.ai.actions import ACTIONS, FOLDS, LEAST, NOT_OFFERED, STAYS, list_actions
from kibitz.games.poker.ai.book import AVERAGES, Book, book_for
from kibitz.games.poker.ai.draw_transitions import USUAL, DrawTransitions, draw_transitions
from kibitz.games.poker.ai.ranges import action_chances, follow, opening_ranges, settle, winning_chances
from kibitz.games.poker.ai.resolve import Subgame
from kibitz.games.poker.rules import kernels
from kibitz.games.poker.rules.opening import opening_state
from kibitz.games.poker.rules.options import PokerOptions
from kibitz.games.poker.rules.state import DEAL, DRAWING, SECOND_ROUND
from kibitz.games.poker.rules.view import PokerView

_BETTING = {"fold": FOLDS, "check": STAYS, "call": STAYS, "bet": LEAST, "raise": LEAST}
_RAREST_MOVE = 0.01  # every move is given some chance, and one below this is not worth making


class _Sources(NamedTuple):
    transitions: DrawTransitions
    book: Book | None
    workspace: Array | None
    resolves: bool  # or else the last round is left to the blueprint


class Step(NamedTuple):
    """A move as the table sees it. Every raise has the action LEAST, and is told apart by its size."""

    action: int
    raise_to: int = 0


def step_of(verb: str, amount: float | None) -> Step:
    """From an event's parts, in which a draw's amount is its number of cards."""
    if verb not in _BETTING:
        return Step(int(amount or 0))
    return Step(_BETTING[verb], int(amount or 0) if _BETTING[verb] == LEAST else 0)


def step_for(move: Move) -> Step:
    return step_of(move.verb, move.amount or len(move.cards))


def steps_in(view: PokerView) -> Iterator[Step]:
    return (step_of(verb, amount) for _, verb, _, amount in view.history if verb in (*_BETTING, "pat", "draw"))


class PublicBelief:
    """It holds no cards, and never changes: a step leads to another. Everyone is taken to play as the expert."""

    def __init__(self, sources: _Sources, state: Array, ranges: Array, node: int = 0) -> None:
        self._sources, self.state, self.ranges, self.node = sources, state, ranges, node
        self.transitions, self.book, *_ = sources
        self.phase, self.turn, self.to_call, _, _ = kernels.prospect(state)
        self.live = int(state["live"].item())
        self.subgame: Subgame | None = None  # `node` is a place in this, or else in the book

    @classmethod
    def opening(
        cls,
        standing: Standing[PokerOptions],
        workspace: Array | None = None,
        reckless: bool = True,
        resolves: bool = True,
    ) -> Self:
        """`workspace` has weights to use in place of the shipped blueprint and books."""
        transitions, book = draw_transitions(standing.options), book_for(standing) if workspace is None else None
        state = opening_state(standing)[1]
        ranges = opening_ranges(state[0], transitions, reckless and not book)
        transitions = transitions._replace(trembles=not book)
        return cls(_Sources(transitions, book, workspace, resolves and not book), state, ranges)

    @cached_property
    def amounts(self) -> Array:
        """What each action raises to."""
        list_actions(self.state, amounts := np.empty(ACTIONS, np.int64))
        if self.subgame:
            amounts[self.subgame.tree.children[self.node, :ACTIONS] == NONE] = NOT_OFFERED
        return amounts

    @cached_property
    def steps(self) -> dict[int, Step]:
        """For each action that is offered."""
        amounts = enumerate(self.amounts.tolist())
        return {action: Step(LEAST if size else action, size) for action, size in amounts if size != NOT_OFFERED}

    @cached_property
    def policy(self) -> Array:
        """[action, bucket or grade]: how often each hand takes it, by the book, the re-solver or the blueprint."""
        policy = np.zeros((ACTIONS, BUCKETS), np.float32)
        offered = self.amounts != NOT_OFFERED
        if self.book:
            policy[offered] = AVERAGES[self.book.averages[self.book.children[self.node, offered]]]
        elif self.subgame:
            policy[offered] = self.subgame.chances(self.subgame.tree.children[self.node, :ACTIONS][offered])
        else:
            workspace = blueprint.trained() if self._sources.workspace is None else self._sources.workspace
            blueprint.find_policy(workspace, self.state, self.ranges, self.transitions, self.amounts, policy)
        return policy

    @cached_property
    def strategy(self) -> Array:
        """As `policy`, but what the expert really plays."""
        kept = self.policy.astype(float) * (self.policy >= _RAREST_MOVE)
        return np.asarray(kept / np.maximum(kept.sum(axis=0), 1e-30))

    def after(self, step: Step, likelihoods: Array | None = None) -> Self:
        """`likelihoods` are each hand's chance of making the step, if they are not the policy's."""
        state, ranges = np.frombuffer(bytearray(self.state.tobytes()), DEAL), self.ranges.copy()
        subgame, node = None, self.book.children[self.node, step.action] if self.book else 0
        if self.subgame:
            subgame, node = self.subgame.after(self.node, *step)
            likelihoods = subgame.chances(node) if subgame and likelihoods is None else likelihoods
        policy = self.policy if likelihoods is None else likelihoods.astype(np.float32)[None].repeat(ACTIONS, axis=0)
        follow(state, ranges, self.transitions, self.amounts, policy, *step)
        later = type(self)(self._sources, state, ranges, node)
        if (self.phase, later.phase, later.live.bit_count()) == (DRAWING, SECOND_ROUND, 2) and self._sources.resolves:
            subgame = Subgame(state, ranges, self.transitions)
        later.subgame = subgame
        return later

    @cached_property
    def action_chances(self) -> list[float]:
        """How likely the seat to move is to take each action."""
        chances = np.empty(ACTIONS, np.float32)
        action_chances(self.state, self.ranges, self.transitions, self.amounts, self.policy, chances)
        return list(chances.tolist())

    @cached_property
    def stakes(self) -> float:
        """How many times its share of a search's paths this decision is due: a rare call of a large bet counts."""
        return 2 + 4 * self.to_call / max(1, int(self.state["paid"].sum()) - self.to_call)

    def winning_chances(self, seat: int) -> Array:
        """For each grade that the seat may end with, the chance of beating everyone still in."""
        chances = np.empty(BUCKETS, np.float32)
        winning_chances(self.ranges, self.live ^ 1 << seat, chances)
        return chances

    def checked_down(self) -> Array:
        """For each hand of the seat to move, what the deal would come to by a call and a showdown, or else a fold."""
        equity = self.winning_chances(self.turn).astype(float)
        if self.phase != SECOND_ROUND:
            equity = expectation(equity, self.transitions.sources[USUAL])
        pot = np.minimum(self.state["paid"][0], self.paid(self.turn) + self.to_call).sum() + self.to_call
        return np.asarray(np.maximum(equity * pot - self.to_call, 0) - self.paid(self.turn))

    def settled(self, seat: int) -> Array:
        """For each grade, what the deal has come to."""
        worth = np.empty(BUCKETS)
        settle(self.state, self.ranges, seat, np.empty(BUCKETS, np.float32), worth)
        return worth

    def paid(self, seat: int) -> int:
        return int(self.state["paid"][0, seat])


_opening = lru_cache(maxsize=16)(PublicBelief.opening)
_after = lru_cache(maxsize=1024)(PublicBelief.after)


def belief_of(view: PokerView, opening: PublicBelief | None = None) -> PublicBelief:
    """The steps of a deal so far are remembered, so each move costs one pass of the network."""
    belief = opening or _opening(replace(view.standing, deal=0, last_deal=None))
    for step in steps_in(view):
        belief = _after(belief, step)
    return belief
