import csv
import io
import json
import re
import shlex
import subprocess
import sys
from importlib import metadata

import platformdirs
import pytest

import kibitz
from kibitz.games import GAMES, spec_of
from tests.promises.surface import SAMPLES
from tests.terminal import refusal, run, run_json


@pytest.mark.parametrize("command", ["", "serve", "play", "solve", "advise", "insights", "match", "exploit"])
def test_each_command_has_help_with_an_example(command):
    assert "Example:" in run(*command.split(), "--help").stdout


def test_the_version_is_the_installed_one():
    assert run("--version").stdout == f"kibitz {metadata.version('kibitz')}\n"


def test_json_before_a_subcommand_of_tables_is_not_ignored():
    assert "kibitz tables list --json" in refusal("tables", "--json", "list")


def test_a_small_table_is_not_listed_as_a_megabyte(tmp_path):
    run("solve", "--cards", 3, KIBITZ_HOME=tmp_path)
    assert re.search(r"discard-margin-random-3 +\d kB", run("tables", KIBITZ_HOME=tmp_path).stdout)


def test_help_does_not_wait_for_numba():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "kibitz", "--help"], capture_output=True, text=True
    )
    assert "kibitz.cli" in imports.stderr
    assert not any(heavy in imports.stderr for heavy in ("numba", "numpy", "fastapi"))


def test_solve_as_a_table_as_json_and_as_csv():
    flags = "solve", "--order", "6,5,4,3,2,1", "--rules", "grossman"
    found = run_json(*flags, "--fresh", "--threads", 1)
    assert found["openings"]["6"]["6"] == pytest.approx(0.5769, abs=1e-4)
    assert 0 < found["error_bound"] < 1e-4 < found["seconds"]
    (row,) = csv.DictReader(io.StringIO(run(*flags, "--csv").stdout))
    assert {bid: float(chance) for bid, chance in row.items()} == {"upcard": 6, **found["openings"]["6"]}
    assert "26.3 16.0    · 57.7" in run(*flags).stdout


def test_advice_on_a_typed_position():
    found = run_json(
        "advise", "gops", "--mine", "8, 7", "--theirs", "4 7", "--upcard", 5, "--prizes", 9, "--ties", "carry"
    )
    assert (found["value"], found["strategy"], found["exact"]) == (14, {"7": 1, "8": 0}, True)
    assert found["bids"]["7"] > found["bids"]["8"]
    behind = run_json(
        "advise", "goofspiel", "--mine", "K", "--theirs", "Q", "--upcard", "A", "--lead", -1, "--goal", "win"
    )
    assert behind["value"] == 0.5


@pytest.mark.parametrize("game", GAMES)
def test_the_example_in_each_games_help_gets_advice(game):
    assert run_json("advise", game, *shlex.split(spec_of(game).coach.example))["reason"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve --cards 14", "from 1 to 13"),
        ("solve --set tie=carry", 'Did you mean "ties"'),
        ("solve --set ties", "OPTION=VALUE"),
        ("solve --set players=3", "two-player"),
        ("advise goofspiel --mine 1,2,3 --theirs 1,2 --upcard 1 --prizes 2,3", "same number of cards"),
        ("advise goofspiel", "--mine and --theirs"),
        ("advise snap", "Unknown game"),
        ("play gops --against nobody", "Unknown bot"),
        ("play gops --set seed=1", "Unknown option"),
        ("play hearts --against club,club", "3 other seats"),
        ("review absent.json", "Cannot read"),
        ("exploit nobody", "Unknown bot"),
    ],
)
def test_bad_input_exits_2_with_its_cause(words, message):
    assert message in refusal(*words.split())


def test_a_tilde_that_the_shell_left_alone_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    at_home = {"HOME": tmp_path / "home", "XDG_CACHE_HOME": platformdirs.user_cache_path()}  # with the kernels kept
    flags = "play", "goofspiel", "--against", "match", "--save=~/game.json"
    run(*flags, "--set", "cards=2", typed="1\nsave ~no-such-user/game.json\n", **at_home)
    assert (tmp_path / "~no-such-user" / "game.json").exists()
    assert "Final score" in run(*flags, typed="2\n", **at_home).stdout


def test_a_session_with_a_slip_a_hint_an_undo_and_a_break(tmp_path):
    file = tmp_path / "game.json"
    flags = "play", "goofspiel", "--against", "match", "--save", file
    first = run(*flags, "--set", "order=3,1,2", typed="9\nhint\n2\nundo\n A \r\nquit\n")
    assert "You do not hold the 9" in first.stderr
    assert all(words in first.stdout for words in ("The position is worth", "Taken back", "To resume"))
    assert list(kibitz.load(file).turns()) == [(0, "1"), (1, "3")]
    assert run_json("advise", "--record", file, "--seat", 0)["strategy"].keys() == {"2", "3"}
    assert "other rules" in refusal(*flags, "--set", "ties=carry")
    assert "Final score: You 3, Match 3" in run(*flags, typed="2\n3\n").stdout
    assert {"seat", "played", "best", "loss"} <= run_json("review", file)["moves"][0].keys()
    assert "6 moves reviewed" in run("review", file).stdout


def test_a_file_that_is_no_record_is_never_overwritten(tmp_path):
    (file := tmp_path / "notes.txt").write_text("my notes")
    refusal("play", "gops", "--save", file)
    assert "exists already" in run("play", "gops", typed=f"save {file}\n").stderr
    assert file.read_text() == "my notes"


@pytest.mark.slow
def test_a_finished_game_is_kept_for_insights_and_several_files_are_reviewed_at_once(tmp_path):
    assert "No games are kept yet" in refusal("insights", KIBITZ_HOME=tmp_path)
    flags = "play", "gops", "--against", "perfect", "--seat", 1, "--set", "order=1,4,3,2"
    run(*flags, typed="4\n1\n2\n3\n", KIBITZ_HOME=tmp_path)
    assert "Bidding too much for a low prize" in run("insights", KIBITZ_HOME=tmp_path).stdout
    (kept,) = (tmp_path / "games").iterdir()
    (copy := tmp_path / "copy.json").write_bytes(kept.read_bytes())
    moves = run_json("review", kept, copy)["moves"]
    assert (len(moves), {move["file"] for move in moves}) == (16, {str(kept), str(copy)})
    assert "copy.json: This is a game of goofspiel" in refusal("import", SAMPLES / "hands.phhs", copy)


def test_leaving_a_game_keeps_it(tmp_path):
    run("play", "gops", "--against", "match", typed="7\n", KIBITZ_HOME=tmp_path)
    (saved,) = (tmp_path / "games").iterdir()
    assert json.loads(saved.read_text())["deals"][0]["moves"][0] == [0, "7"]


def test_people_share_a_keyboard():
    screen = run("play", "gops", "--against", "human", "--set", "order=2,1", typed="2\n1\n1\n2\n").stdout
    assert "Player 0 won." in screen


def test_the_rule_book_follows_the_flags():
    assert "joins the next prize" in run("rules", "gops", "--rules", "grossman").stdout
    assert run_json("rules", "gops", "--set", "cards = 5")["options"]["cards"] == 5
