"""Flashcards: every word that a rule book defines, and where the cards came from."""

from kibitz.engine.rulebook import COMMON_WORDS
from kibitz.games import GAMES, spec_of

HISTORY = {
    "Where were playing cards invented?": "In China, some time after paper was.",
    "What do the first cards seem to have been modelled on?": "Bank notes. Chinese money cards still count in cash.",
    "Who passed cards on to Europe?": "The Mamluks of Egypt.",
    "When did cards arrive in Europe?": "In about 1370.",
    "How long did Europe take to catch on?": "Some ten years, by which time cards were played all over it.",
    "Which country devised spades, hearts, diamonds and clubs?": "France.",
    "Whose deck became the international one?": "Britain's, as it was printed in about 1840.",
    "Where and when was poker first played?": "In New Orleans, in about 1820.",
    "What carried poker across America?": "The gold rush and the Civil War.",
    "What are the German suits?": "Leaves, hearts, bells and acorns.",
    "What are the Italian suits?": "Swords, cups, coins and rods.",
    "Which Mamluk suit became Italy's rods?": "Polo sticks. Swords, cups and coins came through unchanged.",
    "What are the Chinese money suits?": "Coins, strings of coins, thousands and ten-thousands.",
    "What shape are India's Ganjifa cards?": "Round.",
}


def flashcards() -> dict[str, dict[str, str]]:
    """By topic: the front of each card, and its back."""
    games = {spec.rules.title: dict(spec.words) for spec in map(spec_of, GAMES)}
    return {"Any game": COMMON_WORDS, **games, "History": HISTORY}
