"""Whatever has been public stays. `python -m tests.promises` records what is new."""

import inspect

import pytest

from tests.promises.public import INTERNAL, MODULES, exports, function_of, members
from tests.promises.reference import PAGE, public_classes, reference, written_doc
from tests.promises.surface import JSON_RUNS, PARTS, every_command, promises, recorded


@pytest.mark.parametrize("part", PARTS)
def test_every_promise_is_kept(part, tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path))
    for moves in "_MOVES", "_MOVES_BY_SEARCH":
        monkeypatch.setattr(f"kibitz.arena.bench.{moves}", 1)
    made = {line for line in recorded() if line.startswith(f"{part}: ")}
    assert made
    assert sorted(made - promises(part)) == []


def test_every_command_that_prints_json_is_run():
    printing = {words for words, command in every_command() if any("--json" in each.opts for each in command.params)}
    same_as_poker = {words for words in printing if words.startswith("kibitz advise ")}
    assert printing - same_as_poker <= {f"kibitz {name}" for name in JSON_RUNS}


def test_the_reference_is_up_to_date():
    assert PAGE.read_text("utf-8") == reference(), "run: .venv/bin/python -m tests.promises"


def test_everything_public_is_explained():
    """An override is explained by the class that it comes from, as a PettingZoo method is by PettingZoo."""
    functions = [thing for module in MODULES for thing in exports(module).values() if inspect.isfunction(thing)]
    silent = [thing.__qualname__ for thing in [*functions, *public_classes()] if not written_doc(thing)]
    for kind in public_classes():
        for name in members(kind):
            defined = [function_of(vars(base).get(name)) for base in kind.__mro__]
            if any(defined) and not any(each and each.__doc__ for each in defined):
                silent.append(f"{kind.__name__}.{name}")
    assert silent == []


def test_each_name_that_is_left_out_exists():
    classes = {kind.__name__: kind for kind in public_classes()}
    named = (name.split(".") for name in INTERNAL if "." in name)
    assert [(kind, member) for kind, member in named if not hasattr(classes[kind], member)] == []
