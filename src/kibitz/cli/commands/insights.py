"""`kibitz insights`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.flags import Effort, Json
from kibitz.cli.output import out, print_json
from kibitz.cli.progress import progress_bar
from kibitz.core.errors import KibitzError

if TYPE_CHECKING:
    from kibitz.habits.sources import PlayedGame, Unread

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FILE or FOLDER]...",
        help="Saved games and poker histories. With none, the games that Kibitz has kept for you.",
        show_default=False,
    ),
]


def insights(
    files: Files = None,
    seat: Annotated[int | None, typer.Option(metavar="S", help="Your seat in saved games, counted from 0.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="In a history: whom, if not its hero.")] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many habits to show.")] = 10,
    effort: Effort = 1.0,
    as_json: Json = False,
) -> None:
    """Show the mistakes that you keep making, what each costs a deal, and your accuracy over time.

    Each deal is reviewed once and stored, so it is safe to interrupt. Example: `kibitz insights games/ --seat 0`
    """
    from kibitz.habits.insights import studied
    from kibitz.habits.sources import played_games
    from kibitz.reports.insights import insight_lines

    games, unread = played_games(files, seat, player) if files else _kept_games(seat)
    with progress_bar("Reviewing") as progress:
        found = studied(games, unread, effort, progress)
    if as_json:
        print_json(found.to_dict())
        return
    for line in insight_lines(found, top):
        out.print(line)


def _kept_games(seat: int | None) -> "tuple[list[PlayedGame], list[Unread]]":
    """The terminal's, and then those of the browser that has played at most tables."""
    from kibitz.core.storage import home
    from kibitz.habits.sources import played_games
    from kibitz.web.session.study import hosts_games

    folder = home() / "games"
    games, unread = played_games([folder] if folder.is_dir() else [], seat, None)
    games += hosts_games(seat)
    if not (games or unread):
        raise KibitzError("No games are kept yet. Play one, with `kibitz` or `kibitz play`, or name files.")
    return games, unread
