"""The files that training leaves for the bots."""

from pathlib import Path

import numpy as np

from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array


def read_trained(file: Path, version: int, *names: str) -> dict[str, Array]:
    """Those of the named arrays that an .npz file holds."""
    with np.load(file, allow_pickle=False) as stored:
        if stored["version"] != version:
            raise KibitzError(f"{file.name} belongs to another release. Install Kibitz again.")
        return {name: stored[name] for name in names if name in stored}
