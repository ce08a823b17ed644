"""`kibitz review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kibitz.cards import as_text
from kibitz.cli.flags import Effort, Json
from kibitz.cli.output import out, print_json
from kibitz.cli.progress import progress_bar
from kibitz.errors import KibitzError, counted

if TYPE_CHECKING:
    from kibitz.engine.game import Game
    from kibitz.grading import Account, Verdict


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.", show_default=False)],
    seat: Annotated[int | None, typer.Option(metavar="S", help="Only this seat's moves, counted from 0.")] = None,
    deal: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only this deal, counted from 1.")] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many mistakes to show.")] = 10,
    effort: Effort = 1.0,
    as_json: Json = False,
) -> None:
    """Show what each move of a saved game cost, the costliest first, and how much was luck.

    Example: `kibitz review game.json --seat 0`
    """
    from kibitz import grading
    from kibitz.api import load

    game = load(file)
    if deal and deal > game.deal + 1:
        raise KibitzError(f"{file} holds {counted(game.deal + 1, 'deal')}, so there is no deal {deal}.")
    with progress_bar("Reviewing") as progress:
        found = grading.review(game, seat=seat, deal=deal and deal - 1, effort=effort, progress=progress)
    if as_json:
        print_json(found.to_dict())
        return
    mistakes = [verdict for verdict in found.moves if verdict.loss]
    out.print(f"{counted(len(found.moves), 'move')} reviewed: {counted(len(mistakes), 'mistake')}.", style="bold")
    for verdict in mistakes[:top]:
        _show_mistake(game, verdict)
    if found.accounts:
        out.print()
        out.print(_luck_and_skill(found.accounts))


def _show_mistake(game: "Game", verdict: "Verdict") -> None:
    advice, view = verdict.advice, game.rewound(verdict.turn).view(verdict.seat)
    error = "" if advice.exact else " (not exact)" if advice.error is None else f" ±{verdict.error:.2f}"
    out.print()
    out.print(
        Text.assemble(
            (f"{verdict.loss:.3g}{error} {advice.unit}", "bold red"),
            f": seat {verdict.seat} played ",
            (verdict.played, "bold"),
            " instead of ",
            (verdict.best, "bold green"),
            (f" (deal {verdict.deal + 1}, move {verdict.turn + 1})", "dim"),
        )
    )
    out.print(Padding(Text.assemble((f"Holding {as_text(view.hand)}\n", "dim"), advice.reason), (0, 2), expand=False))


def _luck_and_skill(accounts: "tuple[Account, ...]") -> Table:
    exact = all(account.exact for account in accounts)
    parts = {"Expected": "expected", "Own mistakes": "skill", "Their mistakes": "gifts", "Luck": "luck"}
    if not exact:
        del parts["Their mistakes"]
    table = Table(box=None, header_style="dim", caption="Exact." if exact else "Estimates.", caption_justify="left")
    for heading in "Deal", "Seat", *parts, "Outcome", "":
        table.add_column(heading, justify="right")
    for account in accounts:
        figures = (f"{getattr(account, part):+z.2f}" for part in [*parts.values(), "outcome"])
        table.add_row(str(account.deal + 1), str(account.seat), *figures, account.unit)
    return table
