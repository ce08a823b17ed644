import numpy as np
import pytest

from kibitz.ai.network import network, run
from kibitz.ai.weights import load_weights, save_weights
from kibitz.core.errors import KibitzError
from kibitz.core.jit import kernel


def test_compiled_inference_agrees_with_numpy():
    nets, chance = np.zeros(1, network(np.dtype([("features", "f4", 7)]), 12, 8, 3)), np.random.default_rng(1)
    signal = nets["row"][0] = chance.random(8)
    for name in "first", "second", "last":
        layer = nets["layers"][name][0]
        layer["weights"], layer["biases"] = (chance.normal(size=layer[part].shape) for part in ("weights", "biases"))
        signal = np.maximum(signal, 0) @ layer["weights"] + layer["biases"]
    assert kernel(lambda nets: run(nets[0]).copy())(nets) == pytest.approx(signal, rel=1e-4)


def test_weights_of_another_version_are_refused(tmp_path):
    save_weights(tmp_path / "net.npz", 1, {"bias": np.ones(2)})
    assert load_weights(tmp_path / "net.npz", 1, "bias")["bias"].tolist() == [1, 1]
    with pytest.raises(KibitzError, match="another release"):
        load_weights(tmp_path / "net.npz", 2, "bias")
