"""Solve heads-up limit five-card draw: `python -m training.poker_books`. It needs SciPy."""

from kibitz.ai.weights import save_weights
from kibitz.games.poker.ai.book import BOOKS, VERSION, book_name
from kibitz.games.poker.rules.match import RULES
from training.poker_books.solve import solve

NO_ANTE, BLINDS = {"ante": 0, "blinds": (1, 2)}, {"blinds": (1, 2)}
# Each job has the rules, the clusters of each kind and the iterations. The usual stakes get the most.
JOBS = [
    ("house", {}, 2048, 600),
    ("standard", {}, 1024, 500),
    *((preset, stakes, 512, 400) for preset in RULES.presets for stakes in (NO_ANTE, BLINDS)),
]

arrays = {}
for preset, stakes, width, iterations in JOBS:
    options = RULES.options(preset, {"players": 2, **stakes})
    book, gain = solve(options, width, iterations)
    arrays |= {f"{book_name(options)} {name}": part for name, part in book._asdict().items()}
    save_weights(BOOKS, VERSION, arrays)
    print(f"{book_name(options)}: exploitable by {gain:.4f} chips a deal within its abstraction", flush=True)
