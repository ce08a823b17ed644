"""What the explorer shows, from the solver. Nothing is solved here that a bot would not solve on the spot."""

from statistics import fmean
from typing import Any

from kibitz.engine.view import plain
from kibitz.games.goofspiel.coach.position import typed_view
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.rules.options import read_numbers
from kibitz.games.goofspiel.solver.analysis import analyse, equilibrium
from kibitz.games.goofspiel.solver.from_rules import opening_position, position_of
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.tables import library


def describe_openings(preset: str | None, options: dict[str, str]) -> dict[str, Any]:
    """A row for each first upcard. There are none if the game is neither stored nor small: no row is an estimate."""
    root = opening_position(RULES.options(preset, options))
    rows = []
    for opening in map(root.turned, root.upcards if _within_reach(root) else ()):
        found = library.payoffs(opening)
        assert found, "a game within reach has its openings"
        analysis = equilibrium(opening, *found)
        rows.append({"position": _query(opening), "strategy": analysis.strategy, "error_bound": analysis.error_bound})
    return {"rows": rows}


def describe_position(preset: str | None, query: dict[str, str]) -> dict[str, Any]:
    """With no upcard it is the position before one is turned, and `upcards` has what each would be worth."""
    mine, theirs, upcard, prizes = (query.pop(name, "") for name in ("mine", "theirs", "upcard", "prizes"))
    pot, lead = (query.pop(name, "") or 0 for name in ("pot", "lead"))
    first, *rest = (upcard, *read_numbers(prizes)) if upcard else read_numbers(prizes) or [1]
    view = typed_view(preset, query, mine, theirs, first, rest, pot, lead)
    position, ahead = position_of(view), int(view.scores[0] - view.scores[1])
    if not upcard and len(set(position.before_the_upcard().upcards)) > 1:
        return _before_the_upcard(position.before_the_upcard(), ahead)
    bids = position.mine if position.prizes else ()
    sequels = [[_sequel(position, ahead, bid, reply) for reply in position.theirs] for bid in bids]
    shown = _query(position) | {"lead": ahead}
    return {**plain(analyse(position)), "position": shown, "win": position.variant.win, "sequels": sequels}


def _before_the_upcard(position: Position, ahead: int) -> dict[str, Any]:
    analyses = {upcard: analyse(position.turned(upcard)) for upcard in position.upcards}
    bounds = [analysis.error_bound for analysis in analyses.values() if analysis.error_bound is not None]
    return {
        "value": fmean(analysis.value for analysis in analyses.values()),
        "error_bound": max(bounds) if len(bounds) == len(analyses) else None,
        "win": position.variant.win,
        "upcards": [
            {"position": _query(position.turned(upcard)) | {"lead": ahead}, "value": analysis.value}
            for upcard, analysis in analyses.items()
        ],
    }


def _sequel(position: Position, ahead: int, bid: int, reply: int) -> dict[str, Any]:
    """The lead is kept under either goal, so that the rules can be switched. A prize that is certain is turned up."""
    after = position.after(bid, reply)
    lead = ahead + position.under(position.variant._replace(win=True)).after(bid, reply).lead - position.lead
    return _query(after.turned(after.upcards[0]) if len(set(after.upcards)) == 1 else after) | {"lead": lead}


def _within_reach(root: Position) -> bool:
    return library.table_with_openings(root) is not None or not library.too_large(root)


def _query(position: Position) -> dict[str, Any]:
    return {name: getattr(position, name) for name in ("mine", "theirs", "upcard", "prizes", "pot", "lead")}
