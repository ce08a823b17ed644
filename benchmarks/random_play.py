"""The loop that a newcomer's bot runs in."""

from random import Random

from kibitz import Game


def play_at_random(game: Game, chance: Random) -> int:
    """To the end of the match, through `view` and `play`. Returns how many decisions that took."""
    decisions = 0
    while to_move := game.to_move:
        seat = to_move[0]
        game.play(seat, chance.choice(game.view(seat).moves))
        decisions += 1
    return decisions
