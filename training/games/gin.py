"""The gin network, by self-play over a mix of options and match scores."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from kibitz.ai.neural.card_network import MOST_MOVES, WORKSPACE, networks_of, sample_move
from kibitz.ai.neural.search import Horizon
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, below, fraction, new_rng, shuffle
from kibitz.games.gin.ai import policy
from kibitz.games.gin.ai.beliefs import propose_swap
from kibitz.games.gin.ai.features import LARGEST_BONUS
from kibitz.games.gin.ai.hidden_features import encode_foresight, encode_hidden
from kibitz.games.gin.ai.match_equity import MATCH, MATCH_STAKE, weigh_match
from kibitz.games.gin.ai.policy import NETWORK, advance_in_step, consider, list_moves, result, roll_out
from kibitz.games.gin.ai.textbook import ALL_MAXIMS, textbook_move
from kibitz.games.gin.rules.blank import new_state
from kibitz.games.gin.rules.grid import DECK_SLOTS, NO_CARD
from kibitz.games.gin.rules.kernels import DEAL, NOBODY, OPENINGS, OVER, advance, begin
from kibitz.games.gin.rules.match import RULES
from kibitz.games.gin.rules.options import MOST_DEADWOOD, MOST_TAKES
from training import actor_critic
from training.examples import (
    DECISIONS,
    MOVES,
    Examples,
    add_decision,
    add_decoy,
    end_deal,
    filled,
    has_room,
    new_examples,
    write,
)
from training.learner import Weights
from training.selfplay import Tables

FILE, VERSION, SHIPPED = policy.FILE, policy.VERSION, ""
GATE_MARGIN = 0.1  # points a deal
ACTORS, DECISIONS_EACH = 4, 1536
METHOD = actor_critic.Method(trace=0.6, surprise=0.25, entropy_coefs=(0.3, 0.04))
FOR_THE_MATCH = 0.8  # the share of deals
COUNTED_DEALS, SCORE_SHEETS = 0.06, 0.06  # of those, the shares with few deals left, and with game and box bonuses
ODD_RULES = 0.12  # of deals
AGAINST_THE_POOL, AGAINST_TEXTBOOK = 0.1, 0.1  # of deals
FORGOTTEN_PILES = 0.004  # at each move: a player who asks for advice may not remember the discards
DECOYS, SEARCHED, HORIZON = 0.3, 0.02, Horizon(1)
_ODD_LIMITS = (0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 15, 25, MOST_DEADWOOD)
_LONGEST_DEAL = 2 * MOST_TAKES  # decisions; of a longer one, the last are not written down
_TARGET = 100


TABLES = ({}, RULES.presets["standard"])  # each as likely as the next


def _blank_deals(tables: Tables) -> Array:
    return np.concatenate([new_state(RULES.options(None, options)) for options in tables])


@inlined
def _set_table(deals: Array, matches: Array, presets: Array, deck: Array, rng: Rng) -> None:
    """Pick the rules, deal, and pick scores as some earlier deals might have left them."""
    deals[0], deal, match = presets[below(rng, len(presets))], deals[0], matches[0]
    if fraction(rng) < ODD_RULES and not (deal.upcard_sets_limit or deal.spades_double):
        deal.opening, deal.knocks_instead = below(rng, len(OPENINGS)), below(rng, 2)
        deal.knock_limit = _ODD_LIMITS[below(rng, len(_ODD_LIMITS))]
        deal.gin_bonus, deal.undercut_bonus = below(rng, LARGEST_BONUS + 1), below(rng, LARGEST_BONUS + 1)
    shuffle(rng, deck)
    begin(deals, below(rng, 2), deck)
    match.seats, match.unit = 2, deal.multiplier
    match.scores[:], match.target, match.exchanges = 0, _TARGET, deal.exchanges
    match.stake = MATCH_STAKE if fraction(rng) < FOR_THE_MATCH else 0.0
    match.deals_left = 1 + below(rng, 3) if fraction(rng) < COUNTED_DEALS else _TARGET
    match.game_bonus, match.box_bonus = (100, 25 * below(rng, 2)) if fraction(rng) < SCORE_SHEETS else (0, 0)
    for _ in range(below(rng, 8)):
        winner = below(rng, 2)
        for seat, points in (winner, 2 + below(rng, 50)), (1 - winner, deal.exchanges * below(rng, 11)):
            match.scores[seat] += points if match.scores[seat] + points < _TARGET else 0
    weigh_match(matches)


@inlined
def _forget_pile(deal: Struct) -> None:
    deal.pile &= 1 << deal.upcard
    for seat in range(2):
        deal.thrown[seat], deal.passed[seat], deal.took[seat] = deal.thrown[seat] & deal.pile, 0, 0
        for place, card in enumerate(deal.recent[seat]):
            deal.recent[seat, place] = card if card == deal.upcard else NO_CARD


@kernel
def _study(net: Struct, works: Array, deals: Array, match: Struct, chosen: int, examples: Examples, rng: Rng) -> None:
    """Write down the decision that `works[0]` holds, at times with a decoy, or with a search of every move."""
    work, deal, spare = works[0], deals[0], deals[1]
    decision = examples.decisions[examples.counts[DECISIONS]]
    first_move, decision.searched = examples.counts[MOVES], fraction(rng) < SEARCHED
    encode_hidden(work.hidden, deal)
    add_decision(examples, work, deal.seat, chosen)
    for place in range(work.count):
        encode_foresight(work.foresight, deal, match, work.moves[place])
        write(work.foresight, examples.foresight, first_move + place)
        if decision.searched:
            deals[1] = deal
            advance_in_step(spare, work.moves[place])
            examples.moves[first_move + place].found = roll_out(net, works[1], spare, match, deal.seat, HORIZON)
    cards = propose_swap(deal, rng)
    if cards and fraction(rng) < DECOYS:
        deals[1] = deal
        spare.hands[1 - deal.seat] ^= cards
        encode_hidden(work.hidden, spare)
        add_decoy(examples, work)


@kernel
def _play(nets: Array, presets: Array, examples: Examples, rng: Rng) -> int:
    """Fill `examples` with the first network's decisions. At times it meets others. Returns how many deals."""
    works, deals, matches, deck = np.zeros(2, WORKSPACE), np.zeros(2, DEAL), np.zeros(1, MATCH), DECK_SLOTS.copy()
    work, deal, match, played = works[0], deals[0], matches[0], 0
    while has_room(examples, _LONGEST_DEAL, MOST_MOVES // 3):
        _set_table(deals, matches, presets, deck, rng)
        first, lot = examples.counts[DECISIONS], fraction(rng)
        rival = 1 if lot < AGAINST_THE_POOL + AGAINST_TEXTBOOK else NOBODY
        while deal.phase != OVER:
            if deal.seat == rival and lot < AGAINST_TEXTBOOK:
                advance(deal, textbook_move(deal, ALL_MAXIMS))
                continue
            if fraction(rng) < FORGOTTEN_PILES:
                _forget_pile(deal)
            list_moves(work, deal)
            chosen = 0
            if work.count > 1:
                chosen = sample_move(work, consider(nets[int(deal.seat == rival)], work, deal, match), rng)
                if deal.seat != rival and has_room(examples, 1, MOST_MOVES):
                    _study(nets[0], works, deals, match, chosen, examples, rng)
            advance(deal, work.moves[chosen])
        for seat in range(2):
            end_deal(examples, first, seat, result(match, deal, seat))
        played += 1
    return played


@kernel
def _duel(nets: Array, presets: Array, rng: Rng) -> float:
    """The second network's mean equity against the first, in each seat of one deal in turn."""
    works, deals, matches, deck = np.zeros(1, WORKSPACE), np.zeros(1, DEAL), np.zeros(1, MATCH), DECK_SLOTS.copy()
    work, deal, match, gain = works[0], deals[0], matches[0], 0.0
    _set_table(deals, matches, presets, deck, rng)
    for challenger in range(2):
        begin(deals, deal.dealer, deck)
        while deal.phase != OVER:
            list_moves(work, deal)
            advance(deal, work.moves[consider(nets[int(deal.seat == challenger)], work, deal, match)])
        gain += result(match, deal, challenger) / 2
    return gain


def self_play(
    weights: Weights, past: Weights, progress: float, seed: int, tables: Tables = TABLES
) -> tuple[Examples, int]:
    examples = new_examples(NETWORK, DECISIONS_EACH, 6 * DECISIONS_EACH)
    deals = _play(networks_of(NETWORK, weights, past), _blank_deals(tables), examples, new_rng(seed))
    return filled(examples), deals


def duels(candidate: Weights, incumbent: Weights, seed: int, tables: Tables = TABLES) -> Iterator[float]:
    nets, presets, rng = networks_of(NETWORK, incumbent, candidate), _blank_deals(tables), new_rng(seed)
    while True:
        yield _duel(nets, presets, rng)


new_model = partial(actor_critic.CardNetwork, NETWORK)
loss, schedule = partial(actor_critic.loss, METHOD), actor_critic.schedule
