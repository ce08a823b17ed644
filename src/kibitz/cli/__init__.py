"""The `kibitz` command. Each module imports Numba only when its command runs, so that `--help` is quick."""

import os
import signal
import sys
from importlib import metadata
from typing import Annotated

import typer

from kibitz.cli.commands import (
    advise,
    bench,
    engine,
    exploit,
    import_hands,
    insights,
    match,
    play,
    review,
    rules,
    serve,
    solve,
    tables,
    tournament,
)
from kibitz.cli.output import complain, make_do_with_any_console
from kibitz.core.errors import KibitzError

BAD_INPUT = 2
INTERRUPTED = 130  # what Typer makes of Ctrl-C

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown")
app.command()(serve.serve)
app.command()(serve.backup)
app.command()(play.play)
app.command()(solve.solve)
app.add_typer(tables.app, name="tables")
app.add_typer(advise.app, name="advise")
app.command()(review.review)
app.command()(insights.insights)
app.command("import")(import_hands.import_hands)
app.command()(match.match)
app.command()(tournament.tournament)
app.command()(engine.engine)
app.command()(exploit.exploit)
app.command()(bench.bench)
app.command()(rules.rules)


@app.callback(invoke_without_command=True)
def kibitz(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version that is installed.")] = False,
) -> None:
    """Goofspiel, Gin Rummy, Hearts and five-card draw: play, study and solve them.

    With no command, it opens the table in your browser. Example: `kibitz play goofspiel`
    """
    if version:
        print(f"kibitz {metadata.version('kibitz')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    _end_tidily_on_signals()
    make_do_with_any_console()
    try:
        try:
            app(prog_name="kibitz")
        finally:
            sys.stdout.flush()  # or a full disk would be found too late to tell
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            complain("Interrupted. Nothing that was stored has been harmed.")
        raise
    except KibitzError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python would flush it again as it leaves
        if not isinstance(error, BrokenPipeError):
            complain(f"Cannot use {error.filename or 'the output'}: {error.strerror}. Make room, or use another place.")
        sys.exit(BAD_INPUT)


def _end_tidily_on_signals() -> None:
    """As on Ctrl-C, when told to end, or when the terminal is closed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # nohup has it ignored
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
