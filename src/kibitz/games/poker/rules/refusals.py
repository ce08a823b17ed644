"""The kernels' reasons for refusing a move, in words."""

from kibitz.core.errors import listed
from kibitz.engine.moves import Move
from kibitz.games.poker.rules import kernels
from kibitz.games.poker.rules.view import PokerView

_RULES = {
    kernels.TIME_TO_BET: "This is a round of betting, not the draw.",
    kernels.TIME_TO_DRAW: "This is the draw, not a round of betting.",
    kernels.FACING_A_BET: "You cannot check when there is a bet to match.",
    kernels.NOTHING_TO_CALL: "There is no bet to call.",
    kernels.TOO_FEW_CHIPS: "You have too few chips to raise.",
    kernels.NOBODY_TO_RAISE: "Nobody has the chips to call a raise.",
    kernels.CAPPED: "A round of limit betting allows a bet and three raises, and they have been made.",
    kernels.NOT_REOPENED: "An all-in for less than a full raise does not reopen the betting.",
    kernels.NO_OPENERS: "The first bet of a deal needs a pair of jacks or better.",
    kernels.RAISE_TOO_SMALL: "A raise must add at least the round's smallest bet, and at least its last bet or raise.",
    kernels.FOUR_NEEDS_AN_ACE: "You may draw four only when the card you keep is an ace or wild.",
    kernels.TOO_MANY_CARDS: "You may draw three cards at most, or four to an ace or a wild card.",
}


def refusal(reason: int, move: Move, view: PokerView) -> str:
    return f"{_rule(reason, move, view)} You may {choices(view)}."


def _rule(reason: int, move: Move, view: PokerView) -> str:
    if reason == kernels.NOT_HELD:
        return f"You do not hold {listed(card for card in move.cards if card not in view.hand)}."
    if reason in _RULES and (reason != kernels.RAISE_TOO_SMALL or view.options.betting != "limit"):
        return _RULES[reason]
    if (move.amount or 0) > view.stacks[view.seat] + view.bets[view.seat]:
        return "You cannot bet more chips than you have."
    if view.options.betting == "limit":
        return "In limit betting, every bet and raise has one fixed size."
    return "In pot-limit, a raise adds at most what the pot holds after your call."


def choices(view: PokerView) -> str:
    """What the seat to move may do."""
    if view.phase == "draw":
        return f"keep your hand with `pat`, or name the cards to throw, as in `draw {view.hand[-1]}`"
    staying = f"`call` for {view.to_call:,}" if view.to_call else "`check`"
    least, most = view.raise_range or (0, 0)
    raising = f"`raise {least}`" if least == most else f"raise, from `raise {least}` to `raise {most}`"
    return listed(["`fold`", staying, *([raising] if most else [])])
