"""All that users may rely on, as lines of text: one for each promise."""

import inspect
import io
import json
import random
import tempfile
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path

import typer

import kibitz
from kibitz.cli import app
from kibitz.engine.options import option_text
from kibitz.games import GAMES, spec_of
from kibitz.web.app import make_app
from kibitz.web.session.guests import Guests
from kibitz.web.store.database import Store, database_file
from tests.games.conformance import positions
from tests.promises.public import MODULES, exports, field_names, is_ours, members, unexported_classes

RECORDED = Path(__file__).with_name("surface.txt")
SAMPLES = Path(__file__).parent.parent / "samples"

# A run of each command that takes --json, and another for each other shape of its answer.
JSON_RUNS = {
    "solve": "solve --cards 3 --fresh",
    "tables": "tables",
    "tables list": "tables list",
    "tables verify": "tables verify discard-margin-random-3",
    "tables remove": "tables remove --all",
    "advise": "advise goofspiel --mine 7,8 --theirs 4,7 --upcard 5 --prizes 9",
    "advise poker": "advise poker --record poker.json --effort 0.05",
    "review": "review goofspiel.json",
    "review HISTORY": "review hands.txt --deal 1 --effort 0.05",
    "review FILES": "review goofspiel.json poker.json",
    "insights": "insights goofspiel.json",
    "import": "import hands.txt",
    "match": "match goofspiel match plus-two random --round-robin --games 12 --jobs 1 --seed 1 --set cards=3",
    "tournament": "tournament goofspiel FOLDER --with match --with random --games 1 --set cards=2",
    "backup": "backup COPY",
    "exploit": "exploit match --cards 3",
    "exploit poker": "exploit always-call --game poker --set players=2 --effort 0.01",
    "bench": "bench goofspiel",
    "rules": "rules goofspiel",
}
_KEYED_BY_DATA = (
    "openings",
    "openings.*",
    "their_openings",
    "their_openings.*",
    "leaks[].bids",
    "strategy",
    "bids",
    "points",
    "points.*",
    "moves",
)


def python():
    for module in MODULES:
        for name, thing in exports(module).items():
            yield from _named(f"{module}.{name}", thing)
    for name, kind in unexported_classes().items():
        yield from _named(name, kind)


def _named(name, thing):
    yield name
    if inspect.isfunction(thing):
        yield from _parameters(name, thing)
    elif is_ours(thing):
        for member in members(thing):
            found = inspect.getattr_static(thing, member, None)
            yield from _named(f"{name}.{member}", found) if inspect.isfunction(found) else [f"{name}.{member}"]
        if issubclass(thing, tuple):
            yield f"{name} unpacks as {', '.join(field_names(thing))}"
        if issubclass(thing, BaseException | str | int):
            yield from (f"{name} is a kind of {base.__name__}" for base in thing.__mro__[1:-1])


def _parameters(name, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    needed = [each.name for each in parameters if each.default is each.empty and each.kind != each.VAR_KEYWORD]
    yield f"{name}() needs {', '.join(needed) or 'nothing'}"
    for place, each in enumerate(parameters):
        where = f" in place {place}" if each.kind == each.POSITIONAL_OR_KEYWORD else ""
        yield f"{name}() takes {each.replace(annotation=each.empty)}{where}"


def games():
    for name, aliases in GAMES.items():
        spec = spec_of(name)
        yield from (f"{name} answers to {alias}" for alias in aliases)
        yield from (f"{name} has the bot {bot}" for bot in spec.bots)
        yield from (f"{name} has the maxim {maxim}" for maxim in spec.bots["textbook"].maxims)
        yield f"{name} starts from the preset {next(iter(spec.rules.presets))}"
        for preset in spec.rules.presets:
            for key, value in asdict(spec.rules.options(preset)).items():
                yield f"{name} {preset} sets {key}={option_text(value)}"
        match = kibitz.new(name, seed=1, deals=1)
        views = [*(game.view(0) for game in positions(match, random.Random(1), "random")), match.view(0)]
        yield from (f"{name} view has {key}" for view in views for key in view.to_dict())


def commands():
    for words, command in every_command():
        yield words
        for parameter in command.params:
            if parameter.param_type_name == "argument":
                yield f"{words} takes {parameter.metavar or parameter.name}"
            else:
                default = "" if parameter.default is None or parameter.is_flag else f" ({parameter.default} if unset)"
                yield from (f"{words} {flag}{default}" for flag in parameter.opts)


def every_command(words="kibitz", command=None):
    command = command or typer.main.get_command(app)
    yield words, command
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from every_command(f"{words} {name}", command.get_command(None, name))


def json_keys():
    with tempfile.TemporaryDirectory() as folder:
        inputs = _inputs(Path(folder))
        for name, words in JSON_RUNS.items():
            with redirect_stdout(io.StringIO()) as printed:
                app([*(inputs.get(word, word) for word in words.split()), "--json"], standalone_mode=False)
            yield from (f"{name}: {key}" for key in _keys(json.loads(printed.getvalue())))


def _inputs(folder):
    goofspiel, hands = kibitz.new("goofspiel", cards=3, seed=1), (SAMPLES / "pokerstars.txt").read_text("utf-8")
    list(positions(goofspiel, random.Random(1), "random"))
    texts = {
        "goofspiel.json": json.dumps(goofspiel.record()),
        "poker.json": json.dumps(kibitz.new("poker", seed=1, players=2).record()),
        "hands.txt": f"{hands}\n\n{hands.splitlines()[0]}\n",  # the last hand is cut short, and so skipped
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    Store(database_file()).close()
    return {name: str(folder / name) for name in (*texts, "COPY")} | {"FOLDER": str(folder)}


def _keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield (longer := f"{path}.{'*' if path in _KEYED_BY_DATA else key}".lstrip("."))
            yield from () if key in ("beliefs", "trend") else _keys(item, longer)  # their keys follow the game


def routes():
    web = make_app((), None, Guests([]))
    for path, methods in web.openapi()["paths"].items():
        for method, about in methods.items():
            yield (route := f"{method.upper()} {path}")
            yield from (f"{route} takes {each['name']}" for each in about.get("parameters", ()) if each["in"] != "path")
    yield f"WEBSOCKET {web.url_path_for('socket', table='{table}')}"


PARTS = {"python": python, "game": games, "command": commands, "json": json_keys, "route": routes}


def promises(part):
    return {f"{part}: {line}" for line in PARTS[part]()}


def recorded():
    return set(RECORDED.read_text("utf-8").splitlines()) if RECORDED.exists() else set()
