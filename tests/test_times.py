from datetime import UTC, datetime

import pytest

from bot.game import Refusal
from bot.times import read_schedule, read_time

DAILY = read_schedule("Daily at 9pm europe/london")


def utc(month, day, hour, minute=0):
    return datetime(2027, month, day, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(
    ("opened", "previous", "deadline"),
    [
        (utc(3, 27, 21), utc(3, 27, 21), utc(3, 28, 20)),  # the clocks go forward
        (utc(10, 30, 20), utc(10, 30, 20), utc(10, 31, 21)),  # and back
        (utc(3, 1, 8), None, utc(3, 1, 21)),
        (utc(3, 1, 20), None, utc(3, 2, 21)),  # an hour is no round
        (utc(3, 1, 8), utc(3, 1, 21), utc(3, 2, 21)),  # closed early
        (utc(3, 2, 1), utc(3, 2, 1), utc(3, 2, 21)),  # extended
    ],
)
def test_a_daily_schedule_keeps_its_local_time(opened, previous, deadline):
    assert DAILY.deadline(opened, previous) == deadline


def test_a_time_that_the_clocks_skip_still_comes_once():
    assert read_schedule("daily at 01:30 Europe/London").deadline(utc(3, 27, 1, 30)) == utc(3, 28, 1, 30)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("in 1h 30m", utc(7, 1, 1, 30)),
        ("+2 hours", utc(7, 2, 2)),
        ("8pm America/New_York", utc(7, 2, 0)),
        ("2027-07-04 21:00 UTC", utc(7, 4, 21)),
        ("<t:1814486400:f>", utc(7, 2, 0)),
    ],
)
def test_times(text, time):
    assert read_time(text, utc(7, 1, 0), utc(7, 2, 0)) == time


@pytest.mark.parametrize(
    "text",
    [
        "8pm ET",
        "21:00",
        "21:00 EST",
        "25:00 UTC",
        "30s",
        "2027-02-30 21:00 UTC",
        "2026-01-01 21:00 UTC",
        "5",
        "soon",
        "999999w",
    ],
)
def test_nothing_is_guessed(text):
    with pytest.raises(Refusal):
        read_time(text, utc(7, 1, 0))
