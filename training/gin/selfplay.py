"""The deals that the gin expert learns from, and the examples that they yield.

Two moves differ by a point or so, and the luck of a single turn by ten. So an example is a pair: the move made and a
rival, each followed through the same cards to the player's next choice, whose forecast is the target.
"""

import numpy as np

from kibitz.core.jit import inlined, kernel
from kibitz.core.rng import below, fraction, shuffle
from kibitz.games.gin.ai.evaluate import WORKSPACE, evaluate, result
from kibitz.games.gin.ai.features import LARGEST_BONUS, encode_plan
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
EXAMPLE = np.dtype([("rows", "f4", (2, *WORKSPACE["net"]["row"].shape)), ("forecasts", "f4", 2), ("targets", "f4", 2)])


@inlined
def _vary(deal, rng):
    if fraction(rng) < ODD_RULES:
        deal.opening, deal.knocks_instead = below(rng, len(OPENINGS)), below(rng, 2)
        deal.knock_limit = _ODD_LIMITS[below(rng, len(_ODD_LIMITS))]
        deal.gin_bonus, deal.undercut_bonus = below(rng, LARGEST_BONUS + 1), below(rng, LARGEST_BONUS + 1)


@inlined
def _keep_score(equity, deal, rng):
    for seat in range(2):
        equity.to_go[seat] -= deal.points[seat]
    if min(equity.to_go[0], equity.to_go[1]) <= 0:
        is_odd = fraction(rng) < ODD_SCORES
        for seat in range(2):
            equity.to_go[seat] = 1 + below(rng, FAR) if is_odd else TARGET


@kernel
def _pick(workspace, rng, noise, wildness, barred):
    """The place of a good plan, other than `barred` if there is another."""
    chosen, best, is_wild = 0, -np.inf, fraction(rng) < wildness
    for place in range(workspace.count):
        value = noise * fraction(rng) + (0.0 if is_wild else workspace.plans[place].value)
        if value > best and place != barred:
            chosen, best = place, value
    return chosen


@kernel
def _place_of(workspace, move):
    for place in range(workspace.count):
        if workspace.plans[place].move == move:
            return place
    return _NO_PLAN


@kernel
def _explore(workspace, deal, rng, guided):
    by_the_book = _place_of(workspace, textbook_move(deal, ALL_MAXIMS)) if guided else _NO_PLAN
    return _pick(workspace, rng, NOISE, WILD_MOVES, _NO_PLAN) if by_the_book == _NO_PLAN else by_the_book


@kernel
def _forecast(workspace, deal, opponent):
    """Let the opponent play, in seat 1, and then weigh seat 0's moves. Returns what the deal is worth to seat 0."""
    while deal.phase != OVER and deal.seat == 1:
        move = workspace.plans[evaluate(workspace, deal)].move if opponent == ITSELF else textbook_move(deal, opponent)
        if parts(move)[0] == TAKE:  # so that the player's next draw is the same card as if the opponent had drawn
            top = deal.stock_size - 1
            deal.stock[top], deal.stock[top - 1] = deal.stock[top - 1], deal.stock[top]
        advance(deal, move)
    return result(workspace, deal, 0) if deal.phase == OVER else workspace.plans[evaluate(workspace, deal)].value


@kernel
def _note(workspace, deal, place, example, side):
    """Describe the plan on one side of the example, and make its moves in `deal`."""
    plan = workspace.plans[place]
    encode_plan(workspace, deal, plan)
    copy_row(workspace.net.row, example.rows[side])
    example.forecasts[side] = plan.value
    if parts(plan.move)[0] == TAKE:
        advance(deal, plan.move)
    advance(deal, move_of(plan.verb, plan.card))


@kernel
def _try_draw(workspace, deal, spare, example, side):
    """Fill in one side of an example on drawing, in a copy of the deal. Returns whether there was a draw to try."""
    place = _NO_PLAN if deal.phase == OVER else _place_of(workspace, move_of(DRAW, NO_CARD))
    if place != _NO_PLAN:
        spare[0] = deal
        _note(workspace, spare[0], place, example, side)
        example.targets[side] = workspace.plans[evaluate(workspace, spare[0])].value
    return place != _NO_PLAN


