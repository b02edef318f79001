"""The posted rules and their picture, the rule that answers a question, and what is kept from the spectators."""

import io
import json
import re
from copy import copy
from dataclasses import replace
from random import Random
from typing import get_args

import pytest
from PIL import Image

from benchmarks.reading import round_three
from bot.files import DATA
from bot.game import Player
from bot.games.stars import picture
from bot.games.stars.names import seat_meant
from bot.games.stars.pictures.scene import Scene
from bot.games.stars.posts import lesson, rulebook
from bot.games.stars.reading.topics import Topic
from bot.games.stars.rules import ownership
from bot.games.stars.rules.enclosure import best_loop
from bot.games.stars.rules.events import Asked
from bot.games.stars.rules.scoring import CONDITIONS, loop_is_proof, measure
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map
from bot.talk.doubt import may_be_a_question
from tests.games.stars.desk import SHORT, Desk
from tests.games.stars.skies import FRAMED, make_map, tangle

SKY = standard_map()
TRIANGLE = {"A": (0, 0), "B": (4, 0), "C": (2, 3)}
MAPS = {
    "standard": SKY,
    "framed": FRAMED,
    "no links": make_map(TRIANGLE, []),
    "an empty loop": make_map(TRIANGLE, ["AB", "BC", "AC"]),
    "upright": make_map({"A": (0, 0), "B": (0, 1), "C": (0, 9)}, ["AB", "BC"]),
    "flat": make_map({"A": (0, 0), "B": (1e-3, 0), "C": (1e6, 0)}, ["AB"]),
}
RULES = rulebook.worded(Settings())


@pytest.fixture(scope="module")
def start():
    return round_three()


def fresh(start):
    desk = copy(start)
    desk.events, desk.posts, desk.balances = [], [], start.balances.copy()
    return desk


def panels_of(sky):
    return dict(zip(CONDITIONS, Scene.model_validate(lesson.picture(sky).scene).panels, strict=True))


def test_a_match_opens_with_the_tie_and_the_picture(start):
    (post,) = [post for post in start.posts if post.text.startswith("# When Stars Align")]
    assert RULES["example"] in post.text
    assert post.picture == lesson.picture(SKY)
    assert len(post.parts()) == 1


def test_the_worked_tie_comes_out_as_it_says():
    size, *stakes = map(int, re.findall(r"\d+", RULES["example"].split(".")[0]))
    star = SKY.of_size(size)[0]
    held = [{star: stake} for stake in stakes]
    assert [stakes[seat] for seat in ownership.owners(SKY, held)[star]] == [9]
    assert [stakes[seat] for seat in ownership.tied_out(SKY, held, star)] == [6, 6]


def test_the_picture_proves_each_condition_on_the_whole_map():
    panels = panels_of(SKY)
    own = measure(SKY, panels["largest"].lit, Settings())
    assert [panel.title for panel in panels.values()] == [
        f"Largest: {own.largest} stars",
        f"Path: {own.path} links",
        f"Distance: {SKY.length(own.distance):.2f} cm",
        f"Enclosed: {own.enclosed}",
    ]
    shown = panels["largest"].joined, panels["path"].trail, panels["distance"].ruler, panels["enclosed"].loop
    assert shown == (own.constellation, own.route, own.ends, own.loop)
    assert own.enclosed
    assert loop_is_proof(SKY, Settings(), own)


def test_the_picture_is_no_best_plan():
    own = measure(SKY, panels_of(SKY)["largest"].lit, Settings())
    whole = measure(SKY, SKY.stars, Settings())
    assert all(2 * own.of(condition) <= whole.of(condition) for condition in CONDITIONS)


@pytest.mark.parametrize("sky", MAPS.values(), ids=MAPS)
def test_any_map_has_a_picture_and_its_alt_text(sky):
    drawn = lesson.picture(sky)
    image = Image.open(io.BytesIO(picture.draw(drawn)))
    assert image.height < 6 * image.width
    assert all(f"{condition.capitalize()}: " in drawn.alt for condition in CONDITIONS)


