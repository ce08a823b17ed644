"""Imported poker hands, and those that were skipped."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.core.errors import counted, printable
from kibitz.histories.hand import Hand, History, Skipped, money

_MOST_LISTED = 50


def history_lines(history: History, whole_list: str) -> Iterator[RenderableType]:
    """`whole_list` names the way to see what is left out of a long one."""
    if history.hands:
        yield _table(history.hands[:_MOST_LISTED])
    yield from _the_rest(len(history.hands), whole_list)
    yield from skipped_lines(history.skipped, "Skipped", whole_list)
    yield Text(f"{counted(len(history.hands), 'hand')} read, {len(history.skipped):,} skipped.", "bold")


def skipped_lines(skipped: Sequence[Skipped], what: str, whole_list: str) -> Iterator[Text]:
    for hand_id, line, reason in skipped[:_MOST_LISTED]:
        which = f"hand {hand_id}" if hand_id else "a hand"
        yield Text(printable(f"{what} {which} (line {line}): {reason}"), "yellow")
    yield from _the_rest(len(skipped), whole_list)


def _table(hands: Sequence[Hand]) -> Table:
    table = Table("Hand", "Betting", "Pot", "Rake", "Winners", box=None, header_style="dim", pad_edge=False)
    table.columns[2].justify = table.columns[3].justify = "right"
    for hand in hands:
        cells = hand.id, hand.betting, money(hand.pot, hand), money(hand.rake, hand), ", ".join(hand.winners)
        table.add_row(*(Text(printable(cell)) for cell in cells))
    return table


def _the_rest(count: int, whole_list: str) -> Iterator[Text]:
    if count > _MOST_LISTED:
        yield Text(f"... and {count - _MOST_LISTED:,} more. {whole_list} lists them all.", "dim")
