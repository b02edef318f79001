"""Nobody loses sparks to the bot's absence."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.audience import HOST_LOG, confessional
from bot.game import LateAnswer
from bot.games.stars.rules import closing
from bot.times import read_schedule
from tests.games.stars.desk import Desk
from tests.server import HOUR

DAILY, HOURLY = read_schedule("daily at 21:00 UTC"), read_schedule("12h")


def hours(number):
    return timedelta(hours=number)


def come_back(desk, after_the_deadline, waiting_since=None):
    """Returns how long the round then has left."""
    desk.now = desk.online_since = desk.match.deadline + after_the_deadline
    late = waiting_since and LateAnswer(waiting_since, desk.now)
    desk.act(lambda match, moment: closing.on_time(match, replace(moment, late_answer=late)))
    return desk.match.deadline - desk.now


def reminded(schedule):
    desk = Desk(schedule=schedule)
    desk.wait((desk.match.deadline - desk.now).total_seconds() - 2 * HOUR)
    assert desk.match.reminded
    return desk


@pytest.mark.parametrize(
    ("schedule", "back_after", "left"),
    [(DAILY, 11, 13), (DAILY, 20, 4), (DAILY, 23.5, 24.5), (DAILY, -0.1, 24.1), (HOURLY, 11, 3), (HOURLY, -0.1, 3)],
)
def test_a_missed_reminder_brings_the_next_daily_time_or_a_quarter_of_the_round(schedule, back_after, left):
    desk = Desk(schedule=schedule)
    assert come_back(desk, hours(back_after)) == hours(left)
    desk.wait(left * HOUR - 1)
    assert desk.match.round == 1 and desk.text(confessional(1)).count("Reminder") == 1
    desk.wait(10)
    assert desk.match.round == 2


def test_an_answer_that_was_owed_does_too_and_the_hosts_hear_how_long():
    desk = reminded(DAILY)
    assert come_back(desk, hours(11), waiting_since=desk.match.deadline - hours(1)) == hours(13)
    assert "offline for at least 12 hours" in desk.text(HOST_LOG)


def test_with_nothing_owed_an_hour_is_enough():
    assert come_back(reminded(DAILY), hours(11)) == hours(1)


def test_nobody_missed_a_reminder_that_nobody_needed():
    desk = Desk(schedule=DAILY)
    for seat in range(3):
        desk.say(seat, "bid A5 B5")
    assert come_back(desk, hours(11)) == hours(1)


def test_back_in_good_time_it_only_reminds():
    desk = Desk(schedule=DAILY)
    assert come_back(desk, hours(-1)) == hours(1)
    assert desk.match.reminded
