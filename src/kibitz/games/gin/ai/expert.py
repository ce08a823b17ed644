"""The bots that play by the learned forecast."""

from kibitz.ai.stats import Z95, gap
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.gin.ai.match_equity import FAR
from kibitz.games.gin.ai.search import Search
from kibitz.games.gin.ai.textbook import Textbook
from kibitz.games.gin.rules.view import GinView

_WORLDS = 48  # at effort 1
_FEWEST_WORLDS = 8  # with fewer, their spread says nothing of their error
# Variances of a gap's error, in points squared, from 3,500 close discards tried again with the true hidden hand.
_IMPRESSION_VARIANCE = 0.23
_IMAGINATION_VARIANCE = 0.16  # what no number of worlds removes
_LARGEST_SURPRISE = 0.7  # points; looking ahead seldom moves a gap by more
_MOST_RIVALS = 2
_CLUB_INSIGHT = 0.5  # the share of its discards; with all of them it would be as strong as the expert under `house`


class Expert(Player[GinView]):
    """Plays for the match. It trusts its first impression, unless that is close, and then looks ahead."""

    def choose(self, view: GinView) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        search, count = Search(view, view.scores), round(_WORLDS * self.effort)
        (favourite, value), *others = search.impressions.items()
        leads = {move: other - value for move, other in others[:_MOST_RIVALS] if value - other < _LARGEST_SURPRISE}
        if not leads or count < _FEWEST_WORLDS:
            return favourite
        worlds = search.worlds(count, self.rng())
        to_beat = search.try_move(favourite, worlds)
        leads = {move: _blend(lead, *gap(search.try_move(move, worlds), to_beat)) for move, lead in leads.items()}
        rival = max(leads, key=lambda move: leads[move])
        return rival if leads[rival] > 0 else favourite


def _blend(impression: float, tried: float, error: float) -> float:
    """Two estimates of a gap, each weighed by how sure it is."""
    trust = _IMPRESSION_VARIANCE / (_IMPRESSION_VARIANCE + _IMAGINATION_VARIANCE + (error / Z95) ** 2)
    return impression + trust * (tried - impression)


class Club(Textbook):
    """Plays by the book, but makes some discards with the expert's eye. It ignores the score."""

    maxims = Player.maxims

    def choose(self, view: GinView) -> Move:
        by_the_book = super().choose(view)
        if by_the_book.verb != "discard" or self.random.random() >= _CLUB_INSIGHT:
            return by_the_book
        return next(iter(Search(view, [view.options.target - FAR] * 2).impressions))
