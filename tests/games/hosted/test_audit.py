"""`verify` finds what can't have happened. The desk checks that it finds nothing in what can."""

import pytest

from bot.games.hosted.game import HOSTED
from bot.games.hosted.rules import events as e
from tests.games.hosted.desk import collecting
from tests.season.desk import ALPHA, DAY


def played():
    """Its events, by kind."""
    desk = collecting()
    desk.say(ALPHA, "red")
    desk.accept(ALPHA, 1)
    desk.order("deadline", text="1h")
    desk.wait(DAY)
    desk.publish()
    desk.end()
    return {event.kind: event for event in desk.events}


@pytest.mark.parametrize(
    ("kinds", "changes", "words"),
    [
        ("opened opened", {"round": 2}, "opened before"),
        ("opened", {"round": 2}, "opened before"),
        ("opened submitted", {"round": 2}, "round 2 was not open"),
        ("opened closed submitted", {}, "round 1 was not open"),
        ("opened submitted", {"text": "x" * 1001}, "too long"),
        ("opened closed closed", {}, "no round was open"),
        ("clocked", {}, "no round was open"),
        ("reminded", {}, "no round was open"),
        ("offered", {}, "no round was open"),
        ("opened published", {}, "had not closed"),
        ("opened closed published", {"round": 2}, "had not closed"),
        ("opened ended", {}, "with a round open"),
        ("ended ended", {}, "twice"),
    ],
)
def test_an_event_that_could_not_have_followed_is_named(kinds, changes, words):
    events = played()
    *before, last = (events[kind] for kind in ("started", *kinds.split()))
    (fault,) = HOSTED.verify([*before, last.model_copy(update=changes)])
    assert fault.startswith(f"event {len(before)}: ")
    assert words in fault


def test_a_match_whose_result_is_taken_back_runs_again():
    events = played()
    history = [events["started"], events["ended"], e.Reopened(at=events["ended"].at)]
    assert not HOSTED.is_over(HOSTED.fold(history))
    assert HOSTED.verify([*history, events["ended"]]) == []
