"""The training loop: compiled self-play writes a batch, and the learner takes a step on it."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch

from kibitz.core.jit import Array
from training.learner import Learner, Networks

SECONDS_BETWEEN_CHECKPOINTS = 60


class Trainable(Protocol):
    """What a module of training/games supplies."""

    NETWORKS: Mapping[str, np.dtype]  # arrays of the structs of `kibitz.ai.network`. Only "policy" is shipped
    FILE: Path  # of the shipped weights
    VERSION: int
    GATE_MARGIN: float  # the gain in a duel that is worth shipping
    ACTORS: int  # the pieces of a batch, each of which one thread plays

    def initialise(self, model: Networks) -> None: ...

    def self_play(self, actor: int, weights: Mapping[str, Array], seed: int) -> Any: ...

    def loss(self, model: Networks, batches: Sequence[Any], progress: float) -> torch.Tensor: ...

    def schedule(self, progress: float) -> tuple[float, float]:
        """The learning rate, and the newest weights' share of the running average."""

    def duels(self, candidate: Mapping[str, Array], incumbent: Mapping[str, Array], seed: int) -> Iterator[float]:
        """What the candidate wins from a table of the incumbent, in one set of duplicate deals after another."""


def new_learner(game: Trainable, seed: int, checkpoint: Path) -> Learner:
    torch.manual_seed(seed)
    game.initialise(model := Networks(game.NETWORKS))
    learner = Learner(model)
    if checkpoint.exists():
        learner.resume(checkpoint)
    return learner


def train(game: Trainable, learner: Learner, steps: int, seed: int, threads: int, checkpoint: Path) -> None:
    """Go on until `steps` in all are done. The result depends on neither the threads nor any interruption."""
    torch.set_num_threads(1)
    saved = time.monotonic()
    with ThreadPoolExecutor(threads) as pool:
        while learner.steps < steps:
            weights, progress = learner.model.export(), learner.steps / steps
            seeds = np.random.SeedSequence([seed, learner.steps]).generate_state(game.ACTORS).tolist()
            batches = list(pool.map(game.self_play, range(game.ACTORS), [weights] * game.ACTORS, seeds))
            learner.step(game.loss(learner.model, batches, progress), *game.schedule(progress))
            if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS or learner.steps == steps:
                learner.save(checkpoint)
                saved = time.monotonic()
                print(f"Step {learner.steps:,} of {steps:,}", flush=True)
