"""Hearts in a terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.core.card_styles import card_text, cards_text
from kibitz.core.errors import counted, listed
from kibitz.engine.moves import Event
from kibitz.engine.spec import Screen
from kibitz.games.hearts.rules.view import HeartsResult, HeartsView


def _sheet(*headings: str) -> Table:
    sheet = Table(box=None, header_style="dim", pad_edge=False)
    for heading in headings:
        sheet.add_column(heading, justify="right" if heading in ("Deal", "Score") else "left")
    return sheet


def _seats(view: HeartsView, names: Sequence[str]) -> Table:
    """A row a seat, in the order that they play to this trick."""
    sheet = _sheet("", "Score", *(() if view.passing else ("Deal", "Trick")))
    for place in range(view.players):
        seat = ((view.leader or 0) + place) % view.players
        laid = card_text(view.trick[place]) if place < len(view.trick) else Text(" ?" if seat in view.to_move else "")
        in_play = () if view.passing else (str(view.taken[seat]), laid)
        sheet.add_row(Text(names[seat], "bold" if seat == view.seat else ""), f"{view.scores[seat]:,}", *in_play)
    return sheet


def _heading(view: HeartsView, names: Sequence[str]) -> Text:
    deal = f"Deal {view.standing.deal + 1}"
    if view.passing:
        receivers = [names[(view.seat + steps) % view.players] for steps in view.options.steps(view.direction)]
        if view.direction == "scatter":
            return Text(f"{deal}: pass a card each to {listed(receivers, 'and')}, in that order.", "bold")
        return Text(f"{deal}: pass three cards {view.direction}, to {receivers[0]}.", "bold")
    hearts = "Hearts are broken." if view.hearts_broken else "Hearts are not broken."
    return Text.assemble((f"{deal}, trick {len(view.tricks) + 1} of {view.options.hand_size}. ", "bold"), hearts)


class HeartsScreen(Screen[HeartsView]):
    def table(self, view: HeartsView, names: Sequence[str]) -> RenderableType:
        lines: list[RenderableType] = [_heading(view, names), _seats(view, names)]
        if view.received and not view.tricks:
            lines.append(Text.assemble("Passed ", cards_text(view.passed), " and received ", cards_text(view.received)))
        barred = set(view.hand).difference(*(move.cards for move in view.moves))
        return Group(*lines, cards_text(view.hand, faded=barred))

    def prompt(self, view: HeartsView) -> str:
        if view.passing:
            return "Three cards to pass"
        verb = "Play" if view.trick else "Lead"
        return f"{verb} any card" if len(view.moves) == len(view.hand) > 1 else f"{verb} ({' '.join(view.moves)})"

    def event(self, event: Event, names: Sequence[str]) -> RenderableType | None:
        if event.verb == "play":
            return Text.assemble(f"{names[event.seat]} played ", cards_text(event.cards))
        if event.verb == "take":
            cost = f", with {counted(event.amount, 'point')}" if event.amount else ""
            return Text(f"{names[event.seat]} took the trick{cost}.", "bold")
        return None

    def summary(self, result: HeartsResult, names: Sequence[str]) -> RenderableType:
        sheet = _sheet("", "Deal", "Score", "Took")
        for name, points, score, cards in zip(names, result.points, result.scores, result.penalties, strict=True):
            sheet.add_row(Text(name), f"{points:+}", f"{score:,}", cards_text(cards))
        if result.moon is None:
            return sheet
        return Group(Text(f"{names[result.moon]} shot the moon!", "bold yellow"), sheet)
