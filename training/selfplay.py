"""The training loop: compiled self-play writes a batch, and the learner takes a step on it."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch

from kibitz.ai.weights import load_weights
from training.learner import Learner, Weights

SECONDS_BETWEEN_CHECKPOINTS = 60
VERSIONS_IN_A_RUN, POOL_SIZE = 24, 6

Tables = Sequence[Mapping[str, object]]  # the options that a network is trained under


class Trainable(Protocol):
    """What a module of training/games supplies."""

    FILE: Path  # of the shipped weights
    VERSION: int
    GATE_MARGIN: float  # the gain in a duel that is worth shipping
    ACTORS: int  # the pieces of a batch, each of which one thread or worker plays
    SHIPPED: str  # how the names of the arrays begin that play needs

    def new_model(self) -> Any:
        """As `Learner` takes it."""

    def self_play(self, weights: Weights, past: Weights, progress: float, seed: int) -> tuple[Any, int]:
        """A piece of a batch, and the number of deals played for it. `past` is a version from the pool."""

    def loss(self, model: Any, batches: Sequence[Any], progress: float) -> torch.Tensor: ...

    def schedule(self, progress: float) -> tuple[float, float]:
        """The learning rate, and the newest weights' share of the running average."""

    def duels(self, candidate: Weights, incumbent: Weights, seed: int) -> Iterator[float]:
        """What the candidate wins from a table of the incumbent, in one set of duplicate deals after another."""


@dataclass(frozen=True)
class Run:
    game: Trainable
    steps: int
    checkpoint: Path
    seed: int = 1
    bfloat16: bool = False  # for the learner's matrix products
    start: Path | None = None  # a weights file, to go on from while there is no checkpoint

    @property
    def command(self) -> str:
        name = self.game.__name__.rpartition(".")[2]
        flags = f"--steps {self.steps} --seed {self.seed}{' --bfloat16' * self.bfloat16}"
        flags += f" --start {self.start.name}" if self.start else ""
        return f"python -m training {name} {flags} --checkpoint {name}.npz"

    def learner(self) -> Learner:
        """As the checkpoint left it, if there is one. It uses a GPU if PyTorch finds one."""
        torch.manual_seed(self.seed)
        learner = Learner(self.game.new_model().to(_device()))
        if self.checkpoint.exists():
            learner.resume(self.checkpoint)
        elif self.start:
            learner.begin_with(load_weights(self.start, self.game.VERSION))
        return learner

    def train(self, actors: Executor) -> Learner:
        """Go on until all the steps are done. The result depends on neither the actors nor any interruption."""
        torch.set_num_threads(1)
        learner, saved = self.learner(), time.monotonic()
        while learner.steps < self.steps:
            self._step(learner, actors)
            if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS or learner.steps == self.steps:
                learner.save(self.checkpoint)
                saved = time.monotonic()
                print(f"Step {learner.steps:,} of {self.steps:,}, after {learner.deals:,} deals", flush=True)
        return learner

    def _step(self, learner: Learner, actors: Executor) -> None:
        game, progress = self.game, learner.steps / self.steps
        if not learner.pool or learner.steps % -(-self.steps // VERSIONS_IN_A_RUN) == 0:
            learner.pool = [*learner.pool, learner.average.export()][-POOL_SIZE:]
        seeds = np.random.SeedSequence([self.seed, learner.steps]).generate_state(game.ACTORS).tolist()
        past = learner.pool[learner.steps % len(learner.pool)]
        play = partial(game.self_play, learner.model.export(), past, progress)
        batches, deals = zip(*actors.map(play, seeds), strict=True)
        with torch.autocast(_device(), torch.bfloat16, enabled=self.bfloat16):
            loss = game.loss(learner.model, batches, progress)
        learner.step(loss, *game.schedule(progress))
        learner.deals += sum(deals)


def _device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"
