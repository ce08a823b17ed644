"""Solutions and games for other programs: a whole strategy as rows, and Gambit's two formats."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb
from pathlib import Path

from kibitz.core.errors import KibitzError, listed
from kibitz.core.hooks import Tabular
from kibitz.core.storage import expanded, replacing
from kibitz.games.goofspiel.rules.options import GoofspielOptions
from kibitz.games.goofspiel.rules.tree import endings, highest_of, payoff, points_after, prize_orders
from kibitz.games.goofspiel.solver import hidden
from kibitz.games.goofspiel.solver.analysis import Analysis, analyse
from kibitz.games.goofspiel.solver.from_rules import opening_position, require_one_game
from kibitz.games.goofspiel.solver.position import Position

_MOST_POSITIONS, _MOST_ENDINGS = 400_000, 100_000
_OUTCOMES = {-1: "lost", 0: "tied", 1: "won"}
Rounds = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Strategy(Tabular):
    """A whole optimal strategy: a row for each position that has a choice, ending in the chance of each bid."""

    columns: tuple[str, ...]
    rows: tuple[tuple[object, ...], ...]

    def __repr__(self) -> str:
        return f"<strategy: {len(self.rows):,} positions>"


def strategy_for(options: GoofspielOptions) -> Strategy:
    cards = sorted({*options.hands[0], *options.hands[1]})
    columns: tuple[str, ...]
    if options.bids == "hidden":
        columns, found = ("seat", "prizes", "bids", "outcomes"), _hidden_rows(options)
    else:
        columns, found = ("seat", "mine", "theirs", "upcard", "prizes", "pot", "lead", "value"), _shown_rows(options)
    rows = ((*facts, *(mix.get(card, 0.0) for card in cards)) for facts, mix in found)
    return Strategy((*columns, *(f"bid_{card}" for card in cards)), tuple(rows))


def _seats(options: GoofspielOptions) -> range:
    """With the same hands, one strategy serves both."""
    return range(1 if options.hands[0] == options.hands[1] else 2)


def _hidden_rows(options: GoofspielOptions) -> Iterator[tuple[tuple[object, ...], dict[int, float]]]:
    require_one_game(options)
    game = hidden.solved(options, options.goal == "win")
    for seat in _seats(options):
        for known in sorted(game.information_sets(seat), key=lambda each: (len(each.bids), each)):
            facts = seat, _spaced(known.prizes), _spaced(known.bids), _spaced(map(_OUTCOMES.get, known.outcomes))
            yield facts, game.strategy(seat, known)


def _shown_rows(options: GoofspielOptions) -> Iterator[tuple[tuple[object, ...], dict[int, float]]]:
    for position in _positions(opening_position(options)):
        found, mine, theirs = analyse(position), position.mine, position.theirs
        table = position.upcard, _spaced(position.prizes), position.pot
        yield (0, _spaced(mine), _spaced(theirs), *table, position.lead, found.value), found.strategy
        if len(_seats(options)) > 1:
            value = position.variant.win - found.value
            yield (1, _spaced(theirs), _spaced(mine), *table, -position.lead, value), found.their_strategy


def _positions(root: Position) -> list[Position]:
    """All of them are listed before any is solved, so that a refusal is quick."""
    cards, layer, found = len(root.mine), [root], list[Position]()
    least = sum(comb(cards, held) ** 2 for held in range(2, cards + 1))
    while len(layer[0].mine) > 1 or not found:
        turned = [position.turned(upcard) for position in layer for upcard in dict.fromkeys(position.upcards)]
        found += turned
        growth = (len(layer[0].mine) - 1) ** 2 / (cards + 1 - len(layer[0].mine)) ** 2  # in pairs of hands alone
        if max(least, len(found) + len(turned) * growth * (len(layer[0].mine) > 2)) > _MOST_POSITIONS:
            raise KibitzError(f"This strategy has over {_MOST_POSITIONS:,} positions to write. Try fewer cards.")
        layer = [*dict.fromkeys(each.after(*bids) for each in turned for bids in product(each.mine, each.theirs))]
    return found


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def _csv(rows: Iterable[Iterable[object]]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _quoted(names: Iterable[object]) -> str:
    return "{ " + _spaced(f'"{name}"' for name in names) + " }"


def _decimal(number: float) -> str:
    return f"{number:z.9f}"


def position_as_nfg(analysis: Analysis, win: bool) -> str:
    """Gambit's strategic form. My bid changes fastest."""
    payoffs = (each for column in zip(*analysis.payoffs, strict=True) for mine in column for each in (mine, win - mine))
    # A bare number would clash with the labels that Gambit starts from.
    hands = (_quoted(f"bid {card}" for card in hand) for hand in (analysis.strategy, analysis.their_strategy))
    bids = f"{{ {_spaced(hands)} }}"
    return f'NFG 1 R "Goofspiel" {_quoted(["Me", "Them"])} {bids}\n\n{_spaced(map(_decimal, payoffs))}\n'


