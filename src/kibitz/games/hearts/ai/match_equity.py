"""What a deal's points are worth to each seat, given the state of the match: its normalised equity."""

import math

from kibitz.ai.neural.match_equity import match_struct, new_match, normalise, normalised, share_of_win
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.engine.view import Standing
from kibitz.games.hearts.ai.places import PLACES, step_to
from kibitz.games.hearts.rules.blank import points_in
from kibitz.games.hearts.rules.kernels import POINT_CARDS, ends_match
from kibitz.games.hearts.rules.options import MOST_SEATS, HeartsOptions

PLAIN_POINTS = 26  # in a deal. The network counts in these
MATCH_STAKE = 300.0
# Fitted to four-player matches made of self-play's deals.
_SWING = 6.6  # the logistic scale of what one deal does to the gap between two seats
_LEADERS_EXCESS = 3.0  # how much faster than the mean the highest score climbs
_LAST_DEALS = 1.2  # how many deals are left, on average, when that score is on the brink

# Results that show the network what is at stake: one seat takes so many points and the rest are shared, or a moon.
_MOON = 0
_PROBES = 17, 2, _MOON
PROBES = len(_PROBES) * PLACES

MATCH = match_struct(MOST_SEATS, PROBES, [("ends_at", "i8")])


def unit_of(options: HeartsOptions) -> float:
    return points_in(options, POINT_CARDS) / PLAIN_POINTS


def match_of(standing: Standing[HeartsOptions]) -> Array:
    unit = unit_of(standing.options)
    matches = new_match(MATCH, standing, MATCH_STAKE * unit, unit)
    matches["ends_at"] = standing.options.ends_at
    weigh_match(matches[0])
    return matches


@kernel
def win_chance(match: Struct, seat: int) -> float:
    """The seat's share of the win after `match.points`: exact if they end the match, and otherwise an estimate."""
    highest, climb = match.scores[0] + match.points[0], match.unit * (PLAIN_POINTS / match.seats + _LEADERS_EXCESS)
    for other in range(match.seats):
        highest = max(highest, match.scores[other] + match.points[other])
    deals = 0.0 if ends_match(highest, match.ends_at) else _LAST_DEALS + (match.ends_at - highest) / climb
    return share_of_win(match, seat, match.unit * _SWING * math.sqrt(min(deals, match.deals_left - 1)), -1)


@borrowing
def _points_saved(match: Struct, seat: int) -> float:
    """The table's mean points less the seat's."""
    total = 0
    for other in range(match.seats):
        total += match.points[other]
    return float(total / match.seats - match.points[seat])


@kernel
def _worth(match: Struct, seat: int) -> float:
    return _points_saved(match, seat) + (match.stake * win_chance(match, seat) if match.stake else 0.0)


@borrowing
def equity(match: Struct, seat: int) -> float:
    """What `match.points` are worth to the seat. More is better."""
    return normalised(match, seat, _worth(match, seat))


@kernel
def weigh_match(match: Struct) -> None:
    for seat in range(match.seats):
        for probe in range(PROBES):
            lone = _PROBES[probe // PLACES]
            each = PLAIN_POINTS if lone == _MOON else (PLAIN_POINTS - lone) / (match.seats - 1)
            for step in range(match.seats):
                points = lone if step == step_to(match.seats, probe % PLACES) else each
                match.points[(seat + step) % match.seats] = round(match.unit * points)
            match.margins[probe], match.tilts[seat, probe] = _points_saved(match, seat), _worth(match, seat)
        normalise(match, seat)
