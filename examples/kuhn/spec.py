"""Kuhn poker's words and screen, and its entry in the register of games."""

from collections.abc import Sequence

from kibitz.games.kuhn.rules import RULES, KuhnOptions, KuhnResult, KuhnView
from rich.text import Text

from kibitz.ai.generic import game_spec
from kibitz.core.card_styles import cards_text
from kibitz.core.errors import counted, listed
from kibitz.engine.moves import Event
from kibitz.engine.spec import Screen

_DEEDS = {"check": "checked", "bet": "bet", "fold": "folded", "call": "called"}


def rulebook(options: KuhnOptions) -> str:
    chips = counted(options.stake, "chip")
    return (
        f"## Play\n\nTwo players ante {chips} each, and get one card from a jack, a queen and a king. Starting with "
        f"the non-dealer, each may check or bet {chips}. A bet must be called, or else the player folds and loses the "
        "pot. If nobody folds, the higher card takes it."
    )


class KuhnScreen(Screen[KuhnView]):
    def table(self, view: KuhnView, names: Sequence[str]) -> Text:
        return Text.assemble(cards_text(view.hand), f"  {', '.join(view.line)}")

    def prompt(self, view: KuhnView) -> str:
        return listed(view.moves).capitalize()

    def event(self, event: Event, names: Sequence[str]) -> Text:
        return Text(f"{names[event.seat]} {_DEEDS[event.verb]}.")

    def summary(self, result: KuhnResult, names: Sequence[str]) -> Text:
        winner, chips = result.points.index(max(result.points)), counted(max(result.points), "chip")
        return Text.assemble(f"{names[winner]} won {chips}. ", cards_text(result.shown))


SPEC = game_spec(
    RULES, rulebook=rulebook, words={"ante": "What each player pays before the cards are dealt."}, screen=KuhnScreen()
)
