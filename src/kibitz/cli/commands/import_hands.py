"""`kibitz import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from kibitz.cli.files import headed, merged, read_each
from kibitz.cli.flags import Json
from kibitz.cli.output import aside, out, print_json
from kibitz.core.errors import KibitzError, counted, listed, printable
from kibitz.core.storage import expanded, write_text

if TYPE_CHECKING:
    from kibitz.histories import Hand


def import_hands(
    file: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE", help="PokerStars histories, PHH or saved poker games: one or more.", show_default=False
        ),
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
    from kibitz.histories.hand import counted_once
    from kibitz.reports.hands import history_lines

    seen: set[Hand] = set()
    histories = read_each(file, lambda each: counted_once(read(each), seen))
    if phh:
        hands = [hand for history in histories.values() for hand in history.hands]
        _write(hands, expanded(phh), [expanded(each) for each in histories])
    if as_json:
        print_json(merged({each: history.to_dict() for each, history in histories.items()}))
        return
    for history in headed(histories):
        for part in history_lines(history, "--json"):
            out.print(part, soft_wrap=isinstance(part, Text))


def _write(hands: "Sequence[Hand]", target: Path, sources: Sequence[Path]) -> None:
    from kibitz.histories import to_phh

    single = target.suffix.lower() == ".phh"
    if not hands:
        raise KibitzError(
            f"No hand in {listed(sources)} can be read, so there is nothing to write. Leave out --phh to see why."
        )
    if single and len(hands) > 1:
        raise KibitzError(f"A .phh file holds one hand, and there are {len(hands):,}. Name a .phhs file.")
    if not single and target.suffix.lower() != ".phhs":  # or `--phh *.txt` would write over a history
        raise KibitzError(f"--phh names the file to write. Give a name that ends in .phhs or .phh, not {target}.")
    if target.resolve() in (source.resolve() for source in sources):
        raise KibitzError(f"That would overwrite {target}. Give --phh another name.")
    write_text(target, to_phh(hands[0] if single else hands))
    aside.print(printable(f"Wrote {counted(len(hands), 'hand')} to {target}."), soft_wrap=True)
