"""The expert's trained weights: one file for each way of scoring, made by training/gin."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from kibitz.ai.weights import load_weights, save_weights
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
    save_weights(file, VERSION, _learned_parts(workspaces))


@cache
def _loaded(scoring: str) -> bytes:
    workspaces = np.zeros(1, WORKSPACE)
    parts = _learned_parts(workspaces)
    for name, weights in load_weights(FOLDER / f"{scoring}.npz", VERSION, *parts).items():
        parts[name][...] = weights
    return workspaces.tobytes()


def new_workspace(options: GinOptions, scores: Sequence[float]) -> Array:
    """The weights and scratch space for a deal that begins at these scores. Threads may not share one."""
    workspaces = np.frombuffer(bytearray(_loaded(options.scoring)), WORKSPACE)
    workspaces["equity"]["to_go"] = [min(options.target - score, FAR) for score in scores]
    return workspaces
