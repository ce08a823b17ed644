"""The deals that the gin expert learns from, and the examples that they yield."""

import numpy as np

from kibitz.bits import holds
from kibitz.dice import any_card, below, fraction, shuffle
from kibitz.games.gin.beliefs import HELD, LOOSE, gather_clues, infer
from kibitz.games.gin.features import LARGEST_BONUS, describe_plan
from kibitz.games.gin.grid import DECK_SLOTS
from kibitz.games.gin.judgement import consider, result
from kibitz.games.gin.kernels import KNOCK, OPENINGS, OVER, TAKE, advance, begin, knock_points, parts, unseen_cards
from kibitz.games.gin.melds import own_melds
from kibitz.games.gin.options import MOST_DEADWOOD
from kibitz.games.gin.stakes import FAR, NEAR, chance_to_win, gain
from kibitz.games.gin.textbook import ALL_MAXIMS, FOURTH_CARD, KNOCK_EARLY, textbook_move
from kibitz.games.gin.worlds import imagine, shape_of, stage_of
from kibitz.jit import inlined, kernel

ITSELF = -1
PLAIN = FOURTH_CARD | KNOCK_EARLY  # melds what it can, throws its highest loose card and knocks at once
OPPONENTS = (ITSELF, PLAIN, ALL_MAXIMS, ALL_MAXIMS, ALL_MAXIMS)
TRACE = 0.6  # the lambda of temporal-difference learning
NOISE = 1.5  # the most points by which chance may favour a move, so that near misses get tried
WILD_MOVES = 0.01
ODD_RULES = 0.1  # the share of deals under mixed options
ENDGAMES = 0.6
_ODD_LIMITS = (0, 3, 5, 7, 10, 10, 10, 15, 25, MOST_DEADWOOD)
_NO_ROW = -1


@inlined
def _vary(deal, stakes, dice):
    if fraction(dice) < ODD_RULES:
        deal.opening, deal.knocks_instead = below(dice, len(OPENINGS)), below(dice, 2)
        deal.knock_limit = _ODD_LIMITS[below(dice, len(_ODD_LIMITS))]
        deal.gin_bonus, deal.undercut_bonus = below(dice, LARGEST_BONUS + 1), below(dice, LARGEST_BONUS + 1)
    stakes.to_go[0] = stakes.to_go[1] = FAR
    if fraction(dice) < ENDGAMES:
        leader = below(dice, 2)
        stakes.to_go[leader] = 1 + below(dice, NEAR)
        stakes.to_go[1 - leader] = 1 + below(dice, FAR if below(dice, 2) else NEAR)


@inlined
def _explore(mind, dice):
    if fraction(dice) < WILD_MOVES:
        return below(dice, mind.count)
    chosen, best = 0, -np.inf
    for place in range(mind.count):
        value = mind.plans[place].value + NOISE * fraction(dice)
        if value > best:
            chosen, best = place, value
    return chosen


@inlined
def _textbook_choice(mind, deal, otherwise):
    move = textbook_move(deal, ALL_MAXIMS)
    for place in range(mind.count):
        if mind.plans[place].move == move:
            return place
    return otherwise


@inlined
def _keep(rows, count, row):
    for place in range(len(row)):
        rows[count, place] = row[place]


@inlined
def _keep_plans(mind, deal, chosen, rows, targets, count):
    """Returns the new count of examples, and the row of the one whose target must wait for the deal's end.

    What a knock would score is known, whether or not it is made. A take is valued by the throw that follows it.
    """
    waiting = _NO_ROW
    for place in range(mind.count):
        plan = mind.plans[place]
        verb = parts(plan.move)[0]
        if count < len(rows) and (verb == KNOCK or (place == chosen and verb != TAKE)):
            describe_plan(mind.net.inputs, mind.beliefs, mind.stakes, deal, plan)
            _keep(rows, count, mind.net.row)
            if verb == KNOCK:
                own_points, their_points = knock_points(deal, deal.seat, plan.kept)
                targets[count] = gain(mind.stakes, deal.seat, own_points, their_points)
            else:
                waiting, targets[count] = count, plan.value
            count += 1
    return count, waiting


@kernel
def play_for_examples(minds, preset, dice, guided, rows, targets, positions):
    """Play until `rows` is full, and return each deal's opponent and points. If `guided`, play as `textbook` does."""
    mind, deals, deck = minds[0], preset.copy(), DECK_SLOTS.copy()
    deal, count, decisions = deals[0], 0, 0
    outcomes = []
    while count < len(rows):
        deals[0] = preset[0]
        _vary(deal, mind.stakes, dice)
        shuffle(dice, deck)
        begin(deals, below(dice, 2), deck)
        opponent = OPPONENTS[below(dice, len(OPPONENTS))]
        steps = []
        while deal.phase != OVER:
            if deal.seat == 1 and opponent != ITSELF:
                advance(deal, textbook_move(deal, opponent))
                continue
            best, chosen = consider(mind, deal), _explore(mind, dice)
            if guided:
                best = chosen = _textbook_choice(mind, deal, chosen)
            count, row = _keep_plans(mind, deal, chosen, rows, targets, count)
            positions[decisions % len(positions)] = deal
            decisions += 1
            plan = mind.plans[chosen]
            steps.append((deal.seat, row, mind.plans[best].value, plan.value, parts(plan.move)[0] == TAKE))
            advance(deal, plan.move)
        _trace_back(mind, deal, steps, targets)
        outcomes.append((opponent, deal.points[0], deal.points[1]))
    return np.array(outcomes)


@inlined
def _trace_back(mind, deal, steps, targets):
    """Each move's target blends the next forecast with what followed it."""
    returns = [result(mind, deal, 0), result(mind, deal, 1)]
    for seat, row, best, chosen, took in steps[::-1]:
        if row != _NO_ROW:
            targets[row] = returns[seat]
        returns[seat] = best + (1.0 if took else TRACE) * (returns[seat] - chosen)


@kernel
def card_examples(minds, positions, dice, rows, facts):
    """The clues about one hidden card of each position, and the truth about it."""
    net = minds[0].beliefs.net
    for number in range(len(positions)):
        deal = positions[number]
        theirs = deal.hands[1 - deal.seat]
        card = any_card(dice, unseen_cards(deal) | theirs)
        gather_clues(net.inputs, deal, card)
        _keep(rows, number, net.row)
        facts[number, HELD], facts[number, LOOSE] = holds(theirs, card), holds(own_melds(theirs)[1], card)


@kernel
def count_shapes(minds, positions, dice, imagined, tallies):
    """Tally the shapes of the opponent's hands: the real ones, or one imagined for each position."""
    mind, tally, world = minds[0], tallies[0], positions[:1].copy()
    for deal in positions:
        world[0] = deal
        if imagined:
            infer(mind.beliefs, deal)
            imagine(mind.shapes, mind.beliefs.held, deal, dice, world)
        band, loose_cards = shape_of(world[0].hands[1 - deal.seat])
        tally.by_deadwood[stage_of(deal), band] += 1
        tally.by_loose_cards[stage_of(deal), loose_cards] += 1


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
