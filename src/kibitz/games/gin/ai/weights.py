"""What the expert has learned: one file for each way of scoring, made by training/gin.py."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from kibitz.core.jit import Array
from kibitz.games.gin.ai.evaluate import MIND
from kibitz.games.gin.ai.match_equity import FAR
from kibitz.games.gin.rules.options import GinOptions

VERSION = 2
FOLDER = Path(__file__).parents[1] / "data"


def _learned_parts(minds: Array) -> dict[str, Array]:
    return {
        "values": minds["net"]["layers"],
        "cards": minds["beliefs"]["card_net"]["layers"],
        "dangers": minds["beliefs"]["danger_net"]["layers"],
        "hand": minds["beliefs"]["hand_net"]["layers"],
        "shapes": minds["shapes"],
        "chances": minds["stakes"]["chances"],
    }


def save_mind(minds: Array, file: Path) -> None:
    np.savez_compressed(file, allow_pickle=False, version=VERSION, **_learned_parts(minds))


@cache
def _loaded(scoring: str) -> bytes:
    minds = np.zeros(1, MIND)
    with np.load(FOLDER / f"{scoring}.npz", allow_pickle=False) as stored:
        if stored["version"] != VERSION:
            raise RuntimeError(f"{scoring}.npz is from another version of Kibitz. Run training/gin.py again.")
        for name, part in _learned_parts(minds).items():
            part[...] = stored[name]
    return minds.tobytes()


def new_mind(options: GinOptions, scores: Sequence[float]) -> Array:
    """A mind for a deal that begins at these scores. It has room to think in, so threads may not share one."""
    minds = np.frombuffer(bytearray(_loaded(options.scoring)), MIND)
    minds["stakes"]["to_go"] = [min(options.target - score, FAR) for score in scores]
    return minds
