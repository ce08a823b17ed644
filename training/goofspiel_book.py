"""Cut the shipped opening book from the whole 13-card table.

kibitz solve --cards 13 --fresh && python -m training.goofspiel_book
"""

from dataclasses import replace

from kibitz.games.goofspiel.positions import opening_position
from kibitz.games.goofspiel.rules import RULES
from kibitz.games.goofspiel.solver import library
from kibitz.games.goofspiel.solver.files import read_table, write_table

FEWEST_CARDS = 10  # endings with fewer are solved on the spot in a fraction of a second


def main() -> None:
    whole = read_table(library.path_of(opening_position(RULES.options("ross"))))
    layers = {cards: layer.compacted() for cards, layer in whole.layers.items() if cards >= FEWEST_CARDS}
    write_table(replace(whole, layers=layers), library.BOOK)
    error = max(layer.error for layer in layers.values())
    print(f"{library.BOOK.stat().st_size / 1e6:.1f} MB, good to {error:.5f} points")


if __name__ == "__main__":
    main()
