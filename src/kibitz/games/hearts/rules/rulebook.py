"""The rules of Hearts in words."""

from kibitz.core.cards import RANKS, SUIT_SIGNS, WHOLE_DECK, Card, cards_in
from kibitz.core.errors import counted, listed
from kibitz.games.hearts.rules.blank import points_in
from kibitz.games.hearts.rules.kernels import POINT_CARDS, QUEEN
from kibitz.games.hearts.rules.options import HeartsOptions

WORDS = {
    "trick": "One card from each player in turn. The player who takes it keeps its points.",
    "leader": "The player who puts the first card on a trick.",
    "led suit": "The suit of a trick's first card.",
    "void": "Holding no card of a suit, and so free to throw any other when it is led.",
    "duck": "To play under the card that is winning a trick.",
    "break": "To play the card that first allows hearts to be led.",
    "shooting the moon": "Taking every heart and the Q♠ in one deal.",
}

_PASSES = {
    "left": "to the left",
    "right": "to the right",
    "across": "across the table",
    "hold": "not at all",
    "scatter": "one each to the left, across and to the right, in the order that you name them",
}
_COUNTS = {3: "three", 4: "four", 5: "five", 6: "six"}
_COSTS = {
    "plain": "1 point for each heart that they took",
    "spot": "the rank of each heart that they took, from 2 up to 14 for the ace",
}
_MOONS = {
    "add": "and adds nothing while the others add {0} each.",
    "subtract": "and takes {0} off their score, while the others add nothing.",
    "best": """and adds nothing while the others add {0} each.
But if that would end the match with the shooter not its sole winner, the shooter takes {0} off instead.""",
}


def rulebook(options: HeartsOptions) -> str:
    breaker = "a heart or the Q♠" if options.queen_breaks_hearts else "a heart"
    first_trick = (
        "That holds from the first trick on: points may be thrown on it."
        if options.first_trick_points
        else "On the first trick, though, hearts and the Q♠ are barred to anyone who has another card to throw."
    )
    jack = " The J♦ is worth −10 to its taker, moon or no moon, and a shooter does not need it."
    limit = f", or after {counted(options.deals, 'deal')} if that comes first" if options.deals else ""
    left_out = [_signed(card) for card in cards_in(WHOLE_DECK - options.deck)]
    deck = f"The deck is dealt without the {listed(left_out, 'and')}" if left_out else "The whole deck is dealt"
    return f"""
A game of tricks for {_COUNTS[options.players]}, each playing alone.
Points are bad: the aim is to make the others take them.

## The deal

{deck}, {options.hand_size} cards to each player. Aces are high, and there are no trumps.

## Passing

{_passing(options.cycle)}{" A match begins at a random place in that cycle." * (options.first_pass == "random")}

## A trick

1. Whoever has the {_signed(options.opening_card)} opens the first trick with it. Play goes to the left.
2. A player who has a card of the led suit must play one. A player who is void may throw anything.
   {first_trick}
3. The trick goes to the highest card of the led suit, and its taker leads to the next.
4. Hearts are broken once {breaker} has been played. Until then, only a leader with nothing but hearts may lead one.

## Scoring

After the last trick, players add {_COSTS[options.scoring]}, and {points_in(options, QUEEN)} for the Q♠.
A player who took all fourteen of those cards has shot the moon, \
{_MOONS[options.moon].format(points_in(options, POINT_CARDS))}{jack if options.jack_of_diamonds else ""}

## Winning

The match ends after the deal in which a score reaches {options.ends_at:,}{limit}.
The lowest score wins, and players who are level share the win.
"""


def _signed(card: Card) -> str:
    return RANKS[card.rank] + SUIT_SIGNS[card.suit]


def _passing(cycle: tuple[str, ...]) -> str:
    if set(cycle) == {"hold"}:
        return "There is no passing: everyone plays the cards that they were dealt."
    how = "Everyone sets three cards aside, face down, and sees the three that arrive only when all have chosen."
    if len(set(cycle)) == 1:
        return f"{how}\nThe cards always go {_PASSES[cycle[0]]}."
    return f"{how}\nDeal by deal, cards go {listed([_PASSES[way] for way in cycle], 'and then')}. The cycle repeats."
