"""The rules of five-card draw in words."""

from kibitz.core.cards import RANKS
from kibitz.core.errors import counted, listed
from kibitz.games.poker.rules.options import RANK_PLURALS, PokerOptions

WORDS = {
    "ante": "Chips that every player puts in the pot before seeing any cards.",
    "blind": "A bet that a player must make before seeing any cards.",
    "stand": "To stay in without betting, when there is nothing to match. Also called a check.",
    "fold": "To give up your hand, and with it the chips that you have paid.",
    "see": "To match the highest bet. Also called a call.",
    "raise": "To bet more than the highest bet. `raise 10` brings your bet for the round to 10.",
    "pat": "A hand that its holder keeps whole at the draw.",
    "stock": "The cards left face down after the deal.",
    "kicker": "A card outside a hand's pairs or sets, which settles a tie.",
    "lowball": "Poker in which the lowest hand wins.",
    "openers": "A hand good enough to make the first bet, where the rules ask for one.",
    "bug": "A joker that is only an ace, or the missing card of a straight or flush.",
    "all in": "Having every one of your chips in the pot.",
    "side pot": "Chips bet beyond what a player who is all in could match. That player cannot win them.",
}

_HANDS = (
    ("Straight flush", "A straight in one suit", "9H 8H 7H 6H 5H"),
    ("Four of a kind", "Four cards of one rank", "QC QD QH QS 4D"),
    ("Full house", "Three of one rank and two of another", "8C 8D 8S KH KS"),
    ("Flush", "Five cards of one suit", "AD JD 8D 6D 3D"),
    ("Straight", "Five ranks in a row", "TS 9D 8C 7C 6H"),
    ("Three of a kind", "Three cards of one rank", "7C 7D 7H AS 4C"),
    ("Two pair", "Two of one rank and two of another", "JC JH 4D 4S 9C"),
    ("Pair", "Two cards of one rank", "KD KS 9H 6C 3S"),
    ("High card", "None of these", "AH QC 9D 5S 3C"),
)
_FIVE_OF_A_KIND = ("Five of a kind", "Five of one rank, with wild cards", "AC AD AH AS X1")
_DRAWS = {
    "four_with_ace": "You may change up to three cards, or four if the one that you keep is an ace or wild.",
    "any": "You may change any number of cards, even all five.",
}
_OPENERS = {
    "any": "",
    "jacks": " Its first bet needs a pair of jacks or better. If all check, the deal is void:\n   its antes stay in "
    "the pot, and all ante again for the next. If the match ends there, they go back.",
}
_LOWER_WINS = "Between hands of one kind, the lower ranks win, counting from the top: 8-6-5-4-2 beats 8-7-4-3-2.\n"
_ORDERS = {
    "high": "Between hands of one kind, the higher ranks win: first those that make the hand, then the kickers. Suits "
    "count for\nnothing. An ace is high, except in A-2-3-4-5, the lowest straight. Q-K-A-2-3 is no straight.",
    "deuce-to-seven": f"{_LOWER_WINS}An ace is always high, so A-2-3-4-5 is no straight. The best hand is 7-5-4-3-2.",
    "ace-to-five": f"{_LOWER_WINS}An ace is always low, and straights and flushes do not count. 5-4-3-2-A is best.",
}


