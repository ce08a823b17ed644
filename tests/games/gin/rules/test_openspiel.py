"""Agreement with OpenSpiel. KIBITZ_DEALS sets how many deals are compared."""

import os
import random
from collections import Counter

import numpy as np
import pytest
from pyspiel import gin_rummy

import kibitz
from kibitz.core.cards import DECK
from kibitz.games.gin.env.bridge import ACTIONS, NUMBERS, GinBridge
from kibitz.gin import deadwoods
from kibitz.interop import openspiel

DEALS = int(os.environ.get("KIBITZ_DEALS", 120))
MELD = gin_rummy.MELD_ACTION_BASE
UTILS = gin_rummy.GinRummyUtils(13, 4, 10)
UNDEALT = {
    limit: openspiel.game("gin", rules="standard", knock_limit=limit).new_initial_state() for limit in (10, "upcard")
}
BRIDGE = GinBridge()


class Mirror:
    """The deal that `game` has just begun, with its true cards."""

    def __init__(self, game):
        first, hands = game.to_move[0], game.layout.hands
        self.stock, self.state = iter(game.layout.stock), UNDEALT[game.options.knock_limit].clone()
        for card in *hands[first], *hands[1 - first], next(self.stock):
            self.state.apply_action(NUMBERS[card])

    def play(self, move):
        for action in BRIDGE.actions(move):
            self.state.apply_action(action)
        if move.verb == "draw":
            self.state.apply_action(NUMBERS[next(self.stock)])


def test_deadwood_agrees():
    chance = np.random.default_rng(1)
    for deck in DECK, [card for card in DECK if 3 <= card.rank <= 8]:
        hands = chance.permuted(np.tile(deck, (5 * DEALS, 1)), axis=1)[:, :10]
        theirs = [UTILS.min_deadwood([NUMBERS[card] for card in hand]) for hand in hands.tolist()]
        assert deadwoods(hands).tolist() == theirs


def check_moves(state, view):
    """Returns the moves that both allow. OpenSpiel alone lets the card just taken be thrown back."""
    legal, back = set(state.legal_actions()), {NUMBERS.get(view.taken)}
    plain = {BRIDGE.actions(move)[0] for move in view.moves if move.verb != "knock"}
    knocks = {NUMBERS[move.cards[0]] for move in view.moves if move.verb == "knock"}
    assert legal - back - {gin_rummy.KNOCK_ACTION} == plain
    if gin_rummy.KNOCK_ACTION in legal:
        assert knocks == set(state.child(gin_rummy.KNOCK_ACTION).legal_actions()) - back
    elif knocks:
        # OpenSpiel melds all eleven cards before it picks the discard, and so now and then overlooks a knock.
        hand = {NUMBERS[card] for card in view.hand}
        assert knocks == {card for card in hand - back if UTILS.min_deadwood(list(hand - {card})) <= view.knock_limit}
        return [move for move in view.moves if move.verb != "knock"]
    return view.moves


def lay_down(state, melds):
    """OpenSpiel takes a run of six or more in pieces."""
    for meld in melds:
        cards = [NUMBERS[card] for card in meld]
        while cards:
            piece = cards[:3] if len(cards) > 5 else cards
            state.apply_action_with_legality_check(MELD + UTILS.meld_to_int(piece))
            cards = cards[len(piece) :]
    state.apply_action_with_legality_check(ACTIONS["pass"])


def best_defence(state, defender):
    """The defender's best return, over every order of the lay-offs that OpenSpiel allows."""
    if state.finished_layoffs():
        for meld in UTILS.best_meld_group(state.hands()[defender]):
            state.apply_action(MELD + UTILS.meld_to_int(meld))
        return state.child(ACTIONS["pass"]).returns()[defender]
    return max(best_defence(state.child(action), defender) for action in state.legal_actions())


def check_score(mirror, result, defender):
    own, theirs = result.spreads[result.knocker], result.spreads[1 - result.knocker]
    lay_down(mirror.state, own.melds)
    expected = best_defence(mirror.state, defender)
    if own.deadwood == theirs.deadwood > 0:
        expected += 25  # level deadwood scores nothing in OpenSpiel
    assert result.points[1 - result.knocker] - result.points[result.knocker] == expected


@pytest.mark.parametrize("limit", UNDEALT)
def test_whole_deals_agree(limit):
    knock_values, chance = Counter(), random.Random(2)
    styles = kibitz.bot("textbook"), kibitz.bot("textbook", without="knock-early")
    for seed in range(DEALS):
        game = kibitz.new("gin", rules="standard", knock_limit=limit, seed=seed, deals=1, dealer=seed % 2)
        mirror, bots = Mirror(game), chance.choices(styles, (4, 1), k=2)
        whims = 1 if seed % 100 == 0 else 0.1
        while not game.over and not mirror.state.is_terminal():
            view = game.view(game.to_move[0])
            assert mirror.state.current_player() == BRIDGE.player(view)
            shared, move = check_moves(mirror.state, view), bots[view.seat].choose(view)
            if chance.random() < whims or move not in shared:
                move = chance.choice(shared)
            game.play(view.seat, move)
            mirror.play(move)
        if mirror.state.is_terminal():  # OpenSpiel stops at 50 takes in all, whether or not they come in a row
            assert [event.verb for event in game.view(0).history].count("take") in (50, 51)
            continue
        result = game.results[0]
        knock_values[result.ending] += 1
        if result.knocker is None:
            assert mirror.state.current_phase() == gin_rummy.Phase.WALL
        else:
            check_score(mirror, result, BRIDGE.player(game.view(1 - result.knocker)))
    assert knock_values.keys() == {"knock", "gin", "undercut", "stock"}
