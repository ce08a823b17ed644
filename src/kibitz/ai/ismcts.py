"""Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), for any game.

A node is the view of the seat to move, so no seat's choice in the tree can depend on what it has not seen.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from kibitz.ai.rollouts import SearchBot
from kibitz.engine.moves import Move
from kibitz.engine.view import View

_SIMULATIONS = 300  # for a move, at effort 1
_EXPLORATION = 0.7  # in widths of the range of results at the node: the paper's figure for results from 0 to 1


@dataclass
class _Node:
    moves: list[Move]
    visits: list[int] = field(default_factory=list)  # of the moves that have been tried
    totals: list[float] = field(default_factory=list)
    least: float = math.inf
    most: float = -math.inf

    def select(self) -> int:
        """UCB1, with progressive widening: the moves tried grow as the root of the visits."""
        visits = sum(self.visits)
        if len(self.visits) < len(self.moves) and len(self.visits) ** 2 <= visits:
            self.visits.append(0)
            self.totals.append(0.0)
            return len(self.visits) - 1
        reach = _EXPLORATION * ((self.most - self.least) or 1) * math.sqrt(math.log(visits))
        bounds = [
            total / count + reach / math.sqrt(count) for total, count in zip(self.totals, self.visits, strict=True)
        ]
        return bounds.index(max(bounds))

    def update(self, place: int, value: float) -> None:
        self.visits[place] += 1
        self.totals[place] += value
        self.least, self.most = min(self.least, value), max(self.most, value)


class Ismcts(SearchBot):
    def choose(self, view: View[Any]) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        tree: dict[View[Any], _Node] = {}
        for _ in range(math.ceil(_SIMULATIONS * self.effort)):
            self._simulate(view, tree)
        root = tree[view]
        return root.moves[root.visits.index(max(root.visits))]

    def _simulate(self, root: View[Any], tree: dict[View[Any], _Node]) -> None:
        """Descend through a fresh determinization until a node is added, roll out, and back the result up."""
        game, view, path = root.sample(self.random.getrandbits(64)), root, []
        while True:
            known = tree.get(view)
            node = known or tree.setdefault(view, _Node(self.candidates(view)))
            path.append((view.seat, node, place := node.select()))
            game.play(view.seat, node.moves[place])
            if game.results or not known:
                break
            view = game.view(game.to_move[0])
        values = self.rollouts.finish(game, self.policy)
        for seat, node, place in path:
            node.update(place, values[seat])
