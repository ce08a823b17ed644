"""Observations and rewards as docs/research.md describes them, worked out from a seat's view alone."""

import numpy as np

import kibitz
from kibitz.games.gin.rules.kernels import PHASES as GIN_PHASES
from kibitz.games.poker.rules.hands.names import CATEGORIES
from kibitz.games.poker.rules.view import PHASES as POKER_PHASES


def documented_parts(coding, game, seat):
    view, parts = game.view(seat), coding.parts(np.zeros(coding.size))
    seats = [(seat + steps) % view.players for steps in range(view.players)]
    parts["deals_left"][...] = view.options.deals - game.deal if view.options.deals else 0
    if "scores" in parts:
        parts["scores"][: len(seats)] = [view.scores[other] for other in seats]
    if "boxes" in parts:
        parts["boxes"][:] = [[result.winner for result in game.results].count(other) for other in seats]
    {"goofspiel": goofspiel, "gin": gin, "hearts": hearts, "poker": poker}[game.name](view, seats, parts)
    return parts


def flag(part, places, first=0):
    part[[place - first for place in places if place is not None]] = 1


def goofspiel(view, seats, parts):
    for steps, other in enumerate(seats):
        flag(parts["hands"][steps], view.hands[other], first=1)
    flag(parts["bid"], [view.bid], first=1)
    if "worths" in parts:
        parts["worths"][: len(view.hands[view.seat])] = [view.upcard, *sorted(view.prizes)]
    else:
        flag(parts["upcard"], [view.upcard], first=1)
        flag(parts["prizes"], view.prizes, first=1)
    for place, played in enumerate(view.rounds if "took" in parts else ()):
        parts["own_bids"][place] = played.bids[view.seat]
        parts["took"][: len(seats), place] = [played.points[other] > 0 for other in seats]
    if view.options.known_order or view.options.values == "equal":
        parts["order"][: len(view.prizes)] = view.prizes
    parts["pot"][...] = view.pot


def gin(view, seats, parts):
    upcard = None
    for seat, verb, cards, _ in view.history:
        steps, upcard = seats.index(seat), cards[0] if cards else upcard
        if verb in ("draw", "pass"):
            parts["declined"][steps, upcard], parts["takes"][...] = 1, 0
        else:
            parts["shown"][steps, upcard], parts["pile"][upcard] = verb == "take", verb != "take"
            parts["takes"] += verb == "take"
        if verb == "discard":
            parts["thrown"][steps, upcard] = 1
    flag(parts["hand"], view.hand)
    flag(parts["upcard"], [view.upcard])
    if view.options.knock_limit == "upcard" or view.options.spades_double:
        flag(parts["first_upcard"], view.history[0].cards)
    flag(parts["phase"], [GIN_PHASES.index(view.phase)])
    flag(parts["turn"], map(seats.index, view.to_move))
    flag(parts["dealer"], [seats.index(view.standing.dealer)])
    parts["deadwood"][...], parts["stock_size"][...] = view.deadwood, view.stock_size


def hearts(view, seats, parts):
    for name in "hand", "passed", "received", "trick":
        flag(parts[name], getattr(view, name))
    for leader, cards, *_ in [*view.tricks, (view.leader, view.trick)]:
        for place, card in enumerate(cards):
            steps = seats.index((leader + place) % view.players)
            parts["played"][steps, card] = 1
            if card.suit != cards[0].suit:
                parts["voids"][steps, cards[0].suit] = 1
    flag(parts["leader"], [seats.index(view.leader)])
    flag(parts["pass_to"], view.options.steps(view.direction))
    if view.direction == "scatter":
        for row, *cards in zip(parts["scattered"], view.passed, view.received, strict=True):
            flag(row, cards)
    parts["hearts_broken"][...], parts["taken"][:] = view.hearts_broken, [view.taken[other] for other in seats]


def poker(view, seats, parts):
    for place, card in enumerate(sorted(view.hand)):
        parts["hand"][place, card] = 1
    if view.hand:
        rules = {name: getattr(view.options, name) for name in ("wild", "ranking", "bug")}
        flag(parts["category"], [CATEGORIES.index(kibitz.poker_hand(view.hand, **rules).category)])
    flag(parts["thrown"], view.thrown)
    flag(parts["phase"], [POKER_PHASES.index(view.phase if view.phase in POKER_PHASES else "second round")])
    flag(parts["turn"], map(seats.index, view.to_move))
    flag(parts["dealer"], [seats.index(view.standing.dealer)])
    for steps, other in enumerate(seats):
        parts["live"][steps] = view.status[other] in ("in", "all in")
        for name in "stacks", "bets", "paid":
            parts[name][steps] = getattr(view, name)[other]
    draws = [0] * len(seats)
    for event in view.history:
        steps = seats.index(event.seat)
        if event.verb in ("draw", "pat"):
            flag(
                parts["drawn_later"][steps, draws[steps] - 1] if draws[steps] else parts["drawn"][steps],
                [event.amount or 0],
            )
            draws[steps] += 1
        parts["raises"][steps, draws[steps]] += event.verb in ("bet", "raise")
    if view.options.draws > 1:
        flag(parts["draws_left"], [view.draws_left])
    parts["to_call"][...], parts["raise_range"][:] = view.to_call, view.raise_range or 0


def documented_rewards(game):
    """Each seat's, over the whole match."""
    gains = np.subtract(game.scores, game.rewound(0).scores)
    if getattr(game.options, "goal", None) == "win":
        gains = np.array([(seat in game.winners) / len(game.winners) for seat in range(game.players)])
    if game.name in ("goofspiel", "gin"):
        gains = gains - (gains.sum() - gains) / (game.players - 1)
    return (-gains if game.name == "hearts" else gains).tolist()
