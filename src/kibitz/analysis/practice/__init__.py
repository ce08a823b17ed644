"""Practice questions. The engine deals each from a seed and knows its answer, so nothing is kept between requests."""

from random import Random

from kibitz.analysis.practice import best_bid, deadwood, legal_cards, showdown
from kibitz.analysis.practice.question import Drill, Question
from kibitz.core.errors import unknown

DRILLS = {
    "showdown": Drill("Which hand wins?", "poker", showdown.ask),
    "deadwood": Drill("How much deadwood?", "gin", deadwood.ask),
    "legal-cards": Drill("Which cards are legal?", "hearts", legal_cards.ask),
    "best-bid": Drill("What is the best bid?", "goofspiel", best_bid.ask),
}


def question(drill: str, seed: int) -> Question:
    if drill not in DRILLS:
        raise unknown("drill", drill, DRILLS)
    return DRILLS[drill].ask(Random(f"{drill} {seed}"))
