"""Five-card draw in a terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.core.card_styles import cards_text
from kibitz.core.errors import counted, listed
from kibitz.engine.moves import Event
from kibitz.engine.spec import Screen
from kibitz.games.poker.rules.view import PokerResult, PokerView, Pot, raise_verb

_LINES = {
    "cut": "{name} cut the deck.",
    "blind": "{name} posted a blind of {chips:,}.",
    "check": "{name} checked.",
    "call": "{name} called {chips:,}.",
    "bet": "{name} bet {chips:,}.",
    "raise": "{name} raised to {chips:,}.",
    "all in": "{name} went all in.",
    "fold": "{name} folded.",
    "return": "{name} took back {chips:,}, uncalled.",
    "pat": "{name} stood pat.",
    "draw": "{name} drew {cards}.",
    "reshuffle": "The stock ran out, and the discards were shuffled into a new one.",
}
_STYLES = {"bet": "bold", "raise": "bold", "all in": "bold yellow", "fold": "dim", "cut": "dim"}


def _pot_name(place: int, pots: Sequence[Pot]) -> str:
    return "side pot" if place else "main pot" if pots[1:] else "pot"


def _seats(view: PokerView, names: Sequence[str]) -> Table:
    table = Table("", "Chips", "Bet", "Drew", "", box=None, header_style="dim", padding=(0, 2, 0, 0))
    for column in table.columns[1:4]:
        column.justify = "right"
    for seat, status in enumerate(view.status):
        drawn, bet = view.drawn[seat], view.bets[seat]
        notes = [*(["dealer"] if seat == view.standing.dealer else []), *([] if status == "in" else [status])]
        table.add_row(
            Text(names[seat]),
            f"{view.stacks[seat]:,}",
            f"{bet:,}" if bet else "",
            "" if drawn is None else str(drawn or "pat"),
            ", ".join(notes),
            style="bold" if seat == view.seat else None if seat in view.opponents else "dim",
        )
    return table


class PokerScreen(Screen[PokerView]):
    def table(self, view: PokerView, names: Sequence[str]) -> RenderableType:
        draws = view.options.draws
        phase = f"draw {draws - view.draws_left} of {draws}" if view.phase == "draw" and draws > 1 else view.phase
        pot = f"Deal {view.standing.deal + 1}, {phase}. Pot: {view.pot:,}"
        if view.pots[1:]:
            parts = (f"{_pot_name(place, view.pots)} {each.chips:,}" for place, each in enumerate(view.pots))
            pot += f" ({', '.join(parts)})"
        wild = f" ({listed(view.wild, 'and')} wild)" if view.wild else ""
        hand = Text.assemble(cards_text(view.hand), f"  {view.hand_name}{wild}")
        return Group(Text(pot, "bold yellow"), _seats(view, names), hand)

    def prompt(self, view: PokerView) -> str:
        if view.phase == "draw":
            return "pat, or draw CARDS (the ones to throw)"
        if view.lacks_openers:
            return "fold or check (you need a pair of jacks to open)"
        least, most = view.raise_range or (0, 0)
        raising = f"{raise_verb(view.bets)} {least}{f'..{most}' if least < most else ''}"
        return listed(["fold", f"call ({view.to_call:,})" if view.to_call else "check", *([raising] if most else [])])

    def event(self, event: Event, names: Sequence[str]) -> RenderableType:
        amount = event.amount or 0
        line = _LINES[event.verb].format(name=names[event.seat], chips=amount, cards=counted(amount, "card"))
        return Text(line, _STYLES.get(event.verb, ""))

    def summary(self, result: PokerResult, names: Sequence[str]) -> RenderableType:
        if result.void:
            return Text("Nobody opened. The next deal is played for these antes as well as its own.", "bold")
        hands = Table.grid(padding=(0, 2))
        for shown in result.shown:
            hands.add_row(Text(names[shown.seat]), cards_text(shown.cards), shown.name)
        awards = [
            f"{listed((names[seat] for seat in pot.winners), 'and')} {'shared' if pot.winners[1:] else 'won'} "
            f"the {_pot_name(place, result.pots)} of {pot.chips:,}."
            for place, pot in enumerate(result.pots)
        ]
        stacks = zip(names, result.scores, result.points, strict=True)
        chips = ", ".join(f"{name}: {stack:,} ({gain:+,})" for name, stack, gain in stacks if stack or gain)
        return Group(hands, *(Text(award, "bold") for award in awards), Text(f"Chips  {chips}"))
