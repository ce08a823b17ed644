"""PokerKit's hands import with its stacks, and what we write of them replays there. KIBITZ_DEALS sets how many."""

import os
import random
import warnings

from pokerkit import Automation, HandHistory, NoLimitDeuceToSevenLowballSingleDraw

from kibitz import histories

HANDS = int(os.environ.get("KIBITZ_DEALS", 120))
AUTOMATED = tuple(set(Automation) - {Automation.HOLE_DEALING, Automation.RUNOUT_COUNT_SELECTION})


def made_by_pokerkit(chance):
    players = chance.randint(2, 5)
    antes = chance.choice([[0] * players, [2] * players, [0, 4, *[0] * (players - 2)]])
    blinds = chance.choice([(2, 4), (2, 4), (2, 4, 8)[:players], (0, 0) if antes[0] else (4, 4)])
    game = NoLimitDeuceToSevenLowballSingleDraw(
        AUTOMATED, len(set(antes)) == 1 and chance.random() < 0.5, antes, blinds, 4
    )
    state = game([chance.choice([chance.randint(1, 12), chance.randint(13, 60), 100]) for _ in range(players)], players)
    while state.status:
        if state.can_deal_hole():
            state.deal_hole(
                chance.sample(
                    sorted(state.deck_cards, key=repr), len(state.hole_dealing_statuses[state.hole_dealee_index])
                )
            )
        elif state.can_stand_pat_or_discard():
            state.stand_pat_or_discard(state.hole_cards[state.stand_patter_or_discarder_index][: chance.randint(0, 3)])
        elif state.can_complete_bet_or_raise_to() and chance.random() < 0.25:
            least, most = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            state.complete_bet_or_raise_to(chance.choice([least, chance.randint(least, most), most]))
        elif state.can_fold() and chance.random() < 0.3:
            state.fold()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(
        game, state, ante_trimming_status=state.ante_trimming_status
    ).dumps(), state.stacks


def test_antes_straddles_short_blinds_and_side_pots_come_to_the_same_stacks():
    warnings.simplefilter("ignore")
    wrong = []
    for seed in range(HANDS):
        text, stacks = made_by_pokerkit(random.Random(seed))
        history = histories.read(text)
        if [[each.stack - each.paid + each.won for each in hand.players] for hand in history.hands] != [stacks]:
            wrong.append((seed, history.skipped))
            continue
        *_, end = HandHistory.loads(written := histories.to_phh(history.hands[0]))
        if end.stacks != stacks or histories.read(written).hands[0].rake:
            wrong.append((seed, "as written"))
    assert wrong == []
