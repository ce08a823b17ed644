"""The kinds of mistake in gin, each named as the habit behind it."""

from kibitz.engine.advice import Choice
from kibitz.games.gin.rules.view import GinView, best_spread

_CLEARLY_MORE = 3  # points of deadwood
_FEEDS = 0.25  # more often than the better discard is picked up


def theme(view: GinView, played: Choice, best: Choice) -> str:
    verb, better = played.move.verb, best.move.verb
    if "knock" in (verb, better):
        return _in_knocking(verb, better)
    if verb == "take":
        return "Taking upcards that do not help"
    if better == "take":
        return "Passing up a useful upcard"
    left, best_left = (best_spread(tuple({*view.hand} - {*each.move.cards})) for each in (played, best))
    if len(left.loose) > len(best_left.loose):
        return "Breaking up a meld"
    if played.facts["discard_taken"] - best.facts["discard_taken"] > _FEEDS:
        return "Throwing cards that your opponent wants"
    if left.deadwood - best_left.deadwood >= _CLEARLY_MORE:
        return "Discarding low cards and keeping high deadwood"
    return (
        "Discarding from your live draws" if played.facts["outs"] < best.facts["outs"] else "Discarding the wrong card"
    )


def _in_knocking(verb: str, better: str) -> str:
    if verb == better:
        return "Knocking with the wrong discard"
    return "Knocking too soon" if verb == "knock" else "Playing on when you should knock"
