"""Setting up Hearts positions from text."""

import random

import kibitz
from kibitz.core.cards import DECK, read_cards

CLUBS, DIAMONDS, HEARTS, SPADES = (" ".join(map(str, DECK[low : low + 13])) for low in range(0, 52, 13))


def table(*hands, played="", passing="hold", **options):
    """A deal of these hands, filled up with the cards that nobody names, after the cards `played`."""
    named = [list(read_cards(hand)) for hand in (*hands, "", "", "", "")[:4]]
    rest = (card for card in DECK if not any(card in hand for hand in named))
    full = [hand + [next(rest) for _ in range(13 - len(hand))] for hand in named]
    return play(kibitz.new("hearts", hands=full, seed=0, passing=passing, **options), played)


def play(game, cards):
    for card in read_cards(cards):
        game.play(game.to_move[0], str(card))
    return game


def mover(game):
    return game.view(game.to_move[0])


def legal(game):
    return " ".join(mover(game).moves)


def finish_deal(game, choose=lambda moves: moves[0]):
    finished = len(game.results)
    while len(game.results) == finished:
        game.play(game.to_move[0], choose(mover(game).moves))
    return game.results[-1]


def views(deals, **options):
    """The mover's view at each turn of some deals, in which half the moves are sensible."""
    chance, sensible = random.Random(deals), kibitz.bot("textbook", seed=deals)
    game = kibitz.new("hearts", seed=deals, **{"deals": deals + 1, "ends_at": 10**6} | options)
    while not game.over and game.deal < deals:
        view = mover(game)
        yield game, view
        game.play(view.seat, sensible.choose(view) if chance.random() < 0.5 else chance.choice(view.moves))
