"""The compiled loop for one learning seat, with a bot in all the others."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from kibitz.core.bits import holds
from kibitz.core.jit import Array, Struct, borrowing, copy_into
from kibitz.core.rng import Rng, below
from kibitz.engine.env.encoding import NO_ACTION, NOBODY, Environments, Kernels, shuffle_for_deal
from kibitz.engine.view import Standing

ANY_SEAT = -1
Mind: TypeAlias = Any  # all that a bot's kernels need: its weights or tables, and what it remembers of each match


class Learners(NamedTuple):
    seat: int  # or ANY_SEAT, for one that is drawn for each match
    faces_random: bool  # in place of the bot
    seats: Array
    earned: Array  # and not yet reported
    spare_seen: Array
    spare_mask: Array


class Turns(NamedTuple):
    """What a step fills in, with a row for each match. It starts as zeros."""

    seen: Array
    masks: Array
    rewards: Array
    ended: Array
    last_seen: Array  # of a match that ended


Step = Callable[[Environments, Learners, Mind, Array, Turns], None]


class Opponent(NamedTuple):
    step: Step  # what `against` makes of its kernels
    mind: Callable[[Standing[Any], int], Mind]  # for so many matches that open thus


@borrowing
def _pay_no_heed(_mind: Mind, _row: int, _deals: Array, _match: Struct, _action: int) -> None:
    pass


@borrowing
def _take_any(mask: Array, rng: Rng) -> int:
    """One of the marked actions. The mask is left blank."""
    chosen = count = 0
    for action in range(len(mask)):
        if mask[action]:
            count, mask[action] = count + 1, 0
            chosen = chosen if below(rng, count) else action
    return chosen


def against(kernels: Kernels, reply: Any, watch: Any = _pay_no_heed) -> Step:
    """The loop over one bot's kernels. As with `stepping`, the game calls it from a kernel of its own.

    `reply(mind, row, deals, match, rng)` makes the bot's move. `watch(mind, row, deals, match, action)` is told of
    each of the learner's actions before it is made, and of each new deal by NO_ACTION.
    """
    deal_out, act, observe, _ = kernels

    @borrowing
    def play_on(envs: Environments, learners: Learners, mind: Mind, row: int) -> bool:
        """Until the learner owes a move, or else its match is over. Returns whether it does."""
        deals, match, rng = envs.deals[row : row + 1], envs.matches[row], envs.rng[row : row + 1]
        while True:
            learners.earned[row] += match.rewards[learners.seats[row]]
            match.rewards[:] = 0
            if match.over or holds(match.out, learners.seats[row]):
                return False
            if match.turn == learners.seats[row]:
                return True
            if match.turn == NOBODY:
                shuffle_for_deal(envs, row)
                deal_out(deals, match)
                watch(mind, row, deals, match, NO_ACTION)
            elif learners.faces_random:
                observe(deals, match, match.turn, learners.spare_seen[0], learners.spare_mask)
                act(deals, match, _take_any(learners.spare_mask, rng))
            else:
                reply(mind, row, deals, match, rng)

    @borrowing
    def step(envs: Environments, learners: Learners, mind: Mind, actions: Array, turns: Turns) -> None:
        for row in range(len(actions)):
            deals, match, is_due = envs.deals[row : row + 1], envs.matches[row], False
            if actions[row] != NO_ACTION:
                watch(mind, row, deals, match, actions[row])
                act(deals, match, actions[row])
                is_due = play_on(envs, learners, mind, row)
                turns.rewards[row], turns.ended[row], learners.earned[row] = learners.earned[row], not is_due, 0
                if not is_due:
                    observe(deals, match, learners.seats[row], turns.last_seen[row], learners.spare_mask)
                    learners.spare_mask[:] = 0
            while not is_due:  # a match that ends before the learner's first move is no episode
                drawn = below(envs.rng[row : row + 1], match.players)
                copy_into(match, envs.blank_match[0])
                learners.earned[row] = 0
                learners.seats[row] = drawn if learners.seat == ANY_SEAT else learners.seat
                is_due = play_on(envs, learners, mind, row)
            observe(deals, match, match.turn, turns.seen[row], turns.masks[row])

    return step
