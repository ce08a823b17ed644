"""What the gin expert learns about its opponent's hand, from positions in which that hand is known."""

from kibitz.core.bits import holds, nth, size
from kibitz.core.jit import inlined, kernel
from kibitz.core.rng import any_card
from kibitz.games.gin.ai.belief_features import encode_card, encode_danger
from kibitz.games.gin.ai.belief_sampler import deadwood_class, sample, stage_of
from kibitz.games.gin.ai.beliefs import DECISIVE, HELD, LOOSE, RELIEF, THROWN, WANTED, infer, within_reach
from kibitz.games.gin.rules.grid import top_worth, total
from kibitz.games.gin.rules.kernels import may_knock_with, unseen_cards
from kibitz.games.gin.rules.melds import own_melds
from kibitz.games.gin.rules.options import HAND_SIZE

REACH = HAND_SIZE + 1
LARGE_SAVING = 40  # points of deadwood


@inlined
def copy_row(source, target):
    for place in range(len(source)):
        target[place] = source[place]


@kernel
def card_examples(workspaces, positions, replies, rng, rows, facts):
    """The features about some hidden cards of each position, and the truth. `replies` has the next discards."""
    net = workspaces[0].beliefs.card_net
    for number in range(len(rows)):
        deal, reply, truth = positions[number % len(positions)], replies[number % len(positions)], facts[number]
        theirs = deal.hands[1 - deal.seat]
        card = any_card(rng, unseen_cards(deal) | theirs)
        encode_card(net.inputs, deal, card)
        copy_row(net.row, rows[number])
        truth[HELD], truth[LOOSE], truth[THROWN] = holds(theirs, card), holds(own_melds(theirs)[1], card), card == reply


@inlined
def _note_dangers(dangers, deal, card):
    theirs = deal.hands[1 - deal.seat]
    loose, left = own_melds(theirs)[1], own_melds(theirs | 1 << card)[1]
    before = total(loose)
    after = min(total(left) - top_worth(left), before)
    wanted = size(left) <= size(loose) and after < before
    dangers[WANTED], dangers[RELIEF] = wanted, wanted * min((before - after) / LARGE_SAVING, 1.0)
    dangers[DECISIVE] = may_knock_with(deal, after) and not may_knock_with(deal, before)


@kernel
def hand_examples(workspaces, positions, hand_rows, bands, danger_rows, dangers):
    """For each position, the band of the opponent's deadwood, and their use for each of the player's eleven cards."""
    beliefs = workspaces[0].beliefs
    for number, deal in enumerate(positions):
        infer(beliefs, deal)
        copy_row(beliefs.hand_net.row, hand_rows[number])
        bands[number, deadwood_class(deal.hands[1 - deal.seat])[0]] = 1
        for place in range(REACH):
            card, row = nth(within_reach(deal), place), REACH * number + place
            encode_danger(beliefs.danger_net.inputs, beliefs, deal, card)
            copy_row(beliefs.danger_net.row, danger_rows[row])
            _note_dangers(dangers[row], deal, card)


@kernel
def count_classes(workspaces, positions, rng, sampling, tallies):
    """Tally the deadwood classes of the opponent's hands: the real ones, or one sampled for each position."""
    workspace, tally, spare = workspaces[0], tallies[0], positions[:1].copy()
    for deal in positions:
        spare[0] = deal
        if sampling:
            infer(workspace.beliefs, deal)
            sample(workspace.hand_weights, workspace.beliefs.held, deal, rng, spare)
        band, loose_cards = deadwood_class(spare[0].hands[1 - deal.seat])
        tally.by_deadwood[stage_of(deal), band] += 1
        tally.by_loose_cards[stage_of(deal), loose_cards] += 1
