"""`close_when_done` and `reminders`, changed while a round is open."""

from functools import partial

from bot.games.stars import confessional
from bot.games.stars.rules import pace
from tests.games.stars.desk import HOST, Desk
from tests.server import DAY


def change(desk, **changes):
    desk.act(partial(pace.change, by=HOST, changes=changes))
    desk.wait(1)


def all_say_done(desk):
    for seat in desk.match.seats:
        desk.act(partial(confessional.done, round=desk.match.round, accepted_loss=10), seat + 1)
    desk.wait(1)


def test_a_done_that_closed_nothing_must_be_said_again():
    desk = Desk()
    all_say_done(desk)
    change(desk, close_when_done=True)
    assert desk.match.round == 1
    assert "say it again" in desk.text("announcements")
    assert "say so again" in desk.text("account:1")
    all_say_done(desk)
    assert desk.match.round == 2


def test_a_round_can_stop_closing_early():
    desk = Desk(close_when_done=True)
    change(desk, close_when_done=False)
    all_say_done(desk)
    assert desk.match.round == 1
    assert "no longer closes early" in desk.text("announcements")


def test_reminders_stop_and_start():
    desk = Desk()
    change(desk, reminders=False)
    desk.wait(DAY - 600)
    assert "Reminder from" not in desk.text("account:1")
    deadline = desk.match.deadline
    change(desk, reminders=True)
    assert desk.text("account:1").count("Reminder from") == 1
    assert desk.match.deadline == deadline


def test_finishing_asks_first_while_an_offer_is_open():
    desk = Desk(close_when_done=True)
    desk.say(0, "bid A5 B5")
    assert "Not placed yet" in desk.say(0, "max on R")
    assert "Not placed yet" in desk.act(partial(confessional.done, round=1), 1)
    assert not desk.match.done
    desk.act(partial(confessional.done, round=1, accepted_loss=0), 1)
    assert desk.match.done == {0}
