"""`kibitz match`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from kibitz.cli.flags import Changes, Csv, GameName, Json, Preset, Scheduler, Seed, chosen_options, one_format
from kibitz.cli.output import out, print_csv, print_json
from kibitz.cli.progress import progress_bar
from kibitz.errors import KibitzError, printable
from kibitz.storage import home

if TYPE_CHECKING:
    from kibitz.arena import Results, Row

Bots = Annotated[
    list[str],
    typer.Argument(
        metavar="BOT BOT...",
        help="A name such as `expert` or `expert:effort=4`, or your own `file.py:Name`. The last fills spare seats.",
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
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Play bots against each other on duplicate deals, with seats rotated and 95% intervals.

    Example: `kibitz match hearts expert textbook --games 200 --set deals=1`
    """
    from kibitz.arena import BotFailed
    from kibitz.arena.tournament import Tournament
    from kibitz.engine.records import save_record

    one_format(as_json, as_csv)
    tournament = Tournament(game, bots, preset, chosen_options(changes), seed, round_robin, records)
    try:
        with progress_bar("Playing") as progress:
            tournament.play(games, jobs, scheduler, move_limit, progress)
    except BotFailed as failure:
        file = (records or home() / "games") / f"{failure.results.game}-{failure.results.seed}-fault.json"
        _show(failure.results, as_json, as_csv, {"problem": str(failure), "seat": failure.seat, "record": str(file)})
        save_record(failure.record, file)
        raise KibitzError(f"{failure} To see what it saw: kibitz.load({str(file)!r}).view({failure.seat})") from None
    except (KeyboardInterrupt, KibitzError):
        if (so_far := tournament.results()).games:
            _show(so_far, as_json, as_csv)
        raise
    _show(tournament.results(), as_json, as_csv)


def _show(results: "Results", as_json: bool, as_csv: bool, fault: dict[str, object] | None = None) -> None:
    if as_json:
        print_json({**results.to_dict(), "fault": fault})
    elif as_csv:
        headings = "name", "mean", "low", "high", "margin", "margin_low", "margin_high", "wins", "wins_low", "wins_high"
        print_csv(
            [headings, *((row.name, row.mean, row.low, row.high, *row.margin, *row.wins) for row in results.bots)]
        )
    elif results.games:
        out.print(f"Matches of {results.game}: {results.games:,}, from seed {results.seed}. Each ± is a 95% interval.")
        for rows in results.bots, *results.pairings:
            out.print()
            out.print(_table(rows))


def _table(rows: Sequence["Row"]) -> Table:
    table = Table("Bot", box=None, header_style="dim")
    for heading in "Score", "Margin", "Wins, %":
        table.add_column(heading, justify="right")
    for row in rows:
        score, margin = _figure(row.mean, row.high), _figure(row.margin.mean, row.margin.high)
        table.add_row(Text(printable(row.name), "bold"), score, margin, _figure(row.wins.mean, row.wins.high, 100))
    return table


def _figure(mean: float, high: float | None, scale: int = 1) -> Text:
    return Text.assemble(f"{mean * scale:z.2f}", ("" if high is None else f" ±{(high - mean) * scale:.2f}", "dim"))
