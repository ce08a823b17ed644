import pytest
from hypothesis import given
from hypothesis import strategies as st

import kibitz
from kibitz.core.cards import DECK, as_text
from tests.games.gin.by_hand import count, is_meld, knocked, least_deadwood, played

TWO = "5H 6H 7H 9C 9D 9S JS QS KS 2C"  # hands are named for their deadwood
EIGHT = "5H 6H 7H 9C 9D 9S JS QS KS 8C"
GIN = "5H 6H 7H 9C 9D 9S TS JS QS KS"
FIVE = "AC AD AS TC JC QC 2D 3D 4D 5S"
TWENTY_ONE = "4H 3H AC AD AS TC JC QC 8D 6S"


def moves(game):
    return [str(move) for move in game.view(game.to_move[0]).moves]


def refused(game, move, rule):
    before = game.record()
    with pytest.raises(kibitz.IllegalMove, match=rule):
        game.play(game.to_move[0], move)
    assert game.record() == before


class TestOpenings:
    def test_the_presets(self):
        house, standard = played().options, played(rules="standard").options
        assert (house.opening, house.knock, house.scoring) == ("eleventh", "instead", "exchange")
        assert (standard.opening, standard.knock, standard.scoring) == ("offer", "after_draw", "difference")
        for each in house, standard:
            assert (each.knock_limit, each.target, each.game_bonus, each.box_bonus) == (10, 100, 0, 0)

    @pytest.mark.parametrize(("dealer", "sizes"), [(None, (11, 10)), (0, (10, 11))])
    def test_the_non_dealer_gets_an_eleventh_card_and_discards(self, dealer, sizes):
        view = played(dealer=dealer).view(sizes.index(11))
        assert (view.hand_sizes, view.upcard, view.stock_size) == (sizes, None, 31)
        assert view.moves == tuple(f"discard {card}" for card in view.hand)

    def test_an_upcard_starts_the_pile_and_an_ordinary_turn_follows(self):
        game = played(opening="upcard", hands=[TWO, None], stock="KD")
        assert (str(game.view(1).upcard), game.view(1).stock_size) == ("KD", 31)
        assert (game.to_move, moves(game)) == ((0,), ["draw", "take", "knock"])

    def test_the_upcard_is_offered_to_each_and_then_the_non_dealer_draws(self):
        game = played(opening="offer", hands=[TWO, FIVE], stock="KD 8S")
        for seat in 0, 1:
            assert (game.to_move, moves(game)) == ((seat,), ["take", "pass"])
            refused(game, "draw", "on offer: take or pass")
            game.play(seat, "pass")
        assert (game.to_move, moves(game)) == ((0,), ["draw"])
        refused(game, "take", "both passed")
        game.play(0, "draw")
        assert (str(game.view(0).drawn), game.view(1).drawn) == ("8S", None)

    def test_after_the_dealer_takes_the_offer_play_is_ordinary(self):
        game = played("pass", "take", "5S", rules="standard", hands=[TWO, FIVE], stock="KD")
        assert (game.to_move, moves(game)) == ((0,), ["draw", "take"])
        refused(game, "pass", "only while the first upcard")

    def test_a_fixed_deal_must_fit_the_opening(self):
        with pytest.raises(kibitz.KibitzError, match="11 cards, not 10"):
            played(hands=[TWO, FIVE])


