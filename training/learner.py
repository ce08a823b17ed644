"""The learner: PyTorch twins of the networks in `kibitz.ai.network`, their optimiser, and checkpoints."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import product
from pathlib import Path

import numpy as np
import torch

from kibitz.ai.network import LAYERS
from kibitz.ai.weights import load_weights, save_weights
from kibitz.core.jit import Array

CHECKPOINT_VERSION = 1
LARGEST_GRADIENT = 1.0


class Networks(torch.nn.ModuleDict):
    """For each name, as many networks as its array of structs has. Each starts by putting out zeros."""

    def __init__(self, structs: Mapping[str, np.dtype]) -> None:
        super().__init__()
        for name, struct in structs.items():
            shapes = [struct.base["layers"][layer]["weights"].shape for layer in LAYERS]
            nets = [torch.nn.ModuleList(torch.nn.Linear(*shape) for shape in shapes) for _ in range(*struct.shape)]
            self[name] = torch.nn.ModuleList(nets)
            for part in (part for net in nets for part in net[-1].parameters()):
                torch.nn.init.zeros_(part)

    def forward(self, name: str, number: int, signal: torch.Tensor) -> torch.Tensor:
        for layer in self[name][number]:
            signal = layer(signal.relu())
        return signal

    def export(self) -> dict[str, Array]:
        """Plain arrays, as `kibitz.ai.network.load_into` takes them."""
        arrays = {}
        for (name, nets), (place, layer) in product(self.items(), enumerate(LAYERS)):
            arrays[f"{name}.{layer}.weights"] = np.array([net[place].weight.numpy(force=True).T for net in nets])
            arrays[f"{name}.{layer}.biases"] = np.array([net[place].bias.numpy(force=True) for net in nets])
        return arrays


class Learner:
    """Adam, and a running average of the weights. Self-play circles an equilibrium, and the average lies nearer."""

    def __init__(self, model: Networks) -> None:
        self.model, self.average, self.steps = model, deepcopy(model), 0
        self.optimiser = torch.optim.Adam(model.parameters(), betas=(0.8, 0.995), fused=True)

    def step(self, loss: torch.Tensor, rate: float, averaging: float) -> None:
        self.optimiser.param_groups[0]["lr"] = rate
        self.optimiser.zero_grad()
        loss.backward()
        for nets in self.model.values():
            torch.nn.utils.clip_grad_norm_(nets.parameters(), LARGEST_GRADIENT)
        self.optimiser.step()
        self.steps += 1
        with torch.no_grad():
            for mean, weights in zip(self.average.parameters(), self.model.parameters(), strict=True):
                mean.lerp_(weights, max(averaging, 1 / self.steps))

    def save(self, file: Path) -> None:
        tensors = {f"model {name}": value for name, value in self.model.state_dict().items()}
        tensors |= {f"average {name}": value for name, value in self.average.state_dict().items()}
        for number, moments in self.optimiser.state_dict()["state"].items():
            tensors |= {f"adam {number} {name}": value for name, value in moments.items()}
        arrays = {name: tensor.numpy(force=True) for name, tensor in tensors.items()}
        save_weights(file, CHECKPOINT_VERSION, {**arrays, "steps": self.steps})

    def resume(self, file: Path) -> None:
        arrays = load_weights(file, CHECKPOINT_VERSION)
        for kind, model in ("model", self.model), ("average", self.average):
            model.load_state_dict({name: torch.from_numpy(arrays[f"{kind} {name}"]) for name in model.state_dict()})
        moments: dict[int, dict[str, torch.Tensor]] = {}
        for key in (key for key in arrays if key.startswith("adam ")):
            _, number, name = key.split()
            moments.setdefault(int(number), {})[name] = torch.from_numpy(arrays[key])
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
        self.steps = int(arrays["steps"])
