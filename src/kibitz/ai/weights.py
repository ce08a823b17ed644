"""The files that training leaves for the bots: plain arrays in a versioned .npz, never a pickle."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.core.storage import replacing


def load_weights(file: Path, version: int, *names: str) -> dict[str, Array]:
    """Those of the named arrays that the file holds, or all."""
    with np.load(file, allow_pickle=False) as stored:
        if stored["version"] != version:
            raise KibitzError(f"{file.name} belongs to another release. Install Kibitz again.")
        return {name: stored[name] for name in names or stored if name in stored}


def save_weights(file: Path, version: int, arrays: Mapping[str, Any]) -> None:
    with replacing(file) as opened:
        np.savez_compressed(opened, allow_pickle=False, version=version, **arrays)
