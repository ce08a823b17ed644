"""The exact solver for two-player Goofspiel."""

from pathlib import Path

from kibitz.api.bot_loader import make_bot
from kibitz.api.bots import NamedBot
from kibitz.core.sizes import read_size
from kibitz.engine.option_types import OrNone, Whole
from kibitz.games.goofspiel.coach.position import Numbers, typed_view
from kibitz.games.goofspiel.exploit.response import BestResponse, best_response
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.solver import analysis
from kibitz.games.goofspiel.solver.analysis import Analysis
from kibitz.games.goofspiel.solver.export import Strategy, export_game, strategy_for
from kibitz.games.goofspiel.solver.from_rules import position_of
from kibitz.games.goofspiel.solver.whole import Request, Solution, solve_rules

__all__ = ["Analysis", "BestResponse", "Solution", "Strategy", "analyse", "exploit", "export", "solve", "strategy"]

_THREADS = OrNone(Whole(1, 1024))


def solve(
    cards: int | None = None,
    *,
    rules: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    memory: int | str | None = None,
    fresh: bool = False,
    whole: bool = False,
    **options: object,
) -> Solution:
    """Solve a whole game and store its table, unless a stored or shipped one answers.

    `fresh` ignores those, and `whole` ignores a shipped one, which has the first rounds only. `memory` is a limit, such
    as "4GB". `scheduler` is the address of a Dask cluster to work on. An interrupted solve is always taken up again.
    """
    chosen = _options(cards, rules, options)
    limit = None if memory is None else read_size(memory)
    request = Request(_THREADS.read_as("threads", threads), scheduler, limit, fresh, whole)
    return solve_rules(chosen, request)


def strategy(cards: int | None = None, *, rules: str | None = None, **options: object) -> Strategy:
    """A whole game's optimal strategy, position by position. Its `to_dataframe()` has a row for each."""
    return strategy_for(_options(cards, rules, options))


def export(file: str | Path, cards: int | None = None, *, rules: str | None = None, **options: object) -> None:
    """Write that strategy to a `.csv` file, or the game itself to Gambit's `.efg`."""
    export_game(_options(cards, rules, options), file)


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
    """The best response to a bot: a name, `file.py:Name` or an object. It is exact only with `probabilities(view)`."""
    chosen = _options(cards, rules, options)
    if isinstance(bot, str | type):
        bot = make_bot(bot, RULES.name, 0)
    return best_response(bot.player(RULES.name) if isinstance(bot, NamedBot) else bot, chosen, lambda _share: None)


def _options(cards: int | None, rules: str | None, options: dict[str, object]) -> GoofspielOptions:
    return RULES.options(rules, options if cards is None else {"cards": cards, **options})
