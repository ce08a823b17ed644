"""Hearts: which cards may be played?"""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import cast

from kibitz.analysis.practice.question import Puzzle, Question, Row
from kibitz.api.matches import new
from kibitz.core.cards import DECK, SUIT_NAMES
from kibitz.core.errors import IllegalMove
from kibitz.engine.game import Game
from kibitz.games.hearts.rules.options import HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

_FEWEST_CARDS = 5
# Only a hand without clubs meets the first trick's ban on points, and a fair deal gives one in eighty.
_NO_CLUBS = [card for card in DECK if SUIT_NAMES[card.suit] != "clubs"]


def ask(random: Random) -> Question:
    """A turn of a deal played at random. Most turns follow suit, so each sort of turn is given an equal chance."""
    clubless = random.choice([None, random.sample(_NO_CLUBS, HeartsOptions().hand_size)])
    game = new("hearts", seed=random.getrandbits(64), passing="hold", hands=[clubless, None, None, None])
    turns = defaultdict(list)
    while len((view := _view(game)).hand) >= _FEWEST_CARDS:
        if view.played:
            turns[not view.tricks, not view.trick, len(view.moves) == len(view.hand)].append(game.copy())
        game.play(view.seat, random.choice(view.moves))
    return question_on(random.choice(random.choice(list(turns.values()))))


def question_on(game: Game) -> Question:
    view = _view(game)
    story = f"It is trick {len(view.tricks) + 1}, and hearts are {'' if view.hearts_broken else 'not '}broken."
    prompt = f"{story} Pick every card that you may {'play' if view.trick else 'lead'}."
    trick = [Row("The trick so far, led from the left", view.trick)] if view.trick else []
    puzzle = Puzzle(prompt, (*trick, Row("Your hand", view.hand)), "cards")
    refusals = dict(_refusals(game))
    return Question(
        puzzle, tuple(map(str, view.moves)), next(iter(refusals.values()), _freedom(view)), objections=refusals
    )


def _view(game: Game) -> HeartsView:
    return cast(HeartsView, game.view(game.to_move[0]))


def _refusals(game: Game) -> Iterator[tuple[str, str]]:
    """The engine's own words for each card that it refuses."""
    view = _view(game)
    for card in map(str, view.hand):
        try:
            game.copy().play(view.seat, card)
        except IllegalMove as refusal:
            yield card, str(refusal)


def _freedom(view: HeartsView) -> str:
    if not view.trick:
        return f"{'Hearts are broken' if view.hearts_broken else 'No rule narrows this hand'}, so any card may be led."
    led = view.trick[0].suit
    held = "only" if view.hand[0].suit == led else "no"
    return f"You hold {held} {SUIT_NAMES[led]}, so any card may be played."
