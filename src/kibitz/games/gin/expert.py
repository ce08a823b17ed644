"""The bots that play by the learned forecast."""

from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.gin.search import Search
from kibitz.games.gin.stakes import FAR
from kibitz.games.gin.textbook import Textbook
from kibitz.games.gin.view import GinView

_WORLDS = 32  # at effort 1
_IMPRESSION_WEIGHT = 64  # in worlds; a guess that one world's gap errs by 4 points, and a first impression's by 0.5
_LARGEST_SURPRISE = 2.5  # points; looking ahead seldom moves a gap by more
_MOST_RIVALS = 3


class Expert(Player[GinView]):
    """Plays for the match. It trusts its first impression, unless that is close, and then looks ahead."""

    def choose(self, view: GinView) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        search = Search(view, view.scores)
        impressions, count = search.impressions, round(_WORLDS * self.effort)
        least = max(impressions.values()) - _LARGEST_SURPRISE * count / (count + _IMPRESSION_WEIGHT)
        rivals = [move for move, value in impressions.items() if value >= least][:_MOST_RIVALS]
        if len(rivals) == 1 or not count:
            return rivals[0]
        worlds = search.worlds(count, self.dice())
        return max(
            rivals, key=lambda move: _IMPRESSION_WEIGHT * impressions[move] + search.try_move(move, worlds).sum()
        )


class Club(Textbook):
    """Has the expert's eye for cards, but knocks by the book, ignores the score and never looks ahead."""

    maxims = Player.maxims

    def choose(self, view: GinView) -> Move:
        by_the_book = super().choose(view)
        if by_the_book.verb == "knock":
            return by_the_book
        return next(iter(Search(view, [view.options.target - FAR] * 2).impressions))
