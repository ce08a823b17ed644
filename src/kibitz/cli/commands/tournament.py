"""`kibitz tournament`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.flags import Changes, Csv, GameName, Json, Preset, Scheduler, Seed, chosen_options, one_format
from kibitz.cli.output import aside, csv_text, out, print_csv, print_json
from kibitz.cli.progress import progress_bar
from kibitz.core.cluster import refuse_both
from kibitz.core.errors import KibitzError, printable
from kibitz.core.machine import cores
from kibitz.core.storage import expanded, write_text

if TYPE_CHECKING:
    from kibitz.tournament.pairings import Conditions, Pairing
    from kibitz.tournament.standings import Table

Folder = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="Each NAME.py here holds one class with `choose`.", show_default=False)
]
Others = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="BOT", help="Also enter one of ours, or `cmd:COMMAND`; may be repeated."),
]
Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="FOLDER", help="For the pages, CSV and logs; `results` in FOLDER if unset."),
]


def tournament(
    game: GameName,
    folder: Folder,
    others: Others = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="Games for each pairing.")] = 20,
    move_time: Annotated[float, typer.Option(metavar="SECONDS", help="How long an entrant may think.")] = 5,
    memory: Annotated[int, typer.Option(metavar="MB", min=256, help="How much an entrant may hold.")] = 1024,
    results: Out = None,
    preset: Preset = None,
    changes: Changes = None,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="K", min=1, max=256, help="Pairings at once; one a core if unset.")
    ] = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Play every bot in a folder against every other, and rate them. Run it again to resume.

    A crash, a hang or an illegal move forfeits one game. It is no sandbox: an entrant can do all that you can.

    Example: `kibitz tournament goofspiel students --with textbook --games 10`
    """
    from kibitz.api.matches import start
    from kibitz.engine.game import read_seed
    from kibitz.engine.view import plain
    from kibitz.games import spec_of
    from kibitz.reports.tournament import standing_rows, standings
    from kibitz.tournament.entrants import entrants_in
    from kibitz.tournament.journal import Journal
    from kibitz.tournament.pairings import Conditions
    from kibitz.tournament.schedule import round_robin
    from kibitz.tournament.standings import table_of

    one_format(as_json, as_csv)
    if not move_time > 0:
        raise KibitzError("--move-time must be more than 0 seconds.")
    refuse_both("jobs", jobs, scheduler)
    rules, given = spec_of(game).rules, chosen_options(changes)
    first = start(rules.name, preset, given, read_seed(seed))
    first.view(0).to_dict()  # compiles here, and not in every entrant at once
    entrants, results = entrants_in(expanded(folder), others or [], rules.name), expanded(results or folder / "results")
    journal = Journal(results)
    conditions = Conditions(
        rules.name, plain(rules.options(preset, given)), journal.seed(seed), games, move_time, memory
    )
    with progress_bar("Playing") as progress:
        pairings = round_robin(conditions, entrants, journal, scheduler or jobs or cores(), progress)
    table = table_of([entrant.name for entrant in entrants], pairings)
    _hand_out(results, conditions, table, pairings)
    if as_json:
        print_json({"game": rules.name, "seed": conditions.seed, **plain(table), "out": str(results)})
    elif as_csv:
        print_csv(standing_rows(table))
    else:
        out.print(standings(conditions, table))
        aside.print(
            printable(f"The page to hand out is {results / 'index.html'}, with CSV and logs beside it."), soft_wrap=True
        )


def _hand_out(folder: Path, conditions: "Conditions", table: "Table", pairings: "list[Pairing]") -> None:
    from kibitz.reports.tournament import cross_rows, log_entries, standing_rows
    from kibitz.reports.tournament_pages import pages

    write_text(folder / "standings.csv", csv_text(standing_rows(table)))
    write_text(folder / "cross-table.csv", csv_text(cross_rows(table)))
    for path, page in pages(conditions, table, pairings):
        write_text(folder / path, page)
    for name in table.points:
        entries, file = list(log_entries(name, pairings)), re.sub(r"[^\w .-]", "_", name)[:100]
        write_text(folder / "logs" / f"{file}.log", "\n".join(entries or ["No forfeits."]) + "\n")
