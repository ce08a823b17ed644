"""Cards in colour, for terminals."""

from collections.abc import Container, Iterable

from rich.text import Text

from kibitz.core.cards import JOKERS, RANKS, SUIT_SIGNS, Card

SUIT_STYLES = ("bold green4 on grey93", "bold blue3 on grey93", "bold red3 on grey93", "bold grey3 on grey93")
JOKER_STYLE = "bold purple on grey93"
FADED = "grey62 on grey23"


def card_text(card: Card, *, faded: bool = False) -> Text:
    if card in JOKERS:
        return Text(f" {card} ", FADED if faded else JOKER_STYLE)
    rank = RANKS[card.rank].replace("T", "10")
    return Text(f" {rank}{SUIT_SIGNS[card.suit]} ", FADED if faded else SUIT_STYLES[card.suit])


def cards_text(cards: Iterable[Card], *, faded: Container[Card] = ()) -> Text:
    return Text(" ").join(card_text(card, faded=card in faded) for card in cards)