def rulebook(options: PokerOptions) -> str:
    stacks = f"{listed(options.stacks, 'and')} chips" if options.stacks[1:] else counted(options.stacks[0], "chip")
    ante = f"Everyone antes {counted(options.ante, 'chip')}." if options.ante else "There is no ante."
    ending = f", or after {counted(options.deals, 'deal')}" if options.deals else ""
    best = "lowest" if options.is_lowball else "best"
    again = {2: " Steps 3 and 4 are done twice.", 3: " Steps 3 and 4 are done three times."}.get(options.draws, "")
    ranking = "\n".join(f"| {name} | {meaning} | `{example}` |" for name, meaning, example in _hands(options))
    return f"""
The {options.players} players start with {stacks}, which are for play only. Win the pot by holding the {best} hand,
or by betting so that everyone else gives up.

## A deal

1. {ante} The dealer shuffles, the player on the dealer's right cuts, and five cards go to each player.
2. There is a round of betting.{_OPENERS[options.openers]}
3. Those who are still in draw.
4. There is another round of betting.{again}
5. Those who are still in show their cards, and the {best} hand wins. If all but one have folded, nobody shows.

Each step starts with the first player still in on the dealer's left, and goes clockwise.{_blinds(options)}

## Betting

On your turn you may `check` if you have nothing to match, `call` if you have, `raise`, or `fold`, which is always
allowed. The round is over once everyone still in has had a turn and has matched the highest bet or is all in.

{_sizes(options)}

## The draw

Stand `pat` to keep your hand, or throw cards face down and take as many from the stock: `draw 2C 3D`.
{_DRAWS[options.draw]}
When the stock is used up, folded hands and the cards thrown by earlier players are shuffled to make another, so that
you never draw a card that you have just thrown.

## The hands, best first

| Hand | What it is | Example |
|---|---|---|
{ranking}

{_ORDERS[options.ranking]}{_wild(options)}

## Running short

- If you cannot afford a bet, go all in. From each other player you can win as much as you paid, and the rest makes a
  side pot. You still draw.
- Going all in for less than a full raise gives those who have acted no new right to raise, unless several such
  all-ins add up to a full one.
- Any part of a bet that nobody matches is handed back. There is no betting when nobody is left to bet against.
- Equal hands share a pot. Chips that will not divide go one apiece to the winners, starting on the dealer's left.
- A player without chips is out, and the deal passes them by.

The match ends when one player has all the chips{ending}. The largest stack wins.
"""


def _hands(options: PokerOptions) -> list[tuple[str, str, str]]:
    if not options.is_lowball:
        return [_FIVE_OF_A_KIND, *_HANDS] if options.wild or options.jokers else [*_HANDS]
    ignored = ("Straight", "Flush", "Straight flush") if options.ranking == "ace-to-five" else ()
    made = [hand for hand in reversed(_HANDS[:-1]) if hand[0] not in ignored]
    return [("High card", "None of those below", "8H 6C 4D 3S 2C"), *made]


def _blinds(options: PokerOptions) -> str:
    if not options.blinds:
        return ""
    small, big = options.blinds
    return (
        f"\nThe exception is the first round. The two players on the dealer's left post blinds of {small} and {big}, "
        "and the next one starts.\nWhen two are playing, the dealer posts the small blind. "
        "The big blind is the round's first bet, but its player still has a turn.\n"
        "If a blind is short of chips, the others need match only the larger of the two."
    )


def _sizes(options: PokerOptions) -> str:
    first, second = max((options.bets[0], *(options.blinds or ()))), options.bets[1]
    later = {1: "the second", 2: "the third", 3: "the last two"}[options.draws]
    middle = f", {options.bets[0]:,} in the second" if options.draws > 1 else ""
    sizes = f"{counted(first, 'chip')} in the first round{middle} and {second:,} in {later}"
    if options.betting == "limit":
        return f"Every bet or raise adds {sizes}. A round has room for one bet and three raises."
    most = "all your chips" if options.betting == "no-limit" else "what the pot would hold after your call"
    return f"The smallest bet is {sizes}.\nA raise adds no less than the last bet or raise did, and at most {most}."


def _wild(options: PokerOptions) -> str:
    wild = [RANK_PLURALS[RANKS.index(rank)] for rank in options.wild or ()]
    wild += [counted(options.jokers, "joker")] if options.jokers and not options.bug else []
    bug = "\n\nA joker is the bug: it is an ace, unless it completes a straight, flush or straight flush." * options.bug
    if not wild:
        return bug
    if options.is_lowball:
        return f"\n\nWild cards: {listed(wild, 'and')}. Each stands for the card that makes the hand lowest."
    return (
        f"\n\nWild cards: {listed(wild, 'and')}. Each stands for the card that helps the hand most, even one that it "
        "holds already,\nbut a flush must have five different ranks." + bug
    )
