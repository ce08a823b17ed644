"""The deals that the gin expert learns from, and the lessons that they yield.

Two moves differ by a point or so, and the luck of a single turn by ten. So a lesson is a pair: the move made and a
rival, each followed through the same cards to the player's next choice, whose forecast is the target.
"""

import numpy as np

from kibitz.core.jit import inlined, kernel
from kibitz.core.rng import below, fraction, shuffle
from kibitz.games.gin.ai.evaluate import MIND, consider, result
from kibitz.games.gin.ai.features import LARGEST_BONUS, describe_plan
from kibitz.games.gin.ai.match_equity import FAR, chance_to_win
from kibitz.games.gin.ai.textbook import ALL_MAXIMS, FOURTH_CARD, KNOCK_EARLY, textbook_move
from kibitz.games.gin.rules.grid import DECK_SLOTS, NO_CARD
from kibitz.games.gin.rules.kernels import (
    DISCARDING,
    DRAW,
    OFFERED,
    OPENINGS,
    OVER,
    TAKE,
    advance,
    begin,
    move_of,
    parts,
)
from kibitz.games.gin.rules.options import MOST_DEADWOOD
from training.gin.belief_examples import copy_row

ITSELF = -1
PLAIN = FOURTH_CARD | KNOCK_EARLY  # melds what it can, throws its highest loose card and knocks at once
OPPONENTS = (ITSELF, PLAIN, ALL_MAXIMS, ALL_MAXIMS, ALL_MAXIMS, ALL_MAXIMS)
TRACE = 0.7  # the lambda of temporal-difference learning
NOISE = 1.0  # the most points by which chance may favour a move, so that near misses get played
RIVAL_NOISE = 4.0  # the same, in the choice of a rival
WILD_MOVES = 0.01
WILD_RIVALS = 0.1
ODD_RULES = 0.1  # the share of deals under mixed options
ODD_SCORES = 0.1  # the share of matches that begin at any score
TARGET = 100
_ODD_LIMITS = (0, 3, 5, 7, 10, 10, 10, 15, 25, MOST_DEADWOOD)
_NO_PLAN = -1
MADE, RIVAL = range(2)
LESSON = np.dtype([("rows", "f4", (2, *MIND["net"]["row"].shape)), ("forecasts", "f4", 2), ("targets", "f4", 2)])


@inlined
def _vary(deal, rng):
    if fraction(rng) < ODD_RULES:
        deal.opening, deal.knocks_instead = below(rng, len(OPENINGS)), below(rng, 2)
        deal.knock_limit = _ODD_LIMITS[below(rng, len(_ODD_LIMITS))]
        deal.gin_bonus, deal.undercut_bonus = below(rng, LARGEST_BONUS + 1), below(rng, LARGEST_BONUS + 1)


@inlined
def _keep_score(stakes, deal, rng):
    for seat in range(2):
        stakes.to_go[seat] -= deal.points[seat]
    if min(stakes.to_go[0], stakes.to_go[1]) <= 0:
        is_odd = fraction(rng) < ODD_SCORES
        for seat in range(2):
            stakes.to_go[seat] = 1 + below(rng, FAR) if is_odd else TARGET


@kernel
def _pick(mind, rng, noise, wildness, barred):
    """The place of a good plan, other than `barred` if there is another."""
    chosen, best, is_wild = 0, -np.inf, fraction(rng) < wildness
    for place in range(mind.count):
        value = noise * fraction(rng) + (0.0 if is_wild else mind.plans[place].value)
        if value > best and place != barred:
            chosen, best = place, value
    return chosen


@kernel
def _place_of(mind, move):
    for place in range(mind.count):
        if mind.plans[place].move == move:
            return place
    return _NO_PLAN


@kernel
def _explore(mind, deal, rng, guided):
    by_the_book = _place_of(mind, textbook_move(deal, ALL_MAXIMS)) if guided else _NO_PLAN
    return _pick(mind, rng, NOISE, WILD_MOVES, _NO_PLAN) if by_the_book == _NO_PLAN else by_the_book


@kernel
def _forecast(mind, deal, opponent):
    """Let the opponent play, in seat 1, and then weigh seat 0's moves. Returns what the deal is worth to seat 0."""
    while deal.phase != OVER and deal.seat == 1:
        move = mind.plans[consider(mind, deal)].move if opponent == ITSELF else textbook_move(deal, opponent)
        if parts(move)[0] == TAKE:  # so that the player's next draw is the same card as if the opponent had drawn
            top = deal.stock_size - 1
            deal.stock[top], deal.stock[top - 1] = deal.stock[top - 1], deal.stock[top]
        advance(deal, move)
    return result(mind, deal, 0) if deal.phase == OVER else mind.plans[consider(mind, deal)].value