@kernel
def _study_turn(workspace, deals, opponent, rng, guided, throwing, drawing):
    """Play `deals[MADE]` on from one throw to the next, and its twin beside it. Returns the examples filled."""
    deal, twin, spare = deals[MADE], deals[RIVAL], deals[2:]
    deals[RIVAL] = deal
    chosen = _explore(workspace, deal, rng, guided)
    _note(workspace, twin, _pick(workspace, rng, RIVAL_NOISE, WILD_RIVALS, chosen), throwing, RIVAL)
    _note(workspace, deal, chosen, throwing, MADE)
    throwing.targets[RIVAL] = _forecast(workspace, twin, opponent)
    twin_drew = _try_draw(workspace, twin, spare, drawing, RIVAL)
    throwing.targets[MADE] = _forecast(workspace, deal, opponent)
    if deal.phase == OVER:
        return 1
    move = workspace.plans[_explore(workspace, deal, rng, guided)].move
    drew = _try_draw(workspace, deal, spare, drawing, MADE)
    advance(deal, move)
    if parts(move)[0] != DRAW:  # a draw has just been weighed
        _forecast(workspace, deal, opponent)
    return 1 + (drew and twin_drew)


@inlined
def _trace_back(examples):
    """Add to both targets of each of a deal's examples a share of the surprises that came later."""
    later = 0.0
    for example in examples[::-1]:
        surprise = example.targets[MADE] - example.forecasts[MADE]
        example.targets[MADE] += later
        example.targets[RIVAL] += later
        later = TRACE * (surprise + later)


@kernel
def self_play(workspaces, preset, rng, guided, examples, positions, replies):
    """Fill all but the last of `examples`, and return each deal's opponent and points.

    `positions` is filled too, and `replies` with the opponent's next discard in each. If `guided`, play by the book.
    """
    workspace, deals, deck = workspaces[0], preset.repeat(3), DECK_SLOTS.copy()
    deal, count, turns = deals[MADE], 0, 0
    outcomes = []
    while count + 1 < len(examples):
        _keep_score(workspace.equity, deal, rng)
        deals[MADE] = preset[0]
        _vary(deal, rng)
        shuffle(rng, deck)
        begin(deals, below(rng, 2), deck)
        opponent, first = OPPONENTS[below(rng, len(OPPONENTS))], count
        _forecast(workspace, deal, opponent)
        while deal.phase != OVER and count + 1 < len(examples):
            if deal.phase == DISCARDING or deal.phase == OFFERED:
                positions[turns % len(positions)], throws = deal, deal.throws[1]
                throwing, drawing = examples[count], examples[count + 1]
                count += _study_turn(workspace, deals, opponent, rng, guided, throwing, drawing)
                replies[turns % len(positions)] = deal.recent[1, 0] if deal.throws[1] > throws else NO_CARD
                turns += 1
            else:
                advance(deal, workspace.plans[_explore(workspace, deal, rng, guided)].move)
                _forecast(workspace, deal, opponent)
        _trace_back(examples[first:count])
        outcomes.append((opponent, deal.points[0], deal.points[1]))
    return np.array(outcomes)


@kernel
def tabulate_chances(workspaces, outcomes):
    """Work out the match's chances from a sample of deals that scored, each given as the two seats' points."""
    equity = workspaces[0].equity
    for mine in range(1, FAR + 1):
        for theirs in range(1, FAR + 1):
            chances = 0.0
            for deal in range(len(outcomes)):
                first, second = outcomes[deal, 0], outcomes[deal, 1]
                chances += chance_to_win(equity, mine - first, theirs - second)
                chances += chance_to_win(equity, mine - second, theirs - first)
            equity.chances[mine - 1, theirs - 1] = chances / (2 * len(outcomes))
