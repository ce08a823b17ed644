import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz import KibitzError
from kibitz.core.cards import CARDS, as_text, cards_in, mask_of, read_cards


@pytest.mark.parametrize(
    "text",
    ["QS TD", "qs,10d", "Q♠ ♦10", "♠Q, T♦\ufe0f", "QsTd", "Qs10d", "\ufeff [Qs Td]\r\n", "QS;\tTD", ["QS", "10d"]],
)
def test_cards_as_people_write_them(text):
    assert as_text(read_cards(text)) == "QS TD"


@pytest.mark.parametrize(
    ("text", "message"), [("1S", "not a card"), ("Q", "not a card"), ("QS qs", "twice"), ("QS " * 400, "too long")]
)
def test_what_is_not_a_list_of_cards_is_refused(text, message):
    with pytest.raises(KibitzError, match=message):
        read_cards(text)


@given(st.lists(st.sampled_from(CARDS), unique=True))
def test_text_and_masks_round_trip(cards):
    assert read_cards(as_text(cards)) == tuple(cards)
    assert cards_in(mask_of(cards)) == tuple(sorted(cards))


def test_the_two_of_clubs_is_a_card_like_any_other():
    (card,) = read_cards("2C")
    assert card
    assert f"{card:>3}|{card}|{card!s}" == " 2C|2C|2C"