def position_as_csv(analysis: Analysis) -> str:
    heading = "bid", "probability", "value", *(f"against_{bid}" for bid in analysis.their_strategy)
    rows = zip(analysis.strategy.items(), analysis.payoffs, strict=True)
    return _csv([heading, *((bid, chance, analysis.bids[bid], *payoffs) for (bid, chance), payoffs in rows)])


class _ExtensiveForm:
    """Gambit's. Sealed bids are made in turn, each seat in ignorance of those before."""

    def __init__(self, options: GoofspielOptions) -> None:
        require_one_game(options)
        if endings(options) > _MOST_ENDINGS:
            raise KibitzError("This game is too large to write as a tree. Try 4 cards, or 5 in a known order.")
        self._options, self._seats = options, range(options.players)
        self._sets: list[dict[object, int]] = [{} for _ in range(options.players + 2)]  # chance's and outcomes last

    def text(self) -> str:
        heading = f'EFG 2 R "Goofspiel" {_quoted(f"Seat {seat}" for seat in self._seats)}', '""'
        return "\n".join([*heading, *self._turn_up(prize_orders(self._options), ()), ""])

    def _number(self, owner: int, key: object) -> int:
        return self._sets[owner].setdefault(key, len(self._sets[owner]) + 1)

    def _turn_up(self, orders: Sequence[tuple[int, ...]], rounds: Rounds) -> Iterator[str]:
        if len(rounds) == self._options.cards:
            points = points_after(self._options.ties, orders[0], [*map(highest_of, rounds)])
            payoffs = [payoff(points, seat, self._options.goal == "win") for seat in self._seats]
            exact = tuple(Fraction(each).limit_denominator(1000) for each in payoffs)
            yield f't "" {self._number(-1, exact)} "" {{ {", ".join(map(str, exact))} }}'
            return
        by_upcard = {order[len(rounds)]: list[tuple[int, ...]]() for order in orders}
        for order in orders:
            by_upcard[order[len(rounds)]].append(order)
        if len(by_upcard) > 1:
            chances = (f'"{upcard}" {Fraction(len(left), len(orders))}' for upcard, left in by_upcard.items())
            yield f'c "" {self._number(-2, (orders[0], rounds))} "" {{ {_spaced(chances)} }} 0'
        for left in by_upcard.values():
            yield from self._bid(left, rounds, ())

    def _bid(self, orders: Sequence[tuple[int, ...]], rounds: Rounds, sealed: tuple[int, ...]) -> Iterator[str]:
        if (seat := len(sealed)) == self._options.players:
            yield from self._turn_up(orders, (*rounds, sealed))
            return
        hand = [card for card in self._options.hands[seat] if all(bids[seat] != card for bids in rounds)]
        seen = rounds if self._options.bids == "shown" else tuple((bids[seat], highest_of(bids)) for bids in rounds)
        if len(hand) > 1 or not rounds:
            yield f'p "" {seat + 1} {self._number(seat, (orders[0][: len(rounds) + 1], seen))} "" {_quoted(hand)} 0'
        for card in hand:
            yield from self._bid(orders, rounds, (*sealed, card))


def export_game(options: GoofspielOptions, file: str | Path) -> None:
    if _kind(file, ".csv", ".efg") == ".efg":
        _write(file, _ExtensiveForm(options).text())
    else:
        strategy = strategy_for(options)
        _write(file, _csv([strategy.columns, *strategy.rows]))


def export_position(position: Position, file: str | Path) -> None:
    kind, analysis = _kind(file, ".csv", ".nfg"), analyse(position)
    _write(file, position_as_nfg(analysis, position.variant.win) if kind == ".nfg" else position_as_csv(analysis))


def _kind(file: str | Path, *known: str) -> str:
    if (suffix := Path(file).suffix.lower()) not in known:
        raise KibitzError(f"The file's name tells its format. End it in {listed(known)}.")
    return suffix


def _write(file: str | Path, text: str) -> None:
    with replacing(expanded(file)) as stream:
        stream.write(text.encode())