class TestTurns:
    def test_the_card_just_taken_may_not_be_thrown_back_until_a_later_turn(self):
        game = played("take", rules="standard", hands=[TWO, FIVE], stock="KD 8S 8H")
        refused(game, "discard KD", "just taken KD")
        refused(game, "knock KD", "just taken KD")
        for seat, move in (0, "2C"), (1, "draw"), (1, "8S"), (0, "draw"), (0, "KD"):
            game.play(seat, move)
        assert str(game.view(1).upcard) == "KD"

    def test_only_the_top_discard_shows_and_a_drawn_card_stays_secret(self):
        game = played("KD", "draw", "5S", hands=[TWO + " KD", FIVE], stock="8S")
        shown = game.view(0).to_dict()
        assert [event["cards"] for event in shown["history"]] == [["KD"], [], ["5S"]]
        assert "KD" not in str({**shown, "history": None})
        assert "8S" not in str(shown)

    def test_a_view_carries_the_melds_and_the_deadwood(self):
        shown = played(opening="upcard", hands=[TWO, None]).view(0).to_dict()
        assert shown["melds"] == [["9C", "9D", "9S"], ["5H", "6H", "7H"], ["JS", "QS", "KS"]]
        assert (shown["loose"], shown["deadwood"]) == (["2C"], 2)

    def test_a_house_knock_is_a_whole_turn(self):
        game = played(hands=[TWO + " KD", FIVE], stock="8S")
        refused(game, "knock KD", "whole turn")
        game.play(0, "discard KD")
        refused(game, "knock 5S", "whole turn")
        game.play(1, "knock")
        assert game.scores == (5, 2)

    def test_a_standard_knock_goes_with_the_discard(self):
        game = played(rules="standard", opening="upcard", hands=[TWO, FIVE], stock="8S KD")
        refused(game, "knock", "with your discard")
        game.play(0, "draw")
        refused(game, "knock", "names the card")
        refused(game, "knock 5H", "would have 25")
        assert [move for move in moves(game) if "knock" in move] == ["knock 2C", "knock KD"]

    def test_the_eleventh_card_may_be_knocked_away_when_knocks_go_with_discards(self):
        assert played("knock KD", knock="after_draw", hands=[TWO + " KD", FIVE]).scores == (5, 2)

    @pytest.mark.parametrize(
        ("hand", "limit", "allowed"),
        [
            ("5H 6H 7H 9C 9D 9S JS QS KS KD", 10, True),
            ("5H 6H 7H 8H 9H JS QS KS KD AC", 10, False),
            ("JC JS JD 8S 8H 8D 6D 7D 9D TD", 10, False),
            (TWO, 1, False),
            (GIN, 0, True),
            ("TC TD JH JS QC QD KH KS 9H 9S", None, True),
        ],
    )
    def test_the_knock_limit(self, hand, limit, allowed):
        assert ("knock" in moves(played(opening="upcard", hands=[hand, None], knock_limit=limit))) == allowed

    @pytest.mark.parametrize(("limit", "knocks"), [(2, ["knock KD"]), (1, [])])
    def test_a_knock_may_need_all_that_a_king_sheds(self, limit, knocks):
        game = played(knock="after_draw", knock_limit=limit, hands=[TWO + " KD", FIVE])
        assert [move for move in moves(game) if "knock" in move] == knocks

    @pytest.mark.parametrize("text", ["discard KD", " Discard  k♦ ", "kd", "♦K", "throw KD", "discard,KD"])
    def test_a_discard_as_people_type_it(self, text):
        assert str(played(text, hands=[TWO + " KD", FIVE]).view(0).upcard) == "KD"


def run_down_the_stock(**settings):
    """Seat 0 has drawn the third card from the bottom."""
    game = played(opening="upcard", hands=[TWO, FIVE], deals=1, **settings)
    while True:
        seat = game.to_move[0]
        game.play(seat, "draw")
        if game.view(seat).stock_size == 2:
            return game, game.view(seat).drawn
        game.play(seat, f"discard {game.view(seat).drawn}")


class TestVoidDeals:
    def test_a_discard_that_leaves_two_cards_in_the_stock(self):
        game, card = run_down_the_stock()
        game.play(0, f"discard {card}")
        assert (game.over, game.scores, game.winners) == (True, (0, 0), (0, 1))
        assert (game.results[0].ending, game.results[0].spreads) == ("stock", ())

    def test_but_not_one_with_a_knock(self):
        game, card = run_down_the_stock(rules="standard")
        game.play(0, f"knock {card}")
        assert game.scores == (3, 0)

    @pytest.mark.parametrize(("draws_at", "turns"), [(None, 50), (30, 80)])
    def test_fifty_takes_in_a_row(self, draws_at, turns):
        game = played(opening="upcard")
        for turn in range(1, turns + 1):
            assert game.deal == 0
            seat = game.to_move[0]
            game.play(seat, "draw" if turn == draws_at else "take")
            if turn < turns:
                game.play(seat, moves(game)[0])
        assert (game.deal, game.scores, game.results[0].ending) == (1, (0, 0), "takes")
        assert game.view(0).standing.dealer == 0


