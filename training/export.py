"""From a learner to the file that the bots read."""

from pathlib import Path

from kibitz.ai.weights import load_weights, save_weights
from training.gate import Verdict, sequential_test
from training.learner import Learner, Networks
from training.selfplay import Trainable


def promote(game: Trainable, learner: Learner, file: Path) -> Verdict:
    """Write the averaged policy if it passes the gate. With no file yet, it meets an untrained network."""
    candidate = {name: array for name, array in learner.average.export().items() if name.startswith("policy.")}
    incumbent = load_weights(file, game.VERSION) if file.exists() else Networks(game.NETWORKS).export()
    verdict = sequential_test(game.duels(candidate, incumbent, learner.steps), game.GATE_MARGIN)
    if verdict.passed:
        save_weights(file, game.VERSION, candidate)
    return verdict
