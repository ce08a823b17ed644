"""The learner: a model's optimiser, its past versions, and checkpoints."""

from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch

from kibitz.ai.weights import load_weights, save_weights
from kibitz.core.jit import Array

CHECKPOINT_VERSION = 3
LARGEST_GRADIENT = 1.0

Weights = dict[str, Array]
Gradient = tuple[torch.Tensor, ...]  # for each of a model's parameters


class Learner:
    """It keeps a running average of the weights: self-play circles an equilibrium, and the average lies nearer."""

    def __init__(self, model: Any) -> None:
        """`model` is a PyTorch module that also has `optimisers()`, and `export()` for its weights as plain arrays."""
        self.model, self.average, self.steps, self.deals = model, deepcopy(model), 0, 0
        self.optimisers: list[torch.optim.Optimizer] = model.optimisers()
        self.pool: list[Weights] = []  # of past versions, for self-play to meet
        self.origin = ""  # how the weights were made that this run began with

    def gradient_of(self, loss: torch.Tensor) -> Gradient:
        """Several threads may each find one at once."""
        return torch.autograd.grad(loss, list(self.model.parameters()), materialize_grads=True)

    def step(self, gradients: Iterable[Gradient], rate: float, averaging: float) -> None:
        """Down their mean."""
        for weights, each in zip(self.model.parameters(), zip(*gradients, strict=True), strict=True):
            weights.grad = torch.stack(each).mean(0)
        for part in list(self.model.children()) or [self.model]:
            torch.nn.utils.clip_grad_norm_(part.parameters(), LARGEST_GRADIENT)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        self.steps += 1
        with torch.no_grad():
            for mean, weights in zip(self.average.parameters(), self.model.parameters(), strict=True):
                mean.lerp_(weights, max(averaging, 1 / self.steps))

    def begin_with(self, weights: Weights) -> None:
        """Go on from a weights file, at its step."""
        for model in self.model, self.average:
            model.adopt(weights)
        self.steps, self.deals = int(weights["steps"]), int(weights.get("deals", 0))
        self.origin = f"{weights['command']}, to step {self.steps:,}; then "

    def save(self, file: Path) -> None:
        tensors = {f"model {name}": value for name, value in self.model.state_dict().items()}
        tensors |= {f"average {name}": value for name, value in self.average.state_dict().items()}
        for optimiser in self.optimisers:
            for number, moments in optimiser.state_dict()["state"].items():
                tensors |= {f"{type(optimiser).__name__} {number} {name}": value for name, value in moments.items()}
        arrays = {name: tensor.numpy(force=True) for name, tensor in tensors.items()}
        arrays |= {f"pool {number} {name}": past[name] for number, past in enumerate(self.pool) for name in past}
        record = {"steps": self.steps, "deals": self.deals, "origin": self.origin}
        save_weights(file, CHECKPOINT_VERSION, {**arrays, **record})

    def resume(self, file: Path) -> None:
        arrays = load_weights(file, CHECKPOINT_VERSION)
        for kind, model in ("model", self.model), ("average", self.average):
            model.load_state_dict({name: torch.from_numpy(arrays[f"{kind} {name}"]) for name in model.state_dict()})
        for optimiser in self.optimisers:
            groups = _numbered(arrays, type(optimiser).__name__)
            moments = {number: {name: torch.tensor(group[name]) for name in group} for number, group in groups.items()}
            optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        self.pool = list(_numbered(arrays, "pool").values())
        self.steps, self.deals, self.origin = int(arrays["steps"]), int(arrays["deals"]), str(arrays["origin"])


def _numbered(arrays: Weights, kind: str) -> dict[int, Weights]:
    """The arrays named as in `KIND NUMBER NAME`, by number."""
    groups: dict[int, Weights] = {}
    for key in (key for key in arrays if key.startswith(f"{kind} ")):
        _, number, name = key.split()
        groups.setdefault(int(number), {})[name] = arrays[key]
    return groups
