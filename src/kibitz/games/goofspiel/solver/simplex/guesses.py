"""Guessing the supports of a pair's matrix games from those already solved.

Under `margin`, a pair's thousands of games have only some tens of optimal supports between them. A batch first tries
the supports that its stake last had, and then those that last mended the same faults.
"""

import numpy as np

from kibitz.core.bits import lowest, size
from kibitz.core.jit import Array, Struct, borrowing
from kibitz.games.goofspiel.solver.simplex.batch import every_lane, lanes_of
from kibitz.games.goofspiel.solver.simplex.supports import faults_of

_MOST_GUESSES = 8
_MOST_OTHER_CHANGES = 2
_HASH_BITS = 11
_GOLDEN_RATIO = 0x9E3779B97F4A7C15  # Fibonacci hashing. A collision only costs a wrong guess
NO_GUESS = 0

GUESSES = np.dtype(
    [
        ("by_hash", "u4", 2**_HASH_BITS),  # of a stake, or of some supports and their faults
        ("known", "u4", 128),  # the supports that the simplex has found, and then NO_GUESS
    ]
)


# How far the guessing has come with one batch.
ATTEMPT = np.dtype(
    [
        ("number", "i8"),  # of the batch
        ("unsolved", "i8"),  # lanes, before the latest guess
        ("supports", "i8"),  # that guess
        ("proved", "i8"),  # the lanes that it has solved
        ("tries", "i8"),
        ("asked", "u8"),  # the hash that gave it
        ("last_stake", "u8"),  # the hash of the last lane's
    ]
)


@borrowing
def forget(guesses: Struct) -> None:
    """Before each pair, so that its values never depend on which pairs a thread has solved before."""
    for place in range(len(guesses.by_hash)):
        guesses.by_hash[place] = NO_GUESS
    guesses.known[0] = NO_GUESS


@borrowing
def first_guess(attempt: Struct, batch: Struct, stakes: Array, number: int, guesses: Struct) -> None:
    attempt.number, attempt.unsolved, attempt.tries = number, every_lane(batch), 1
    attempt.asked = _hash(int(stakes[number, 0]))
    attempt.last_stake = _hash(int(stakes[number, lanes_of(batch) - 1]))
    attempt.supports = guesses.by_hash[attempt.asked]


@borrowing
def next_guess(attempt: Struct, batch: Struct, guesses: Struct) -> None:
    """Once the latest has been tried. There is none if all lanes are solved, or if they are left to the simplex."""
    tried, attempt.supports = attempt.supports, NO_GUESS
    if attempt.proved >> lanes_of(batch) - 1:
        guesses.by_hash[attempt.last_stake] = tried
    attempt.unsolved &= ~attempt.proved
    if attempt.unsolved:
        faults = faults_of(batch, tried, lowest(attempt.unsolved))
        attempt.asked, attempt.tries = _hash(tried << 32 | faults), attempt.tries + 1
        if guesses.by_hash[attempt.asked] == NO_GUESS and faults:
            guesses.by_hash[attempt.asked] = _nearest(guesses.known, tried, faults)
        attempt.supports = guesses.by_hash[attempt.asked] if attempt.tries <= _MOST_GUESSES else NO_GUESS


@borrowing
def learn(attempt: Struct, batch: Struct, guesses: Struct) -> None:
    """From the simplex's answer to the lanes that guessing left."""
    guesses.by_hash[attempt.asked], known = batch.supports[lowest(attempt.unsolved)], guesses.known
    guesses.by_hash[attempt.last_stake] = batch.supports[lanes_of(batch) - 1]
    for lane in range(lanes_of(batch)):
        place = 0
        while known[place] != NO_GUESS and known[place] != batch.supports[lane]:
            place += 1
        if known[place] == NO_GUESS and place + 1 < len(known):
            known[place], known[place + 1] = batch.supports[lane], NO_GUESS


@borrowing
def _nearest(known: Array, supports: int, faults: int) -> int:
    """The known supports that drop or add every faulty bid, and change the fewest others."""
    nearest, least, place = NO_GUESS, _MOST_OTHER_CHANGES + 1, 0
    while known[place] != NO_GUESS:
        changed = np.int64(known[place] ^ supports)
        if not faults & ~changed and size(changed & ~faults) < least:
            nearest, least = int(known[place]), size(changed & ~faults)
        place += 1
    return nearest


@borrowing
def _hash(key: int) -> int:
    return np.uint64(key) * np.uint64(_GOLDEN_RATIO) >> np.uint64(64 - _HASH_BITS)  # type: ignore[return-value]
