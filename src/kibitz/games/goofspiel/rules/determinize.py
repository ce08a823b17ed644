"""A whole game that fits a view: only the sealed bids and the order of the prizes to come are hidden."""

from random import Random

from kibitz.engine.layout import Arrangement, Determinization
from kibitz.games.goofspiel.rules.view import BIDS, GoofspielView


def determinize(view: GoofspielView, random: Random) -> Determinization:
    turned = (*(each.prize for each in view.rounds), *filter(None, [view.upcard]))
    turns = [(seat, BIDS[card]) for each in view.rounds for seat, card in enumerate(each.bids)]
    for seat, hand in enumerate(view.hands):
        if hand and seat not in view.to_move:
            turns.append((seat, BIDS[view.bid if seat == view.seat and view.bid else random.choice(hand)]))
    return Arrangement(stock=turned if view.options.values == "ranked" else ()), turns
