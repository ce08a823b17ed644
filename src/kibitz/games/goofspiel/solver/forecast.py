"""What a whole game's solve will take, and refusing one that cannot fit."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import tee
from pathlib import Path

import psutil

from kibitz.core.errors import KibitzError
from kibitz.core.jit import has_avx512
from kibitz.core.sizes import readable_size
from kibitz.core.storage import disk_used
from kibitz.games.goofspiel.solver.layers.plan import Step, has_more_games, outlines
from kibitz.games.goofspiel.solver.layers.row_checksums import ROW_CHECKSUM
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.simplex.batch import MOST_LANES, USUAL_LANES
from kibitz.games.goofspiel.solver.tables import library
from kibitz.games.goofspiel.solver.tables.checkpoint import HEADROOM, UNFINISHED

_MOST_GAMES_IN_MEMORY = 100_000_000  # some five seconds' work, which is all that an interruption then loses
_MOST_WIDE_RESULTS = 2**26  # values: a larger table for the win has 16 bits for each, and not 32
_SECONDS_A_GAME = 5e-8  # on one core, roughly; the progress bar soon knows better
_OVERHEAD = 300 * 2**20  # Python, Numba and the planning
_HEADER = 2**14  # with the padding, at most
_SHARE_OF_MEMORY = 0.5  # of the machine's, unless the user sets a limit


@dataclass(frozen=True, slots=True)
class Forecast:
    games: int
    disk: int
    narrow: bool
    plan_size: int
    limit: int  # on memory
    cores: int = 1
    done: float = 0.0  # by an earlier solve

    @property
    def on_disk(self) -> bool:
        return self.games > _MOST_GAMES_IN_MEMORY or self.narrow or self._whole_memory > self.limit

    @property
    def least_memory(self) -> int:
        return min(self._whole_memory, _OVERHEAD + self.plan_size + 2 * HEADROOM)

    @property
    def memory(self) -> int:
        return min(self._whole_memory, self.limit)

    @property
    def seconds(self) -> float:
        return self.games * (1 - self.done) * _SECONDS_A_GAME / self.cores

    @property
    def _whole_memory(self) -> int:
        return _OVERHEAD + self.plan_size + self.disk


def plan_that_fits(root: Position, memory: int | None) -> tuple[list[Step], Forecast]:
    """Planning stops as soon as the layers so far are too much for the memory, so that refusal is quick."""
    machine, room = psutil.virtual_memory(), _room_for(library.path_of(root))
    limit = min(machine.available, memory or int(machine.total * _SHARE_OF_MEMORY))
    steps: list[Step] = []
    for step in _in_best_lanes(root):
        steps.append(step)
        need = _forecast(root, steps, limit)
        if need.least_memory > limit:
            way_out = "Raise the limit" if limit == memory else "Close other programs"
            raise _refusal(
                f"at least {readable_size(need.least_memory)} of memory",
                f"{readable_size(limit)} may be used. {way_out}",
            )
    if need.disk > room and need.on_disk:
        raise _refusal(f"{readable_size(need.disk)} of disk", f"{readable_size(room)} is free. Make room")
    return steps, need


def _in_best_lanes(root: Position) -> Iterator[Step]:
    """The lanes change a margin's last bits, so a game that bots might solve for themselves always has the usual."""
    ahead, layers = tee(outlines(root))
    lanes = MOST_LANES if has_avx512() and has_more_games(ahead, library.ON_THE_SPOT) else USUAL_LANES
    return (layer.in_batches(lanes) for layer in layers)


def _refusal(needed: str, shortage: str) -> KibitzError:
    return KibitzError(f"This solve needs {needed}, and {shortage}, or solve fewer cards.")


def _room_for(path: Path) -> int:
    free = shutil.disk_usage(next(folder for folder in path.absolute().parents if folder.exists())).free
    return free + disk_used(path.with_suffix(UNFINISHED))


def _forecast(root: Position, steps: list[Step], limit: int) -> Forecast:
    values = sum(int(step.grid.starts[-1]) for step in steps)
    narrow = root.variant.win and values > _MOST_WIDE_RESULTS
    grids = sum(part.nbytes for step in steps for part in step.grid)
    schedules = sum(part.nbytes for step in steps for part in step.schedule)
    rows = sum(len(step.grid.pairs) for step in steps) * ROW_CHECKSUM.itemsize * (1 + narrow)  # and a floor and a step
    disk = values * (2 if narrow else 4) + grids + rows + _HEADER
    return Forecast(sum(step.games for step in steps), disk, narrow, grids + schedules, limit)
