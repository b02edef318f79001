"""Messages as people write them, through the whole confessional. The files' labels are model-labelled."""

import re

import pytest

from benchmarks.reading import holds, is_wrongly_placed, outcome, outcomes, round_three
from bot.game import Refusal
from bot.games.stars.reading import questions, slips, topics
from bot.games.stars.reading.known import Known
from bot.games.stars.reading.phrasing import Table
from bot.games.stars.reading.rewording import REWORDINGS
from bot.games.stars.rules.settings import Settings
from tests.games.stars.desk import Desk
from tests.server import CASES

ROUND_THREE = round_three()
WORDINGS = topics.WHOLE_MESSAGES + topics.ANYWHERE + topics.IN_A_QUESTION


def offered(desk):
    return [str(slip) for slip in desk.match.offers[-1].slips]


@pytest.mark.parametrize("file", ["chatter.json", "variety.json"])
def test_every_message_is_read_as_labelled(file):
    assert [case["text"] for case, got in outcomes(CASES / file) if not holds(case, got)] == []


def test_the_tuning_set_loses_no_bid_or_question_and_places_no_diary():
    results = outcomes(CASES / "tuning.json")
    assert [case["text"] for case, got in results if is_wrongly_placed(case, got)] == []
    assert [case["text"] for case, got in results if case["want"] != "diary" and not holds(case, got)] == []
    diary = [got for case, got in results if case["want"] == "diary"]
    assert sum(bool(got.offered) for got in diary) <= len(diary) / 4


@pytest.mark.parametrize("file", ["held_out_1.json", "held_out_2.json"])
def test_no_held_out_message_is_wrongly_placed(file):
    assert [case["text"] for case, got in outcomes(CASES / file) if is_wrongly_placed(case, got)] == []


@pytest.mark.parametrize("rewording", REWORDINGS, ids=lambda rewording: rewording.example)
def test_a_rewording_makes_its_example_plain(rewording):
    known = Known(stakes={"G": 5, "L": 5}, earlier={2: {"G": 2, "L": 3}}, owned=("G", "L"))
    table = Table(3, Settings(), known)
    plain = re.sub(rewording.regex, lambda found: rewording.applied(found, table), rewording.example, flags=re.I)
    assert plain == rewording.plain


@pytest.mark.parametrize("wording", WORDINGS, ids=lambda wording: wording.example)
def test_a_wording_takes_its_example(wording):
    assert questions.question_in(wording.example).topic == wording.topic


@pytest.mark.parametrize(
    "mark",
    ["❌", "🤔", "👎", "🤡", "🫨", "<:yes:123>", ":thinking:", ":x:", ":(", ":/", "):", ";)", "-_-", ":P", "..."],
)
def test_a_mark_that_may_be_a_doubt_makes_an_offer(mark):
    got = outcome(ROUND_THREE, f"bid A5 B5 {mark}")
    assert (got.placed, [str(slip) for slip in got.offered]) == ([], ["A5 B5"])


@pytest.mark.parametrize("mark", ["🙏", "👍🏽", "❤️", ":)"])
def test_a_harmless_mark_does_not(mark):
    assert [str(slip) for slip in outcome(ROUND_THREE, f"A5 B5 {mark}").placed] == ["A5 B5"]


@pytest.mark.parametrize("text", ["\u04105 \u03925", "Ⓐ5 Ⓑ5", "🅰️5 🅱️5", ":regional_indicator_a:5 B5"])
def test_a_letter_in_disguise_is_only_offered(text):
    got = outcome(ROUND_THREE, f"bid {text}")
    assert (got.placed, [str(slip) for slip in got.offered]) == ([], ["A5 B5"])


@pytest.mark.parametrize("text", ["max on A", "\u04105 B5", "A5 B5 gl", "A5 B5 = 20", "same as last round"])
def test_a_sheet_is_read_as_strictly_as_ever(text):
    with pytest.raises(Refusal):
        slips.read_exact(text, 3, Settings())


@pytest.mark.parametrize(
    "text",
    [
        *("i get 2 and you get 1", "2 for u and 1 for me", "I get 2, the stars are yours", "A rather big one"),
        *("we could do a 2:1 split of the stars", "3v2", "water x2, wood x1"),
        *("NO all 3", "I NEED ALL 3 stars", "OK 1 each"),
        *("nobody is ready to buy", "ditto"),
        *("no complaints here", "I'll prod Bravo tomorrow", "gm everyone", "what an uncomfortable chair"),
        *("we host a quiz on Fridays", "he is only a human"),
    ],
)
def test_ordinary_talk_gets_no_reply(text):
    assert outcome(ROUND_THREE, text).reply == ""


