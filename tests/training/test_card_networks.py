"""The pipeline, on the two games that have card networks. One module, since each process compiles their self-play."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import numpy as np
import pytest
import torch

from kibitz.ai.neural.card_network import (
    VALUE_UNIT,
    WORKSPACE,
    move_value,
    networks_of,
    plausibility,
    prepare_for_hidden,
    rate_moves,
)
from kibitz.ai.sequential_test import sequential_test
from kibitz.ai.weights import load_weights
from training import __main__ as command
from training.games import gin, hearts, hearts_variants, oklahoma, poker, poker_variants
from training.selfplay import Run

each_game = pytest.mark.parametrize("game", [gin, hearts], ids=["gin", "hearts"])


pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    for game in gin, hearts:
        monkeypatch.setattr(game, "ACTORS", 2)
        monkeypatch.setattr(game, "DECISIONS_EACH", 384)
    monkeypatch.setattr(hearts, "MOON_BONUS", 0.0)
    monkeypatch.setattr("training.actor_critic.RATE", 0.01)
    monkeypatch.setattr("kibitz.ai.sequential_test.FEWEST", 200)


def trained(run, threads=1):
    with ThreadPoolExecutor(threads) as actors:
        return run.train(actors)


def shipped(game):
    return load_weights(game.FILE, game.VERSION)


def fill(features, row):
    values = torch.from_numpy(row).view(torch.bfloat16).float().numpy()
    places = np.flatnonzero(values)
    features["count"] = len(places)
    features["places"][: len(places)], features["values"][: len(places)] = places, values[places]


@each_game
def test_compiled_inference_gives_pytorchs_outputs(game):
    weights, model, work = shipped(game), game.new_model(), np.zeros(1, WORKSPACE)[0]
    model.adopt(weights)
    examples, _ = game.self_play(weights, weights, 1.0, seed=1)
    logits, values, preferences = (outputs.numpy(force=True) for outputs in model(examples))
    net = networks_of(game.NETWORK, weights)[0]
    assert len(examples.doubted) > 10
    for decoy, number in enumerate(examples.doubted):
        moves = np.flatnonzero(examples.moves["decision"] == number)
        work["count"] = len(moves)
        fill(work["situation"], examples.situations[number])
        fill(work["hidden"], examples.hidden[number])
        fill(work["foresight"], examples.foresight[moves[0]])
        for place, move in enumerate(moves):
            fill(work["move_features"][place], examples.move_features[move])
        rate_moves(net, work)
        prepare_for_hidden(net, work)
        value, truth = move_value(net, work, 0) / VALUE_UNIT, plausibility(net, work)
        fill(work["hidden"], examples.decoys[decoy])
        found = [*work["logits"][: len(moves)], value, truth - plausibility(net, work)]
        assert found == pytest.approx([*logits[moves], values[moves[0]], preferences[decoy]], abs=2e-3)


@each_game
def test_a_few_seconds_of_training_beat_random_play_and_pass_the_gate(game, tmp_path, capsys):
    name, file = game.__name__.rpartition(".")[2], tmp_path / "weights.npz"
    command.main([name, "--steps=60", f"--checkpoint={tmp_path / 'run.npz'}", f"--file={file}", "--threads=1"])
    weights = load_weights(file, game.VERSION)
    assert "Promoted: +" in capsys.readouterr().out
    assert str(weights["command"]).startswith(f"python -m training {name} --steps 60 --seed 1")
    assert str(weights["gate"]).endswith("against untrained weights")
    assert weights["deals"] > 500

    gate = [name, "--steps=60", f"--checkpoint={tmp_path / 'run.npz'}", f"--file={file}", "--gate-only"]
    command.main(gate)
    assert "Not promoted" in capsys.readouterr().out  # against themselves
    command.main([*gate, "--no-worse"])
    assert "Promoted" in capsys.readouterr().out
    assert str(load_weights(file, game.VERSION)["command"]).endswith("--no-worse")

    file.write_bytes(game.FILE.read_bytes())
    for leniency in [], ["--no-worse"]:
        command.main([*gate, *leniency])
        assert "Not promoted: -" in capsys.readouterr().out
        assert file.read_bytes() == game.FILE.read_bytes()


def test_a_run_that_is_interrupted_or_has_more_threads_ends_the_same(tmp_path):
    whole, cut, play = (
        trained(Run(hearts, 5, tmp_path / "whole.npz")),
        Run(hearts, 5, tmp_path / "cut.npz"),
        hearts.self_play,
    )

    def failing(weights, past, progress, seed):
        if progress > 0.5:
            raise KeyboardInterrupt
        return play(weights, past, progress, seed)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("training.selfplay.SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(hearts, "self_play", failing)
        trained(cut)
    assert cut.learner().steps == 3
    resumed = trained(cut, threads=2)
    np.testing.assert_equal(resumed.average.export(), whole.average.export())
    assert resumed.deals == whole.deals


def test_a_run_goes_on_from_shipped_weights(tmp_path):
    weights = shipped(hearts)
    run = Run(hearts, int(weights["steps"]) + 1, tmp_path / "more.npz", start=hearts.FILE)
    for name, array in run.learner().model.export().items():
        np.testing.assert_array_equal(array, weights[name])
    learner = trained(run)
    assert (learner.steps, learner.deals > weights["deals"]) == (run.steps, True)
    assert run.learner().origin.startswith(str(weights["command"]))


def test_a_cluster_plays_what_threads_do(tmp_path):
    from distributed import LocalCluster

    settings = {"processes": False, "n_workers": 2, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, command.actors(1, cluster.scheduler_address) as actors:
        remote = Run(hearts, 2, tmp_path / "remote.npz").train(actors)
    np.testing.assert_equal(remote.model.export(), trained(Run(hearts, 2, tmp_path / "local.npz")).model.export())


@each_game
def test_equal_weights_draw_every_duel(game):
    assert list(islice(game.duels(shipped(game), shipped(game), 1), 200)) == pytest.approx([0] * 200, abs=1e-9)


@pytest.mark.parametrize("game", [gin, oklahoma, hearts, hearts_variants, poker, poker_variants])
def test_shipped_weights_say_how_they_were_made(game):
    weights = shipped(game)
    assert f"--seed {weights['seed']}" in str(weights["command"])
    assert weights["steps"] > 0
    assert str(weights["gate"]).startswith("+")


@pytest.mark.parametrize(("mean", "passes"), [(0.1, True), (0, False), (-0.1, False)])
def test_the_sequential_test_tells_a_gain_from_none(mean, passes):
    chance = random.Random(1)
    verdicts = [sequential_test((chance.gauss(mean, 1) for _ in count()), margin=0.1) for _ in range(20)]
    assert sum(verdict.passed == passes for verdict in verdicts) >= 18


def test_the_poker_variants_learn_to_beat_untrained_weights(tmp_path, capsys):
    command.main(
        ["poker_variants", "--steps=100", f"--checkpoint={tmp_path / 'run.npz'}", f"--file={tmp_path / 'w.npz'}"]
    )
    assert "Promoted: +" in capsys.readouterr().out
