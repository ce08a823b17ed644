import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kibitz
from kibitz.core import documents
from kibitz.games import GAMES

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(game):
    return json.loads((SAMPLES / f"{game}-version-1.json").read_text())


@pytest.mark.parametrize("game", GAMES)
def test_a_record_of_version_1_still_opens_and_its_seed_still_deals_its_cards(game):
    record = sample(game)
    loaded, dealt = kibitz.load(record), kibitz.new(game, seed=record["seed"], **record["options"])
    for seat, move in loaded.turns():
        dealt.play(seat, move)
    assert loaded.over
    assert loaded.record()["deals"] == dealt.record()["deals"] == record["deals"]


@pytest.mark.parametrize("game", GAMES)
def test_a_record_does_not_depend_on_its_seed(game):
    assert kibitz.load({**sample(game), "seed": None}).scores == kibitz.load(sample(game)).scores


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_as_editors_save_it(encoding, tmp_path):
    path = tmp_path / "saved.json"
    text = json.dumps({**sample("hearts"), "note": "Zoë's game"}, indent=2, ensure_ascii=False)
    path.write_text(text.upper().replace("NULL", "null").replace("FALSE", "false"), encoding=encoding, newline="\r\n")
    assert kibitz.load(path).record() == kibitz.load(str(path)).record() == kibitz.load(sample("hearts")).record()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(sample("gin"))[:200], "cut short"),
        ("", "cut short"),
        ("PokerStars Hand #1", "hand histories"),
        ("[" * 200_000, "16 levels"),
        ('{"a":' * 17 + "1" + "}" * 17, "16 levels"),
        ("[1]", "not a Kibitz record"),
        (json.dumps({**sample("gin"), "version": 2}), "Upgrade"),
        (json.dumps({**sample("gin"), "game": "snap"}), "Unknown game"),
        (json.dumps({**sample("gin"), "deals": sample("gin")["deals"] * 2}), "deal 3"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_record_is_refused(content, message, tmp_path):
    (tmp_path / "bad.json").write_text(content)
    with pytest.raises(kibitz.KibitzError, match=message):
        kibitz.load(tmp_path / "bad.json")


def test_an_illegal_move_in_a_record_is_placed():
    record = sample("goofspiel")
    record["deals"][0]["moves"][2] = record["deals"][0]["moves"][0]
    with pytest.raises(kibitz.KibitzError, match="deal 1, move 3: You do not hold"):
        kibitz.load(record)


def test_a_missing_or_oversized_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(kibitz.KibitzError, match="Cannot read"):
        kibitz.load(tmp_path / "absent.json")
    monkeypatch.setattr(documents, "LARGEST_FILE", 100)
    with pytest.raises(kibitz.KibitzError, match="too large"):
        kibitz.load(SAMPLES / "gin-version-1.json")


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["QS", "1 2", "pass"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
)


@settings(max_examples=300)
@given(st.sampled_from(list(GAMES)), st.data())
def test_junk_anywhere_in_a_record_is_refused_or_harmless(game, data):
    holder = record = sample(game)
    while True:
        key = data.draw(st.sampled_from(list(holder)[::-1] if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5))):
            break
        holder = holder[key]
    holder[key] = data.draw(JUNK)
    try:
        loaded = kibitz.load(record)
    except kibitz.KibitzError:
        return
    assert kibitz.load(json.dumps(loaded.record())).scores == loaded.scores


def test_a_folder_is_not_taken_for_a_file(tmp_path):
    with pytest.raises(kibitz.KibitzError, match="is a folder"):
        kibitz.load(tmp_path)


def test_a_bad_card_is_placed_and_millions_of_bare_lists_are_not_parsed():
    record = kibitz.new("hearts").record()
    record["deals"][0]["hands"][1] = "ZZ"
    with pytest.raises(kibitz.KibitzError, match='at deal 1, in "hands"'):
        kibitz.load(record)
    with pytest.raises(kibitz.KibitzError, match="not a Kibitz record"):
        kibitz.load('{"format": "kibitz-record", "deals": [' + "[]," * 1_000_000 + "never reached")
