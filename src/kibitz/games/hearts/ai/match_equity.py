"""What a deal's points are worth to each seat, given the state of the match: its normalised equity."""

import math

import numpy as np

from kibitz.ai.neural.match_equity import match_struct, new_match, normalise, normalised, share_of_win
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.engine.view import Standing
from kibitz.games.hearts.rules.kernels import MOON_POINTS, SEATS, ends_match
from kibitz.games.hearts.rules.options import HeartsOptions

MATCH_STAKE = 300.0  # points
# Fitted to matches made of self-play's deals.
_SWING = 6.6  # the logistic scale of what one deal does to the gap between two seats
_POINTS_A_DEAL = 9.5  # how fast the highest score climbs
_LAST_DEALS = 1.2  # how many deals are left, on average, when that score is on the brink

# Results that show the network what is at stake: the points of one seat, and of each of the others.
_PROBES = ((17, 3), (2, 8), (0, MOON_POINTS))
PROBES = len(_PROBES) * SEATS

MATCH = match_struct(SEATS, PROBES, [("ends_at", "i8")])


def match_of(standing: Standing[HeartsOptions]) -> Array:
    matches = new_match(MATCH, standing, MATCH_STAKE)
    matches["ends_at"] = standing.options.ends_at
    weigh_match(matches)
    return matches


@kernel
def win_chance(match: Struct, seat: int) -> float:
    """The seat's share of the win after `match.points`: exact if they end the match, and otherwise an estimate."""
    highest = match.scores[0] + match.points[0]
    for other in range(SEATS):
        highest = max(highest, match.scores[other] + match.points[other])
    deals = 0.0 if ends_match(highest, match.ends_at) else _LAST_DEALS + (match.ends_at - highest) / _POINTS_A_DEAL
    return share_of_win(match, seat, _SWING * math.sqrt(min(deals, match.deals_left - 1)), -1)


@borrowing
def _points_saved(match: Struct, seat: int) -> float:
    """The table's mean points less the seat's."""
    total = 0
    for other in range(SEATS):
        total += match.points[other]
    return float(total / SEATS - match.points[seat])


@kernel
def _worth(match: Struct, seat: int) -> float:
    return _points_saved(match, seat) + (match.stake * win_chance(match, seat) if match.stake else 0.0)


@borrowing
def equity(match: Struct, seat: int) -> float:
    """What `match.points` are worth to the seat. More is better."""
    return normalised(match, seat, _worth(match, seat))


@kernel
def weigh_match(matches: Array) -> None:
    match, margins = matches[0], np.empty(PROBES)
    for seat in range(SEATS):
        for probe in range(PROBES):
            lone, others = _PROBES[probe // SEATS]
            for step in range(SEATS):
                match.points[(seat + step) % SEATS] = lone if step == probe % SEATS else others
            margins[probe], match.tilts[seat, probe] = _points_saved(match, seat), _worth(match, seat)
        normalise(match, seat, margins)
