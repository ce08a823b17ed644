"""Setting up a deal, and playing it from a line of text."""

import kibitz


def deal(*hands, moves="", **options):
    """One deal in which seat 0 sits on the dealer's left. `moves` are played in turn, split by commas."""
    seats = {"players": len(hands), "hands": hands} if hands else {}
    return played(kibitz.new("poker", **{"seed": 1, "deals": 1, **seats, **options}), moves)


def played(game, moves):
    for move in filter(str.strip, moves.split(",")):
        game.play(game.to_move[0], move)
    return game


def turn(game):
    return game.view(game.to_move[0])


def shown_down(game):
    """Everyone calls and stands pat until the deal ends."""
    finished = len(game.results)
    while len(game.results) == finished:
        played(game, next(move for move in turn(game).moves if move in ("check", "call", "pat")))
    return game.results[-1]
