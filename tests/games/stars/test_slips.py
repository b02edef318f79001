import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.stars.reading import slips
from bot.games.stars.rules.settings import Settings
from tests.games.stars.desk import Desk
from tests.server import CASES

MORE = [
    ("A x5 B x3", "place", "A5 B3"),
    ("5x A, 3x B", "place", "A5 B3"),
    ("w 5 x 5", "place", "W5 X5"),
    ("1) A5 2) B3", "place", "A5 B3"),
    ("A 1. B 2.", "place", "A1 B2"),
    ("**A5** __I5__ (10)", "place", "A5 I5"),
    ("R5 A5 B5", "place", "R5 A5 B5"),
    ("A5 b3", "place", "A5 B3"),
    ("Round #3: A5 B3", "place", "A5 B3"),
    ("R2 A5 B5", "offer", "R2 A5 B5"),
    ("R3 bids: A5 B5", "place", "A5 B5"),
    ("buy 10 sparks please", "place", "buy"),
    ("A5 x2", "offer", "A5 X2"),
    ("A5 B5?", "offer", "A5 B5"),
    ("A5 ~~B5~~ C5", "offer", "A5 C5"),
    ("I'll bid 5 on A", "offer", "A5"),
    ("I want to buy sparks", "offer", "buy"),
    ("A5 B5\nI think Charlie is lying", "offer", "A5 B5"),
    ("R3 A5 B5 C5 D5", "offer", "A5 B5 C5 D5"),
    ("buy star A for 5", "offer", "A5 buy"),
    ("R 3: A5 B5", "offer", "R3 A5 B5"),
    ("A5 B5 (R3)", "offer", "A5 B5 R3"),
    ("buy R3", "offer", "R3 buy"),
    ("Ugh they took my star.\nbid A5 B5", "offer", "A5 B5"),
    ("Hi! I would like to bid 5 on A and 5 on B", "offer", "A5 B5"),
    ("<@123> bid A5 B5", "offer", "A5 B5"),
    ("A3 → B3", "offer", "A3 B3"),
    ("bid A5 B5 -C2", "offer", "A5 B5 C2"),
    ("A+2 B-2", "offer", "A2 B2"),
    ("2x A5", "offer", "X2 A5"),
    ("bid same as last round", "explain", None),
    ("R2: A5 B5", "explain", None),
    ("bid A -5 B5", "explain", None),
    ("bid A² B5", "explain", None),
    ("5 A3 B", "explain", None),
    ("A5 B5 or C5 D5", "explain", None),
    ("buy 20 sparks", "explain", None),
    ("cancel my bid", "explain", None),
    ("Bids are due soon", "diary", None),
    ("buy low sell high", "diary", None),
    ("Alpha has A5 B5", "diary", None),
    ('"A5 B5"', "diary", None),
    (">>> A5\nB5", "diary", None),
]
CASE_ROWS = [
    (case["text"], case["reading"], case.get("slip"))
    for case in json.loads((CASES / "messages.json").read_text("utf-8"))["messages"]
]
NOW_OFFERED = {
    "bid A5 B5 C5 = 20": "A5 B5 C5",
    "bid A5 B5 if Charlie stays off B": "A5 B5",
    "should I do M5 N5 or save up?": "M5 N5",
    "A5 B5 or C5 D5": "A5 B5",
}
"""The cases keep the release's labels. One may move from diary or explain to offer, and none may move to place."""


@pytest.mark.parametrize(("text", "reading", "slip"), CASE_ROWS + MORE)
def test_message(text, reading, slip):
    if text in NOW_OFFERED:
        assert reading in ("diary", "explain")
        reading, slip = "offer", NOW_OFFERED[text]
    desk = Desk(starting_sparks=100)
    desk.play()
    desk.play()
    assert (desk.match.round, desk.match.last.sparks[0]) == (3, 80)
    answer = desk.say(0, text)
    offered = [str(offer.slips[0]) for offer in desk.match.offers]
    assert desk.placed(0) == (slip if reading == "place" else "")
    assert offered == ([slip] if reading == "offer" else [])
    assert answer.startswith("❌") == (reading == "explain")


@pytest.mark.parametrize("text", ["Last round I bid D5 E5", "B and C and D", "next round I'll go K5 M5"])
def test_a_diary_that_looks_like_a_bid_gets_a_note(text):
    assert "not counted" in Desk().say(0, text)
    assert Desk().say(0, "What a day") == ""


@pytest.mark.parametrize(
    "text",
    [
        *("2h 5m", "1d 2h", "2H 5M", "bid 5k"),
        *("#1 A #2 B", "A #3 B #5", "1: A, 2: B", "2A 1B"),
        *("I bid 4 u", "I BID 4 U", "I bid 2 for u", "a 2 v 1"),
        *("r2 A5 B3", "bid R2 A5 B3", "A5 B3 r4", "d2 A5 B3"),
    ],
)
def test_a_measure_a_rank_a_word_or_a_label_is_only_offered(text):
    desk = Desk()
    desk.say(0, text)
    assert (desk.placed(0), len(desk.match.offers)) == ("", 1)


PIECES = [
    "bid",
    "buy",
    "A",
    "r",
    "x",
    "5",
    "0",
    "2.5",
    "five",
    "ſix",
    "İ",
    "each",
    "on",
    "round",
    "total",
    "~~",
    '"',
    ">",
    "=",
    "-",
    ",",
    "\n",
    " ",
    "9" * 5000,
    *("max", "same as last round", "to", "or", "wait no", "swap", "my stars", "between", "?", "🇦", ":("),
]


@settings(max_examples=400)
@given(
    st.one_of(
        st.text(),
        st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join),
        st.lists(st.sampled_from(PIECES)).map("".join),
    ),
    st.booleans(),
)
def test_any_text_has_a_reading(text, meant):
    reading = slips.read(text, 3, Settings(), meant=meant)
    assert bool(reading.slips) == (reading.kind in ("place", "offer"))
