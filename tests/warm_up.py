"""Compiles the kernels that most tests need. It runs while the rest is being installed."""

import kibitz
from kibitz.games import GAMES

if __name__ == "__main__":
    for name in GAMES:
        game = kibitz.new(name, seed=1, deals=1, **({"cards": 5} if name == "goofspiel" else {}))
        while not game.over:
            view = game.view(game.to_move[0])
            kibitz.advise(view, effort=0.01)
            game.play(view.seat, kibitz.bot("club", seed=1).choose(view))
