from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
import torch

from kibitz.ai.network import network
from kibitz.ai.weights import load_weights
from kibitz.games.poker.ai import blueprint
from kibitz.games.poker.ai.actions import ACTIONS
from kibitz.games.poker.ai.features import LAST_ROUND_FEATURES
from kibitz.games.poker.rules.state import OVER, SECOND_ROUND
from training.games import poker
from training.perceptrons import Networks
from training.selfplay import Run

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _few_tables(monkeypatch):
    monkeypatch.setattr(poker, "TABLES", 12)


def test_compiled_inference_gives_pytorchs_policy():
    model = poker.new_model()
    for weights in model.parameters():
        torch.nn.init.normal_(weights, std=0.08)
    examples, _ = poker.self_play(model.export(), {}, 0.0, seed=1)
    assert set(examples["phase"]) == set(range(OVER))
    for example in examples:
        hands = example["hands"][: LAST_ROUND_FEATURES if example["phase"] == SECOND_ROUND else None]
        inputs = (torch.from_numpy(part[None].copy()) for part in (example["public"], hands))
        logits = poker.outputs_of(model, example["phase"], *inputs)[0, :ACTIONS].numpy(force=True)
        chances = np.exp(logits) * (example["policy"] > 0)
        assert example["policy"] == pytest.approx(chances / chances.sum(0) * example["policy"].sum(0), abs=1e-3)


def test_two_steps_change_the_policy(tmp_path):
    with ThreadPoolExecutor(2) as actors:
        learner = Run(poker.TRAINING, 2, tmp_path / "run.npz").train(actors)
    assert learner.average.export()["policy.last.weights"].any()


def test_a_run_goes_on_from_the_shipped_weights(tmp_path):
    shipped = load_weights(blueprint.FILE, blueprint.VERSION)
    learner = Run(poker.TRAINING, 10**6, tmp_path / "run.npz", start=blueprint.FILE).learner()
    assert learner.steps == shipped["steps"]
    assert np.array_equal(learner.average.export()["policy.last.weights"], shipped["policy.last.weights"])


def test_a_wider_network_plays_as_the_narrow_one_that_it_adopts():
    inputs = np.dtype([("cards", "f4", 8)])
    narrow, wide = (Networks({"policy": np.dtype((network(inputs, width, width, 3), 1))}) for width in (4, 12))
    for weights in [*narrow.parameters(), *wide.parameters()]:
        torch.nn.init.normal_(weights)
    wide.adopt(narrow.export())
    signal = torch.rand(20, 8)
    assert torch.allclose(wide("policy", 0, signal), narrow("policy", 0, signal), atol=1e-5)


def test_equal_weights_draw_every_duel():
    shipped = load_weights(blueprint.FILE, blueprint.VERSION)
    assert set(islice(poker.duels(shipped, shipped, 1), 10)) == {0}
