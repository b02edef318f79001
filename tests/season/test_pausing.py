"""Stopping the clock of a pick, or of choosing who begins."""

from datetime import timedelta

import pytest

from bot.game import GRACE
from bot.season.episode import Stage
from bot.text import when
from tests.season.desk import DAY, DELTA, ECHO, HOUR, after_result, has, labels, picked, picking, playing, refused


@pytest.mark.parametrize(("reach", "chooser"), [(picking, ECHO), (picked, DELTA)])
def test_a_pause_keeps_the_time_that_was_left(reach, chooser):
    desk = reach()
    stage = desk.stage
    desk.wait(20 * HOUR)
    desk.pause()
    assert desk.announced == f"⏸️ The clock stops for **{chooser.name}**'s choice."
    desk.wait(7 * DAY)
    desk.wake()
    assert (desk.stage, desk.posts, desk.due) == (stage, [], None)
    assert "until" not in desk.standings()
    desk.resume()
    assert desk.due == desk.now + 4 * HOUR + GRACE
    assert has(desk.announced, "The clock runs again", when(desk.now + 4 * HOUR))
    assert labels(desk.post(chooser))
    desk.wait(5 * HOUR)
    assert desk.stage is not stage


def test_a_resume_leaves_a_minute_at_least():
    desk = picking()
    desk.wait(DAY)
    desk.pause()
    desk.resume()
    assert desk.episode.deadline == desk.now + timedelta(minutes=1)


def test_a_choice_made_in_a_pause_counts_and_ends_the_pause():
    desk = picking()
    desk.pause()
    desk.wait(2 * DAY)
    desk.pick(DELTA)
    assert desk.due == desk.now + DAY + GRACE
    desk.pause()
    desk.tap(DELTA, "I begin")
    assert (desk.stage, desk.episode.paused) == (Stage.PLAYING, None)


@pytest.mark.parametrize("reach", [after_result, playing])
def test_with_no_choice_to_wait_for_there_is_no_clock(reach):
    with refused("No clock is running"):
        reach().pause()
    with refused("No clock is paused"):
        reach().resume()


def test_a_clock_is_paused_and_resumed_once():
    desk = picking()
    with refused("No clock is paused"):
        desk.resume()
    desk.pause()
    with refused("No clock is running"):
        desk.pause()


def test_undo_opens_a_pick_again_with_its_clock_running():
    desk = picking()
    desk.pause()
    desk.pick(DELTA)
    desk.undo()
    assert (desk.stage, desk.due) == (Stage.PICKING, desk.now + DAY + GRACE)


def test_a_pause_does_not_outlast_the_choice_that_undo_closes():
    desk = picked()
    desk.pause()
    desk.eliminate(ECHO)
    desk.undo()
    assert (desk.stage, desk.episode.paused) == (Stage.HOSTS_RECORD, None)
