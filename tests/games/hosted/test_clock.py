"""Opening a round, its deadline, and what hosts and downtime do to it."""

import pytest

from bot.audience import ANNOUNCEMENTS
from bot.game import GRACE
from bot.games.hosted.game import HOSTED
from bot.text import when
from tests.games.hosted.desk import MATCH, PLAYERS, SECOND, Desk, collecting
from tests.season.desk import ALPHA, BRAVO, CHARLIE, DAY, HOUR, has, ids, labels, refused


def test_a_round_is_announced_and_told_to_each_player_with_a_button():
    desk = collecting()
    for to in (ANNOUNCEMENTS, ALPHA, BRAVO, CHARLIE):
        (post,) = desk.posts_to(to)
        assert has(post.text, "Open Pass, round 1", "> Your deck?", when(desk.now + 4 * HOUR))
        assert ids(post) == [f"submit:{MATCH}:1"]


def test_a_round_needs_a_prompt_and_waits_for_the_last():
    ended = Desk()
    ended.end()
    for desk, prompt, why in ((Desk(), " ", "is empty"), (collecting(), "Go", "still open"), (ended, "Go", "is over")):
        with refused(why):
            desk.collect(prompt=prompt)


def test_a_time_is_for_one_round_and_a_schedule_for_later_ones_too():
    desk = Desk()
    for typed, length in (("", DAY), ("2h", 2 * HOUR), ("", DAY), ("every 3h", 3 * HOUR), ("", 3 * HOUR)):
        desk.collect(typed)
        assert desk.round.deadline == desk.now + length
        desk.wait(2 * DAY)


def test_a_round_with_no_deadline_waits_for_a_host():
    desk = collecting("manual")
    assert "when a host closes it" in desk.announced
    desk.order("pause")
    desk.order("resume")
    desk.wait(7 * DAY)
    assert (desk.due, desk.round.is_open) == (None, True)
    assert "Submitted" in desk.say(ALPHA, "submit red")


def test_only_those_who_are_missing_are_reminded_and_the_close_waits_for_messages_in_flight():
    desk = collecting()
    desk.say(ALPHA, "submit red")
    desk.wake()
    assert (desk.posts, desk.due) == ([], desk.now + 3 * HOUR)
    desk.wait(3 * HOUR)
    assert [player for player in PLAYERS[:3] if "submitted nothing" in desk.told(player)] == [BRAVO, CHARLIE]
    assert desk.due == desk.round.deadline + GRACE
    desk.wait(HOUR + GRACE)
    assert (desk.round.is_open, desk.due) == (False, None)
    assert "Round 1 has closed" in desk.announced
    assert [HOSTED.closes(event) for event in desk.events[-2:]] == [False, True]
    desk.collect("4h")
    assert desk.due == desk.now + 3 * HOUR


def test_nobody_is_reminded_once_it_is_too_late():
    desk = collecting()
    desk.now += 4 * HOUR
    desk.wake()
    assert (desk.posts, desk.due) == ([], desk.now + GRACE)


def test_a_pause_takes_submissions_and_keeps_the_time_that_was_left():
    desk = collecting()
    desk.wait(HOUR)
    assert desk.order("pause") in desk.told(ALPHA)
    desk.wait(DAY)
    assert has(desk.say(ALPHA, "submit red"), "Submitted", "the clock is paused")
    assert labels(desk.panel())[:2] == ["Close now", "Resume"]
    for verb in ("pause", "deadline"):
        with refused("is paused"):
            desk.order(verb, text="1h")
    assert when(desk.now + 3 * HOUR) in desk.order("resume")
    with refused("not paused"):
        desk.order("resume")


def test_a_resume_leaves_a_minute_at_least():
    desk = collecting()
    desk.wait(4 * HOUR)
    desk.order("pause")
    desk.order("resume")
    assert desk.round.deadline == desk.now + 60 * SECOND


def test_a_moved_deadline_gets_its_own_reminder_and_may_set_a_schedule():
    desk = collecting()
    desk.wait(3 * HOUR)
    assert has(desk.order("deadline", text="+4h"), "deadline moves", when(desk.now + 5 * HOUR), "I read that as")
    assert desk.due == desk.now + 3 * HOUR
    assert "From now on" in desk.order("deadline", text="every 2h")
    desk.wait(DAY)
    desk.collect()
    assert desk.round.deadline == desk.now + 2 * HOUR


def test_an_order_that_waited_too_long_changes_nothing():
    desk = collecting()
    move, close = desk.intervention("deadline", text="1h"), desk.intervention("close")
    desk.wait(HOUR)
    with refused("already passed"):
        desk.act(move.decide)
    desk.wait(DAY)
    desk.collect()
    with refused("moved on"):
        desk.act(close.decide)
    with refused("had just closed"):
        desk.order("close", sent=desk.now - SECOND)


def test_a_hosts_close_counts_from_when_they_asked():
    desk = collecting()
    desk.wait(HOUR)
    assert "Nothing yet from Alpha, Bravo and Charlie." in desk.order("close", sent=desk.now - 2 * SECOND)
    assert "after the close" in desk.say(ALPHA, "submit red", sent=desk.now - 3 * SECOND)
    assert "No round" in desk.say(ALPHA, "submit red", sent=desk.now - SECOND)


def test_a_deadline_that_passed_offline_gives_more_time():
    desk = collecting("2h")
    desk.now = desk.online_since = desk.now + 2 * HOUR + 10 * SECOND
    assert "Submitted" in desk.say(ALPHA, "submit red", sent=desk.now - SECOND)
    desk.wake()
    assert has(desk.announced, "offline", when(desk.now + HOUR / 2))
    desk.wait(HOUR)
    assert not desk.round.is_open


def test_a_restore_stops_the_clock_and_asks_before_it_submits():
    desk = collecting()
    desk.now += DAY
    in_the_gap = desk.now - HOUR
    desk.act(HOSTED.halt, None)
    assert (desk.posts, desk.due) == ([], None)
    desk.say(ALPHA, "submit red")
    desk.order("resume")
    assert desk.round.deadline == desk.now + 4 * HOUR
    desk.say(BRAVO, "submit blue", sent=in_the_gap)
    desk.say(CHARLIE, "submit green")
    assert desk.submitted == {CHARLIE: "green"}
    assert HOSTED.halt(Desk().match, desk.moment()) == []


@pytest.mark.parametrize("verb", ["close", "pause", "resume", "deadline", "bid", "cancel"])
def test_a_cancelled_match_has_no_clock_and_takes_no_order(verb):
    desk = collecting()
    desk.order("cancel")
    assert (HOSTED.is_over(desk.match), desk.due) == (True, None)
    with refused("match is over"):
        desk.order(verb, player="Alpha", text="1h")
