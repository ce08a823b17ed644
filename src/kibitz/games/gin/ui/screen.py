"""Gin Rummy in a terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.core.card_styles import card_text, cards_text
from kibitz.core.errors import counted, listed
from kibitz.engine.moves import Event
from kibitz.engine.spec import Screen
from kibitz.games.gin.rules.options import LAST_CARDS, MOST_TAKES
from kibitz.games.gin.rules.state import TURN_UP
from kibitz.games.gin.rules.view import GinResult, GinView, Spread

_DEEDS = {
    TURN_UP: "turned up",
    "draw": "drew from the stock",
    "take": "took",
    "pass": "passed",
    "discard": "threw",
    "knock": "knocked",
}
_VOID = {
    "stock": f"The stock is down to {LAST_CARDS} cards, so the deal is void.",
    "takes": f"The upcard was taken {MOST_TAKES} times running, so the deal is void.",
}


def _add_spread(grid: Table, spread: Spread) -> None:
    grid.add_row("Melds", Text("   ").join(map(cards_text, spread.melds)) if spread.melds else Text("none", "dim"))
    if spread.layoffs:
        grid.add_row("Laid off", cards_text(spread.layoffs))
    grid.add_row(f"Deadwood {spread.deadwood}", cards_text(spread.loose))


def _terms(view: GinView) -> str:
    limits = {None: "knock with any deadwood", 0: "gin only"}
    return limits.get(view.knock_limit, f"knock with {view.knock_limit} or less") + ", for double" * (
        view.multiplier > 1
    )


class GinScreen(Screen[GinView]):
    def table(self, view: GinView, names: Sequence[str]) -> RenderableType:
        scores = ", ".join(f"{name}: {score}" for name, score in zip(names, view.scores, strict=True))
        upcard = Text("empty", "dim") if view.upcard is None else card_text(view.upcard)
        grid = Table.grid(padding=(0, 2))
        grid.add_row("Score", Text(f"{scores}, playing to {view.options.target}"))
        grid.add_row("Pile", Text.assemble(upcard, f"   and {counted(view.stock_size, 'card')} in the stock"))
        if view.options.first_upcard_counts:
            grid.add_row("This deal", _terms(view))
        if view.drawn is not None:
            grid.add_row("You drew", card_text(view.drawn))
        _add_spread(grid, view.spread)
        return grid

    def prompt(self, view: GinView) -> str:
        if view.phase != "discard":
            return listed(view.moves).capitalize()
        if "knock" in view.moves:
            return "Knock for big gin, or a card to discard"
        knocks = any(move.verb == "knock" for move in view.moves)
        return "Card to discard, or knock CARD" if knocks else "Card to discard"

    def event(self, event: Event, names: Sequence[str]) -> RenderableType:
        line = Text(f"{names[event.seat]} {_DEEDS[event.verb]}")
        if not event.cards:
            return line.append(".")
        return Text.assemble(line, ", throwing " if event.verb == "knock" else " ", cards_text(event.cards))

    def summary(self, result: GinResult, names: Sequence[str]) -> RenderableType:
        totals = Text("Score  " + ", ".join(f"{names[seat]}: {result.scores[seat]}" for seat in range(2)))
        if result.knocker is None:
            return Group(_VOID[result.ending], totals)
        grid = Table.grid(padding=(0, 2))
        for seat in result.knocker, 1 - result.knocker:
            grid.add_row(Text(names[seat], "bold"))
            _add_spread(grid, result.spreads[seat])
        return Group(grid, Text(_verdict(result, names), "bold"), totals)


def _verdict(result: GinResult, names: Sequence[str]) -> str:
    cry = {"gin": "Gin! ", "big gin": "Big gin! ", "undercut": "Undercut! "}.get(result.ending, "")
    gains = [f"{names[seat]} scored {points}" for seat, points in enumerate(result.points) if points]
    bonus = f", with a bonus of {result.bonus} included" if result.bonus else ""
    doubled = ", all doubled by the spade" if result.multiplier > 1 else ""
    return f"{cry}{listed(gains, 'and') if gains else 'Nobody scored'}{bonus}{doubled}."
