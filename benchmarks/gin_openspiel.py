"""OpenSpiel's gin, kept in step with one of our deals: the oracle for tests, and the home of its simple bot."""

import pyspiel
from pyspiel import gin_rummy

from kibitz.cards import DECK, read_cards
from kibitz.gin import deadwood

UNDEALT = pyspiel.load_game("gin_rummy").new_initial_state()  # a clone of this is far cheaper than a new one
UTILS = gin_rummy.GinRummyUtils(13, 4, 10)
NUMBER = {card: UTILS.card_int(str(card)[0] + str(card)[1].lower()) for card in DECK}
CARD = {number: card for card, number in NUMBER.items()}
ACTIONS = {"take": gin_rummy.DRAW_UPCARD_ACTION, "draw": gin_rummy.DRAW_STOCK_ACTION, "pass": gin_rummy.PASS_ACTION}
VERBS = {action: verb for verb, action in ACTIONS.items()}
_SIMPLE_BOTS = [pyspiel.make_simple_gin_rummy_bot(UNDEALT.get_game().get_parameters(), player) for player in range(2)]


class Mirror:
    """The `standard` deal that `game` has just begun. OpenSpiel's player 0 is always the non-dealer."""

    def __init__(self, game):
        self.first = game.to_move[0]
        layout = game.record()["deals"][-1]
        self.stock = (NUMBER[card] for card in read_cards(layout["stock"]))
        self.state = UNDEALT.clone()
        for card in read_cards([layout["hands"][self.first], layout["hands"][1 - self.first]]):
            self.state.apply_action(NUMBER[card])
        self.state.apply_action(next(self.stock))

    def player(self, seat):
        return int(seat != self.first)

    def play(self, move):
        if move.verb == "knock":
            self.state.apply_action(gin_rummy.KNOCK_ACTION)
        self.state.apply_action(NUMBER[move.cards[0]] if move.cards else ACTIONS[move.verb])
        if move.verb == "draw":
            self.state.apply_action(next(self.stock))

    def simple_move(self, view):
        """What OpenSpiel's simple bot plays. Where it would throw back the card just taken, it gets the next best."""
        bot = _SIMPLE_BOTS[self.player(view.seat)]
        bot.restart()
        action = bot.step(self.state)
        if action in VERBS:
            return next(move for move in view.moves if move == VERBS[action])
        verb = "knock" if action == gin_rummy.KNOCK_ACTION else "discard"
        card = CARD[bot.step(self.state.child(action)) if verb == "knock" else action]
        moves = [move for move in view.moves if move.verb == verb] or view.moves
        if wanted := [move for move in moves if card in move.cards]:
            return wanted[0]
        return min(moves, key=lambda move: deadwood(set(view.hand) - set(move.cards)))
