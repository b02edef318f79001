"""The rules of a turn by tapping: lists of stars, names, examples, and saying done."""

import re
from functools import partial

import pytest

from bot.game import Player, Refusal
from bot.games.stars import builder, confessional, drafts, star_lists, visibility, whatif
from bot.games.stars.names import seat_meant
from bot.games.stars.posts import reveal
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.orders import Strike
from bot.games.stars.sheets.map_file import standard_map
from tests.games.stars.desk import SHORT, TIED_SLIPS, Desk

SKY = standard_map()


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("A to D", "ABCD"),
        ("A TO D", "ABCD"),
        ("from d through a", "ABCD"),
        ("a-c, k and X..Z", "ABCKXYZ"),
        ("A T O D", "ADOT"),
        ("ATOD", "ADOT"),
        ("abc hij", "ABCHIJ"),
        ("ABC h h", "ABCH"),
    ],
)
def test_a_list_of_stars(text, letters):
    assert "".join(star_lists.read(SKY, text)) == letters


@pytest.mark.parametrize("text", ["A to", "AB TO D", "A plus D", "A to C to E", "A-B-C", ",", "ß", "A5"])
def test_what_is_no_list_of_stars_is_refused(text):
    with pytest.raises(Refusal, match="List just"):
        star_lists.read(SKY, text)


def test_several_stars_are_looked_up_together():
    desk = Desk()
    desk.play("A5 K5")
    post = reveal.star_now(visibility.public(desk.match), "k, a")
    assert re.findall(r"\*\*(\w):", post.text) == list(post.picture.scene["ringed"]) == ["A", "K"]


PEOPLE = {"Sam": "zed", "Samantha": "sammy", "Joanna": "jo", "Delta": "delta9", "Echo": "dex"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("sam", "Sam"),
        ("sama", "Samantha"),
        ("sa", None),
        ("jo", "Joanna"),
        ("@del", "Delta"),
        ("de", None),
        ("zed", "Sam"),
        ("ze", None),
        ("cho", None),
        ("<@4>", "Echo"),
        ("@", None),
    ],
)
def test_the_start_of_a_name_must_fit_one_player(text, name):
    players = [Player(account=seat, name=each, username=PEOPLE[each]) for seat, each in enumerate(PEOPLE)]
    seat = seat_meant(players, text)
    assert (None if seat is None else players[seat].name) == name


def test_a_vote_by_the_start_of_a_name_never_goes_to_somebody_else():
    desk = Desk(["Alpha", "Charlie", "Chad", "Delta"], **SHORT)
    desk.play(*TIED_SLIPS)
    desk.play()
    assert "Not counted" in desk.vote(0, "cha")
    with pytest.raises(Refusal, match="tied players"):
        desk.vote(0, "char")
    assert "vote for Delta is counted" in desk.vote(0, "d")


@pytest.mark.parametrize(
    "rules",
    [{}, {"star_maximum": 2}, {"round_minimum": 20, "stars_per_round": 2, "star_maximum": 12}, {"starting_sparks": 7}],
)
def test_the_welcomes_example_can_be_copied_and_loses_nothing(rules):
    desk = Desk(**rules)
    (example,) = re.findall(r"like `(.*?)`", desk.text("account:1"))
    assert "Nothing would be discarded" in desk.say(0, example)


def done(desk, seat, **options):
    return desk.act(partial(confessional.done, round=1, **options), seat + 1)


def test_done_asks_the_same_whoever_else_is_done():
    alone = Desk(2, close_when_done=True)
    last = Desk(2, close_when_done=True)
    done(last, 1, accepted_loss=10)
    assert done(alone, 0) == done(last, 0)
    assert alone.posts[-1] == last.posts[-1]
    assert (last.match.round, last.match.done) == (1, {1})


def test_done_asks_again_if_the_loss_has_grown():
    desk = Desk(close_when_done=True)
    desk.say(0, "bid A4")
    assert "lose 6 sparks" in done(desk, 0)
    desk.order(Strike, seat=0)
    assert "lose 10 sparks" in done(desk, 0, accepted_loss=6)


def test_done_does_not_ask_where_it_closes_nothing():
    assert "You are done" in done(Desk(), 0)


def test_a_draft_too_tangled_to_measure_can_still_be_placed(monkeypatch):
    monkeypatch.setattr(whatif, "_MOST_STEPS", 0)
    desk = Desk()
    draft = builder.Draft("t", 1, Slip(bids=dict.fromkeys("BCI", 4)))
    assert "You can still place it" in desk.act(partial(builder.step, draft=draft, choice="show"), 1)
    assert "Placed" in desk.act(partial(builder.place, draft=draft, seen=0), 1)


def test_the_longest_plan_and_draft_fit_their_ids():
    desk = Desk(stars_per_round=26, round_maximum=999, starting_sparks=999, star_maximum=20)
    desk.wait(59.999)
    longest_match_id = len(str(2**63))
    plan_id = drafts.plan_id(visibility.for_seat(desk.match, 0), dict.fromkeys(SKY.stars, 100))
    plan = builder.Draft.read("f" * 16, 1, plan_id)
    (panel,) = builder.from_plan(desk.match, desk.moment(1), plan)
    ids = [plan_id, *(item.id for row in panel.rows for item in (row if isinstance(row, tuple) else [row]))]
    assert "Trimmed" in panel.text
    assert max(map(len, ids)) + longest_match_id <= 100
