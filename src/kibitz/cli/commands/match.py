"""`kibitz match`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.flags import Changes, Csv, GameName, Json, Preset, Scheduler, Seed, chosen_options, one_format
from kibitz.cli.output import out, print_csv, print_json
from kibitz.cli.progress import progress_bar
from kibitz.core.errors import KibitzError
from kibitz.core.storage import home

if TYPE_CHECKING:
    from kibitz.arena import Results

Bots = Annotated[
    list[str],
    typer.Argument(
        metavar="BOT BOT...",
        help="A name such as `expert:effort=4`, `file.py:Name` or `cmd:COMMAND`. The last fills spare seats.",
        show_default=False,
    ),
]


def match(
    game: GameName,
    bots: Bots,
    games: Annotated[int, typer.Option(metavar="N", help="Matches to play, in all.")] = 100,
    preset: Preset = None,
    changes: Changes = None,
    seed: Seed = None,
    jobs: Annotated[int | None, typer.Option(metavar="K", help="Processes to use; every core if unset.")] = None,
    scheduler: Scheduler = None,
    round_robin: Annotated[bool, typer.Option("--round-robin", help="Each bot meets each other one alone.")] = False,
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save every match here.")] = None,
    move_limit: Annotated[float, typer.Option(metavar="SECONDS", help="How long your own bot may think.")] = 10,
    better_by: Annotated[
        float | None, typer.Option(metavar="POINTS", help="Stop once it is known if the first bot leads by this.")
    ] = None,
    less_luck: Annotated[bool, typer.Option("--less-luck", help="In poker, discount the draws and the mixes.")] = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Play bots against each other on duplicate deals, with seats rotated and 95% intervals.

    Example: `kibitz match hearts expert textbook --games 200 --set deals=1`
    """
    from kibitz.arena import BotFailed
    from kibitz.arena.run import Run
    from kibitz.engine.records import save_record

    one_format(as_json, as_csv)
    run = Run(game, bots, preset, chosen_options(changes), seed, round_robin, records, less_luck)
    try:
        with progress_bar("Playing") as progress:
            run.play(games, jobs, scheduler, move_limit, progress, better_by)
    except BotFailed as failure:
        file = (records or home() / "games") / f"{failure.results.game}-{failure.results.seed}-fault.json"
        _show(failure.results, as_json, as_csv, {"problem": str(failure), "seat": failure.seat, "record": str(file)})
        save_record(failure.record, file)
        raise KibitzError(f"{failure} To see what it saw: kibitz.load({str(file)!r}).view({failure.seat})") from None
    except (KeyboardInterrupt, KibitzError):
        if (so_far := run.results()).games:
            _show(so_far, as_json, as_csv)
        raise
    _show(run.results(), as_json, as_csv)


def _show(results: "Results", as_json: bool, as_csv: bool, fault: dict[str, object] | None = None) -> None:
    from kibitz.arena.results import FIGURES, figures
    from kibitz.reports.arena import standings

    if as_json:
        print_json({**results.to_dict(), "fault": fault})
    elif as_csv:
        print_csv([("name", *FIGURES), *((row.name, *figures(row)) for row in results.bots)])
    elif results.games:
        out.print(standings(results))
