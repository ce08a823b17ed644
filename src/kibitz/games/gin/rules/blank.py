"""A deal before its cards: the options as the kernels keep them."""

from functools import lru_cache

import numpy as np

from kibitz.core.cards import Card
from kibitz.core.jit import Array
from kibitz.games.gin.rules import kernels
from kibitz.games.gin.rules.grid import NO_CARD, SLOT_OF
from kibitz.games.gin.rules.kernels import NO_BIG_GIN, OPENINGS, set_terms
from kibitz.games.gin.rules.options import BY_UPCARD, MOST_DEADWOOD, GinOptions


@lru_cache(maxsize=64)
def _blank(options: GinOptions) -> bytes:
    state = np.zeros(1, kernels.DEAL)
    state["opening"], state["knocks_instead"] = OPENINGS.index(options.opening), options.knock == "instead"
    state["knock_limit"] = options.knock_limit if isinstance(options.knock_limit, int) else MOST_DEADWOOD
    state["upcard_sets_limit"], state["spades_double"] = options.knock_limit == BY_UPCARD, options.spades_double
    state["big_gin_bonus"] = NO_BIG_GIN if options.big_gin_bonus is None else options.big_gin_bonus
    state["multiplier"] = 1
    state["exchanges"] = options.scoring == "exchange"
    state["gin_bonus"], state["undercut_bonus"] = options.gin_bonus, options.undercut_bonus
    state["recent"] = state["first_upcard"] = NO_CARD
    return state.tobytes()


def new_state(options: GinOptions) -> Array:
    """A deal under these options, with no cards yet."""
    return np.frombuffer(bytearray(_blank(options)), kernels.DEAL)  # NumPy copies a struct slowly, field by field


@lru_cache(maxsize=256)
def terms(options: GinOptions, first_upcard: Card) -> tuple[int, int]:
    """The knock limit of a deal that begins with this card, and what its points are multiplied by."""
    return set_terms(new_state(options)[0], SLOT_OF[first_upcard])
