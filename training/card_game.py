"""What a game supplies for its card network to be trained: pieces of kernels, which run on a processor or a GPU."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kibitz.core.jit import Array, Struct, inlined
from kibitz.core.rng import Rng
from training.actor_critic import Method

DEAL_OVER = -1  # in the place of a seat to move
DECOYS = 0.3  # the share of decisions that the belief head learns from

Tables = Sequence[Mapping[str, object]]  # the options that a network is trained under


@inlined
def no_stakes(_table: Struct) -> float:
    """For a game whose close calls are not searched."""
    return 0.0


@inlined
def _no_opening(_table: Struct) -> bool:
    return False


class CardGame(NamedTuple):
    """Each piece works on a table: a struct that holds a deal, and its `match` as in `match_equity`."""

    network: np.dtype
    deal: Callable[[Struct, Rng], None]  # at a copy of a blank table; it picks the scores too
    next_choice: Callable[[Struct, Struct, Rng], int]  # plays on to one, lists its moves in a workspace, gives the seat
    advance: Callable[[Struct, int], None]
    result: Callable[[Struct, int], float]  # a seat's equity, once the deal is over
    search: Callable[[Struct, Struct, Struct, int], float]  # (net, work, table, move): a short rollout, which spoils it
    encode_situation: Callable[[Struct, Struct], None]  # (features, table)
    encode_move: Callable[[Struct, Struct, int], None]
    encode_hidden: Callable[[Struct, Struct], None]
    encode_foresight: Callable[[Struct, Struct, int], None]
    encode_decoy: Callable[[Struct, Struct, Rng], None]  # the hidden cards, with two swapped if any can be
    method: Method
    longest_deal: int  # in decisions; of a longer one, the last are not written down
    searched: float  # the share of decisions at which all the moves are searched
    stakes: Callable[[Struct], float] = no_stakes  # late in a run, close calls are searched in step with these
    is_opening: Callable[[Struct], bool] = _no_opening  # if the start of a deal has less to teach than the rest
    adjusted: Callable[[Array, float], Array] = lambda blanks, _progress: blanks  # for the stage that a run has reached
