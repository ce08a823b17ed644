"""What the coach counts in the deals that it plays out, and how it words a move."""

import numpy as np

from kibitz.ai.evidence import Fact
from kibitz.ai.neural.coach import POINTS, WIN_CHANCE
from kibitz.core.cards import SUIT_NAMES
from kibitz.core.errors import listed
from kibitz.core.jit import Array, kernel
from kibitz.engine.moves import Move
from kibitz.games.hearts.ai import card_counting
from kibitz.games.hearts.ai.match_equity import win_chance
from kibitz.games.hearts.ai.policy import result
from kibitz.games.hearts.rules.blank import points_in
from kibitz.games.hearts.rules.kernels import HEARTS, JACK, POINT_CARDS, QUEEN
from kibitz.games.hearts.rules.options import HeartsOptions
from kibitz.games.hearts.rules.view import HeartsView

_MATCH_WEIGHT = 1.5  # moons, for the end of the match


def facts(view: HeartsView, for_the_match: bool) -> dict[str, Fact]:
    moon, queen, hearts, jack = (points_in(view.options, cards) for cards in (POINT_CARDS, QUEEN, HEARTS, JACK))
    told = {
        "takes_queen": Fact(-queen, "you take the queen in {} of deals"),
        "hearts": Fact(-hearts / HEARTS.bit_count(), "you end up with {} hearts on average", "{:.1f}".format),
        "shoots_moon": Fact(moon, "you shoot the moon in {} of deals"),
        "allows_moon": Fact(-moon / 2, "another player shoots the moon in {} of deals"),
    }
    if jack:
        told["takes_jack"] = Fact(-jack, "you take the jack of diamonds in {} of deals")
    if for_the_match:
        told["wins_match"] = Fact(_MATCH_WEIGHT * moon, "this deal wins you the match {} of the time")
        told["loses_match"] = Fact(-_MATCH_WEIGHT * moon, "this deal ends the match, with you behind, {} of the time")
        if (rival := _rival(view)) is not None:
            who = f"the player {_whereabouts(view, rival)}, your nearest rival on {view.scores[rival]}"
            told["rival_takes_queen"] = Fact(queen / (view.players - 1), f"{who}, takes the queen in {{}} of deals")
    return told


def _rival(view: HeartsView) -> int | None:
    """The other seat with the lowest score, if there is just one."""
    first, second, *_ = sorted({*range(view.players)} - {view.seat}, key=view.scores.__getitem__)
    return first if view.scores[first] < view.scores[second] else None


def _whereabouts(view: HeartsView, seat: int) -> str:
    left, right = (seat - view.seat) % view.players, (view.seat - seat) % view.players
    side = "left" if left < right else "right"
    return "across" if left == right else f"on your {side}" if min(left, right) == 1 else f"second on your {side}"


def net_points(points: Array, options: HeartsOptions) -> Array:
    """The seats' points, all moved alike after a moon. Their total is then fixed, so what one saves, others pay."""
    net: Array = points - (points.sum(axis=-1, keepdims=True) - points_in(options, options.deck)) / options.players
    return net


def tally(view: HeartsView, matches: Array, ends: Array) -> dict[str, Array]:
    points, chances = np.empty((len(ends), view.players), np.int64), np.empty(len(ends))
    _settle(matches, ends, view.seat, points, chances)
    taken = ends["deal"]["taken"]
    own, moons = taken[:, view.seat], taken & POINT_CARDS == POINT_CARDS
    ended = ((points + view.scores).max(axis=1) >= view.options.ends_at) | (matches["deals_left"][0] == 1)
    counted = {
        POINTS: net_points(points, view.options)[:, view.seat],
        WIN_CHANCE: chances,
        "takes_queen": (own & QUEEN != 0) & ~moons[:, view.seat],
        "hearts": np.bitwise_count(own & HEARTS) * ~moons[:, view.seat],
        "takes_jack": own & JACK != 0,
        "shoots_moon": moons[:, view.seat],
        "allows_moon": moons.any(axis=1) & ~moons[:, view.seat],
        "wins_match": ended & (chances > 0),
        "loses_match": ended & (chances == 0),
        "rival_takes_queen": (taken[:, _rival(view) or 0] & QUEEN != 0) & ~moons.any(axis=1),
    }
    return {name: samples.astype(float) for name, samples in counted.items()}


@kernel
def _settle(matches: Array, ends: Array, seat: int, points: Array, chances: Array) -> None:
    match = matches[0]
    for number in range(len(ends)):
        result(match, ends[number].deal, seat)
        chances[number] = win_chance(match, seat)
        for each in range(match.seats):
            points[number, each] = match.points[each]


def deed(view: HeartsView, move: Move) -> str:
    left = {card.suit for card in view.hand if card not in move.cards}
    emptied = [SUIT_NAMES[suit] for suit in sorted({card.suit for card in move.cards} - left)]
    if view.passing:
        ways = (" left", " across", " right") if view.direction == "scatter" else ("",) * len(move.cards)
        cards = listed([f"{card}{way}" for card, way in zip(move.cards, ways, strict=True)], "and")
        return f"Pass {cards}" + (f", emptying your {listed(emptied, 'and')}" if emptied else "")
    count, card = card_counting.CardCount(view), move.cards[0]
    if count.top is None:
        verb = "Lead"
    elif count.discarding:
        verb = "Throw"
    elif not count.overtakes(card):
        verb = "Duck with"
    else:
        verb = "Take the trick with" if count.last or count.is_master(card) else f"Go over the {count.top} with"
    if card != card_counting.QUEEN in count.legal and not count.overtakes(card_counting.QUEEN):
        return f"{verb} {card}, keeping the queen"
    return f"{verb} {card}" + (f", your last {emptied[0][:-1]}" if emptied and left else "")
