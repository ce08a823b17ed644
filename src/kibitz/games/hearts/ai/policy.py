"""The Hearts network at work: its choice of a card, and rollouts in which every seat plays by it."""

from pathlib import Path

from kibitz.ai.neural.card_network import card_network, move_value, prepare_for_hidden, rate_moves, trained
from kibitz.ai.neural.search import Horizon
from kibitz.core.bits import highest, lowest, size, without_lowest
from kibitz.core.cards import Cards
from kibitz.core.jit import Array, Struct, borrowing, kernel, on_stack
from kibitz.games.hearts.ai.inputs.hidden import FORESIGHT_WIDTH, HIDDEN_WIDTH, encode_foresight, encode_hidden
from kibitz.games.hearts.ai.inputs.move import MOVE_WIDTH, encode_move
from kibitz.games.hearts.ai.inputs.odds import ODDS, count_cards
from kibitz.games.hearts.ai.inputs.situation import SITUATION_WIDTH, encode_situation
from kibitz.games.hearts.ai.match_equity import equity
from kibitz.games.hearts.ai.position import advance, mover
from kibitz.games.hearts.rules.kernels import HEARTS, NOBODY, POINT_CARDS, QUEEN, legal, score_deal, suit_of
from kibitz.games.hearts.rules.options import USUAL_SEATS, HeartsOptions

FILE, VERSION = Path(__file__).parents[1] / "data" / "network.npz", 2
VARIANTS_FILE = FILE.with_name("variants.npz")  # trained on, for other numbers of players, spot and scatter
NETWORK = card_network(SITUATION_WIDTH, MOVE_WIDTH, HIDDEN_WIDTH, FORESIGHT_WIDTH)
_SHORT_ENDING = 4  # tricks, which are played out rather than estimated


def network_for(options: HeartsOptions, scatters: bool) -> Array:
    is_usual = options.players == USUAL_SEATS and options.scoring == "plain" and not scatters
    return trained(NETWORK, FILE if is_usual else VARIANTS_FILE, VERSION)


@borrowing
def distinct(deal: Struct, cards: Cards) -> Cards:
    """The cards without any that is as good as the next one up, with none left to play between them."""
    kept, rest, ordinary = cards, cards, cards & ~QUEEN & ~deal.bonus & ~(HEARTS if deal.spot else 0)
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        higher = suit_of(card) & ~deal.gone & -(2 << card)
        kept ^= ordinary & 1 << card if higher & -higher & ordinary else 0
    return kept


@borrowing
def equal_cards(deal: Struct, cards: Cards, card: int) -> Cards:
    """Those of the cards that are as good as this one, itself included."""
    kept = distinct(deal, cards)
    above, below = lowest(kept >> card << card), highest(kept & (1 << card) - 1)
    return int(cards & (2 << above) - (1 << below + 1))


@borrowing
def choices(position: Struct, seat: int) -> Cards:
    """The cards that the seat may play, or add to its pass."""
    deal = position.deal
    return int(deal.hands[seat] & ~position.picked if deal.turn == NOBODY else legal(deal))


@kernel
def list_moves(work: Struct, position: Struct, seat: int) -> None:
    cards = distinct(position.deal, choices(position, seat))
    work.count = size(cards)
    for place in range(work.count):
        work.moves[place], cards = lowest(cards), without_lowest(cards)


@kernel
def consider(net: Struct, work: Struct, position: Struct, match: Struct, seat: int) -> int:
    """Rate the listed moves from what the seat knows. Returns the place of the policy's favourite."""
    odds = on_stack(ODDS)
    count_cards(odds, position, seat)
    encode_situation(work.situation, position, odds, match, seat)
    for place in range(work.count):
        encode_move(work.move_features[place], position, odds, seat, work.moves[place])
    return rate_moves(net, work)


@borrowing
def is_settled(deal: Struct) -> bool:
    """Whether every card that counts has been taken."""
    return not (POINT_CARDS | deal.bonus) & ~deal.gone


@borrowing
def result(match: Struct, deal: Struct, seat: int) -> float:
    """The seat's equity in a settled deal, whose points are left in `match`."""
    score_deal(deal, match.scores, match.ends_at, match.points)
    return equity(match, seat)


@kernel
def roll_out(net: Struct, work: Struct, position: Struct, match: Struct, seat: int, horizon: Horizon) -> float:
    """The seat's equity when all play on by the policy, each from what it alone knows. Depth is counted in tricks."""
    deal = position.deal
    last_gone, total, weight = size(deal.gone) + deal.seats * horizon.depth, 0.0, 1.0
    while not is_settled(deal):
        player = mover(position)
        list_moves(work, position, player)
        best = consider(net, work, position, match, player) if work.count > 1 else 0
        share = weight * (1.0 if size(deal.gone) >= last_gone else 1 - horizon.trace)
        if share and player == seat and work.count > 1 and size(deal.hands[seat]) > _SHORT_ENDING:
            encode_hidden(work.hidden, position, seat)
            encode_foresight(work.foresight, position, seat, work.moves[best])
            prepare_for_hidden(net, work)
            total, weight = total + share * move_value(net, work, best), weight - share
            if not weight:
                return total
        advance(position, player, work.moves[best])
    return total + weight * result(match, deal, seat)
