"""The bots that play by the value network."""

from kibitz.ai.stats import Z95, gap
from kibitz.engine.bots import Player
from kibitz.engine.moves import Move
from kibitz.games.gin.ai.match_equity import FAR
from kibitz.games.gin.ai.search import Search
from kibitz.games.gin.ai.textbook import Textbook
from kibitz.games.gin.rules.view import GinView

_DEALS = 48  # at effort 1
_FEWEST_DEALS = 8  # with fewer, their spread says nothing of their error
# Variances of a gap's error, in points squared, from 3,500 close discards tried again with the true hidden hand.
_NETWORK_VARIANCE = 0.23
_ROLLOUT_VARIANCE = 0.16  # what no number of deals removes
_LARGEST_SURPRISE = 0.7  # points; looking ahead seldom moves a gap by more
_MOST_RIVALS = 2
_CLUB_EXPERT_SHARE = (
    0.5  # the share of its discards; with all of them it would be as strong as the expert under `house`
)


class Expert(Player[GinView]):
    """Plays for the match. It makes the network's best move, and searches when another is close."""

    def choose(self, view: GinView) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        search, count = Search(view, view.scores), round(_DEALS * self.effort)
        (favourite, value), *others = search.estimates.items()
        leads = {move: other - value for move, other in others[:_MOST_RIVALS] if value - other < _LARGEST_SURPRISE}
        if not leads or count < _FEWEST_DEALS:
            return favourite
        deals = search.deals(count, self.rng())
        to_beat = search.roll_out(favourite, deals)
        leads = {move: _blend(lead, *gap(search.roll_out(move, deals), to_beat)) for move, lead in leads.items()}
        rival = max(leads, key=lambda move: leads[move])
        return rival if leads[rival] > 0 else favourite


def _blend(prior: float, tried: float, error: float) -> float:
    """Two estimates of a gap, each weighed by how sure it is."""
    trust = _NETWORK_VARIANCE / (_NETWORK_VARIANCE + _ROLLOUT_VARIANCE + (error / Z95) ** 2)
    return prior + trust * (tried - prior)


class Club(Textbook):
    """Plays by the book, but makes some discards by the value network. It ignores the score."""

    maxims = Player.maxims

    def choose(self, view: GinView) -> Move:
        by_the_book = super().choose(view)
        if by_the_book.verb != "discard" or self.random.random() >= _CLUB_EXPERT_SHARE:
            return by_the_book
        return next(iter(Search(view, [view.options.target - FAR] * 2).estimates))
