"""`kibitz import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.flags import Json
from kibitz.cli.output import aside, out, print_json
from kibitz.errors import KibitzError, counted, printable
from kibitz.storage import write_text

if TYPE_CHECKING:
    from kibitz.histories import Hand, Skipped

_MOST_LISTED = 50


def import_hands(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A PokerStars history, PHH or a saved poker game.", show_default=False),
    ],
    phh: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the hands as PHH: .phhs for several, .phh for one.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Read five-card draw hand histories, and list each hand's pot and winners. `kibitz review FILE` coaches them.

    Example: `kibitz import hands.txt --phh hands.phhs`
    """
    from kibitz.histories import read

    history = read(file)
    if phh:
        _write(history.hands, phh, file)
    if as_json:
        print_json(history.to_dict())
        return
    _show_hands(history.hands)
    show_skipped(history.skipped, "Skipped")
    out.print(f"{counted(len(history.hands), 'hand')} read, {len(history.skipped):,} skipped.", style="bold")


def _write(hands: "Sequence[Hand]", target: Path, source: Path) -> None:
    from kibitz.histories import to_phh

    single = target.suffix.lower() == ".phh"
    if not hands:
        raise KibitzError(f"No hand in {source} can be read, so there is nothing to write. Leave out --phh to see why.")
    if single and len(hands) > 1:
        raise KibitzError(f"A .phh file holds one hand, and there are {len(hands):,}. Name a .phhs file.")
    if target.resolve() == source.resolve():
        raise KibitzError(f"That would overwrite {source}. Give --phh another name.")
    write_text(target, to_phh(hands[0] if single else hands))
    aside.print(printable(f"Wrote {counted(len(hands), 'hand')} to {target}."), soft_wrap=True)


def _show_hands(hands: "Sequence[Hand]") -> None:
    from rich.table import Table

    from kibitz.histories.hand import money

    table = Table("Hand", "Betting", "Pot", "Rake", "Winners", box=None, header_style="dim", pad_edge=False)
    table.columns[2].justify = table.columns[3].justify = "right"
    for hand in hands[:_MOST_LISTED]:
        cells = hand.id, hand.betting, money(hand.pot, hand), money(hand.rake, hand), ", ".join(hand.winners)
        table.add_row(*map(printable, cells))
    if hands:
        out.print(table)
    _show_the_rest(len(hands))


def show_skipped(skipped: "Sequence[Skipped]", what: str) -> None:
    for hand_id, line, reason in skipped[:_MOST_LISTED]:
        which = f"hand {hand_id}" if hand_id else "a hand"
        out.print(printable(f"{what} {which} (line {line}): {reason}"), style="yellow", soft_wrap=True)
    _show_the_rest(len(skipped))


def _show_the_rest(count: int) -> None:
    if count > _MOST_LISTED:
        out.print(f"... and {count - _MOST_LISTED:,} more. --json lists them all.", style="dim")
