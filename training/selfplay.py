"""The training loop: compiled self-play writes a batch, and the learner takes a step on it."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import torch

from kibitz.ai.weights import load_weights
from kibitz.core.errors import KibitzError
from kibitz.core.machine import cores
from training.learner import Gradient, Learner, Weights

SECONDS_BETWEEN_CHECKPOINTS = 60
VERSIONS_IN_A_RUN, POOL_SIZE = 24, 6

Batches = Callable[[float], Iterable[tuple[Any, int]]]  # from a run's progress: a batch's pieces, each with its deals


@dataclass(frozen=True)
class Training:
    """What a module of training/games supplies, as its `TRAINING`."""

    name: str  # the module's
    file: Path  # of the shipped weights
    version: int
    gate_margin: float  # the gain in a duel that is worth shipping
    actors: int  # the pieces of a batch, each of which one thread or worker plays
    new_model: Callable[[], Any]  # as `Learner` takes it
    self_play: Callable[[Weights, Weights, float, int], tuple[Any, int]]  # (weights, past, progress, seed): a piece
    loss: Callable[[Any, Any, float], torch.Tensor]  # (model, piece, progress)
    schedule: Callable[[float], tuple[float, float]]  # the learning rate, and the newest weights' share of the average
    duels: Callable[[Weights, Weights, int], Iterator[float]]  # (candidate, incumbent, seed): gains on duplicate deals
    shipped: str = ""  # how the names of the arrays begin that play needs
    lockstep: Callable[[int, Learner, int], Batches] | None = None  # (tables, learner, seed)

    def play(self, weights: Weights, past: Weights, progress: float, seed: int) -> tuple[Any, int]:
        return self.self_play(weights, past, progress, seed)

    def __reduce__(self) -> tuple[Callable[[str], "Training"], tuple[str]]:
        """A cluster's workers import their own kernels."""
        return training_of, (self.name,)


def training_of(name: str) -> Training:
    return import_module(f"training.games.{name}").TRAINING


@dataclass(frozen=True)
class Run:
    game: Training
    steps: int
    checkpoint: Path
    seed: int = 1
    bfloat16: bool = False  # for the learner's matrix products
    start: Path | None = None  # a weights file, to go on from while there is no checkpoint
    lockstep: int | None = None  # how many tables play so, in the actors' stead

    @property
    def command(self) -> str:
        flags = f"--steps {self.steps} --seed {self.seed}{' --bfloat16' * self.bfloat16}"
        flags += f" --lockstep {self.lockstep}" if self.lockstep else ""
        flags += f" --start {self.start.name}" if self.start else ""
        return f"python -m training {self.game.name} {flags} --checkpoint {self.game.name}.npz"

    def learner(self) -> Learner:
        """As the checkpoint left it, if there is one. It uses a GPU if PyTorch finds one."""
        torch.manual_seed(self.seed)
        learner = Learner(self.game.new_model().to(_device()))
        if self.checkpoint.exists():
            learner.resume(self.checkpoint)
        elif self.start:
            learner.begin_with(load_weights(self.start, self.game.version))
        return learner

    def train(self, actors: Executor) -> Learner:
        """Go on until all the steps are done. Except in lockstep, an interruption does not change the result."""
        torch.set_num_threads(1)
        torch.backends.cuda.matmul.allow_tf32 = True
        game, learner, saved = self.game, self.learner(), time.monotonic()
        if learner.steps >= self.steps and not self.checkpoint.exists():
            raise KibitzError(f"The weights are at step {learner.steps:,} already. Give more --steps.")
        batches = game.lockstep(self.lockstep, learner, self.seed) if self.lockstep else self._by(actors, learner)
        with ThreadPoolExecutor(cores(), initializer=torch.set_num_threads, initargs=(1,)) as threads:
            while learner.steps < self.steps:
                progress = learner.steps / self.steps
                with self._precision():
                    studied = threads.map(partial(self._study, learner, progress), batches(progress))
                gradients, deals = zip(*studied, strict=True)
                learner.step(gradients, *game.schedule(progress))
                learner.deals += sum(deals)
                if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS or learner.steps == self.steps:
                    learner.save(self.checkpoint)
                    saved = time.monotonic()
                    print(f"Step {learner.steps:,} of {self.steps:,}, after {learner.deals:,} deals", flush=True)
        return learner

    def _precision(self) -> torch.autocast:
        """Each thread must enter its own."""
        return torch.autocast(_device(), torch.bfloat16, enabled=self.bfloat16, cache_enabled=False)

    def _study(self, learner: Learner, progress: float, played: tuple[Any, int]) -> tuple[Gradient, int]:
        piece, deals = played
        with self._precision():
            loss = self.game.loss(learner.model, piece, progress)
        return learner.gradient_of(loss), deals

    def _by(self, actors: Executor, learner: Learner) -> Batches:
        """The same batches, however many threads or workers there are."""

        def batches(progress: float) -> Iterable[tuple[Any, int]]:
            if not learner.pool or learner.steps % -(-self.steps // VERSIONS_IN_A_RUN) == 0:
                learner.pool = [*learner.pool, learner.average.export()][-POOL_SIZE:]
            seeds = np.random.SeedSequence([self.seed, learner.steps]).generate_state(self.game.actors).tolist()
            past = learner.pool[learner.steps % len(learner.pool)]
            play = partial(self.game.play, learner.model.export(), past, progress)
            return actors.map(play, seeds)

        return batches


def _device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"
