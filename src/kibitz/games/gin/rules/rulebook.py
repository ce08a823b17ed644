"""Gin Rummy's rules in words."""

from kibitz.games.gin.rules.options import BY_UPCARD, LAST_CARDS, MOST_TAKES, GinOptions

WORDS = {
    "meld": "A set or a run. Some players call it a book, or a matched set.",
    "set": "Three or four cards of one rank.",
    "run": "Three or more cards of one suit whose ranks follow on. An ace goes below the two, never above the king.",
    "deadwood": "The cards of a hand that are in no meld, and also the points that they count.",
    "knock": "To end the deal and have both hands counted.",
    "gin": "A knock with no deadwood at all.",
    "defender": "The player who did not knock.",
    "lay off": "To be rid of deadwood by adding it to the knocker's melds.",
    "undercut": "To defend with no more deadwood than the knocker has.",
    "stock": "The undealt cards, face down.",
    "upcard": "The top card of the discard pile.",
}

_OPENINGS = {
    "eleventh": "The dealer's opponent gets an eleventh card, and opens the play by discarding.",
    "upcard": "The next card is turned up to start the discard pile, and the dealer's opponent has the first turn.",
    "offer": """The next card is turned up to start the discard pile, and is offered to the dealer's opponent.
That player may `take` it and discard, or `pass` the same offer to the dealer.
After two passes, the dealer's opponent must draw from the stock.""",
}
_KNOCKS = {
    "instead": "Or you may `knock`. That is your whole turn: you pick nothing up and throw nothing away.",
    "after_draw": "To knock, say so in place of a plain discard and name the card that you throw: `knock 7H`.",
}
_DOUBLING = "\n\nIf the first upcard was a spade, the deal's points are doubled, with any bonus among them."


def rulebook(options: GinOptions) -> str:
    return f"""
Two players race to turn their hands into melds, and the first who is satisfied calls for a count.

## The cards

Each player is dealt ten of the 52 cards, and the rest make the stock.
{_OPENINGS[options.opening]}

A meld is a set (7♣ 7♦ 7♠) or a run (A♥ 2♥ 3♥ 4♥), and no card can be in two at once.
What is left over is deadwood: an ace counts 1, a face card 10 and any other its pips.

## A turn

1. Pick up one card: `draw` from the stock, or `take` the upcard.
2. Throw one face up on the pile: `discard 7H`. It cannot be the upcard that you took in this turn.

{_KNOCKS[options.knock]}
{_limit(options)}{_big_gin(options)}

Only the top of the discard pile can be seen. What lies under it is yours to remember.

## Scoring

After a knock both hands go on the table, each arranged for its owner's least deadwood.
{_scoring(options)}{_DOUBLING if options.spades_double else ""}

Nobody scores, and the cards are dealt afresh, once a plain discard is made with {LAST_CARDS} cards left in the stock.
The same happens as soon as the upcard has been taken {MOST_TAKES} times running.

## Winning

The players deal in turn until a score is {options.target} or more{_deal_limit(options)}.
{_bonuses(options)}The higher score wins, and level scores share the win.
"""


def _limit(options: GinOptions) -> str:
    if (limit := options.knock_limit) == BY_UPCARD:
        return """Your deadwood may count no more than the deal's first upcard does, even if that card was taken.
If it was an ace, only gin will do."""
    return "Any deadwood will do." if limit is None else f"Your ten cards may count {limit} in deadwood at most."


def _big_gin(options: GinOptions) -> str:
    if options.big_gin_bonus is None:
        return ""
    return f"""
If all eleven cards are in melds once you have picked up, you may `knock` and throw nothing.
That is big gin, which scores as gin does, but with a bonus of {options.big_gin_bonus}."""


def _scoring(options: GinOptions) -> str:
    if options.scoring == "exchange":
        return """Both players score: you add your opponent's deadwood to your total, and they add yours.
Nothing is laid off and the knocker gets no bonus, so a knock can hand the opponent the match."""
    return f"""Of arrangements that count the same, the knocker shows the one that looks least open to lay-offs.
The defender then lays off whatever helps, and one card laid off may make room for the next.

| Ending | When | Who scores | What |
|---|---|---|---|
| Gin | The knocker has no deadwood, which bars lay-offs | Knocker | The defender's deadwood, and {options.gin_bonus} |
| Knock | The knocker has less deadwood | Knocker | The difference |
| Undercut | The defender has the same or less | Defender | The difference, and {options.undercut_bonus} |"""


def _deal_limit(options: GinOptions) -> str:
    return "" if options.deals is None else f", or until deal {options.deals} is over"


def _bonuses(options: GinOptions) -> str:
    game = f"""Whoever reached the target, or passed it by more, then adds {options.game_bonus}.
That bonus is doubled if the opponent's score is still 0.
"""
    box = f"Each player adds {options.box_bonus} for every deal won. These points never count towards the target.\n"
    return (game if options.game_bonus else "") + (box if options.box_bonus else "")
