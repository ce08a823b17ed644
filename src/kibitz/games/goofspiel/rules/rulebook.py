"""Goofspiel's rules in words."""

from kibitz.core.errors import counted, listed
from kibitz.games.goofspiel.rules.options import GoofspielOptions

WORDS = {
    "prize": "The spade that a round is played for.",
    "upcard": "The prize that is face up now.",
    "bid": "The card that a player offers for the prize. It stays sealed until everyone has chosen.",
    "pot": "Tied prizes that wait for the next round, when ties carry.",
    "stake": "The upcard and the pot together: what the highest bid takes.",
    "margin": "A player's points less the opponent's, or less the mean of the opponents'.",
}

_TIES = {
    "discard": "nobody takes the prize.",
    "carry": "the stake waits in the pot and joins the next prize. It is lost only if the last round ties.",
    "split": "the prize is shared equally.",
}
_SHOWING = {
    "shown": ("The bids are turned over together", "face up for all to see"),
    "hidden": ("The table is told only who bid highest", "face down until the game ends"),
}
_GOALS = {
    "margin": "the widest margin: their own points less the others' mean",
    "win": "the result alone: a win counts 1, a draw ½ and a loss 0, whatever the margin",
}


def rulebook(options: GoofspielOptions) -> str:
    halves = " If some but not all tie for highest, they share it." if options.players > 2 else ""
    turning, showing = _SHOWING[options.bids]
    games = "" if options.deals == 1 else f" The points of {options.deals} games are added up."
    return f"""
Also called GOPS, the game of pure strategy: no hand is hidden, and all the skill is in guessing the bid.

## The cards

{_hands(options)}
An ace is 1, a jack 11, a queen 12 and a king 13.
{_prizes(options)}

## A round

1. Everyone chooses one card and seals it. A sealed bid cannot be changed.
2. {turning}, and the highest takes the stake.{halves}
3. If all the bids tie, {_TIES[options.ties]}
4. The cards bid are used up, and stay {showing}.

## Winning

The game lasts {counted(options.cards, "round")}.{games} The most points win, and players who are level share the win.
The bots and the coach play for {_GOALS[options.goal]}.
"""


def _hands(options: GoofspielOptions) -> str:
    if options.bid_cards:
        return " ".join(f"Seat {seat} holds {listed(hand, 'and')}." for seat, hand in enumerate(options.bid_cards))
    suits = listed(("hearts", "diamonds", "clubs")[: options.players], "and")
    packs = ", from two packs" * (options.players > 3)
    return f"Each of the {options.players} players holds one suit ({suits}{packs}), numbered from 1 to {options.cards}."


def _prizes(options: GoofspielOptions) -> str:
    if options.values == "equal":
        return "There is no suit of prizes: every round is worth 1 point."
    order = options.known_order
    turned = f"in an order that everyone knows: {listed(order, 'and')}" if order else "from a shuffled pile"
    total = counted(sum(options.worths), "point")
    worth = f"{listed(options.values, 'and')} from the ace up" if isinstance(options.values, tuple) else "their ranks"
    return f"The spades are the prizes, worth {worth}: {total} in all. One is turned up each round, {turned}."