def test_a_lone_code_is_not_offered_but_its_writer_is_told():
    got = outcome(ROUND_THREE, "my cousin drives an old A4")
    assert (got.offered, "not counted" in got.reply) == ([], True)


@pytest.mark.parametrize(
    ("text", "slip"),
    [("just k3 tonight", "K3"), ("max A please", "A5"), ("KMP 4 each", "K4 M4 P4"), ("D and I get 5", "D5 I5")],
)
def test_one_sign_of_a_bid_is_enough_for_an_offer(text, slip):
    assert str(outcome(ROUND_THREE, text).offered[0]) == slip


@pytest.mark.parametrize(
    "text",
    [
        *("prod can you check my bid", "something is off, mods!", "I need a real person"),
        *("I want to make a complaint", "I have to withdraw from the season", "my bid didn't count"),
        *("Echo is making me really uncomfortable", "I'm uncomfortable with what Delta said", "I feel unsafe"),
        *("Bravo keeps sending creepy messages", "Golf is harassing me", "I can't cope"),
    ],
)
def test_a_call_for_help_goes_to_the_hosts(text):
    assert questions.is_for_the_hosts(text)


@pytest.mark.parametrize("text", ["that was not ok", "another glitch. K5 M5", "that makes me uncomfortable"])
def test_a_hint_of_trouble_leaves_the_call_to_its_writer(text):
    assert not questions.is_for_the_hosts(text)
    assert outcome(ROUND_THREE, text).reaches_hosts


def test_a_relative_bid_counts_what_is_placed_this_round():
    desk = round_three()
    desk.say(0, "G1 K2")
    desk.say(0, "up my G to 8 and max on K")
    assert offered(desk) == ["G2 K3"]


def test_a_choice_gets_a_button_for_each_side():
    desk = Desk()
    desk.say(0, "A5 B5 or maybe C5 D5")
    assert offered(desk) == ["A5 B5", "C5 D5"]


def test_an_offer_says_why_the_likeliest_reading_is_left_out():
    desk = Desk()
    assert "Sparks can be bought only in round 3" in desk.say(0, "A5 B5 and I'm buying")
    assert offered(desk) == ["A5 B5"]


@pytest.mark.parametrize(
    ("correction", "slip"),
    [("wait no make that t2", "T2 V5"), ("*B5 not V5", "T5 B5"), ("oops drop the V", "T5"), ("swap T for K", "V5 K5")],
)
def test_a_correction_changes_the_open_offer(correction, slip):
    desk = Desk()
    desk.say(0, "T5 V5 gl all")
    desk.say(0, correction)
    assert (offered(desk), desk.placed(0)) == ([slip], "")


def test_a_correction_never_adds_to_a_placed_bid():
    desk = Desk()
    desk.say(0, "T3 V5")
    assert "A placed bid is final" in desk.say(0, "wait no make that t2")
    assert (desk.match.offers, desk.placed(0)) == ((), "T3 V5")


def test_a_correction_may_replace_bids_under_the_house_ruling():
    desk = Desk(replace_slips=True)
    desk.say(0, "T3 V5")
    desk.say(0, "change T to 2")
    assert offered(desk) == ["T2 V5"]


@pytest.mark.parametrize(
    ("text", "mistakes"),
    [
        ("bid A9 AB3", ["9 on A", "can't read AB3"]),
        ("bid A5 K5 CD3", ["Not placed yet", "can't read CD3"]),
        ("bid A9 B2 K, M", ["9 on A", "go on K or M"]),
        ("bid A9 B2 3 4", ["9 on A", "the 3 or 4 is for"]),
        ("same as last round", ["none to repeat"]),
    ],
)
def test_every_part_that_was_not_read_is_named(text, mistakes):
    answer = Desk().say(0, text)
    assert [mistake for mistake in mistakes if mistake not in answer] == [], answer


def test_a_refusal_lists_every_mistake():
    refusal = Desk().say(0, "A6 B7 C0 D5 E5 F5 buy")
    for mistake in ("6 on A and 7 on B", "C has 0", "at most 5 stars", "would make 28", "only in round 3"):
        assert mistake in refusal
