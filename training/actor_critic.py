"""How a card network learns: its PyTorch twin, and the loss of each head.

The value head is a critic that sees all the cards. It learns by Expected Sarsa(λ), and from searches. The policy
follows the critic's values of all its moves, and the surprise in the move that it made. Where its close calls are
searched, it learns from those alone (the vine estimator: Schulman and others, 2015). The belief head
learns to tell the true hidden cards from a decoy (noise-contrastive estimation: Gutmann and Hyvärinen, 2010).
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import logsigmoid, pad

from kibitz.ai.neural.card_network import MOST_MOVES, VALUE_UNIT
from kibitz.core.jit import Array
from training.examples import Batch
from training.inputs import Inputs, Rows
from training.muon import muon_and_adam

WARM_UP, AVERAGING = 0.005, 0.005
BELIEF_WEIGHT = 0.5
SEARCH_WEIGHT = 0.5  # of each searched move, beside the move that was made
COMPARISONS_WEIGHT = 2.0  # of the policy's loss. With so much less noise, the critic's would drown it in the trunk
_ABSENT = -1e4  # the logit of a move that is not there


class Method(NamedTuple):
    trace: float  # λ: how far a return looks past the next decision's value
    surprise: float  # how much the policy heeds a return beyond the critic's forecast of it. At 1 that adds no bias
    entropy_coefs: tuple[float, float]  # points paid for a nat, at the start of the run and at its end
    rate: float = 1.5e-3  # of learning, at the start
    weight_decay: float = 0.02


class CardNetwork(torch.nn.Module):
    """The same layers as in `kibitz.ai.neural.card_network`, under the same names."""

    def __init__(self, network: np.dtype, method: Method) -> None:
        super().__init__()
        self._weight_decay = method.weight_decay
        for name in network.names:
            self.register_parameter(name, torch.nn.Parameter(_untrained(name, network[name].shape)))

    def optimisers(self) -> list[torch.optim.Optimizer]:
        """Muon reached a given strength at Hearts in about two thirds of the deals that Adam needed."""
        return muon_and_adam(self, self._weight_decay)

    def export(self) -> dict[str, Array]:
        return {name: weights.numpy(force=True).copy() for name, weights in self.named_parameters()}

    def adopt(self, weights: Mapping[str, Array]) -> None:
        """Play as these weights do. Units that they lack start with no say, and arrays that they lack are kept."""
        for name, own in self.state_dict().items():
            given = torch.from_numpy(weights[name]) if name in weights else own.clone()
            own[..., : given.shape[-1] if given.ndim > 1 else None] = 0
            own[tuple(map(slice, given.shape))] = given

    def _layer(self, name: str, below: Tensor) -> Tensor:
        return torch.addmm(getattr(self, f"{name}_biases"), below, getattr(self, name))

    def _output(self, head: str, active: Tensor) -> Tensor:
        return (active @ getattr(self, f"{head}_output")).float()

    def _rate(self, head: str, situations: Tensor, owners: Tensor, *inputs: tuple[Rows, Tensor]) -> Tensor:
        """A head's output for each move, from its situation and from more inputs, each with their weights."""
        layers = (self._layer(f"{head}_{name}", situations) for name in ("context", "head_gates", "narrow_gates"))
        sums, gains, narrow_gains = (_rows_for(inputs[0][0], layer, owners) for layer in layers)
        for rows, weights in inputs:
            sums = rows.feed(sums, weights)
        active = sums.relu_()
        bent = _gated(active, active * getattr(self, f"{head}_curvatures"))
        narrow = self._layer(f"{head}_narrow", _gated(bent, gains)).relu_()
        return self._output(head, _gated(narrow, narrow_gains))[: len(owners)]

    def _plausibility(self, joint: Tensor) -> Tensor:
        return self._output("belief", self._layer("belief_narrow", joint).relu_())

    def trunk_of(self, inputs: Inputs) -> Tensor:
        return self._layer("trunk", inputs.situations.feed(self.wide_biases, self.wide).relu_()).relu_()

    def logits(self, trunk: Tensor, inputs: Inputs, owners: Tensor) -> Tensor:
        return self._rate("policy", trunk, owners, (inputs.moves, self.policy_move))

    def forward(self, inputs: Inputs, owners: Tensor, doubted: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each move's logit and value, and by how much the belief head prefers the truth to each decoy."""
        trunk = self.trunk_of(inputs)
        context = self._layer("joint_context", trunk)
        joint = inputs.hidden.feed(context, self.joint_hidden).relu_()
        of_moves = (inputs.moves, self.value_move), (inputs.foresight, self.value_foresight)
        values = self._rate("value", joint, owners, *of_moves)
        false_joint = inputs.decoys.feed(_rows_for(inputs.decoys, context, doubted), self.joint_hidden).relu_()
        preference = self._plausibility(_rows_for(inputs.decoys, joint, doubted)) - self._plausibility(false_joint)
        return self.logits(trunk, inputs, owners), values, preference[: len(doubted)]


def _untrained(name: str, shape: tuple[int, ...]) -> Tensor:
    if name.endswith(("biases", "curvatures", "gates")):
        return torch.zeros(shape)
    return torch.randn(shape) * (0.02 if len(shape) == 1 else 1.2 / min(shape[0], 150) ** 0.5)


def _gated(active: Tensor, gains: Tensor) -> Tensor:
    return torch.addcmul(active, active, gains).relu_()


def _rows_for(inputs: Rows, rows: Tensor, decisions: Tensor) -> Tensor:
    """The row of each of the decisions, and some other for each spare row of the inputs."""
    return rows.index_select(0, pad(decisions, (0, len(inputs) - len(decisions))))


def by_place(logits: Tensor, owners: Tensor, places: Tensor, decisions: int) -> Tensor:
    """The logits as [place, decision]."""
    return logits.new_full((MOST_MOVES, decisions), _ABSENT).index_put((places, owners), logits)


def schedule(method: Method, progress: float) -> tuple[float, float]:
    return method.rate * min(0.05 + progress / WARM_UP, 1.01 - progress), AVERAGING


def loss(method: Method, model: CardNetwork, batch: Batch, progress: float) -> Tensor:
    entropy_coef = float(np.interp(progress, (0, 1), method.entropy_coefs)) / VALUE_UNIT
    columns = batch.owners, batch.places, batch.found, batch.chosen, batch.doubted
    owners, places, found, chosen, doubted = (column.to(model.wide.device) for column in columns)
    logits, values, preference = model(batch.inputs, owners, doubted)
    log_chances = logits - by_place(logits, owners, places, len(chosen)).logsumexp(0).index_select(0, owners)
    with torch.no_grad():
        chances, misses = log_chances.exp(), (found - values).nan_to_num()
        expected = values.new_zeros(len(chosen)).index_add_(0, owners, chances * values)
        surprises = batch.surprises(method.trace, expected, values[chosen])
        if batch.comparisons:
            favourites, weights = (column.to(model.wide.device) for column in batch.comparisons)
            rewards = found.nan_to_num() - entropy_coef * log_chances
            pushes = COMPARISONS_WEIGHT * chances * weights * (rewards - rewards[favourites])
        else:
            pushes = chances * (values - entropy_coef * log_chances)
            pushes[chosen] += method.surprise * surprises
        corrections = SEARCH_WEIGHT * misses
        corrections[chosen] += surprises
    surrogate = (pushes * log_chances).sum() + (corrections * values).sum()  # its gradient on each output is its push
    return -(surrogate + BELIEF_WEIGHT * logsigmoid(preference).sum()) / len(chosen)
