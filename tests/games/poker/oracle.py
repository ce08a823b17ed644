"""Five-card draw in PokerKit."""

from pokerkit import (
    Automation,
    BettingStructure,
    Deck,
    Mode,
    Opening,
    RegularLowHand,
    StandardHighHand,
    StandardLowHand,
    State,
    Street,
)

_STRUCTURES = {
    "limit": BettingStructure.FIXED_LIMIT,
    "pot-limit": BettingStructure.POT_LIMIT,
    "no-limit": BettingStructure.NO_LIMIT,
}
HANDS = {"high": StandardHighHand, "deuce-to-seven": StandardLowHand, "ace-to-five": RegularLowHand}
LATE = {1: [1], 2: [0, 1], 3: [0, 1, 1]}  # which of the two bets each round after a draw has


def pokerkit_deal(options, stacks, automations=tuple(Automation), **more):
    """The dealer sits last. PokerKit does not count the big blind as a bet, so the first round's terms allow for it."""
    cap, big_blind = 4 if options.betting == "limit" else None, (options.blinds or (0, 0))[1]
    first_bet, first_cap = max(options.bets[0], big_blind), cap and cap - bool(big_blind)
    streets = (
        Street(False, (False,) * 5, 0, False, Opening.POSITION, first_bet, first_cap),
        *(Street(False, (), 0, True, Opening.POSITION, options.bets[late], cap) for late in LATE[options.draws]),
    )
    table = _STRUCTURES[options.betting], True, options.ante, options.blinds or 0, 0, stacks, len(stacks)
    return State(automations, Deck.STANDARD, (HANDS[options.ranking],), streets, *table, mode=Mode.CASH_GAME, **more)