@kernel
def _note(mind, deal, place, lesson, side):
    """Describe the plan on one side of the lesson, and make its moves in `deal`."""
    plan = mind.plans[place]
    describe_plan(mind, deal, plan)
    copy_row(mind.net.row, lesson.rows[side])
    lesson.forecasts[side] = plan.value
    if parts(plan.move)[0] == TAKE:
        advance(deal, plan.move)
    advance(deal, move_of(plan.verb, plan.card))


@kernel
def _try_draw(mind, deal, spare, lesson, side):
    """Fill in one side of a lesson on drawing, in a copy of the deal. Returns whether there was a draw to try."""
    place = _NO_PLAN if deal.phase == OVER else _place_of(mind, move_of(DRAW, NO_CARD))
    if place != _NO_PLAN:
        spare[0] = deal
        _note(mind, spare[0], place, lesson, side)
        lesson.targets[side] = mind.plans[consider(mind, spare[0])].value
    return place != _NO_PLAN


@kernel
def _study_turn(mind, deals, opponent, rng, guided, throwing, drawing):
    """Play `deals[MADE]` on from one throw to the next, and its twin beside it. Returns how many lessons are filled."""
    deal, twin, spare = deals[MADE], deals[RIVAL], deals[2:]
    deals[RIVAL] = deal
    chosen = _explore(mind, deal, rng, guided)
    _note(mind, twin, _pick(mind, rng, RIVAL_NOISE, WILD_RIVALS, chosen), throwing, RIVAL)
    _note(mind, deal, chosen, throwing, MADE)
    throwing.targets[RIVAL] = _forecast(mind, twin, opponent)
    twin_drew = _try_draw(mind, twin, spare, drawing, RIVAL)
    throwing.targets[MADE] = _forecast(mind, deal, opponent)
    if deal.phase == OVER:
        return 1
    move = mind.plans[_explore(mind, deal, rng, guided)].move
    drew = _try_draw(mind, deal, spare, drawing, MADE)
    advance(deal, move)
    if parts(move)[0] != DRAW:  # a draw has just been weighed
        _forecast(mind, deal, opponent)
    return 1 + (drew and twin_drew)


@inlined
def _trace_back(lessons):
    """Add to both targets of each of a deal's lessons a share of the surprises that came later."""
    later = 0.0
    for lesson in lessons[::-1]:
        surprise = lesson.targets[MADE] - lesson.forecasts[MADE]
        lesson.targets[MADE] += later
        lesson.targets[RIVAL] += later
        later = TRACE * (surprise + later)


@kernel
def play_for_lessons(minds, preset, rng, guided, lessons, positions, replies):
    """Fill all but the last of `lessons`, and return each deal's opponent and points.

    `positions` is filled too, and `replies` with the opponent's next discard in each. If `guided`, play by the book.
    """
    mind, deals, deck = minds[0], preset.repeat(3), DECK_SLOTS.copy()
    deal, count, turns = deals[MADE], 0, 0
    outcomes = []
    while count + 1 < len(lessons):
        _keep_score(mind.stakes, deal, rng)
        deals[MADE] = preset[0]
        _vary(deal, rng)
        shuffle(rng, deck)
        begin(deals, below(rng, 2), deck)
        opponent, first = OPPONENTS[below(rng, len(OPPONENTS))], count
        _forecast(mind, deal, opponent)
        while deal.phase != OVER and count + 1 < len(lessons):
            if deal.phase == DISCARDING or deal.phase == OFFERED:
                positions[turns % len(positions)], throws = deal, deal.throws[1]
                throwing, drawing = lessons[count], lessons[count + 1]
                count += _study_turn(mind, deals, opponent, rng, guided, throwing, drawing)
                replies[turns % len(positions)] = deal.recent[1, 0] if deal.throws[1] > throws else NO_CARD
                turns += 1
            else:
                advance(deal, mind.plans[_explore(mind, deal, rng, guided)].move)
                _forecast(mind, deal, opponent)
        _trace_back(lessons[first:count])
        outcomes.append((opponent, deal.points[0], deal.points[1]))
    return np.array(outcomes)


@kernel
def tabulate_chances(minds, outcomes):
    """Work out the match's chances from a sample of deals that scored, each given as the two seats' points."""
    stakes = minds[0].stakes
    for mine in range(1, FAR + 1):
        for theirs in range(1, FAR + 1):
            chances = 0.0
            for deal in range(len(outcomes)):
                first, second = outcomes[deal, 0], outcomes[deal, 1]
                chances += chance_to_win(stakes, mine - first, theirs - second)
                chances += chance_to_win(stakes, mine - second, theirs - first)
            stakes.chances[mine - 1, theirs - 1] = chances / (2 * len(outcomes))
