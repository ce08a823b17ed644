"""The kinds of mistake in five-card draw, each named as the habit behind it."""

from kibitz.core.cards import Card
from kibitz.engine.advice import Choice
from kibitz.games.poker.coach.evidence import category_of
from kibitz.games.poker.rules.hands.high import STRAIGHT
from kibitz.games.poker.rules.view import PokerView


def theme(view: PokerView, played: Choice, best: Choice) -> str:
    move, better = played.move, best.move
    if view.phase == "draw":
        return _in_drawing(view, move.cards, better.cards)
    is_strong = played.facts["wins_showdown"] > 1 / 2
    if move.amount and better.amount:
        return f"Betting too {'much' if move.amount > better.amount else 'little'}"
    if move.amount:
        return "Raising when a check or call is better" if is_strong else "Bluffing and raising with weak hands"
    if move == "fold":
        return "Folding too often"
    if better == "fold":
        return "Calling too often with hands that should fold"
    return "Playing strong hands passively, with no bet or raise" if is_strong else "Missing a chance to bet or bluff"


def _in_drawing(view: PokerView, thrown: tuple[Card, ...], better: tuple[Card, ...]) -> str:
    if not thrown:
        return "Standing pat when you should draw"
    if not better and (not category_of(view) if view.options.is_lowball else category_of(view) >= STRAIGHT):
        return "Breaking a made hand in the draw"
    if len(thrown) == len(better):
        return "Throwing the wrong cards in the draw"
    return "Drawing too few cards" if len(thrown) < len(better) else "Drawing too many cards"
