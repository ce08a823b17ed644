"""Goofspiel's rules in words."""

from kibitz.core.errors import counted, listed
from kibitz.games.goofspiel.rules.options import GoofspielOptions

WORDS = {
    "prize": "The spade that a round is played for.",
    "upcard": "The prize that is face up now.",
    "bid": "The card that a player offers for the prize. It stays sealed until everyone has chosen.",
    "pot": "Tied prizes that wait for the next round, when ties carry.",
    "stake": "The upcard and the pot together: what the highest bid takes.",
    "margin": "A player's points less the opponent's, or less the mean of two opponents'.",
}

_TIES = {
    "discard": "nobody takes the prize.",
    "carry": "the stake waits in the pot and joins the next prize. It is lost only if the last round ties.",
    "split": "the prize is shared equally.",
}
_GOALS = {
    "margin": "the widest margin: their own points less the others' mean",
    "win": "the result alone: a win counts 1, a draw ½ and a loss 0, whatever the margin",
}


def rulebook(options: GoofspielOptions) -> str:
    suits = listed(("hearts", "diamonds", "clubs")[: options.players], "and")
    halves = " If two of the three tie for highest, they take half each." if options.players == 3 else ""
    games = "" if options.deals == 1 else f" The points of {options.deals} games are added up."
    return f"""
Also called GOPS, the game of pure strategy: no hand is hidden, and all the skill is in guessing the bid.

## The cards

Each of the {options.players} players holds one suit ({suits}), numbered from 1 to {options.cards}.
An ace is 1, a jack 11, a queen 12 and a king 13.
{_prizes(options)}

## A round

1. Everyone chooses one card and seals it. A sealed bid cannot be changed.
2. The bids are turned over together, and the highest takes the stake.{halves}
3. If all the bids tie, {_TIES[options.ties]}
4. The cards bid are used up, and stay face up for all to see.

## Winning

The game lasts {counted(options.cards, "round")}.{games} The most points win, and players who are level share the win.
The bots and the coach play for {_GOALS[options.goal]}.
"""


def _prizes(options: GoofspielOptions) -> str:
    if options.values == "equal":
        return "There is no suit of prizes: every round is worth 1 point."
    order = options.known_order
    turned = f"in an order that everyone knows: {listed(order, 'and')}" if order else "from a shuffled pile"
    total = counted(sum(range(options.cards + 1)), "point")
    return f"The spades are the prizes, worth their ranks: {total} in all. One is turned up each round, {turned}."
