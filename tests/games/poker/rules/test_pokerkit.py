"""Random deals, move by move beside PokerKit. KIBITZ_DEALS sets how many."""

import os
import random
from collections import Counter
from fractions import Fraction

import pytest
from pokerkit import Automation

import kibitz
from tests.games.poker.oracle import LATE, pokerkit_deal

DEALS = int(os.environ.get("KIBITZ_DEALS", "120"))
BY_HAND = Automation.HOLE_DEALING, Automation.RUNOUT_COUNT_SELECTION


def random_options(chance, rules):
    players, ante = chance.randint(2, 6 if rules == "triple-draw" else 8), chance.choice([0, 1, 1, 3])
    return {
        "rules": rules,
        "players": players,
        "stacks": [chance.choice([chance.randint(1, 30), 100]) for _ in range(players)],
        "ante": ante,
        "betting": chance.choice(["limit", "pot-limit", "no-limit"]),
        "blinds": chance.choice([(1, 2), (2, 5), *([None] * 2 * bool(ante))]),
        "bets": chance.choice([(2, 4), (5, 10)]),
    }


def text(cards):
    return "".join(str(card).capitalize() for card in cards)


def begin(game):
    automations = tuple(each for each in Automation if each not in BY_HAND)
    theirs = pokerkit_deal(game.options, game.scores, automations, divmod=lambda pot, ways: (Fraction(pot, ways), 0))
    for seat in range(game.players):
        theirs.deal_hole(text(game.view(seat).hand), seat)
    return theirs


def skip_idle_turns(theirs):
    """PokerKit gives a turn to a player with nothing to call and nobody to bet against. We end the round."""
    while theirs.actor_index is not None and not theirs.checking_or_calling_amount:
        if sum(bool(live and stack) for live, stack in zip(theirs.statuses, theirs.stacks, strict=True)) > 1:
            return
        theirs.check_or_call()


def is_short(view):
    """Whether this round has seen a blind, bet or raise that was all in for less than a full one."""
    first = view.phase == "first round"
    later = view.options.bets[LATE[view.options.draws][-1 - view.draws_left]] if not first else 0
    high, step = 0, later or max(view.options.bets[0], *(view.options.blinds or [0]))
    start = 0 if first else max(place for place, event in enumerate(view.history) if event.verb in ("pat", "draw"))
    for event in view.history[start:]:
        if event.verb in ("bet", "raise"):
            if event.amount - high < step:
                return True
            step = event.amount - high
        if event.verb in ("bet", "raise", "blind"):
            high = max(high, event.amount)
    return False


def bet(game, theirs, chance, seen):
    view = game.view(game.to_move[0])
    assert (theirs.actor_index, theirs.checking_or_calling_amount) == (view.seat, view.to_call)
    assert (tuple(theirs.stacks), tuple(theirs.bets), theirs.total_pot_amount) == (view.stacks, view.bets, view.pot)
    bounds = theirs.min_completion_betting_or_raising_to_amount, theirs.max_completion_betting_or_raising_to_amount
    if (bounds[0] is None) != (view.raise_range is None):
        assert is_short(view)  # the one known difference in who may raise: see docs/poker.md
        seen["short all-in"] += 1
    elif view.raise_range:
        assert bounds == view.raise_range
    roll = chance.random()
    if roll < 0.3 and view.raise_range and bounds[0]:
        amount = chance.choice([bounds[0], bounds[0], chance.randint(*bounds)])
        game.play(view.seat, f"raise {amount}")
        theirs.complete_bet_or_raise_to(amount)
    elif roll > (0.75 if view.to_call else 0.95):
        game.play(view.seat, "fold")
        theirs.fold()
    else:
        game.play(view.seat, view.moves[1])
        theirs.check_or_call()
    seen["bets"] += 1


def draw(game, theirs, chance):
    """PokerKit takes all the discards before it deals any, so it is told afterwards what each player drew."""
    fresh = {}
    while not game.over and (view := game.view(game.to_move[0])).phase == "draw" and view.seat not in fresh:
        move = chance.choice(view.moves)
        assert theirs.stand_patter_or_discarder_index == view.seat
        game.play(view.seat, move)
        theirs.stand_pat_or_discard(text(move.cards))
        fresh[view.seat] = text(set(game.view(view.seat).hand) - set(view.hand))
    for seat, cards in fresh.items():
        if cards:
            theirs.deal_hole(cards, seat)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", ["house", "single-draw", "triple-draw"])
def test_betting_and_payouts_agree_with_pokerkit(rules):
    seen = Counter()
    for seed in range(DEALS):
        chance = random.Random(seed)
        game = kibitz.new("poker", seed=seed, deals=1, **random_options(chance, rules))
        theirs = begin(game)
        skip_idle_turns(theirs)
        while not game.over:
            if theirs.actor_index is None:
                draw(game, theirs, chance)
            else:
                bet(game, theirs, chance, seen)
            skip_idle_turns(theirs)
        assert not theirs.status
        pots = game.results[0].pots
        for seat, stack in enumerate(game.scores):  # PokerKit splits pots into exact fractions here
            rounded = sum(seat in pot.winners and pot.chips % len(pot.winners) > 0 for pot in pots)
            assert abs(stack - theirs.stacks[seat]) < rounded or stack == theirs.stacks[seat], seed
        seen["side pots"] += len(pots) > 1
    print(seen)
    assert seen["side pots"] > DEALS // 10
    assert seen["short all-in"] < seen["bets"] // 20
