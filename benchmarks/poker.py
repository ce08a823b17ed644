"""Five-card draw beside its peers: `python -m benchmarks.poker`."""

import random
import time
from functools import partial
from itertools import starmap

import numpy as np
from phevaluator import _pheval
from pokerkit import State

import kibitz
from benchmarks.timing import race, report
from kibitz.poker import strengths
from tests.games.poker.oracle import pokerkit_deal

HANDS = np.random.default_rng(0).random((500_000, 52)).argsort(axis=1)[:, :5].copy()
LISTED_HANDS = HANDS[:200_000].tolist()
DEEP = 10**6  # stacks that outlast the benchmark


def our_hands() -> int:
    return len(strengths(HANDS))


def their_hands() -> int:
    """The C function itself, without phevaluator's Python wrapper."""
    return len(list(starmap(_pheval.evaluate_5cards, LISTED_HANDS)))


def random_match(deals: int, players: int = 2) -> kibitz.Game:
    """Random moves, but no fold with nothing to call, which PokerKit frowns on."""
    game, chance = kibitz.new("poker", players=players, stacks=DEEP, deals=deals), random.Random(0)
    while not game.over:
        view = game.view(game.to_move[0])
        game.play(view.seat, chance.choice(view.moves if view.to_call or view.phase == "draw" else view.moves[1:]))
    return game


def our_decisions(players: int) -> int:
    return sum(1 for _ in random_match(1000, players).turns())


def their_move(deal: State, chance: random.Random) -> None:
    if deal.actor_index is None:
        hand = deal.hole_cards[deal.stand_patter_or_discarder_index]
        deal.stand_pat_or_discard([card for card in hand if chance.random() < 0.5])
        return
    moves = [deal.fold, deal.check_or_call] if deal.checking_or_calling_amount else [deal.check_or_call]
    chance.choice([*moves, deal.complete_bet_or_raise_to] if deal.can_complete_bet_or_raise_to() else moves)()


def their_decisions(players: int) -> int:
    decisions, chance, options = 0, random.Random(0), kibitz.new("poker").options
    for _ in range(150):
        deal = pokerkit_deal(options, (DEEP,) * players)
        while deal.status:
            their_move(deal, chance)
            decisions += 1
    return decisions


def report_growth() -> None:
    for deals in 1_000, 10_000:
        start = time.perf_counter()
        game = random_match(deals)
        played, record = time.perf_counter() - start, game.record()
        start = time.perf_counter()
        kibitz.load(record)
        print(f"{deals:,} deals: {played:.2f} s to play, {time.perf_counter() - start:.2f} s to load")


if __name__ == "__main__":
    report(
        race("Hands, in batch", our_hands, "phevaluator", their_hands),
        *(
            race(
                f"Decisions, {players} players",
                partial(our_decisions, players),
                "PokerKit",
                partial(their_decisions, players),
            )
            for players in (2, 4)
        ),
    )
    report_growth()
