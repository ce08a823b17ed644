"""What the coach counts in the deals that it plays out, and how it words a move."""

import numpy as np

from kibitz.ai.evidence import Fact
from kibitz.ai.neural.coach import POINTS, WIN_CHANCE
from kibitz.core.cards import DECK, Card, as_text
from kibitz.core.errors import counted
from kibitz.core.jit import Array, kernel
from kibitz.engine.moves import Move
from kibitz.games.gin.ai.match_equity import win_chance
from kibitz.games.gin.ai.policy import result
from kibitz.games.gin.rules.grid import SLOT_OF, grid_of
from kibitz.games.gin.rules.melds import deadwood
from kibitz.games.gin.rules.view import GinView, Pile, best_spread

_MATCH_WEIGHT = 60  # points, for the end of the match
_NEW_MELD = 20  # points


def facts(view: GinView, for_the_match: bool) -> dict[str, Fact]:
    told = {
        "wins_deal": Fact(14, "you come out ahead in {} of deals"),
        "they_knock": Fact(-12, "your opponent knocks first in {} of deals"),
        "their_deadwood": Fact(0.3, "your opponent is left with {} deadwood on average", "{:.1f}".format),
        "own_deadwood": Fact(-0.8, "you end the deal with {} deadwood on average", "{:.1f}".format),
    }
    if view.phase == "discard":
        told["outs"] = Fact(0.7, "you can draw to {}", lambda outs: counted(round(outs), "melding card"))
        told["discard_taken"] = Fact(-9, "your opponent picks it up in {} of deals")
    elif view.phase == "turn":
        told["melds_at_once"] = Fact(_NEW_MELD, "your chance of a melding card this turn is {}")
    if view.options.scoring == "difference":
        told["gin"] = Fact(view.options.gin_bonus + 10, "you go gin in {} of deals")
        told["undercuts"] = Fact(view.options.undercut_bonus, "you undercut your opponent in {} of deals")
        told["is_undercut"] = Fact(-view.options.undercut_bonus - 10, "you are undercut in {} of deals")
    if for_the_match:
        told["wins_match"] = Fact(_MATCH_WEIGHT, "this deal wins you the match {} of the time")
        told["loses_match"] = Fact(-_MATCH_WEIGHT, "this deal loses you the match {} of the time")
    return told


def tally(view: GinView, move: Move, matches: Array, ends: Array) -> dict[str, Array]:
    seat, other = view.seat, 1 - view.seat
    counts, chances = np.empty((len(ends), 2), np.int64), np.empty(len(ends))
    _settle(matches, ends, seat, counts, chances)
    margins, knocker = ends["points"][:, seat] - ends["points"][:, other], ends["knocker"]
    ended = ((ends["points"] + view.scores).max(axis=1) >= view.options.target) | (matches["deals_left"][0] == 1)
    thrown_before = grid_of(card for event in view.history if event[:2] == (other, "discard") for card in event.cards)
    picked_up = ends["shown"][:, other] | ends["thrown"][:, other] & ~thrown_before
    found = {
        POINTS: margins,
        WIN_CHANCE: chances,
        "wins_deal": margins > 0,
        "they_knock": knocker == other,
        "own_deadwood": counts[:, seat],
        "their_deadwood": counts[:, other],
        "outs": np.full(len(ends), len(_outs(view, _without(view.hand, move.cards))) if move.cards else 0),
        "melds_at_once": np.full(len(ends), _chance_to_meld(view, move)),
        "discard_taken": picked_up & grid_of(move.cards) != 0,
        "gin": (knocker == seat) & (counts[:, seat] == 0),
        "undercuts": (knocker == other) & (margins > 0),
        "is_undercut": (knocker == seat) & (margins < 0),
        "wins_match": ended & (chances == 1),
        "loses_match": ended & (chances == 0),
    }
    return {name: samples.astype(float) for name, samples in found.items()}


@kernel
def _settle(matches: Array, ends: Array, seat: int, counts: Array, chances: Array) -> None:
    for number in range(len(ends)):
        result(matches[0], ends[number], seat)
        chances[number] = win_chance(matches[0])[seat]
        for each in range(2):
            counts[number, each] = deadwood(ends[number].hands[each])


def holdings(view: GinView, deals: Array) -> dict[str, float]:
    hands = deals["hands"][:, 1 - view.seat]
    return {str(card): float((hands >> SLOT_OF[card] & 1).mean()) for card in _unseen(view)}


def deed(view: GinView, move: Move) -> str:
    count = _count(_without(view.hand, move.cards))
    if move.verb == "knock":
        throwing = f", throwing {move.cards[0]}" if move.cards else ""
        if not move.cards and view.phase == "discard":
            return "Go big gin"
        return f"Knock with {count} deadwood{throwing}" if count else f"Go gin{throwing}"
    may_knock = any(each.verb == "knock" and each.cards == move.cards for each in view.moves)
    if move.verb == "discard":
        leaving = f"leaving {count} deadwood" if count else "which makes gin"
        return f"Throw {move.cards[0]}{' without knocking' * may_knock}, {leaving}"
    if move.verb != "take" or view.upcard is None:
        return move.verb.capitalize() + " without knocking" * may_knock
    if meld := _meld_with(view.hand, view.upcard):
        return f"Take {view.upcard}, making {as_text(meld)}"
    return f"Take {view.upcard}, which makes no meld"


def _count(cards: Pile) -> int:
    return deadwood(grid_of(cards))


def _without(cards: Pile, gone: Pile) -> Pile:
    return tuple(card for card in cards if card not in gone)


def _meld_with(hand: Pile, card: Card) -> Pile | None:
    return next((meld for meld in best_spread((*hand, card)).melds if card in meld), None)


def _unseen(view: GinView) -> Pile:
    return _without(DECK, view.hand + tuple(card for event in view.history for card in event.cards))


def _chance_to_meld(view: GinView, move: Move) -> float:
    """Of the card that the move picks up, if any unseen one is as likely to be drawn as the next."""
    if move.verb == "draw":
        return len(_outs(view, view.hand)) / len(_unseen(view))
    return float(move.verb == "take" and view.upcard is not None and bool(_meld_with(view.hand, view.upcard)))


def _outs(view: GinView, hand: Pile) -> list[Card]:
    """The unseen cards that would go into a meld, at no cost to another."""
    count = _count(hand)
    return [card for card in _unseen(view) if _count((*hand, card)) <= count]
