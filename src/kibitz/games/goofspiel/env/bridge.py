"""Goofspiel in OpenSpiel, where the cards count from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.core.rng import new_rng
from kibitz.engine.env.bridge import Bridge
from kibitz.engine.moves import Move
from kibitz.games.goofspiel.rules.determinize import possible_bids
from kibitz.games.goofspiel.rules.match import RULES, view_after
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.rules.view import GoofspielView, HiddenBidsView

_RETURNS = {"margin": "point_difference", "win": "win_loss"}
_GOALS = {returns: goal for goal, returns in _RETURNS.items()}


@cache
def _options(cards: int, order: str, goal: str, hidden: bool) -> GoofspielOptions:
    return RULES.options(None, {"cards": cards, "order": order, "goal": goal, "bids": "hidden" if hidden else "shown"})


class GoofspielBridge(Bridge[GoofspielView]):
    name = "goofspiel"
    free = ("returns_type", "imp_info", "egocentric")

    def parameters(self, options: GoofspielOptions) -> dict[str, object]:
        ranks = RULES.deck(options)
        order = {None: "random", ranks: "ascending", ranks[::-1]: "descending"}.get(options.known_order)
        if (
            not order
            or options.bid_cards
            or (options.players, options.ties, options.values) != (2, "discard", "ranked")
        ):
            raise KibitzError(
                "OpenSpiel's Goofspiel is ours only with players=2, ties=discard, values=ranked, "
                "no bid_cards, and an order of random, ascending or descending. Set those."
            )
        hidden = {"imp_info": True} if options.bids == "hidden" else {}
        return {"num_cards": options.cards, "points_order": order, "returns_type": _RETURNS[options.goal], **hidden}

    def history(self, view: GoofspielView, chance: Random) -> list[int]:
        """Played in turns, the game has a sealed bid from each earlier seat."""
        if isinstance(view, HiddenBidsView):
            (cards,), played = possible_bids(view, 1, new_rng(chance.getrandbits(64))), len(view.rounds)
            shown = (each._replace(bids=bids) for each, bids in zip(view.rounds, cards.T.tolist(), strict=False))
            view = replace(view, rounds=tuple(shown), hands=cards[:, played:].tolist())
        sealed = [chance.choice(hand) for hand in view.hands[: view.seat]]
        rounds = [*((each.prize, *each.bids) for each in view.rounds), (view.upcard or 0, *sealed)]
        known = view.options.known_order is not None  # so that no prize is a chance action
        return [card - 1 for cards in rounds for card in cards[known:]]

    def actions(self, move: Move) -> tuple[int, ...]:
        return ((move.amount or 0) - 1,)

    def view(self, parameters: Mapping[str, Any], history: Sequence[int], player: int) -> GoofspielView:
        cards, order, returns = (parameters[name] for name in ("num_cards", "points_order", "returns_type"))
        whole = parameters["players"] == 2 and parameters["num_turns"] in (-1, cards)
        if not whole or returns not in _GOALS:
            raise KibitzError(
                "Our bots play OpenSpiel's Goofspiel only with two players, every turn, "
                "and returns of win_loss or point_difference. Load it so, or with `game`."
            )
        shuffled, played = order == "random", [action + 1 for action in history]
        turned = played[::3] if shuffled else []
        bids = [card for place, card in enumerate(played) if place % 3] if shuffled else played
        rounds = tuple(zip(bids[::2], bids[1::2], strict=False))  # an odd one is still sealed
        return view_after(_options(cards, order, _GOALS[returns], parameters["imp_info"]), turned, rounds, player)
