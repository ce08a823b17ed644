"""How a card network learns: its PyTorch twin, and the loss of each head.

The value head is a critic that sees all the cards. It learns by Expected Sarsa(λ), and from searches. The policy
follows the critic's values of all its moves, and the surprise in the move that it made. The belief head learns to tell
the true hidden cards from a decoy (noise-contrastive estimation: Gutmann and Hyvärinen, 2010).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import logsigmoid

from kibitz.ai.neural.card_network import VALUE_UNIT
from kibitz.core.jit import Array, kernel
from training.examples import LAST, Examples
from training.muon import muon_and_adam

RATE, WARM_UP, AVERAGING, WEIGHT_DECAY = 1.5e-3, 0.005, 0.005, 0.02
BELIEF_WEIGHT = 0.5
SEARCH_WEIGHT = 0.5  # of each searched move, beside the move that was made
_ABSENT = -1e4  # the logit of a move that is not there


class Method(NamedTuple):
    trace: float  # λ: how far a return looks past the next decision's value
    surprise: float  # how much the policy heeds a return beyond the critic's forecast of it. At 1 that adds no bias
    entropy_coefs: tuple[float, float]  # points paid for a nat, at the start of the run and at its end


class CardNetwork(torch.nn.Module):
    """The same layers as in `kibitz.ai.neural.card_network`, under the same names."""

    def __init__(self, network: np.dtype) -> None:
        super().__init__()
        for name in network.names:
            shape = network[name].shape
            spread = 0.0 if name.endswith("biases") else 0.02 if len(shape) == 1 else 1.2 / min(shape[0], 150) ** 0.5
            self.register_parameter(name, torch.nn.Parameter(spread * torch.randn(shape)))

    def optimisers(self) -> list[torch.optim.Optimizer]:
        """Muon reached a given strength at Hearts in about two thirds of the deals that Adam needed."""
        return muon_and_adam(self, WEIGHT_DECAY)

    def export(self) -> dict[str, Array]:
        return {name: weights.numpy(force=True).copy() for name, weights in self.named_parameters()}

    def adopt(self, weights: Mapping[str, Array]) -> None:
        self.load_state_dict({name: torch.from_numpy(weights[name]) for name in self.state_dict()})

    def _layer(self, name: str, below: torch.Tensor) -> torch.Tensor:
        return torch.addmm(getattr(self, f"{name}_biases"), below, getattr(self, name))

    def _add(self, start: torch.Tensor, name: str, inputs: torch.Tensor) -> torch.Tensor:
        return torch.addmm(start, inputs, getattr(self, name))

    def _output(self, head: str, below: torch.Tensor) -> torch.Tensor:
        return (self._layer(f"{head}_narrow", below).relu_() @ getattr(self, f"{head}_output")).float()

    def forward(self, examples: Examples) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Each move's logit and value, and by how much the belief head prefers the truth to each decoy."""
        device = self.wide.device
        kind = torch.bfloat16 if torch.is_autocast_enabled(device.type) else torch.float32
        inputs = examples.situations, examples.hidden, examples.decoys, examples.move_features, examples.foresight
        situation, hidden, decoy, move, foresight = (
            torch.from_numpy(rows).view(torch.bfloat16).to(device, kind) for rows in inputs
        )
        owners, doubted = (
            torch.tensor(np.pad(decisions, (0, len(rows) - len(decisions))), device=device)
            for decisions, rows in ((examples.moves["decision"], move), (examples.doubted, decoy))
        )
        trunk = self._layer("trunk", self._add(self.wide_biases, "wide", situation).relu_()).relu_()
        context = self._layer("joint_context", trunk)
        joint = self._add(context, "joint_hidden", hidden).relu_()
        policy = self._add(self._layer("policy_context", trunk).index_select(0, owners), "policy_move", move)
        value = self._add(self._layer("value_context", joint).index_select(0, owners), "value_move", move)
        value = self._add(value, "value_foresight", foresight)
        false_joint = self._add(context.index_select(0, doubted), "joint_hidden", decoy).relu_()
        preference = self._output("belief", joint.index_select(0, doubted)) - self._output("belief", false_joint)
        logits, values = self._output("policy", policy.relu_()), self._output("value", value.relu_())
        return logits[: len(examples.moves)], values[: len(examples.moves)], preference[: len(examples.doubted)]


def schedule(progress: float) -> tuple[float, float]:
    return RATE * min(0.05 + progress / WARM_UP, 1.01 - progress), AVERAGING


def loss(method: Method, model: CardNetwork, batches: Sequence[Examples], progress: float) -> torch.Tensor:
    entropy_coef = float(np.interp(progress, (0, 1), method.entropy_coefs)) / VALUE_UNIT
    return sum(_batch_loss(model, batch, method, entropy_coef) for batch in batches) / len(batches)


def _batch_loss(model: CardNetwork, examples: Examples, method: Method, entropy_coef: float) -> torch.Tensor:
    logits, values, preference = model(examples)
    decisions, moves, device = examples.decisions, examples.moves, logits.device
    owners, places, found, chosen, searched = (
        torch.tensor(column, device=device)
        for column in (moves["decision"], moves["place"], moves["found"], decisions["chosen"], decisions["searched"])
    )
    table = torch.full((int(places.max()) + 1, len(decisions)), _ABSENT, device=device)
    log_chances = table.index_put((places, owners), logits).log_softmax(0)[places, owners]
    with torch.no_grad():
        chances, found, searched = log_chances.exp(), found / VALUE_UNIT, searched[owners]
        expected = torch.zeros(len(decisions), device=device).index_add_(0, owners, chances * values)
        forecasts = (tensor.numpy(force=True) for tensor in (expected, values[chosen]))
        surprises = torch.tensor(_surprises(decisions, *forecasts, method.trace), device=device)
        gains = values + searched * method.surprise * (found - values) - entropy_coef * log_chances
        pushes = chances * gains
        pushes[chosen] += method.surprise * surprises * ~searched[chosen]
        corrections = SEARCH_WEIGHT * searched * (found - values)
        corrections[chosen] += surprises
    surrogate = (pushes * log_chances).sum() + (corrections * values).sum()  # its gradient on each output is its push
    return -(surrogate + BELIEF_WEIGHT * logsigmoid(preference).sum()) / len(decisions)


@kernel
def _surprises(decisions: Array, expected: Array, forecasts: Array, trace: float) -> Array:
    """Each decision's λ-return, less the critic's forecast for the move that was made."""
    surprises = np.empty_like(forecasts)
    for number in range(len(decisions) - 1, -1, -1):
        later = decisions[number].next
        if later == LAST:
            surprises[number] = decisions[number].outcome / VALUE_UNIT - forecasts[number]
        else:
            surprises[number] = expected[later] + trace * surprises[later] - forecasts[number]
    return surprises
