"""Neural networks as structs, with compiled inference whose sums are in a fixed order."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kibitz.core.jit import Array, Struct, inlined

LAYERS = ("first", "second", "last")
_ZERO = np.float32(0)


def network(inputs: np.dtype[Any], first: int, second: int, outputs: int) -> np.dtype[Any]:
    """The struct for a perceptron with two hidden layers of ReLUs, whose sizes must be multiples of four.

    `inputs` are named 32-bit floats, and `row` is the same memory as an array.
    """
    count = -(-len(np.zeros(1, inputs).view("f4")) // 4) * 4  # rounded up, with inputs that stay at 0
    layers = np.dtype(
        [
            (name, [("weights", "f4", (before, after)), ("biases", "f4", (after,)), ("sums", "f4", (after,))])
            for name, before, after in (("first", count, first), ("second", first, second), ("last", second, outputs))
        ]
    )
    formats = [layers, inputs, ("f4", count)]
    offsets = [0, layers.itemsize, layers.itemsize]
    return np.dtype({"names": ["layers", "inputs", "row"], "formats": formats, "offsets": offsets})


def load_into(nets: Array, arrays: Mapping[str, Array], name: str) -> None:
    """Fill an array of networks from plain arrays, named as in `NAME.first.weights`."""
    for layer in LAYERS:
        for part in "weights", "biases":
            nets["layers"][layer][part] = arrays[f"{name}.{layer}.{part}"]


@inlined
def _feed(layer: Struct, inputs: Array) -> None:
    """Every input is rectified, so none may be negative. Four at a time saves most of the stores."""
    weights, sums = layer.weights, layer.sums
    for unit in range(len(sums)):
        sums[unit] = layer.biases[unit]
    for place in range(0, len(inputs), 4):
        a, b = max(inputs[place], _ZERO), max(inputs[place + 1], _ZERO)
        c, d = max(inputs[place + 2], _ZERO), max(inputs[place + 3], _ZERO)
        for unit in range(len(sums)):
            sums[unit] += (a * weights[place, unit] + b * weights[place + 1, unit]) + (
                c * weights[place + 2, unit] + d * weights[place + 3, unit]
            )


@inlined
def run(net: Struct) -> Array:
    """The outputs for the inputs as they stand."""
    layers = net.layers
    _feed(layers.first, net.row)
    _feed(layers.second, layers.first.sums)
    _feed(layers.last, layers.second.sums)
    outputs: Array = layers.last.sums
    return outputs
