"""A position typed in from a real table."""

import re
from collections.abc import Mapping

from kibitz.core.cards import Card, read_cards, tidy
from kibitz.core.errors import KibitzError, listed, quoted
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.moves import CALL, CHECK, read_move
from kibitz.games.poker.rules.reenactment import Reenactment
from kibitz.games.poker.rules.view import PokerView

QUESTIONS = {
    "hand": "The five cards that you hold now. Alone, it asks what to draw.",
    "actions": "Every move since the deal, in order, up to your turn: `check, bet 2, call, draw 3, pat`, or `none`.",
}
LABELS = {"hand": "Your hand", "actions": "Moves so far"}

_ACTION = re.compile(r"STAND PAT|ALL IN|[A-Z]+(?: TO)?(?: ?\d\S*(?: \d{3}\b)*)?|\S+")


def position(preset: str | None, given: Mapping[str, object], answers: Mapping[str, str]) -> PokerView:
    options = RULES.options(preset, given)
    hand, table = _read_hand(answers.get("hand"), options.deck), Reenactment(RULES.opening(options))
    if "actions" in answers:
        _replay(table, answers["actions"])
    else:
        if options.openers == "jacks" and table.public_view().raise_range:
            table.bet(table.public_view().moves[2])  # the least bet, or the deal would be void
        while (view := table.view(hand)).phase != "draw":
            table.bet(CALL if view.to_call else CHECK)
    return table.view(hand)


def _read_hand(text: str | None, deck: int) -> tuple[Card, ...]:
    if text is None:
        raise KibitzError('Give your five cards, as in --hand "KS KD 9H 6C 3S".')
    hand = read_cards(text)
    if len(hand) != HAND_SIZE:
        raise KibitzError(f"A poker hand has five cards, not {len(hand)}.")
    if strangers := [card for card in hand if not deck >> card & 1]:
        raise KibitzError(f"This deck has no {listed(strangers)}. Add --set jokers=2.")
    return hand


def _replay(table: Reenactment, text: str) -> None:
    for place, action in enumerate([] if tidy(text) == "NONE" else _ACTION.findall(tidy(text)), 1):
        seat, count = table.turn, re.fullmatch(r"DRAW ?([0-5])", action)
        try:
            if action.startswith("DRAW") and not count:
                raise KibitzError("Say how many cards were drawn, as in `draw 3`.")
            if count:
                table.draw(int(count[1]))
            else:
                table.bet(read_move(action))
        except KibitzError as error:
            raise KibitzError(f"Action {place}, {quoted(action.lower())} by seat {seat}, fails. {error}") from None
        if table.turn is None:
            raise KibitzError(f'The deal ends at action {place}. Stop at your own turn, or set "players".')