@pytest.mark.parametrize("seed", range(12))
def test_a_loop_is_shown_just_if_the_map_has_one(seed):
    sky = tangle(Random(seed), stars=10, links=8 + seed)
    enclosed = panels_of(sky)["enclosed"]
    can_enclose = best_loop(sky, sky.links, sky.sizes()).total > 0
    assert bool(enclosed.loop) == can_enclose
    assert ("No loop" in enclosed.subtitle) != can_enclose


@pytest.mark.parametrize(
    ("question", "rules"),
    [
        ("what is a reserve slip", {"reserves"}),
        ("can I bid on the same star twice?", {"caps", "stakes"}),
        ("do ties get garnets", {"ties_earn_garnets", "tokens"}),
        ("what is a spark?", {"sparks", "caps", "minimum"}),
        ("what happens when three people tie on a size 2 star", {"slots", "example"}),
        ("what if we tie for fewest connections", {"candidate"}),
        ("do my own stars count as enclosed", {"enclosed", "own_stars_excluded"}),
        ("whats the difference between path and distance", {"path", "distance"}),
        ("what happens to leftover sparks", {"garnets"}),
        ("Can I take my bid back", {"replace_slips"}),
        ("what happens if i dont bid", {"minimum"}),
        ("what ends the game", {"ending"}),
        ("what does reach mean?", {"links"}),
        ("can we trade stars?", set()),
        ("what is the capital of france", set()),
        ("wat is a garnet", {"garnets", "buying"}),
        ("meaning of enclosed", {"enclosed", "own_stars_excluded"}),
        ("how do i cancel my bid", {"replace_slips"}),
        ("do i get my sparks back if i tie", {"stakes"}),
        ("what is the minimum bid", {"caps", "minimum"}),
        ("can i steal a star from someone", {"slots"}),
        ("so if me and bravo both put the same on it nobody gets it right", {"slots", "example"}),
        ("going away this weekend, hoping i can set something up in advance", {"reserves"}),
    ],
)
def test_a_question_gets_just_its_rules(start, question, rules):
    answer = fresh(start).say(0, question)
    assert {name for name, wording in RULES.items() if wording in answer} == rules


def test_every_rule_that_a_question_can_get_is_worded():
    asked_for = {name for _, names in rulebook._BY_SUBJECT + rulebook._BY_EVERYDAY_WORD for name in names}
    assert asked_for == RULES.keys()


def test_every_subject_of_the_examples_has_an_answer():
    subjects = json.loads((DATA / "messages.json").read_text("utf-8"))["examples"].keys()
    assert subjects - rulebook.BY_LIKENESS.keys() - set(get_args(Topic)) == {"host", "diary"}
    assert {name for names in rulebook.BY_LIKENESS.values() for name in names} <= RULES.keys()


def test_an_answer_follows_the_matchs_settings():
    assert "Tied leaders earn the garnets" in Desk(ties_earn_garnets=True).say(0, "do ties get garnets")


@pytest.mark.parametrize(("question", "is_offered"), [("what is a spark?", False), ("do crossing links count", True)])
def test_the_hosts_are_offered_beside_a_guess(start, question, is_offered):
    desk = fresh(start)
    desk.say(0, question)
    assert [type(event) for event in desk.events] == ([Asked] if is_offered else [])


def test_a_guess_hides_no_refusal(start):
    assert "Not placed" in fresh(start).say(0, "bid A2.5, do loops count?")
    assert "Not placed" not in fresh(start).say(0, "can i change my bid")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what did Alpha bid?", "round 2**\n- Alpha: `G2 L3 C5` · 100 sparks left\n-#"),
        ("what were alpha's bids in round 1", "round 1**\n- Alpha: `G3 L2 H5` · 110 sparks left\n-#"),
        ("what did I bid in round 1", "round 1**\n- Bravo: nothing"),
        ("what did everyone bid", "- Golf: nothing"),
        ("what did alpha bid in round 9", "Round 3 is sealed"),
        ("which stars does alpha own", "**Alpha**: C G H L"),
        ("what connects to a", "**A** reaches B and H"),
        ("what is a connected to", "**A** reaches B and H"),
        ("did anyone bid on z", "**Z** reaches"),
        ("who won?", "No winner has been announced"),
        ("wats the deadline", "Round 3 closes"),
        ("has the deadline passed?", "Round 3 closes"),
        ("explain rules", "### Winning"),
        ("Whatif Bravo keeps harassing me, I need a host", "passed that to the hosts"),
        ("bid a max and b5", "`A5 B5`"),
        ("who has the most on k?", "**K** reaches"),
        ("tell me about star B", "**B** reaches"),
        ("which stars are still free", "### The map"),
        ("not sure if my bid went through", "Unspent sparks"),
    ],
)
def test_a_question_about_the_match_is_answered(start, question, answer):
    assert answer in fresh(start).say(1, question)


