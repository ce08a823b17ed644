"""`kibitz rules`."""

from kibitz.cli.flags import Changes, GameName, Json, Preset, chosen_options
from kibitz.cli.output import out, print_json
from kibitz.games import spec_of


def rules(game: GameName, preset: Preset = None, changes: Changes = None, as_json: Json = False) -> None:
    """Print a game's rule book, for the options chosen. Into a file or a pipe, it is Markdown.

    Example: `kibitz rules goofspiel --rules grossman --set cards=6`
    """
    from rich.markdown import Markdown

    from kibitz.engine.rulebook import rulebook
    from kibitz.engine.view import plain

    spec = spec_of(game)
    options = spec.rules.options(preset, chosen_options(changes))
    text = rulebook(spec, options)
    if as_json:
        print_json({"game": spec.rules.name, "options": plain(options), "text": text})
    elif out.is_terminal:
        out.print(Markdown(text), width=min(out.width, 110))
    else:
        print(text, end="")
