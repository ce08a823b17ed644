"""Gradient descent for the gin expert's networks."""

import numpy as np

BATCH = 256
_MOMENTUM, _MEMORY, _TINY = 0.9, 0.999, 1e-8  # Adam's usual settings
_FAINT_START = 0.3  # what is left of the random start is noise in the comparison of moves
_SHARED_WEIGHT = 0.25  # of the error that a pair has in common, which is mostly luck, against that in its gap
_MOST_SPREADS = 10  # in an input's whole range, so that a rare one is not blown up


def _mostly_gaps(errors):
    pairs = errors.reshape(-1, 2)
    return (pairs - (1 - _SHARED_WEIGHT) * pairs.mean(1, keepdims=True)).reshape(errors.shape)


class Learner:
    """Trains the network in the struct `net` by Adam. It works on standardised inputs, and exports for raw ones."""

    def __init__(self, net, chance, scale=None):
        """With a `scale`, the examples are pairs whose targets are numbers of about that size. Without, chances."""
        self.layers = [net["layers"][name] for name in net["layers"].dtype.names]
        self.chance, self.scale, self.steps = chance, scale, 0
        shapes = [layer["weights"].shape for layer in self.layers]
        self.weights = [chance.normal(0, shape[0] ** -0.5, shape).astype("f4") for shape in shapes]
        self.weights[0] *= _FAINT_START
        self.weights[-1] *= 0  # the first forecasts become targets, so they must not be wild
        self.biases = [np.zeros(shape[1], "f4") for shape in shapes]
        self.moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self.weights + self.biases]
        self.mean, self.spread = np.zeros(shapes[0][0], "f4"), np.ones(shapes[0][0], "f4")
        self._export()

    def blank_examples(self, count):
        return np.zeros((count, len(self.mean)), "f4"), np.zeros((count, len(self.biases[-1])), "f4")

    def standardise(self, rows):
        rows = rows.reshape(-1, len(self.mean))
        reach = np.ptp(rows, axis=0)
        self.mean, self.spread = rows.mean(0), np.where(reach, np.maximum(rows.std(0), reach / _MOST_SPREADS), 1)

    def learn(self, rows, targets, rate):
        """One pass over the examples."""
        order = self.chance.permutation(len(rows))
        rows = (rows[order].reshape(-1, len(self.mean)) - self.mean) / self.spread
        targets = targets[order].reshape(len(rows), -1) / (self.scale or 1)
        for start in range(0, len(rows) - BATCH + 1, BATCH):
            self._step(rows[start : start + BATCH], targets[start : start + BATCH], rate)
        self._export()

    def _step(self, rows, targets, rate):
        signals = [rows]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            signals.append(np.maximum(signals[-1] @ weights + biases, 0))
        outputs = signals[-1] @ self.weights[-1] + self.biases[-1]
        errors = _mostly_gaps(outputs - targets) if self.scale else (1 + np.tanh(outputs / 2)) / 2 - targets
        grad, for_weights, for_biases = errors / BATCH, [], []
        for weights, signal in zip(self.weights[::-1], signals[::-1], strict=True):
            for_weights.insert(0, signal.T @ grad)
            for_biases.insert(0, grad.sum(0))
            if signal is not rows:
                grad = grad @ weights.T * (signal > 0)
        self._descend(for_weights + for_biases, rate)

    def _descend(self, grads, rate):
        self.steps += 1
        rate *= (1 - _MEMORY**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
        for part, grad, (mean, square) in zip(self.weights + self.biases, grads, self.moments, strict=True):
            mean += (1 - _MOMENTUM) * (grad + _TINY**2 - mean)  # a dead unit's would decay into slow subnormal numbers
            square += (1 - _MEMORY) * (grad**2 + _TINY**2 - square)
            part -= rate * mean / np.sqrt(square)

    def _export(self):
        for layer, weights, biases in zip(self.layers, self.weights, self.biases, strict=True):
            layer["weights"], layer["biases"] = weights, biases
        first, last = self.layers[0], self.layers[-1]
        first["biases"] -= self.mean / self.spread @ self.weights[0]
        first["weights"] /= self.spread[:, None]
        last["weights"] *= self.scale or 1
        last["biases"] *= self.scale or 1
