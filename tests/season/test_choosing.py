"""The candidate's pick and their opponent's choice of who begins, with their deadlines."""

from datetime import timedelta

import pytest

from bot.game import GRACE
from bot.season.episode import Stage
from bot.season.game import SEASON
from bot.text import when
from tests.season.desk import (
    ALPHA,
    ARENA,
    CHARLIE,
    DAY,
    DELTA,
    ECHO,
    HOUR,
    RIGEL,
    SERVER,
    VEGA,
    Desk,
    after_result,
    has,
    labels,
    over,
    picked,
    picking,
    playing,
    refused,
)

SECOND = timedelta(seconds=1)


def test_a_tap_on_a_name_only_asks_to_confirm():
    desk = picking()
    desk.tap(ECHO, "Delta")
    assert desk.stage is Stage.PICKING
    assert has(desk.answered, "Delta", "A pick is final")


@pytest.mark.parametrize("opponent", [CHARLIE, DELTA])
def test_a_confirmed_pick_asks_the_opponent_who_begins(opponent):
    desk = picking()
    desk.wait(HOUR)
    desk.pick(opponent)
    deadline = when(desk.now + DAY)
    assert (desk.stage, desk.episode.duellists) == (Stage.ORDERING, (ECHO, opponent))
    assert has(desk.announced, "Episode 1: the Death Match", "Echo", "picks", opponent.name)
    assert has(desk.announced, f"<#{ARENA}>", opponent.name, "chooses who begins", deadline)
    assert has(desk.told(opponent), "You face **Echo**", SERVER, f"<#{ARENA}>", deadline)
    assert labels(desk.post(opponent)) == ["I begin", "I go second"]
    assert desk.told(ECHO) == ""


def test_only_the_candidate_picks():
    with refused("Only Echo can"):
        picking().tap(CHARLIE, "Delta")


def test_only_the_opponent_chooses_who_begins():
    with refused("Only Delta can"):
        picked().tap(ECHO, "I begin")


def test_somebody_who_left_since_the_challenge_cannot_be_picked():
    desk = picking()
    desk.eliminate(DELTA, quit=True)
    with refused("Delta has left the season"):
        desk.pick(DELTA)
    desk.pick(CHARLIE)
    assert desk.episode.opponent == CHARLIE


@pytest.mark.parametrize("reach", [picked, over])
def test_a_pick_is_final(reach):
    with refused("no longer open"):
        reach().tap(ECHO, "Charlie")


@pytest.mark.parametrize("reach", [playing, over])
def test_the_order_is_final(reach):
    with refused("no longer open"):
        reach().tap(DELTA, "I go second")


def test_a_button_of_an_earlier_challenge_picks_nobody():
    desk = picking()
    old = desk.button("Charlie")
    desk.undo()
    desk.token(CHARLIE)
    desk.challenge()
    with refused("no longer open"):
        desk.press(ECHO, old)


def test_a_button_of_an_earlier_pick_chooses_no_order():
    desk = picked()
    old = desk.button("I begin")
    desk.undo()
    desk.pick(DELTA)
    with refused("no longer open"):
        desk.press(DELTA, old)


def test_a_button_beyond_the_choices_picks_nobody():
    desk = picking()
    with refused("no longer open"):
        desk.press(ECHO, desk.button("Delta").removesuffix("1") + "2")


@pytest.mark.parametrize(("label", "order"), [("I begin", (DELTA, ECHO)), ("I go second", (ECHO, DELTA))])
def test_the_opponent_chooses_who_begins(label, order):
    desk = picked()
    desk.tap(DELTA, label)
    first, second = (player.name for player in order)
    assert (desk.stage, desk.episode.order, desk.due) == (Stage.PLAYING, order, None)
    assert has(desk.announced, f"<#{ARENA}>", first, "against", second, "Delta", "chose the order", first, "begins")


def test_a_tap_counts_by_when_it_was_sent():
    desk = picking()
    deadline = desk.now + DAY
    desk.tap(ECHO, "Delta")
    desk.wait(DAY + SECOND)
    with refused("has run out"):
        desk.press(ECHO, desk.button("Confirm"), sent=deadline)
    desk.press(ECHO, desk.button("Confirm"), sent=deadline - SECOND)
    assert desk.episode.opponent == DELTA


def test_the_season_runs_only_while_a_choice_is_timed():
    desk = picking(pick_time=3600)
    assert desk.due == desk.now + HOUR + GRACE
    assert not SEASON.is_over(desk.season.record)
    assert SEASON.is_over(playing().season.record)


@pytest.mark.parametrize("reach", [after_result, picking, picked, playing])
def test_waking_before_anything_is_due_does_nothing(reach):
    desk = reach()
    before = desk.season
    desk.now += DAY + GRACE - SECOND
    desk.wake()
    assert desk.season == before


def test_when_the_time_to_pick_runs_out_the_hosts_are_called():
    desk = picking()
    desk.wait(DAY + GRACE)
    assert (desk.stage, desk.due) == (Stage.HOSTS_PICK, None)
    assert desk.hosts_are_called
    assert "has run out" in desk.announced
    assert has(desk.logged, "has run out", "/season challenge", "`draw`")
    assert has(desk.told(ECHO), SERVER, "has run out")
    with refused("falls to the hosts"):
        desk.tap(ECHO, "Delta")
    desk.challenge(opponent=DELTA)
    assert desk.stage is Stage.ORDERING


def order_by_lot(seed):
    desk = picked(seed=seed)
    desk.wait(DAY + GRACE)
    assert has(desk.announced, "Delta", "lots were drawn", desk.episode.order[0].name)
    return desk.episode.order


def test_when_the_time_to_choose_runs_out_lots_say_who_begins():
    assert {order_by_lot(seed) for seed in range(8)} == {(DELTA, ECHO), (ECHO, DELTA)}


@pytest.mark.parametrize(("reach", "chooser"), [(picking, ECHO), (picked, DELTA)])
@pytest.mark.parametrize(("pick_time", "more"), [(86400, HOUR), (3600, HOUR / 4)])
def test_a_deadline_that_the_bot_missed_is_extended(reach, chooser, pick_time, more):
    desk = reach(pick_time=pick_time)
    desk.now = desk.online_since = desk.now + 2 * DAY
    desk.wake()
    assert (desk.episode.chooser, desk.episode.deadline) == (chooser, desk.now + more)
    assert has(desk.announced, "offline", when(desk.now + more))
    assert when(desk.now + more) in desk.told(chooser)


def between_stand_ins(seed):
    desk = Desk(cast=(ALPHA, VEGA, RIGEL), seed=seed)
    desk.main_match(tokens=(ALPHA,), candidate=VEGA)
    desk.challenge()
    assert has(desk.announced, "the challenge", "Vega", "picks an opponent", "Rigel")
    assert [post.rows for post in desk.posts] == [(), ()]
    desk.wait(timedelta(0))
    assert "chose the order" in desk.announced
    return desk.episode.order


def test_stand_ins_pick_and_choose_at_once():
    assert {between_stand_ins(seed) for seed in range(8)} == {(VEGA, RIGEL), (RIGEL, VEGA)}


def test_a_paused_pick_shows_no_deadline():
    desk = picking()
    desk.pause()
    assert "<t:" not in desk.write(ECHO, "hm")
