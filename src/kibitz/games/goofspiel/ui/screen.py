"""Goofspiel in a terminal."""

from collections.abc import Container, Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.core.card_styles import FADED, SUIT_STYLES
from kibitz.core.errors import counted
from kibitz.engine.moves import Event
from kibitz.engine.spec import Screen
from kibitz.games.goofspiel.rules.view import GoofspielResult, GoofspielView, HiddenBidsView

_CLUBS, _DIAMONDS, _HEARTS, _PRIZE_STYLE = SUIT_STYLES
_SEAT_STYLES = (_HEARTS, _DIAMONDS, _CLUBS) * 2


def _row(cards: Iterable[int], style: str, unused: Container[int]) -> Text:
    """Used cards stay in their places, faded and in brackets, so that they show without colour too."""
    return Text(" ").join(Text(f" {card} ", style) if card in unused else Text(f"({card})", FADED) for card in cards)


class GoofspielScreen(Screen[GoofspielView]):
    def table(self, view: GoofspielView, names: Sequence[str]) -> RenderableType:
        options, grid = view.options, Table.grid(padding=(0, 1))
        if options.values != "equal":
            grid.add_row(
                "Prizes", _row(options.worths if options.values == "ranked" else view.prizes, _PRIZE_STYLE, view.prizes)
            )
        for seat, hand in enumerate(view.hands):
            cards = _row(options.hands[seat], _SEAT_STYLES[seat], hand)
            if isinstance(view, HiddenBidsView) and seat != view.seat:
                cards = Text(f"{counted(len(view.prizes) + 1, 'card')}, face down", FADED)
            grid.add_row(Text(names[seat]), cards, f"{round(view.scores[seat], 2):g}")
        offer = Text.assemble(f"Round {len(view.rounds) + 1}: the prize is ", (f" {view.upcard} ", _PRIZE_STYLE))
        if view.pot:
            offer.append(f" and {view.pot} more in the pot", "bold yellow")
        return Group(grid, offer)

    def prompt(self, view: GoofspielView) -> str:
        return "Your bid"

    def event(self, event: Event, names: Sequence[str]) -> RenderableType | None:
        if event.verb == "bid" and not event.amount:
            return Text(f"{names[event.seat]} bid face down.", "dim")
        if event.verb == "bid":
            return Text.assemble(f"{names[event.seat]} bid ", (f" {event.amount} ", _SEAT_STYLES[event.seat]))
        return Text(f"{names[event.seat]} took {counted(event.amount or 0, 'point')}.", "bold")

    def summary(self, result: GoofspielResult, names: Sequence[str]) -> RenderableType:
        sheet = Table(box=None, show_header=False, padding=(0, 1, 0, 0))
        sheet.add_row("Prize", *(f"{each.prize:>2}" for each in result.rounds), style="bold")
        for seat, name in enumerate(names):
            bids = (Text(f"{each.bids[seat]:>2}", "green" if each.points[seat] else "dim") for each in result.rounds)
            sheet.add_row(Text(name), *bids, f" {counted(result.points[seat], 'point')}")
        return sheet