@pytest.mark.parametrize("question", ["has alpha bid yet", "what did Alpha bid in round 3?", "who has bid?"])
def test_no_answer_depends_on_a_sealed_bid(start, question):
    desk = fresh(start)
    before = desk.say(1, question)
    assert "Placed" in desk.say(0, "bid Q5 R5 buy")
    assert desk.say(1, question) == before
    assert "sealed" in before


def test_who_won_is_told_only_once_the_finale_has_told_it():
    desk = Desk(**SHORT, finale_pace=600)
    desk.play("A5 B5 C5", "G5 N5")
    desk.play()
    assert "No winner" in desk.say(0, "who won?")
    desk.wait(24 * 3600)
    told = desk.say(1, "who won?")
    assert "Tokens of Life: Alpha" in told
    assert "candidate: Charlie" in told


def test_a_stand_in_is_meant_by_its_short_name():
    players = [Player(account=None, name=f"{name} (computer)") for name in ("Vega 2", "Vega")]
    assert seat_meant(players, "vega") == 1


@pytest.mark.parametrize(
    ("text", "is_shared"),
    [
        ("i was wondering whether we can share receipts", False),
        ("just checking we can lie in this game", False),
        ("Long day. anyone around to sort out my role", False),
        ("so if Echo leaves who takes her seat, or do we play on", False),
        ("Bravo says receipts can be shared, true or false", False),
        ("not sure how the swap thing goes", False),
        ("I thought about it all night. " * 20 + "May we swap seats?", False),
        ("isnt Bravo out of sparks", False),
        ("hey there can Bravo see my diary", False),
        ("if I lose a star does Bravo get it", False),
        ("ok to team up with Bravo", False),
        ("the stars on the rim of a loop dont score do they", False),
        ("losing stakes come back to us i assume", False),
        ("Quiet day. ratio of garnets to sparks in a purchase", False),
        ("wats Bravo up to", False),
        ("I want star A", True),
        ("we could do a 2:1 split of the stars", True),
        ("What a day", True),
        ("can't believe Bravo did that", True),
        ("Bravo is lying and I know it", True),
        ("Have to trust Echo for now", True),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_may_be_a_question_is_kept_from_the_spectators(start, text, is_shared):
    desk = fresh(start)
    desk.match = replace(desk.match, start=desk.match.start.model_copy(update={"diaries": 5}))
    desk.say(0, text)
    assert bool(desk.match.talk.entries) == is_shared
    assert may_be_a_question(text) != is_shared


@pytest.mark.parametrize(
    ("text", "is_offered"),
    [
        ("i was wondering whether we can share receipts", True),
        ("just checking we can lie in this game", True),
        ("Long day. anyone around to sort out my role", True),
        ("not sure how the swap thing works", True),
        ("I thought about it all night. " * 20 + "May we swap seats?", True),
        ("ok to team up with Bravo", True),
        ("u there", True),
        ("I have a question about alliances", True),
        ("i wonder if bravo is lying", False),
        ("not sure about charlie", False),
        ("no idea what he is up to", False),
        ("who knows", False),
        ("it's only a question of time", False),
        ("I wonder if we can trust Echo", False),
        ("private: just checking in with myself", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_whoever_asks_in_other_words_is_offered_a_host_and_musing_gets_no_reply(start, text, is_offered):
    desk = fresh(start)
    assert bool(desk.say(0, text)) == is_offered
    assert [type(event) for event in desk.events] == ([Asked] if is_offered else [])


@pytest.mark.parametrize(
    ("text", "answer"),
    [("whatif A5", "What if you added A5"), ("how much do I need to win C?", "**C** reaches")],
)
def test_a_question_about_one_star_is_answered(start, text, answer):
    assert answer in fresh(start).say(0, text)
