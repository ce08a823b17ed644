"""Guessing the supports of a pair's matrix games from those already solved.

Under `margin`, a pair's thousands of games have only some tens of optimal supports between them. A batch first tries
the supports that its stake last had, and then those that last mended the same faults.
"""

import numpy as np

from kibitz.core.bits import lowest, size
from kibitz.core.jit import Array, Struct, borrowing
from kibitz.games.goofspiel.solver.simplex.batch import EVERY_LANE, THEIRS
from kibitz.games.goofspiel.solver.simplex.supports import try_supports
from kibitz.games.goofspiel.solver.simplex.tracing import WIDTH

_MOST_GUESSES = 8
_MOST_OTHER_CHANGES = 2
_HASH_BITS = 11
_GOLDEN_RATIO = 0x9E3779B97F4A7C15  # Fibonacci hashing. A collision only costs a wrong guess
_NONE = 0

GUESSES = np.dtype(
    [
        ("by_hash", "u4", 2**_HASH_BITS),  # of a stake, or of some supports and their faults
        ("known", "u4", 128),  # the supports that the simplex has found, and then _NONE
        ("failed", "u8"),  # the hash whose guess was missing, or was the last to be tried
        ("last_stake", "u8"),  # the hash of the batch's last lane's
    ]
)


@borrowing
def forget(guesses: Struct) -> None:
    """Before each pair, so that its values never depend on which pairs a thread has solved before."""
    for place in range(len(guesses.by_hash)):
        guesses.by_hash[place] = _NONE
    guesses.known[0] = _NONE


@borrowing
def solve_by_guessing(batch: Struct, rows: int, columns: int, stakes: Array, number: int, guesses: Struct) -> int:
    """Returns the lanes that are still unsolved."""
    unsolved, asked, last = EVERY_LANE, _hash(int(stakes[number, 0])), _hash(int(stakes[number, WIDTH - 1]))
    supports = guesses.by_hash[asked]
    for _ in range(_MOST_GUESSES):
        if supports == _NONE:
            break
        proved = try_supports(batch, rows, columns, supports, size(supports >> THEIRS))
        if proved >> WIDTH - 1:
            guesses.by_hash[last] = supports
        unsolved &= ~proved
        if not unsolved:
            return 0
        faults = batch.faults[lowest(unsolved)]
        asked = _hash(supports << 32 | faults)
        if guesses.by_hash[asked] == _NONE and faults:
            guesses.by_hash[asked] = _nearest(guesses.known, supports, faults)
        supports = guesses.by_hash[asked]
    guesses.failed, guesses.last_stake = asked, last
    return unsolved


@borrowing
def learn(guesses: Struct, batch: Struct, unsolved: int) -> None:
    """From the simplex's answer to the lanes that guessing left."""
    supports, known = batch.supports[lowest(unsolved)], guesses.known
    guesses.by_hash[guesses.failed], guesses.by_hash[guesses.last_stake] = supports, batch.supports[WIDTH - 1]
    for lane in range(WIDTH):
        place = 0
        while known[place] != _NONE and known[place] != batch.supports[lane]:
            place += 1
        if known[place] == _NONE and place + 1 < len(known):
            known[place], known[place + 1] = batch.supports[lane], _NONE


@borrowing
def _nearest(known: Array, supports: int, faults: int) -> int:
    """The known supports that drop or add every faulty bid, and change the fewest others."""
    nearest, least, place = _NONE, _MOST_OTHER_CHANGES + 1, 0
    while known[place] != _NONE:
        changed = np.int64(known[place] ^ supports)
        if not faults & ~changed and size(changed & ~faults) < least:
            nearest, least = int(known[place]), size(changed & ~faults)
        place += 1
    return nearest


@borrowing
def _hash(key: int) -> int:
    return np.uint64(key) * np.uint64(_GOLDEN_RATIO) >> np.uint64(64 - _HASH_BITS)  # type: ignore[return-value]
