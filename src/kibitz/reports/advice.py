"""The coach's advice: a plain sentence first, then the numbers."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kibitz.core.cards import DECK, SUIT_NAMES, SUITS
from kibitz.engine.advice import Advice

_MOST_ROWS, _MOST_EXPLAINED, _CARDS_NAMED, _MOST_TURNS = 13, 3, 2, 12
_LEAST_SHOWN = 0.005


def advice_table(advice: Advice, names: Sequence[str] = ()) -> RenderableType:
    digits = 3 if advice.exact or advice.unit == "chance to win" else 2
    for_the_match = advice.choices[0].win_chance is not None and advice.unit != "chance to win"
    table = Table(box=None, header_style="dim")
    for heading in "Move", advice.unit.capitalize(), "", *["Wins match"] * for_the_match, "Play it":
        table.add_column(heading, justify="left" if heading == "Move" else "right")
    for choice in advice.choices[:_MOST_ROWS]:
        table.add_row(
            choice.move,
            f"{choice.value:z.{digits}f}",
            f"±{choice.error:.{digits}f}" if choice.error and not advice.exact else "",
            *[f"{choice.win_chance or 0:.1%}"] * for_the_match,
            f"{choice.probability:.1%}" if choice.probability else "",
            style="green" if choice.probability else None,
        )
    unlike = {choice.value: choice for choice in reversed(advice.choices) if choice.reason and not choice.probability}
    why_not = [Text(choice.reason) for choice in reversed(unlike.values())]
    notes = Text(_verdict(advice, digits), "dim"), *[Text()] * bool(why_not), *why_not[:_MOST_EXPLAINED]
    return Group(Text(advice.reason, "bold"), table, *notes, *_beliefs(advice, names), *_continuation(advice, names))


def _continuation(advice: Advice, names: Sequence[str]) -> Iterator[Text]:
    """The asker's own moves stand out."""
    if len(advice.continuation) > 1:
        own, turns = advice.continuation[0][0], advice.continuation[:_MOST_TURNS]
        told = (
            Text(f"{names[seat] if names else f'Seat {seat}'}: {move}", "bold" * (seat == own)) for seat, move in turns
        )
        more = ", ..." * (len(advice.continuation) > _MOST_TURNS)
        yield from (Text(), Text.assemble(("It might go on. ", "dim"), Text(", ").join(told), more))


def _beliefs(advice: Advice, names: Sequence[str]) -> Iterator[RenderableType]:
    held = list(advice.beliefs.values())
    if not any(held):
        return
    of_cards = held[0].keys() <= set(map(str, DECK))
    table = Table("Likeliest cards" if of_cards else "Likely hands", box=None, header_style="dim")
    for seat in advice.beliefs:
        table.add_column(Text(names[seat] if names else f"Seat {seat}"), justify="left" if of_cards else "right")
    for suit, name in zip(SUITS, SUIT_NAMES, strict=True) if of_cards else ():
        table.add_row(name.capitalize(), *(_suit_held(cards, suit) for cards in held))
    for kind in () if of_cards else held[0]:
        if max(chances := [each[kind] for each in held]) >= _LEAST_SHOWN:
            table.add_row(kind.capitalize(), *(f"{chance:.0%}" for chance in chances))
    yield from ("", table)


def _suit_held(chances: Mapping[str, float], suit: str) -> str:
    """How many of the suit, on average, and its likeliest cards."""
    cards = sorted((card for card in chances if card[1] == suit and chances[card]), key=lambda card: -chances[card])
    likeliest = ", ".join(f"{card} {chances[card]:.0%}" for card in cards[:_CARDS_NAMED])
    return f"{sum(chances[card] for card in cards):.1f}: {likeliest}" if cards else "none"


def _verdict(advice: Advice, digits: int) -> str:
    worth = f"The position is worth {advice.value:z.{digits}f} ({advice.unit})"
    if advice.exact:
        return f"{worth}: exact, to within {advice.error:.1g}." if advice.error else f"{worth}: exact."
    if advice.error is None:
        return f"{worth}: not exact, and its error is not known."
    return f"{worth}: an estimate, ±{advice.error:.{digits}f} at 95%. Each move's ± is on its gap to the best."
