"""Cut the shipped books from whichever whole 13-card tables are stored.

kibitz solve --whole --goal win && python -m training.goofspiel_book
"""

from dataclasses import replace
from itertools import product, takewhile

from kibitz.games.goofspiel.rules.match import RULES
from kibitz.games.goofspiel.solver.from_rules import opening_position
from kibitz.games.goofspiel.solver.layers.table import Layer, ValueTable
from kibitz.games.goofspiel.solver.tables import library
from kibitz.games.goofspiel.solver.tables.files import read_table, write_table

MOST_VALUES = 6_000_000  # in a layer that is shipped: it leaves three rounds of `ross`, and two of the other rules


def shipped(layer: Layer) -> Layer:
    if not all(map(layer.is_whole, range(len(layer.grid.pairs)))):
        raise SystemExit("The table is damaged. Solve it again.")
    return layer.compacted() if layer.floors is None else layer


def book_from(whole: ValueTable) -> ValueTable:
    first_rounds = takewhile(lambda entry: len(entry[1].values) <= MOST_VALUES, reversed(whole.layers.items()))
    return replace(whole, layers={cards: shipped(layer) for cards, layer in first_rounds})


def main() -> None:
    for ties, goal in product(("discard", "carry"), ("margin", "win")):
        root = opening_position(RULES.options(None, {"ties": ties, "goal": goal}))
        if library.path_of(root).exists():
            book = library.book_of(root.variant)
            write_table(book_from(read_table(library.path_of(root))), book)
            print(f"{book.name}: {book.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