class TestScoring:
    def test_exchange_gives_each_the_others_deadwood_with_no_layoffs(self):
        assert knocked(TWO, TWENTY_ONE).scores == (21, 2)

    def test_exchange_has_no_bonuses(self):
        assert knocked(GIN, TWENTY_ONE).scores == (21, 0)
        assert knocked(EIGHT, FIVE).scores == (5, 8)

    def test_layoffs_chain(self):
        result = knocked(TWO, TWENTY_ONE, rules="standard").results[0]
        assert (result.points, result.ending, as_text(result.spreads[1].layoffs)) == ((12, 0), "knock", "3H 4H")

    def test_a_fourth_card_is_laid_off_on_a_set(self):
        assert knocked(TWO, "9H AC AD AS TC JC QC 8D 6S 3S", rules="standard").scores == (15, 0)

    def test_the_defender_breaks_a_meld_to_lay_off_more(self):
        spread = knocked(TWO, "4C 4D 4H 4S 3H TC KC KD QD 7C", rules="standard").results[0].spreads[1]
        assert (as_text(spread.melds[0]), as_text(spread.layoffs)) == ("4C 4D 4S", "3H 4H")

    @pytest.mark.parametrize("card", ["8S", "3S", "JS"])
    def test_the_knocker_closes_what_ends_they_can_without_seeing_the_other_hand(self, card):
        game = knocked(
            "7C 7D 7H 7S 4S 5S 6S AH 2H 4H", f"{card} AC AD 2D 3C 4D QC QD KH KC", rules="standard", stock="JD"
        )
        assert list(map(as_text, game.results[0].spreads[0].melds)) == ["7C 7D 7H 7S", "4S 5S 6S"]

    def test_nothing_is_laid_off_on_gin(self):
        assert knocked(GIN, TWENTY_ONE, rules="standard").scores == (21 + 25, 0)
        assert knocked(GIN, TWENTY_ONE, rules="standard", gin_bonus=20).scores == (21 + 20, 0)

    def test_gin_cannot_be_undercut(self):
        assert knocked(GIN, "AC AD AS TC JC QC 2D 3D 4D 5D", rules="standard").scores == (25, 0)

    def test_a_defender_who_is_lower_or_level_undercuts(self):
        assert knocked(EIGHT, FIVE, rules="standard").scores == (0, 3 + 25)
        level = knocked(EIGHT, "AC AD AS TC JC QC 2D 3D 4D 8S", rules="standard", undercut_bonus=10).results[0]
        assert (level.points, level.ending, level.winner, level.bonus) == ((0, 10), "undercut", 1, 10)

    @given(st.permutations([card for card in DECK if str(card)[0] in "234567"]))
    def test_the_defenders_melds_and_layoffs_are_the_best_together(self, cards):
        result = knocked(cards[:10], cards[10:20], rules="standard", knock_limit=None).results[0]
        own, theirs = result.spreads
        assert own.deadwood == least_deadwood(cards[:10])
        assert theirs.deadwood == count(theirs.loose) == least_deadwood(cards[10:20], own.melds if own.loose else ())
        assert all(map(is_meld, own.melds + theirs.melds))
        assert sorted(sum(theirs.melds, theirs.layoffs + theirs.loose)) == sorted(cards[10:20])


class TestMatches:
    def test_the_match_does_not_go_to_whoever_moved_last(self):
        game = knocked(EIGHT, FIVE, scores=(60, 95))
        assert (game.scores, game.winners) == ((65, 103), (1,))

    def test_if_both_pass_the_target_the_higher_wins_and_level_scores_share(self):
        assert knocked(EIGHT, FIVE, scores=(99, 95)).winners == (0,)
        level = knocked(EIGHT, FIVE, scores=(98, 95), game_bonus=True)
        assert (level.scores, level.winners) == ((103, 103), (0, 1))

    @pytest.mark.parametrize(("target", "over"), [(21, True), (22, False)])
    def test_reaching_the_target_ends_the_match(self, target, over):
        assert knocked(TWO, TWENTY_ONE, target=target).over == over

    @pytest.mark.parametrize(("bonus", "start", "end"), [(True, (90, 1), 202), (100, (90, 0), 302), (7, (90, 1), 109)])
    def test_the_game_bonus_is_doubled_for_a_shutout(self, bonus, start, end):
        assert knocked(TWO, TWENTY_ONE, rules="standard", scores=start, game_bonus=bonus).scores == (end, start[1])

    def test_no_game_bonus_unless_the_target_is_reached(self):
        assert knocked(TWO, TWENTY_ONE, rules="standard", deals=1, game_bonus=100).scores == (12, 0)

    def test_the_box_bonus_waits_for_the_end_of_the_match(self):
        going_on = knocked(TWO, TWENTY_ONE, rules="standard", scores=(80, 0), box_bonus=True)
        assert (going_on.over, going_on.scores) == (False, (92, 0))
        assert knocked(EIGHT, FIVE, deals=1, box_bonus="yes").scores == (5, 8 + 25)

    @pytest.mark.parametrize("option", [{"knock_limit": -1}, {"players": 3}, {"box_bonus": "lots"}, {"target": 0}])
    def test_impossible_options_are_refused(self, option):
        with pytest.raises(kibitz.KibitzError, match="must be"):
            played(**option)
