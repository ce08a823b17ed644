"""Muon (Jordan and others, 2024): momentum whose step, for each matrix, is made nearly orthogonal.

PyTorch's own works in bfloat16, which costs a third of the whole training step on a processor that lacks it.
"""

from collections.abc import Iterable
from typing import Any

import torch

_MOMENTUM = 0.9
_NEWTON_SCHULZ, _ITERATIONS = (3.4445, -4.7750, 2.0315), 5
_SIZE_OF_ADAMS_STEP = 0.2  # its root mean square, so that one learning rate serves both


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[torch.Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            direction = _orthogonalised(matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM))
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(direction, alpha=group["lr"] * _SIZE_OF_ADAMS_STEP * max(matrix.shape) ** 0.5)


def muon_and_adam(model: torch.nn.Module, weight_decay: float, **of_adam: Any) -> list[torch.optim.Optimizer]:
    """Muon for the matrices, and Adam for the vectors."""
    matrices, vectors = ([each for each in model.parameters() if each.ndim == rank] for rank in (2, 1))
    return [Muon(matrices, weight_decay), torch.optim.Adam(vectors, fused=True, **of_adam)]


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    if len(matrix) > len(matrix.T):
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
