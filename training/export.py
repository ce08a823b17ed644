"""From a checkpoint to the file that the bots read."""

from pathlib import Path

from kibitz.ai.sequential_test import Verdict, sequential_test
from kibitz.ai.weights import load_weights, save_weights
from kibitz.core.errors import KibitzError
from training.selfplay import Run


def promote(run: Run, file: Path, no_worse: bool = False) -> Verdict:
    """Write the averaged weights, and how they were made, if they beat those in the file or else untrained ones.

    `no_worse` makes it a test of non-inferiority: of being level with them, against losing by the margin.
    """
    game, learner = run.game, run.learner()
    if not run.checkpoint.exists():
        raise KibitzError(f"There is no checkpoint at {run.checkpoint}. Train first, or name another.")
    candidate = {name: array for name, array in learner.average.export().items() if name.startswith(game.shipped)}
    incumbent, rival = game.new_model(), "untrained weights"
    if file.exists():
        incumbent.adopt(weights := load_weights(file, game.version))  # which may be of a narrower network
        rival = f"the weights of step {weights['steps']:,}"
    gains, handicap = game.duels(candidate, incumbent.export(), learner.steps), game.gate_margin * no_worse
    verdict = sequential_test((gain + handicap for gain in gains), game.gate_margin)
    verdict = verdict._replace(mean=verdict.mean - handicap)
    if verdict.passed:
        command = learner.origin + run.command + " --no-worse" * no_worse
        record = {"command": command, "seed": run.seed, "steps": learner.steps, "deals": learner.deals}
        save_weights(file, game.version, {**candidate, **record, "gate": f"{verdict} against {rival}"})
    return verdict
