"""A reveal tells what happened before it lists the bids."""

import pytest

from bot.game import Refusal
from bot.games.stars import visibility
from bot.games.stars.posts import auctions, reveal
from bot.games.stars.sheets.map_file import standard_map
from tests.games.stars.desk import Desk

ONE, OTHER, THIRD = standard_map().of_size(1)[:3]


def last(desk, to):
    return [post for post in desk.posts if post.to == to][-1]


def contested():
    desk = Desk()
    desk.play(f"{ONE}1 {OTHER}2", "", "")
    desk.play("", f"{ONE}2", f"{OTHER}2 {THIRD}1")
    return desk


def test_a_reveal_opens_with_takings_and_ties():
    told = last(contested(), "announcements").text.splitlines()
    assert told[1:5] == [
        f"⚔️ **Bravo** took {ONE} from Alpha.",
        f"⚖️ A tie on {OTHER} shuts out Alpha and Charlie, and Alpha lost it.",
        f"✨ Claimed · Charlie: {THIRD}",
        "### If it ended now: what changed",
    ]
    assert told.index("### The bids") > 5


@pytest.mark.parametrize(
    ("before", "bids", "losers"), [(("A2", "", "A2"), ("", "A3"), "them"), (("A2",), ("", "A3", "A2"), "Alpha")]
)
def test_a_star_that_is_both_taken_and_tied_has_one_line(before, bids, losers):
    desk = Desk()
    desk.play(*before)
    desk.play(*bids)
    told = [line for line in last(desk, "announcements").text.splitlines() if line.startswith(("⚔️", "⚖️"))]
    assert told == [f"⚖️ A tie on A shuts out Alpha and Charlie, and **Bravo** took it from {losers}."]


def test_an_old_tie_is_no_news():
    desk = contested()
    desk.play()
    assert last(desk, "announcements").text.splitlines()[1] == "No star changed hands."


def test_a_size_channel_shows_the_stars_that_were_bid_on_a_line_each():
    desk = contested()
    assert last(desk, "size-1").text.splitlines()[1:] == [
        f"**{ONE}:** ⭐Bravo **2** (+2), Alpha **1**",
        f"**{OTHER}:** ⚖️Alpha **2**, ⚖️Charlie **2** (+2)",
        f"**{THIRD}:** ⭐Charlie **1** (+1)",
    ]
    desk.play()
    assert last(desk, "size-1").text == "## Round 3 · size 1\nNo bids."


def test_all_stakes_has_the_rest_as_it_stood_in_that_round():
    desk = contested()
    desk.play(f"{ONE}5")
    view = visibility.public(desk.match)
    told = auctions.all_stakes(view, 2, 1).text.splitlines()
    assert told[:2] == ["## Size 1 after round 2", f"⚔️ **Bravo** took {ONE} from Alpha."]
    assert f"**{ONE}:** ⭐Bravo **2** (+2), Alpha **1**" in told
    assert "**Z:** no stakes" in told
    with pytest.raises(Refusal, match="reopened"):
        auctions.all_stakes(view, 4, 1)


def test_a_lead_that_has_not_changed_is_no_news():
    desk = Desk()
    desk.play("A1 B1 C1", "U1 V1", "")
    desk.play("A1", "N1 G1", "")
    told = last(desk, "announcements").text
    assert "- Largest constellation: **Bravo**, with 4 stars" in told
    assert "Elimination candidate" not in told
    desk.play()
    assert "If it ended now" not in last(desk, "announcements").text


def test_a_reveal_names_the_leaders_and_the_candidate():
    desk = Desk()
    desk.play("A1 B1 C1", "U1 V1", "")
    told = last(desk, "announcements").text
    assert "- Largest constellation: **Alpha**, with 3 stars" in told
    assert "Elimination candidate: **Charlie**, with 0 connections" in told


def test_a_busy_round_for_seven_is_one_message():
    desk = Desk([f"{letter} has a rather long name" for letter in "ABCDEFG"], round_minimum=1)
    stars = [*standard_map().of_size(1), *standard_map().of_size(2)]
    for amount in (1, 2, 4):
        desk.play(
            *(" ".join(f"{star}{amount}" for star in sorted((stars * 2)[seat + amount :][:5])) for seat in range(7))
        )
        assert len(last(desk, "announcements").pinging(10**18).parts()) == 1


def test_the_standings_rank_each_measure_and_name_its_leader():
    desk = Desk()
    desk.play("U1 V1", "A1 B1 C1", "")
    assert reveal.standings(visibility.public(desk.match)).text.splitlines()[1:5] == [
        "### Largest constellation: Bravo leads",
        "- 1st · 3 stars · Bravo",
        "- 2nd · 2 stars · Alpha",
        "- nothing · Charlie",
    ]
