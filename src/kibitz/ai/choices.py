"""From a race's samples to the coach's choices."""

from collections.abc import Mapping

import numpy as np

from kibitz.ai.stats import gap
from kibitz.core.jit import Array
from kibitz.engine.advice import Choice
from kibitz.engine.moves import Move


def ranked_choices(samples: Mapping[Move, Array], lower_is_better: bool = False) -> tuple[Choice, ...]:
    """Best first, given the winner's samples first. Moves that matched it in every deal share its probability."""
    best, sign = next(iter(samples.values())), -1 if lower_is_better else 1
    equals = [move for move in samples if np.array_equal(samples[move], best)]
    gaps = {move: gap(best, samples[move]) for move in samples}
    choices = [
        # A move that dropped out early may, by chance, lead in its few deals. It is not known to be better.
        Choice(move, float(best.mean()) - sign * max(sign * lead, 0.0), (move in equals) / len(equals), error)
        for move, (lead, error) in gaps.items()
    ]
    return tuple(sorted(choices, key=lambda choice: (-sign * choice.value, -choice.probability)))
