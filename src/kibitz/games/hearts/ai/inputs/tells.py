"""What a seat's plays and passes tell of the cards that it still holds.

The model is log-linear. Each card that a seat chose adds a row to its log odds of holding every other card, and which
row depends on the card and on the occasion. `training.hearts_tells` fits the rows.
"""

from pathlib import Path

import numpy as np

from kibitz.ai.weights import load_weights
from kibitz.core.bits import lowest, without_lowest
from kibitz.core.cards import DECK, Cards
from kibitz.core.jit import Array, Struct, borrowing
from kibitz.games.hearts.ai.position import OCCASIONS
from kibitz.games.hearts.rules.kernels import NOBODY, PASS_SIZE, left_of, opening_card, travelling
from kibitz.games.hearts.rules.options import FEWEST_SEATS, SCATTER

FILE, VERSION = Path(__file__).with_suffix(".npz"), 1  # beside the module, so that a new fit is compiled in
CARDS = len(DECK)
_GAVE, _EXCHANGED, _WAS_GIVEN = range(OCCASIONS, OCCASIONS + 3)
ROWS = (_WAS_GIVEN + 1) * CARDS
STEPS_TO_A_NAT, STRONGEST = 16, 127  # a byte each, so that the table fits a GPU's constant memory
TELLS = load_weights(FILE, VERSION)["tells"]
_ODDS = np.exp(np.arange(-STRONGEST, STRONGEST + 1) / STEPS_TO_A_NAT).astype(np.float32)

READING = np.dtype(  # of one other seat
    [
        ("count", "i8"),
        ("rows", "u2", CARDS // FEWEST_SEATS + 2 * PASS_SIZE),
        ("log_odds", "i2", CARDS),
    ],
    align=True,
)


@borrowing
def read_tells(reading: Struct, tells: Array, position: Struct, seat: int, step: int) -> None:
    """List the rows for what the seat has seen of the one so far to its left, and add them up."""
    reading.count = 0
    if position.deal.turn != NOBODY:
        _list_rows(reading, position, seat, step)
    for card in range(CARDS):
        reading.log_odds[card] = 0
    for place in range(reading.count):
        row = tells[reading.rows[place]]
        for card in range(CARDS):
            reading.log_odds[card] += row[card]


@borrowing
def odds_of_holding(reading: Struct, card: int) -> float:
    return _ODDS[STRONGEST + min(max(reading.log_odds[card], -STRONGEST), STRONGEST)]  # type: ignore[no-any-return]


@borrowing
def _list_rows(reading: Struct, position: Struct, seat: int, step: int) -> None:
    deal, other = position.deal, left_of(position.deal, seat, step)
    played = position.played[other] & ~opening_card(deal)
    while played:
        _add_rows(reading, position.occasions[lowest(played)], played & -played)
        played = without_lowest(played)
    given = deal.passes[other] & travelling(deal, deal.seats - step)
    _add_rows(reading, _EXCHANGED if 2 * deal.shift == deal.seats else _GAVE, given)
    if deal.shift != SCATTER:
        _add_rows(reading, _WAS_GIVEN, deal.passes[seat] & travelling(deal, step))


@borrowing
def _add_rows(reading: Struct, occasion: int, cards: Cards) -> None:
    while cards:
        reading.rows[reading.count], cards = occasion * CARDS + lowest(cards), without_lowest(cards)
        reading.count += 1
