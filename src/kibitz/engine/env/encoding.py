"""A game as numbers, for learning: what each game supplies, and the compiled loop that steps many matches at once.

A match in this form is a one-element array with its deal, and a MATCH struct with all that outlasts a deal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, NamedTuple

import numpy as np

from kibitz.core.cards import CARDS
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array, Struct, borrowed, borrowing, copy_into, inlined, zero_fill
from kibitz.core.rng import below, shuffle
from kibitz.engine.moves import Move
from kibitz.engine.options import GameOptions

MOST_SEATS = 8
NOBODY = -1  # whose turn it is once a deal is over
NO_ACTION = -1  # for a match that is only to be observed

MATCH = [  # each game adds fields of its own
    ("players", "i8"),
    ("deals", "i8"),  # the most that the match may last, or 0
    ("finished", "i8"),  # deals so far
    ("dealer", "i8"),
    ("turn", "i8"),
    ("over", "i8"),
    ("out", "i8"),  # a bit for each seat that will never move again
    ("lots", "i8"),  # if the rules leave something to chance once a match, how many ways it can fall
    ("lot", "i8"),
    ("deck_size", "i8"),
    ("reshuffles", "i8"),
    ("scores", "i8", MOST_SEATS),
    ("rewards", "f8", MOST_SEATS),  # for the last action
    ("deck", "u1", len(CARDS)),  # the hands, from the dealer's clockwise, and then the stock
    ("reshuffle", "u1", len(CARDS)),
]


class Environments(NamedTuple):
    deals: Array
    matches: Array
    rng: Array
    blank_deal: Array  # one element each, from which every deal and every match starts
    blank_match: Array


class Outcomes(NamedTuple):
    """What a step fills in, with a row for each match. All but `seen` starts as zeros."""

    seen: Array
    masks: Array
    seats: Array
    rewards: Array
    ended: Array


class Kernels(NamedTuple):
    deal_out: Callable[[Array, Struct], None]  # (deals, table): start a blank deal from the table's deck
    act: Callable[[Array, Struct, int], None]  # (deals, table, action): a legal action by the seat whose turn it is
    observe: Callable[[Array, Struct, int, Struct, Array], None]  # (deals, table, seat, seen, mask): fill in the zeros
    step: Callable[[Environments, Array, Outcomes], None]  # what `stepping` makes of those three


class Encoding(ABC, Generic[GameOptions]):
    kernels: ClassVar[Kernels]
    numbers: ClassVar[tuple[str, ...]]  # the parts that are not 0 or 1
    simultaneous: ClassVar[bool] = False  # every seat moves in every round, unseen by the others

    @abstractmethod
    def observation(self, options: GameOptions) -> np.dtype[Any]:
        """Named parts, all float32, with seats counted clockwise from the observer.

        A part that only some options need has no length under the others, whose observations so keep their shape.
        """

    @abstractmethod
    def actions(self, options: GameOptions) -> tuple[str, ...]:
        """The name of each action."""

    @abstractmethod
    def blanks(self, options: GameOptions) -> tuple[Array, Array]:
        """A deal with no cards, and a table with the game's own fields set."""

    @abstractmethod
    def move(self, deals: Array, match: Struct, action: int) -> Move | None:
        """The move that a legal action would make, or None if it is only a part of one."""

    def known(self, view: Any, match: Struct) -> Array:
        """The deal as far as the seat knows it. `match` holds the standing, and is given the game's own fields."""
        raise KibitzError(f"A view of {view.game} cannot be turned into numbers. Use `kibitz.interop.batch`.")


@inlined
def seat_after(match: Struct, seat: int, steps: int) -> int:
    """`steps` is under a lap, which saves a division."""
    return int(seat + steps - match.players * (seat + steps >= match.players))


@inlined
def deals_left(match: Struct) -> int:
    return int(max(0, match.deals - match.finished))


@inlined
def close_deal(match: Struct, decided: bool) -> None:
    match.finished += 1
    match.turn, match.over = NOBODY, decided or match.finished == match.deals
    if not match.over:
        match.dealer = seat_after(match, match.dealer, 1)


@borrowing
def shuffle_for_deal(envs: Environments, row: int) -> None:
    match, rng = envs.matches[row], envs.rng[row : row + 1]
    if match.lots and not match.finished:
        match.lot = below(rng, match.lots)
    shuffle(rng, match.deck[: match.deck_size])
    shuffle(rng, match.reshuffle[: match.deck_size * match.reshuffles])
    copy_into(envs.deals[row], envs.blank_deal[0])


def stepping(deal_out: Any, act: Any, observe: Any) -> Callable[[Environments, Array, Outcomes], None]:
    """The loop over one game's kernels. Numba cannot cache a closure, so the game calls it from a kernel of its own."""

    @borrowing
    def step(envs: Environments, actions: Array, outcomes: Outcomes) -> None:
        for row in range(len(actions)):
            deals, match = borrowed(envs.deals[row : row + 1]), envs.matches[row]
            if actions[row] != NO_ACTION:
                act(deals, match, actions[row])
                for seat in range(match.players):
                    outcomes.rewards[row, seat], match.rewards[seat] = match.rewards[seat], 0
            if match.over:
                outcomes.ended[row] = True
                copy_into(match, envs.blank_match[0])
            if match.turn == NOBODY:
                shuffle_for_deal(envs, row)
                deal_out(deals, match)
            outcomes.seats[row] = match.turn
            zero_fill(outcomes.seen[row])  # here, so that the row is fetched from memory only once
            observe(deals, match, match.turn, outcomes.seen[row], borrowed(outcomes.masks[row]))

    return step
