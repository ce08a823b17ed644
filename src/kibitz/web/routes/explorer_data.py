"""What the explorer shows, from the solver. Nothing is solved here that a bot would not solve on the spot."""

from typing import Any

from kibitz.engine.view import plain
from kibitz.games.goofspiel.coach.position import typed_view
from kibitz.games.goofspiel.rules.match import RULES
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
    mine, theirs, upcard, prizes = (query.pop(name, "") for name in ("mine", "theirs", "upcard", "prizes"))
    pot, lead = (query.pop(name, "") or 0 for name in ("pot", "lead"))
    position = position_of(typed_view(preset, query, mine, theirs, upcard, prizes, pot, lead))
    bids = position.mine if position.prizes else ()
    sequels = [
        [_query(position.after(bid, reply).turned(position.prizes[0])) for reply in position.theirs] for bid in bids
    ]
    return {**plain(analyse(position)), "position": _query(position), "win": position.variant.win, "sequels": sequels}


def _within_reach(root: Position) -> bool:
    return library.table_with_openings(root) is not None or not library.too_large(root)


def _query(position: Position) -> dict[str, Any]:
    return {name: getattr(position, name) for name in ("mine", "theirs", "upcard", "prizes", "pot", "lead")}
