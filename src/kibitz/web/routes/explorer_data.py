"""What the explorer shows, from the solver. Nothing is solved here that a bot would not solve on the spot.

An address names each prize by its card, since a page has cards to click, and two prizes may be worth the same.
"""

from dataclasses import replace
from statistics import fmean
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.engine.view import plain
from kibitz.games.goofspiel.coach.position import typed_view
from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.rules.options import GoofspielOptions, read_numbers
from kibitz.games.goofspiel.solver.analysis import analyse, equilibrium
from kibitz.games.goofspiel.solver.from_rules import opening_position, position_of
from kibitz.games.goofspiel.solver.position import Position
from kibitz.games.goofspiel.solver.tables import library


def describe_openings(preset: str | None, options: dict[str, str]) -> dict[str, Any]:
    """A row for each first upcard. There are none if the game is neither stored nor small: no row is an estimate."""
    rules, rows = RULES.options(preset, options), []
    root = opening_position(rules)
    for opening in map(root.turned, dict.fromkeys(root.upcards) if _within_reach(root) else ()):
        found = library.payoffs(opening)
        assert found, "a game within reach has its openings"
        analysis = equilibrium(opening, *found)
        about = {"position": _query(opening, rules), "worth": opening.upcard}
        rows.append({**about, "strategy": analysis.strategy, "error_bound": analysis.error_bound})
    return {"rows": rows}


def describe_position(preset: str | None, query: dict[str, str]) -> dict[str, Any]:
    """With no upcard it is the position before one is turned, and `upcards` has what each would be worth."""
    mine, theirs, upcard, prizes = (query.pop(name, "") for name in ("mine", "theirs", "upcard", "prizes"))
    pot, lead = (query.pop(name, "") or 0 for name in ("pot", "lead"))
    first, *rest = (upcard, *read_numbers(prizes)) if upcard else read_numbers(prizes) or [1]
    rules = RULES.options(preset, {name: value for name, value in query.items() if name != "order"})
    if isinstance(rules.values, tuple):
        if not set(cards := read_numbers([first, *rest])) <= set(RULES.deck(rules)):
            raise KibitzError(f"The prizes are the cards from 1 to {rules.cards}. Choose among those.")
        rules, (first, *rest) = RULES.options(preset, query), map(rules.worth, cards)
    view = typed_view(preset, query, mine, theirs, first, rest, pot, lead)
    position, ahead = position_of(view), int(view.scores[0] - view.scores[1])
    if not upcard and len(set(position.before_the_upcard().upcards)) > 1:
        return _before_the_upcard(position.before_the_upcard(), ahead, rules)
    bids = position.mine if position.prizes else ()
    sequels = [[_sequel(position, ahead, bid, reply, rules) for reply in position.theirs] for bid in bids]
    shown = _query(position, rules) | {"lead": ahead}
    return {**plain(analyse(position)), "position": shown, "win": position.variant.win, "sequels": sequels}


def _before_the_upcard(position: Position, ahead: int, rules: GoofspielOptions) -> dict[str, Any]:
    analyses = {upcard: analyse(position.turned(upcard)) for upcard in position.upcards}
    bounds = [analysis.error_bound for analysis in analyses.values() if analysis.error_bound is not None]
    return {
        "value": fmean(analyses[upcard].value for upcard in position.upcards),
        "error_bound": max(bounds) if len(bounds) == len(analyses) else None,
        "win": position.variant.win,
        "upcards": [
            {
                "position": _query(position.turned(upcard), rules) | {"lead": ahead},
                "worth": upcard,
                "value": analysis.value,
            }
            for upcard, analysis in analyses.items()
        ],
    }


def _sequel(position: Position, ahead: int, bid: int, reply: int, rules: GoofspielOptions) -> dict[str, Any]:
    """The lead is kept under either goal, so that the rules can be switched. A prize that is certain is turned up."""
    after = position.after(bid, reply)
    lead = ahead + position.under(position.variant._replace(win=True)).after(bid, reply).lead - position.lead
    return _query(after.turned(after.upcards[0]) if len(set(after.upcards)) == 1 else after, rules) | {"lead": lead}


def _within_reach(root: Position) -> bool:
    return library.table_with_openings(root) is not None or not library.too_large(root)


def _query(position: Position, rules: GoofspielOptions) -> dict[str, Any]:
    if isinstance(rules.values, tuple):
        cards = rules.prizes_worth([*filter(None, [position.upcard]), *position.prizes])
        position = replace(position, upcard=position.upcard and cards[0], prizes=cards[bool(position.upcard) :])
    return {name: getattr(position, name) for name in ("mine", "theirs", "upcard", "prizes", "pot", "lead")}
