"""Five-card draw in PokerKit."""

from pokerkit import Automation, BettingStructure, Deck, Mode, Opening, StandardHighHand, State, Street

_STRUCTURES = {
    "limit": BettingStructure.FIXED_LIMIT,
    "pot-limit": BettingStructure.POT_LIMIT,
    "no-limit": BettingStructure.NO_LIMIT,
}


def pokerkit_deal(options, stacks, automations=tuple(Automation), **more):
    """The dealer sits last. PokerKit does not count the big blind as a bet, so the first round's terms allow for it."""
    cap, big_blind = 4 if options.betting == "limit" else None, (options.blinds or (0, 0))[1]
    first_bet, first_cap = max(options.bets[0], big_blind), cap and cap - bool(big_blind)
    streets = (
        Street(False, (False,) * 5, 0, False, Opening.POSITION, first_bet, first_cap),
        Street(False, (), 0, True, Opening.POSITION, options.bets[1], cap),
    )
    table = _STRUCTURES[options.betting], True, options.ante, options.blinds or 0, 0, stacks, len(stacks)
    return State(automations, Deck.STANDARD, (StandardHighHand,), streets, *table, mode=Mode.CASH_GAME, **more)
