"""The expert's trained weights: one file for each way of scoring, made by training/gin."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from kibitz.core.jit import Array
from kibitz.games.gin.ai.evaluate import WORKSPACE
from kibitz.games.gin.ai.match_equity import FAR
from kibitz.games.gin.rules.options import GinOptions

VERSION = 2
FOLDER = Path(__file__).parents[1] / "data"


def _learned_parts(workspaces: Array) -> dict[str, Array]:
    return {
        "values": workspaces["net"]["layers"],
        "cards": workspaces["beliefs"]["card_net"]["layers"],
        "dangers": workspaces["beliefs"]["danger_net"]["layers"],
        "hand": workspaces["beliefs"]["hand_net"]["layers"],
        "shapes": workspaces["hand_weights"],
        "chances": workspaces["equity"]["chances"],
    }


def save_workspace(workspaces: Array, file: Path) -> None:
    np.savez_compressed(file, allow_pickle=False, version=VERSION, **_learned_parts(workspaces))


@cache
def _loaded(scoring: str) -> bytes:
    workspaces = np.zeros(1, WORKSPACE)
    with np.load(FOLDER / f"{scoring}.npz", allow_pickle=False) as stored:
        if stored["version"] != VERSION:
            raise RuntimeError(f"{scoring}.npz is from another version of Kibitz. Run training/gin.py again.")
        for name, part in _learned_parts(workspaces).items():
            part[...] = stored[name]
    return workspaces.tobytes()


def new_workspace(options: GinOptions, scores: Sequence[float]) -> Array:
    """The weights and scratch space for a deal that begins at these scores. Threads may not share one."""
    workspaces = np.frombuffer(bytearray(_loaded(options.scoring)), WORKSPACE)
    workspaces["equity"]["to_go"] = [min(options.target - score, FAR) for score in scores]
    return workspaces
