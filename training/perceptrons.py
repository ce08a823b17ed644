"""PyTorch twins of the perceptrons in `kibitz.ai.network`."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import torch

from kibitz.ai.network import LAYERS
from kibitz.core.jit import Array
from training.muon import muon_and_adam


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

    def optimisers(self) -> list[torch.optim.Optimizer]:
        return muon_and_adam(self, weight_decay=0.0, betas=(0.8, 0.995))

    def adopt(self, weights: Mapping[str, Array]) -> None:
        """Play as these weights do. They may be of narrower networks, and one that they lack is left as it is."""
        for (name, nets), (place, layer) in product(self.items(), enumerate(LAYERS)):
            for number, matrix in enumerate(weights.get(f"{name}.{layer}.weights", ())):
                own, (inputs, units) = nets[number][place], matrix.shape
                own.weight.data[:units] = 0
                own.weight.data[:units, :inputs] = torch.from_numpy(matrix.T)
                own.bias.data[:units] = torch.from_numpy(weights[f"{name}.{layer}.biases"][number])

    def export(self) -> dict[str, Array]:
        """Plain arrays, as `kibitz.ai.network.load_into` takes them."""
        arrays = {}
        for (name, nets), (place, layer) in product(self.items(), enumerate(LAYERS)):
            arrays[f"{name}.{layer}.weights"] = np.array([net[place].weight.numpy(force=True).T for net in nets])
            arrays[f"{name}.{layer}.biases"] = np.array([net[place].bias.numpy(force=True) for net in nets])
        return arrays
