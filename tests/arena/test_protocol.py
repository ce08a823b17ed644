import json
import shlex
import sys
from pathlib import Path

import pytest
from deno import find_deno_bin

import kibitz
from kibitz.arena import match
from kibitz.protocol.host import Engine, EngineFault
from kibitz.protocol.messages import written
from tests.terminal import refusal, run, spawn

EXAMPLE = Path(__file__).parents[2] / "examples" / "engine.js"
HELLO = """import sys; input(); print('{"protocol": 1}', flush=True); input()"""


def command(*words):
    return "cmd:" + shlex.join(map(str, words))


def test_the_javascript_example_plays_as_match_does(monkeypatch):
    monkeypatch.setenv("DENO_NO_UPDATE_CHECK", "1")
    results = match("goofspiel", [command(find_deno_bin(), "run", "--no-config", EXAMPLE), "plus-two"], 2, jobs=1)
    assert [row.mean for row in results.bots] == [25, 66]


def test_our_engine_answers_every_line_and_outlives_bad_ones():
    view = kibitz.new("goofspiel", order="descending").view(0)
    hello, choose = {"type": "hello", "protocol": 1, "game": "gops"}, {"type": "choose", "view": written(view)}
    messages = [choose, hello | {"protocol": 2}, hello, {"type": "choose", "view": {"moves": ["1"]}}, [], choose]
    done = spawn("engine", "match", typed="\ufeff" + "\r\n\r\n".join(map(json.dumps, messages)))
    replies = list(map(json.loads, done.stdout.splitlines()))
    assert ["error" in reply for reply in replies] == [True, True, False, True, True, False]
    assert (replies[2]["protocol"], replies[-1], done.returncode, done.stderr) == (1, {"move": "13"}, 0, "")


@pytest.mark.parametrize(
    ("then", "problem"),
    [
        ("print('thinking')", "Print anything else to standard error"),
        ("print('{}')", "must answer with"),
        ("sys.exit(3)", "exit status 3"),
        ("input()", "took more than 0.3 s"),
    ],
)
def test_an_engine_that_breaks_the_protocol_is_told_how(then, problem):
    engine = Engine(command(sys.executable, "-c", f"{HELLO}; {then}"))
    engine.greet("goofspiel", 0)
    with pytest.raises(EngineFault, match=problem):
        engine.choose(kibitz.new("goofspiel").view(0), 0.3 if "took" in problem else 30)


@pytest.mark.parametrize(("bot", "message"), [("cmd:", "not a command"), ("cmd:./absent", "cannot be started")])
def test_a_wrong_command_is_refused(bot, message):
    assert message in refusal("play", "gops", "--against", bot)


def test_ones_own_bot_plays_at_the_terminal_and_its_failure_loses_no_move(tmp_path):
    (bot := tmp_path / "Mine.py").write_text("class Mine:\n    def choose(self, view):\n        return view.hand[1]")
    done = run("play", "gops", "--set=cards=2", "--against", bot, "--save", tmp_path / "game.json", typed="1\n2\n")
    assert (done.returncode, "Mine failed: IndexError" in done.stderr) == (2, True)
    assert [move for _, move in kibitz.load(tmp_path / "game.json").turns()] == ["1", "2", "2"]
