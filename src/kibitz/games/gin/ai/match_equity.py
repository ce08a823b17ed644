"""What a deal's points are worth to each seat, given the state of the match: its normalised equity."""

import math

from kibitz.ai.neural.match_equity import match_struct, new_match, normalise, normalised, share_of_win
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.engine.view import Standing
from kibitz.games.gin.rules.options import GinOptions
from kibitz.games.gin.rules.score_sheet import closing_bonus, match_is_over

MATCH_STAKE = 1500.0  # points
# The squared logistic scale of the gap when the match ends: a constant, and so much for each point that the leader and
# the other need. Fitted to exact tables over sampled deals, which they miss by 0.01 or less on average.
_SPREADS = ((1070.0, 12.9, 2.1), (98.0, 13.3, 1.2))  # under difference scoring, and under exchange
_SWINGS = (18.0, 11.0)  # that scale for one deal
_HALF_A_SHUTOUT = 25.0  # points still to score, which halve the chance of one

# Results that show the network what is at stake: the points of the deal's winner, and of its loser.
_PROBES = ((4, 0), (12, 0), (25, 0), (50, 0), (12, 8), (30, 8))
PROBES = 2 * len(_PROBES)

MATCH = match_struct(2, PROBES, [(name, "i8") for name in ("target", "exchanges", "game_bonus", "box_bonus")])


def match_of(standing: Standing[GinOptions], multiplier: int = 1) -> Array:
    matches, options = new_match(MATCH, standing, MATCH_STAKE, multiplier), standing.options
    matches["target"], matches["exchanges"] = options.target, options.scoring == "exchange"
    matches["game_bonus"], matches["box_bonus"] = options.game_bonus, options.box_bonus
    weigh_match(matches[0])
    return matches


@kernel
def win_chance(match: Struct) -> tuple[float, float]:
    """Each seat's share of the win after `match.points`: exact if they end the match, and otherwise an estimate."""
    first, second = match.scores[0] + match.points[0], match.scores[1] + match.points[1]
    constant, leaders, others = _SPREADS[match.exchanges]
    squared = constant + leaders * (match.target - max(first, second)) + others * (match.target - min(first, second))
    squared = min(squared, _SWINGS[match.exchanges] ** 2 * (match.deals_left - 1))
    chance = share_of_win(match, 0, 0.0 if match_is_over(first, second, match.target) else math.sqrt(squared), 1)
    return chance, 1 - chance


@borrowing
def _bonuses(match: Struct, seat: int, chance: float) -> float:
    """What the seat can expect of this deal's box, and of the game bonus."""
    own, other = match.scores[seat] + match.points[seat], match.scores[1 - seat] + match.points[1 - seat]
    boxes, terms = int(match.points[seat] > match.points[1 - seat]), (match.target, match.game_bonus, match.box_bonus)
    if match.deals_left == 1 or match_is_over(own, other, match.target):
        return float(closing_bonus(own, other, boxes, *terms))
    shutout = 0.5 ** ((match.target - own) / _HALF_A_SHUTOUT) if other == 0 else 0.0
    return float(boxes * match.box_bonus + match.game_bonus * (chance + shutout))


@borrowing
def _worth(match: Struct, seat: int) -> float:
    worth = float(match.points[seat] - match.points[1 - seat])
    if not match.stake:
        return worth
    chance = win_chance(match)[seat]
    if match.game_bonus or match.box_bonus:
        worth += _bonuses(match, seat, chance) - _bonuses(match, 1 - seat, 1 - chance)
    return float(worth + match.stake * chance)


@kernel
def equity(match: Struct, seat: int, own_points: int, their_points: int) -> float:
    """What these points are worth to the seat. They are left in `match`."""
    match.points[seat], match.points[1 - seat] = own_points, their_points
    return normalised(match, seat, _worth(match, seat))


@kernel
def weigh_match(match: Struct) -> None:
    for seat in range(2):
        for probe in range(PROBES):
            winner = seat ^ probe % 2
            won, lost = _PROBES[probe // 2]
            match.points[winner], match.points[1 - winner] = match.unit * won, match.unit * lost
            match.margins[probe] = match.points[seat] - match.points[1 - seat]
            match.tilts[seat, probe] = _worth(match, seat)
        normalise(match, seat)
