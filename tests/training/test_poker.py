import random
from itertools import count, islice

import numpy as np
import pytest
import torch

from kibitz.ai.weights import load_weights
from kibitz.games.poker.ai import blueprint
from kibitz.games.poker.ai.actions import ACTIONS
from kibitz.games.poker.ai.features import LAST_ROUND_FEATURES
from kibitz.games.poker.rules.state import OVER, SECOND_ROUND
from training.export import promote
from training.games import poker
from training.gate import sequential_test
from training.selfplay import new_learner, train


@pytest.fixture(autouse=True)
def _few_tables(monkeypatch):
    monkeypatch.setattr(poker, "TABLES", 12)


def trained(checkpoint, steps, threads=1):
    learner = new_learner(poker, 1, checkpoint)
    train(poker, learner, steps, 1, threads, checkpoint)
    return learner


def test_compiled_inference_gives_pytorchs_policy(tmp_path):
    model = new_learner(poker, 1, tmp_path / "none").model
    for weights in model.parameters():
        torch.nn.init.normal_(weights, std=0.08)
    examples = poker.self_play(0, model.export(), seed=1)
    assert set(examples["phase"]) == set(range(OVER))
    for example in examples:
        hands = example["hands"][: LAST_ROUND_FEATURES if example["phase"] == SECOND_ROUND else None]
        inputs = (torch.from_numpy(part[None].copy()) for part in (example["public"], hands))
        logits = poker.outputs_of(model, example["phase"], *inputs)[0, :ACTIONS].numpy(force=True)
        chances = np.exp(logits) * (example["policy"] > 0)
        assert example["policy"] == pytest.approx(chances / chances.sum(0) * example["policy"].sum(0), abs=1e-3)


def test_a_run_that_is_interrupted_or_has_more_threads_ends_the_same(tmp_path):
    whole = trained(tmp_path / "whole.npz", 4)
    cut, play = new_learner(poker, 1, tmp_path / "none"), poker.self_play

    def failing(*arguments):
        if cut.steps == 2:
            raise KeyboardInterrupt
        return play(*arguments)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("training.selfplay.SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(poker, "self_play", failing)
        train(poker, cut, 4, 1, 1, tmp_path / "cut.npz")
    resumed = trained(tmp_path / "cut.npz", 4, threads=2)
    np.testing.assert_equal(resumed.average.export(), whole.average.export())
    assert whole.average.export()["policy.last.weights"].any()


def test_the_gate_keeps_an_untrained_network_from_replacing_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.setattr("training.gate.FEWEST", 100)
    monkeypatch.setattr(poker, "GATE_MARGIN", 1.0)
    (file := tmp_path / "weights.npz").write_bytes(blueprint.FILE.read_bytes())
    verdict = promote(poker, new_learner(poker, 1, tmp_path / "none"), file)
    assert (verdict.passed, file.read_bytes()) == (False, blueprint.FILE.read_bytes())
    assert verdict.mean < 0


def test_equal_weights_draw_every_duel():
    shipped = load_weights(blueprint.FILE, blueprint.VERSION)
    assert set(islice(poker.duels(shipped, shipped, 1), 10)) == {0}


@pytest.mark.parametrize(("mean", "passes"), [(0.1, True), (0, False), (-0.1, False)])
def test_the_sequential_test_tells_a_gain_from_none(mean, passes):
    chance = random.Random(1)
    verdicts = [sequential_test((chance.gauss(mean, 1) for _ in count()), margin=0.1) for _ in range(20)]
    assert sum(verdict.passed == passes for verdict in verdicts) >= 18
