"""The pipeline, on the two games that have card networks. One module, since each process compiles their self-play."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice, product

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array

from kibitz.ai.neural.card_network import (
    VALUE_UNIT,
    WORKSPACE,
    card_network,
    move_value,
    networks_of,
    plausibility,
    prepare_for_hidden,
    rate_moves,
)
from kibitz.ai.weights import load_weights, save_weights
from kibitz.core.errors import KibitzError
from kibitz.core.rng import new_rng
from kibitz.games.hearts.ai.inputs.tells import TELLS
from kibitz.games.hearts.ai.position import advance
from training import __main__ as command
from training import hearts_tells, lockstep
from training.actor_critic import CardNetwork, schedule
from training.actors import pick_for_search
from training.card_game import DEAL_OVER
from training.examples import new_examples
from training.games import gin, hearts
from training.inputs import DenseRows, Inputs
from training.selfplay import Run, training_of

each_game = pytest.mark.parametrize("game", [gin, hearts], ids=["gin", "hearts"])


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    for game in gin, hearts:
        hasty = partial(schedule, game.GAME.method._replace(rate=0.01))
        monkeypatch.setattr(game, "TRAINING", replace(game.TRAINING, actors=1, schedule=hasty))
    monkeypatch.setattr("training.actors.DECISIONS_EACH", 768)
    monkeypatch.setattr(hearts, "MOON_BONUS", 0.0)
    monkeypatch.setattr("kibitz.ai.sequential_test.FEWEST", 200)


def trained(run, threads=1):
    with ThreadPoolExecutor(threads) as actors:
        return run.train(actors)


def shipped(training):
    return load_weights(training.file, training.version)


def fill(features, rows, number):
    values, places, starts = rows.listing
    entries, features["count"] = slice(*starts[number : number + 2]), starts[number + 1] - starts[number]
    features["places"][: features["count"]], features["values"][: features["count"]] = places[entries], values[entries]


@each_game
def test_compiled_inference_gives_pytorchs_outputs(game):
    weights, model, work = shipped(game.TRAINING), game.TRAINING.new_model(), np.zeros(1, WORKSPACE)[0]
    model.adopt(weights)
    batch, _ = game.TRAINING.self_play(weights, weights, 1.0, 1)
    logits, values, preferences = (each.numpy(force=True) for each in model(batch.inputs, batch.owners, batch.doubted))
    net, inputs = networks_of(game.GAME.network, weights)[0], batch.inputs
    assert len(batch.doubted) > 10
    for decoy, number in enumerate(batch.doubted):
        moves = np.flatnonzero(batch.owners == number)
        work["count"] = len(moves)
        fill(work["situation"], inputs.situations, number)
        fill(work["hidden"], inputs.hidden, number)
        fill(work["foresight"], inputs.foresight, moves[0])
        for place, move in enumerate(moves):
            fill(work["move_features"][place], inputs.moves, move)
        rate_moves(net, work)
        prepare_for_hidden(net, work)
        value, truth = move_value(net, work, 0) / VALUE_UNIT, plausibility(net, work)
        fill(work["hidden"], inputs.decoys, decoy)
        found = [*work["logits"][: len(moves)], value, truth - plausibility(net, work)]
        assert found == pytest.approx([*logits[moves], values[moves[0]], preferences[decoy]], abs=2e-3)


def test_sparse_rows_give_the_sums_and_the_gradients_of_dense_ones():
    weights = shipped(hearts.TRAINING)
    rows = hearts.TRAINING.self_play(weights, weights, 1.0, 1)[0].inputs.situations
    layer, start = (torch.tensor(weights[name], requires_grad=True) for name in ("wide", "wide_biases"))
    dense = torch.from_numpy(csr_array(tuple(rows.listing), (len(rows), len(layer))).toarray())
    assert dense[0].any()
    assert not dense[-1].any()
    found, expected = rows.feed(start, layer), start + dense @ layer
    torch.testing.assert_close(found, expected)
    gradients = (torch.autograd.grad(sums.square().mean(), (layer, start)) for sums in (found, expected))
    torch.testing.assert_close(*gradients)


def test_close_calls_are_searched_late_in_a_run_each_beside_its_favourite():
    weights = shipped(hearts.TRAINING)
    assert hearts.TRAINING.self_play(weights, weights, 0.5, 1)[0].comparisons is None
    batch, _ = hearts.TRAINING.self_play(weights, weights, 1.0, 1)
    favourites, each = batch.comparisons
    is_rival, is_searched = favourites != torch.arange(len(favourites)), batch.found.isfinite()
    assert torch.equal(each > 0, is_searched)
    assert torch.equal(batch.owners[favourites], batch.owners)
    assert set(favourites[is_rival & is_searched].tolist()) == set(favourites[~is_rival & is_searched].tolist())
    assert 0.2 < is_searched.float().mean() < 0.6


def test_a_rival_is_searched_by_its_odds_and_weighed_to_count_once_on_average():
    work, rng, examples = np.zeros(1, WORKSPACE)[0], new_rng(1), new_examples(hearts.GAME.network, 1, 4)
    work["count"], work["logits"][:4], weights = 4, np.log([0.5, 1, 0.1, 1e-9]), []
    for _ in range(4000):
        examples.moves["weight"] = 0
        pick_for_search(work, 1, 0.1, 3.0, examples, rng)
        weights.append(examples.moves["weight"].copy())
    assert np.mean(np.array(weights) > 0, axis=0) == pytest.approx([1, 1, 0.4, 0.1], abs=0.02)
    assert np.mean(weights, axis=0) == pytest.approx([1] * 4, abs=0.15)


@pytest.mark.parametrize(("progress", "least", "most"), [(0.5, 1, 1), (1.0, 0.3, 0.8)])
def test_only_deals_that_were_written_down_move_by_move_have_returns(progress, least, most):
    weights = shipped(hearts.TRAINING)
    batch, _ = hearts.TRAINING.self_play(weights, weights, progress, 1)
    nothing = torch.zeros(len(batch.chosen))
    has_return = batch.surprises(1.0, nothing, nothing + 100) != 0
    assert least <= has_return.float().mean() <= most
    assert set(torch.where(~has_return)[0].tolist()) <= set(batch.owners[batch.found.isfinite()].tolist())


def test_in_some_hearts_deals_all_seats_but_one_play_by_the_book_and_are_never_asked():
    tables, work, rng = hearts.blank_tables([{}] * 100), np.zeros(1, WORKSPACE)[0], new_rng(1)
    for table in tables:
        hearts.GAME.deal(table, rng)
        asked = set()
        while (seat := hearts.play_on(table, work)) != DEAL_OVER:
            asked.add(seat)
            advance(table["position"], seat, work["moves"][0])
        assert asked == {seat for seat in range(4) if not table["textbooks"] >> seat & 1}
        assert len(asked) in (1, 4)
    assert np.mean(tables["textbooks"] != 0) == pytest.approx(hearts.AMONG_TEXTBOOKS, abs=0.05)


def test_a_short_fit_of_hearts_tells_points_the_same_way_as_the_shipped_one():
    fitted = hearts_tells.fit(3000, seed=2)
    seen = fitted != 0
    assert np.corrcoef(fitted[seen], TELLS[seen])[0, 1] > 0.4


def test_the_policy_learns_from_what_search_finds_between_moves_and_not_from_luck_that_they_share():
    weights, model = shipped(hearts.TRAINING), hearts.TRAINING.new_model()
    model.adopt(weights)
    batch, _ = hearts.TRAINING.self_play(weights, weights, 1.0, 1)
    is_rival = batch.comparisons.favourites != torch.arange(len(batch.owners))
    outputs = model(batch.inputs, batch.owners, batch.doubted)
    model.forward = lambda *_: outputs

    def pushes(luck):
        loss = hearts.TRAINING.loss(model, batch._replace(found=batch.found + luck), 1.0)
        return -torch.autograd.grad(loss, outputs[0])[0]

    torch.testing.assert_close(pushes(torch.randn(len(batch.chosen))[batch.owners]), pushes(0))
    on_favourites = (pushes(is_rival.float()) - pushes(0))[~is_rival & batch.found.isfinite()]
    assert (on_favourites <= 0).all()
    assert on_favourites.median() < -1e-4


@each_game
def test_a_few_seconds_of_training_beat_random_play_and_pass_the_gate(game, tmp_path, capsys):
    training, file = game.TRAINING, tmp_path / "weights.npz"
    arguments = [training.name, "--steps=100", f"--checkpoint={tmp_path / 'run.npz'}", f"--file={file}"]
    command.main([*arguments, "--threads=1"])
    weights = load_weights(file, training.version)
    assert "Promoted: +" in capsys.readouterr().out
    assert str(weights["command"]).startswith(f"python -m training {training.name} --steps 100 --seed 1")
    assert str(weights["gate"]).endswith("against untrained weights")
    assert weights["deals"] > 1000


def test_the_gate_keeps_out_level_weights_unless_told_and_worse_ones_always(tmp_path, capsys):
    training, file = hearts.TRAINING, tmp_path / "weights.npz"
    arguments = [training.name, "--steps=2", f"--checkpoint={tmp_path / 'run.npz'}", f"--file={file}"]
    learner = trained(Run(training, 2, tmp_path / "run.npz"))
    save_weights(file, training.version, learner.average.export() | {"steps": learner.steps})
    command.main([*arguments, "--gate-only"])
    assert "Not promoted" in capsys.readouterr().out  # against themselves
    command.main([*arguments, "--gate-only", "--no-worse"])
    assert "Promoted" in capsys.readouterr().out
    assert str(load_weights(file, training.version)["command"]).endswith("--no-worse")

    file.write_bytes(training.file.read_bytes())
    for leniency in [], ["--no-worse"]:
        command.main([*arguments, "--gate-only", *leniency])
        assert "Not promoted: -" in capsys.readouterr().out
        assert file.read_bytes() == training.file.read_bytes()


def test_a_run_that_is_interrupted_or_has_more_threads_ends_the_same(tmp_path):
    training = replace(hearts.TRAINING, actors=2)
    whole, cut = trained(Run(training, 5, tmp_path / "whole.npz")), Run(training, 5, tmp_path / "cut.npz")

    def failing(weights, past, progress, seed):
        if progress > 0.5:
            raise KeyboardInterrupt
        return training.self_play(weights, past, progress, seed)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("training.selfplay.SECONDS_BETWEEN_CHECKPOINTS", 0)
        trained(replace(cut, game=replace(training, self_play=failing)))
    assert cut.learner().steps == 3
    resumed = trained(cut, threads=2)
    np.testing.assert_equal(resumed.average.export(), whole.average.export())
    assert resumed.deals == whole.deals


def test_a_run_goes_on_from_shipped_weights(tmp_path):
    weights = shipped(hearts.TRAINING)
    run = Run(hearts.TRAINING, int(weights["steps"]) + 1, tmp_path / "more.npz", start=hearts.TRAINING.file)
    for name, array in run.learner().model.export().items():
        np.testing.assert_array_equal(array, weights[name])
    learner = trained(run)
    assert (learner.steps, learner.deals > weights["deals"]) == (run.steps, True)
    assert run.learner().origin.startswith(str(weights["command"]))
    with pytest.raises(KibitzError, match="Give more --steps"):
        trained(replace(run, steps=run.steps - 1, checkpoint=tmp_path / "none.npz"))


def test_weights_from_before_units_could_bend_or_be_gated_are_adopted():
    weights, model = shipped(hearts.TRAINING), hearts.TRAINING.new_model()
    newer = [name for name in model.export() if "curvatures" in name or "gates" in name]
    model.adopt({name: array for name, array in weights.items() if name not in newer})
    assert np.array_equal(model.export()["wide"], weights["wide"])
    assert not any(model.export()[name].any() for name in newer)


@pytest.mark.slow
def test_a_step_in_bfloat16_is_near_one_in_float32(tmp_path):
    weights = shipped(hearts.TRAINING)
    steps, start = int(weights["steps"]) + 1, hearts.TRAINING.file
    runs = (Run(hearts.TRAINING, steps, tmp_path / f"{low}.npz", bfloat16=low, start=start) for low in (False, True))
    exact, rough = (trained(run).model.export()["wide"] - weights["wide"] for run in runs)
    assert 0.8 < np.corrcoef(exact.ravel(), rough.ravel())[0, 1] < 0.99999


def test_a_wider_network_plays_as_the_narrow_one_that_it_adopts(monkeypatch):
    wide = CardNetwork(card_network(8, 8, 8, 8), gin.GAME.method)
    for units in "WIDE", "TRUNK", "HEAD", "NARROW":
        monkeypatch.setattr(f"kibitz.ai.neural.card_network.{units}", 4)
    narrow = CardNetwork(card_network(8, 8, 8, 8), gin.GAME.method)
    for weights in [*narrow.parameters(), *wide.parameters()]:
        torch.nn.init.normal_(weights, std=0.5)
    wide.adopt(narrow.export())
    given = Inputs(*map(DenseRows, torch.rand(5, 20, 8).bfloat16())), torch.arange(20), torch.arange(20)
    torch.testing.assert_close(wide(*given), narrow(*given), atol=1e-3, rtol=1e-4)


@pytest.mark.slow
@each_game
def test_training_in_lockstep_beats_random_play_too(game, tmp_path, capsys):
    """On a GPU, if there is one."""
    files = f"--checkpoint={tmp_path / 'run.npz'}", f"--file={tmp_path / 'weights.npz'}"
    command.main([game.TRAINING.name, "--steps=144", "--lockstep=512", *files])
    assert "Promoted: +" in capsys.readouterr().out
    assert "--lockstep 512" in str(load_weights(tmp_path / "weights.npz", game.TRAINING.version)["command"])


@pytest.mark.slow
def test_in_lockstep_a_whole_trace_returns_the_movers_outcome_of_that_deal(tmp_path, monkeypatch):
    steps, make_step = [], lockstep.Step
    monkeypatch.setattr(lockstep, "Step", lambda *parts: steps.append(make_step(*parts)) or steps[-1])
    learner = Run(gin.TRAINING, 1, tmp_path / "none.npz", start=gin.TRAINING.file).learner()
    batches, nothing, checked = gin.TRAINING.lockstep(32, learner, 1), learner.model.wide.new_zeros(32), 0
    returns = [batches(1.0)[0][0].surprises(1.0, nothing, nothing) for _ in range(lockstep.STEPS_IN_A_ROUND)][::-1]
    settled = steps[-lockstep.STEPS_IN_A_ROUND : -lockstep.UNSETTLED_STEPS]
    for (number, step), table in product(enumerate(settled), range(32)):
        outcomes = (later.outcomes[table, step.seats[table]] for later in settled[number:])
        for outcome in islice(filter(torch.isfinite, outcomes), 1):
            assert returns[number][table] == outcome
            checked += 1
    assert checked > 500
    assert not any(each.any() for each in returns[len(settled) :])


@pytest.mark.slow
def test_a_cluster_plays_what_threads_do(tmp_path):
    from distributed import LocalCluster

    settings = {"processes": False, "n_workers": 2, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, command.actors(1, cluster.scheduler_address) as actors:
        remote = Run(hearts.TRAINING, 2, tmp_path / "remote.npz").train(actors)
    local = trained(Run(hearts.TRAINING, 2, tmp_path / "local.npz"))
    np.testing.assert_equal(remote.model.export(), local.model.export())


@each_game
def test_equal_weights_draw_every_duel(game):
    weights = shipped(game.TRAINING)
    assert list(islice(game.TRAINING.duels(weights, weights, 1), 200)) == pytest.approx([0] * 200, abs=1e-9)


@pytest.mark.parametrize("name", ["gin", "oklahoma", "hearts", "hearts_variants", "poker", "poker_variants"])
def test_shipped_weights_say_how_they_were_made(name):
    weights = shipped(training_of(name))
    assert f"--seed {weights['seed']}" in str(weights["command"])
    assert weights["steps"] > 0
    assert str(weights["gate"]).startswith("+")


@pytest.mark.slow
def test_the_poker_variants_learn_to_beat_untrained_weights(tmp_path, capsys):
    command.main(
        ["poker_variants", "--steps=100", f"--checkpoint={tmp_path / 'run.npz'}", f"--file={tmp_path / 'w.npz'}"]
    )
    assert "Promoted: +" in capsys.readouterr().out
