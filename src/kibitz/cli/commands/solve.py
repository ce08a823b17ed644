"""`kibitz solve`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.flags import (
    CardsFlag,
    Changes,
    Csv,
    Goal,
    Json,
    Order,
    Preset,
    Scheduler,
    Ties,
    chosen_options,
    one_format,
)
from kibitz.cli.output import aside, out, print_csv, print_json
from kibitz.cli.progress import progress_bar
from kibitz.core.sizes import read_size, readable_size
from kibitz.reports.solver import assurance, openings

if TYPE_CHECKING:
    from kibitz.games.goofspiel.rules.options import GoofspielOptions
    from kibitz.games.goofspiel.solver.forecast import Forecast
    from kibitz.games.goofspiel.solver.whole import Solution

_LONG_SOLVE = 2  # seconds

Threads = Annotated[int | None, typer.Option(metavar="K", min=1, max=1024, help="Threads to use; every core if unset.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Ignore every stored or shipped table.")]
Whole = Annotated[bool, typer.Option("--whole", help="Store every round, even if the first ones are shipped.")]
Export = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the whole strategy as .csv, or the game as Gambit's .efg.")
]
Memory = Annotated[str | None, typer.Option(metavar="SIZE", help="A limit such as 4GB; half the machine's if unset.")]


def solve(
    cards: CardsFlag = None,
    ties: Ties = None,
    order: Order = None,
    goal: Goal = None,
    preset: Preset = None,
    changes: Changes = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    memory: Memory = None,
    fresh: Fresh = False,
    whole: Whole = False,
    export: Export = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Solve two-player Goofspiel exactly, and show how to open.

    A long solve that was interrupted goes on from where it stopped.

    Example: `kibitz solve --cards 6 --order descending --rules grossman`
    """
    from kibitz.games.goofspiel.rules.match import RULES
    from kibitz.games.goofspiel.solver.export import export_game
    from kibitz.games.goofspiel.solver.whole import NotStored, Request, solve_rules

    one_format(as_json, as_csv)
    options = RULES.options(preset, chosen_options(changes, cards=cards, ties=ties, order=order, goal=goal))
    limit = None if memory is None else read_size(memory)
    if export:
        export_game(options, export)
        aside.print(f"Written to {export}.", soft_wrap=True)
        if options.players > 2:
            return
    try:
        with progress_bar("Solving") as progress:
            request = Request(threads, scheduler, limit, fresh, whole, _announce, progress)
            solution = solve_rules(options, request)
    except NotStored as error:
        _show(error.solution, options, as_json, as_csv)
        raise
    _show(solution, options, as_json, as_csv)


def _show(solution: "Solution", options: "GoofspielOptions", as_json: bool, as_csv: bool) -> None:
    from kibitz.engine.view import plain

    if as_json:
        found = {"options": plain(options), **plain(solution), "path": solution.path and str(solution.path)}
        del found["exploitability" if options.bids == "shown" else "error_bound"]
        print_json(found)
    elif as_csv:
        rows = [(upcard, *mix.values()) for upcard, mix in solution.openings.items()]
        print_csv([("upcard", *options.hands[0]), *rows])
    else:
        rules = f"ties={options.ties} order={options.order if isinstance(options.order, str) else 'listed'}"
        out.print(f"Goofspiel, {options.cards} cards, {rules} goal={options.goal}")
        out.print(openings(solution))
        out.print(_proof(solution, options), soft_wrap=True)


def _announce(forecast: "Forecast") -> None:
    if forecast.done:
        aside.print(f"Taking up an interrupted solve, of which {math.floor(100 * forecast.done)}% is done.")
    if forecast.seconds >= _LONG_SOLVE:
        time = f"{forecast.seconds:.0f} s" if forecast.seconds < 120 else f"{forecast.seconds / 60:.0f} min"
        needs = f"{readable_size(forecast.memory)} of memory and {readable_size(forecast.disk)} of disk"
        aside.print(f"Solving {forecast.games:,} matrix games: about {time}, {needs}.", soft_wrap=True)


def _proof(solution: "Solution", options: "GoofspielOptions") -> str:
    if options.bids == "hidden":
        unit = "points" if options.goal == "margin" else "where a win is 1 and a loss -1"
        return f"{assurance(solution)} {unit}. Solved by CFR in {solution.seconds:.2f} s."
    bound = f"{assurance(solution)} {'points' if options.goal == 'margin' else 'in the chance to win'}."
    if not solution.seconds:
        return f"{bound} Read from a stored table; --fresh solves it again."
    stored = f"\nStored in {solution.path}" if solution.path else ""
    part = f"the last {1 - solution.resumed:.0%} of " if solution.resumed else ""
    return f"{bound} Solved {part}{solution.games:,} matrix games in {solution.seconds:.2f} s.{stored}"
