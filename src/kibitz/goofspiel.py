"""The exact solver for two-player Goofspiel."""

from kibitz.api import NamedBot
from kibitz.engine.kinds import OrNone, Whole
from kibitz.entrants import make_bot
from kibitz.games.goofspiel.exploit.response import BestResponse, best_response
from kibitz.games.goofspiel.positions import Numbers, opening_position, position_of, typed_view
from kibitz.games.goofspiel.rules import RULES
from kibitz.games.goofspiel.solver import analysis
from kibitz.games.goofspiel.solver.analysis import Analysis
from kibitz.games.goofspiel.solver.whole import Solution, solve_game

__all__ = ["Analysis", "BestResponse", "Solution", "analyse", "exploit", "solve"]

_THREADS = OrNone(Whole(1, 1024))


def solve(
    cards: int | None = None,
    *,
    rules: str | None = None,
    threads: int | None = None,
    fresh: bool = False,
    **options: object,
) -> Solution:
    """Solve a whole game and store its table, unless a stored one answers. `fresh` ignores those."""
    chosen = RULES.options(rules, options if cards is None else {"cards": cards, **options})
    return solve_game(opening_position(chosen), _THREADS.read_as("threads", threads), fresh)


def analyse(
    mine: Numbers,
    theirs: Numbers,
    upcard: int | str,
    prizes: Numbers = (),
    *,
    pot: int = 0,
    lead: int = 0,
    rules: str | None = None,
    **options: object,
) -> Analysis:
    """One position. `prizes` are those still face down, and `lead` is my points less theirs."""
    return analysis.analyse(position_of(typed_view(rules, options, mine, theirs, upcard, prizes, pot, lead)))


def exploit(bot: object, cards: int | None = None, *, rules: str | None = None, **options: object) -> BestResponse:
    """The exact best response to a bot: a name, `file.py:Name`, or any object with `probabilities(view)`."""
    chosen = RULES.options(rules, options if cards is None else {"cards": cards, **options})
    if isinstance(bot, str | type):
        bot = make_bot(bot, RULES.name, 0)
    return best_response(bot.player(RULES.name) if isinstance(bot, NamedBot) else bot, chosen, lambda _share: None)
