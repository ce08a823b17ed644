"""Determinization for a game that brings none of its own, by rejection sampling.

It serves any game in which every card that a seat holds was dealt to it, and every move adds to the history.
"""

from random import Random
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.engine.game import game_at
from kibitz.engine.layout import Arrangement, Determinization
from kibitz.engine.moves import Turn
from kibitz.engine.rules import Rules
from kibitz.engine.view import View

_ATTEMPTS = 10_000


def by_rejection(rules: Rules[Any], view: View[Any], random: Random) -> Determinization:
    """Deal the unseen cards anyhow, and try again unless some moves then lead to the view."""
    owners = dict.fromkeys(view.hand, view.seat)
    for event in view.history:
        owners = dict.fromkeys(event.cards, event.seat) | owners
    unseen = [card for card in rules.deck(view.options) if card not in owners]
    for _ in range(_ATTEMPTS):
        stock, hands = random.sample(unseen, len(unseen)), []
        for seat, size in enumerate(rules.hand_sizes(view.standing)):
            known = [card for card in owners if owners[card] == seat]
            hands.append((*known, *(stock.pop() for _ in range(size - len(known)))))
        cards = Arrangement(hands, tuple(stock))
        if (turns := _turns_to(rules, view, cards, random)) is not None:
            return cards, turns
    raise KibitzError(f"No deal was found that fits this view. Give {rules.title} a `determinize` of its own.")


def _turns_to(rules: Rules[Any], view: View[Any], cards: Arrangement, random: Random) -> list[Turn] | None:
    game = game_at(rules, view, 0, cards, ())
    seen = game.view(view.seat)
    while len(seen.history) < len(view.history) and not game.results:
        turns = [(seat, move) for seat in game.to_move for move in game.view(seat).moves]
        for turn in random.sample(turns, len(turns)):
            trial = game.copy()
            trial.play(*turn)
            seen = trial.closing_view(view.seat) if trial.results else trial.view(view.seat)
            if seen.history == view.history[: len(seen.history)]:
                game = trial
                break
        else:
            return None
    turns = list(game.turns())
    return turns if (game_at(rules, view, 0, cards, turns).view(view.seat) if view.over else seen) == view else None
