"""Deadlines, reminders, pauses and early closes, to the second."""

from datetime import timedelta
from functools import partial

import pytest

from bot.game import GRACE, Refusal
from bot.games.stars.rules import bidding, closing
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import Closed, Offered, Placed, Reminded, SaidDone
from bot.games.stars.rules.orders import Cancel, MoveDeadline, Pause, Reopen, Resume, Substitute, may_extend
from bot.games.stars.rules.phase import Phase
from bot.main_match import Round
from tests.games.stars.desk import HOST, SHORT, Desk
from tests.server import DAY, HOUR

SECOND = timedelta(seconds=1)
SLIP = Slip(bids={"A": 5})


def say_done(desk, seat):
    desk.act(lambda match, moment: bidding.say_done(match, seat, moment), seat + 1)


def submit(desk, sent=None, slip=SLIP, named_round=None):
    return bidding.submit(desk.match, 0, [slip], desk.moment(1, sent), None, named_round)


def events(desk, kind):
    return [event for event in desk.events if isinstance(event, kind)]


def test_a_timed_close_waits_out_the_grace_and_cuts_off_at_the_deadline():
    desk = Desk(reminders=False)
    deadline = desk.match.deadline
    desk.wait(DAY + GRACE.seconds - 1)
    assert closing.on_time(desk.match, desk.moment()) == []
    desk.wait(1)
    assert events(desk, Closed) == [Closed(at=deadline + GRACE, cutoff=deadline, timed=True, held=False)]


def test_a_close_by_hand_cuts_off_when_it_was_sent():
    desk = Desk()
    desk.wait(60)
    desk.act(partial(closing.close, by=HOST), sent=desk.now - SECOND)
    assert events(desk, Closed) == [Closed(at=desk.now, cutoff=desk.now - SECOND, timed=False, held=False, by=HOST)]
    assert desk.match.deadline == desk.now + DAY * SECOND
    assert isinstance(submit(desk), Offered)


def test_the_cutoff_itself_is_too_late():
    desk = Desk(review_rounds=True)
    deadline = desk.match.deadline
    bidding.check_open(desk.match, desk.moment(sent=deadline - SECOND))
    with pytest.raises(Refusal, match="deadline has passed"):
        bidding.place(desk.match, 0, SLIP, desk.moment(sent=deadline))
    desk.wait(DAY + 5)
    with pytest.raises(Refusal, match="No round is open"):
        submit(desk, sent=deadline)


@pytest.mark.parametrize(("schedule", "window"), [("24h", 120), ("10m", 60)])
def test_a_slip_just_after_a_timed_close_is_only_offered(schedule, window):
    desk = Desk(schedule=schedule)
    deadline = desk.match.deadline
    desk.wait((deadline - desk.now + GRACE).total_seconds())
    assert isinstance(submit(desk, sent=desk.now + (window - 1) * SECOND), Offered)
    assert isinstance(submit(desk, sent=desk.now + window * SECOND), Placed)


def test_a_slip_past_the_deadline_must_fit_the_next_round():
    desk = Desk(starting_sparks=14, end_sparks=1, buy_rounds="2")
    desk.wait(DAY + 1)
    assert submit(desk, slip=Slip(bids={"A": 4}), named_round=2).round == 2
    with pytest.raises(Refusal, match="only 4 held"):
        submit(desk)
    with pytest.raises(Refusal, match="again after the reveal"):
        submit(desk, slip=Slip(buy=True))
    with pytest.raises(Refusal, match="names round 1"):
        submit(desk, named_round=1)


def test_no_slip_is_offered_past_the_final_deadline():
    desk = Desk(**SHORT)
    desk.close()
    desk.wait(DAY + 1)
    with pytest.raises(Refusal, match="bidding is over"):
        submit(desk)


def test_a_server_can_be_chosen_only_for_a_message_of_the_open_round():
    desk = Desk()
    desk.close()
    Round(desk.match.opened, ()).check_may_choose(desk.now)
    with pytest.raises(Refusal, match="closed before you chose"):
        Round(desk.match.opened, ()).check_may_choose(desk.now - SECOND)


@pytest.mark.parametrize(
    ("schedule", "late", "from_the_deadline"),
    [("24h", 300, True), ("24h", 301, False), ("10m", 60, True), ("10m", 61, False)],
)
def test_only_a_prompt_reveal_keeps_the_rhythm(schedule, late, from_the_deadline):
    desk = Desk(schedule=schedule, review_rounds=True)
    deadline = desk.match.deadline
    length = deadline - desk.now
    desk.wait(length.total_seconds() + late)
    desk.act(partial(closing.reveal, by=HOST))
    assert desk.match.deadline == (deadline if from_the_deadline else desk.now) + length


def test_an_early_close_does_not_give_the_next_round_the_same_daily_deadline():
    desk = Desk(schedule="daily 21:00 UTC")
    deadline = desk.match.deadline
    desk.close()
    assert desk.match.deadline == deadline + DAY * SECOND


@pytest.mark.parametrize(("schedule", "ahead"), [("24h", 3 * HOUR), ("4h", HOUR)])
def test_each_round_has_one_reminder(schedule, ahead):
    desk = Desk(schedule=schedule)
    for number in (1, 2):
        deadline = desk.match.deadline
        desk.wait((deadline - desk.now).total_seconds() + 5)
        assert len(events(desk, Reminded)) == number
        assert abs(deadline - ahead * SECOND - events(desk, Reminded)[-1].at) <= GRACE


def test_nobody_is_reminded_of_a_deadline_that_has_come():
    desk = Desk()
    desk.now = desk.match.deadline
    assert closing.on_time(desk.match, desk.moment()) == [Reminded(at=desk.now, seats=())]


def test_a_hosts_new_deadline_gets_a_new_reminder():
    desk = Desk()
    desk.wait(DAY - 1)
    desk.order(MoveDeadline, when="+24h")
    desk.wait(DAY)
    assert (len(events(desk, Reminded)), desk.match.round) == (2, 1)


def test_a_round_closes_once_everyone_is_done():
    desk = Desk(2, close_when_done=True)
    say_done(desk, 0)
    assert desk.match.round == 1
    say_done(desk, 1)
    assert (desk.match.round, desk.match.done) == (2, frozenset())


@pytest.mark.parametrize(
    ("sparks", "buy_rounds", "closes"), [(10, "none", True), (10, "2", False), (11, "none", False)]
)
def test_only_a_player_with_nothing_to_place_is_not_waited_for(sparks, buy_rounds, closes):
    desk = Desk(2, close_when_done=True, starting_sparks=sparks, buy_rounds=buy_rounds)
    desk.close()
    assert not closing.all_done(desk.match)
    assert closing.all_done(desk.match.after(SaidDone(at=desk.now, seat=0))) is closes


def test_a_round_stays_open_for_all_its_time_unless_the_host_chose_otherwise():
    desk = Desk(2)
    say_done(desk, 0)
    say_done(desk, 1)
    assert desk.match.round == 1


@pytest.mark.parametrize(("when", "hours", "next_round"), [("2h", 2, 24), ("+2h", 26, 24), ("every 2h", 2, 2)])
def test_a_host_moves_one_deadline_or_all(when, hours, next_round):
    desk = Desk()
    desk.order(MoveDeadline, when=when)
    assert (desk.match.deadline, desk.events[-1].by) == (desk.now + timedelta(hours=hours), HOST)
    desk.close()
    assert desk.match.deadline == desk.now + timedelta(hours=next_round)


@pytest.mark.parametrize(("kind", "when"), [(MoveDeadline, "2h"), (MoveDeadline, "every 2h"), (Reopen, "2h")])
def test_an_order_confirmed_too_late_sets_no_deadline_in_the_past(kind, when):
    desk = Desk()
    desk.close()
    order = kind(by=HOST, asked=desk.now, when=when)
    desk.wait(2 * HOUR)
    with pytest.raises(Refusal, match="already passed"):
        desk.act(order.decide)


def test_a_substitute_can_be_given_more_time():
    desk = Desk()
    deadline = desk.match.deadline
    desk.order(Substitute, seat=0, player=None, extend="+2h")
    assert (desk.match.deadline, desk.events[-1].by) == (deadline + 2 * HOUR * SECOND, HOST)


def test_only_a_running_clock_can_be_changed():
    desk = Desk()
    assert may_extend(desk.match) and not may_extend(Desk(schedule="manual").match)
    with pytest.raises(Refusal, match="not paused"):
        desk.order(Resume)
    desk.order(Pause)
    assert not may_extend(desk.match)
    with pytest.raises(Refusal, match="is paused"):
        desk.order(MoveDeadline, when="2h")
    desk.order(Cancel)
    assert (desk.match.phase, desk.match.deadline, desk.match.paused) == (Phase.CANCELLED, None, None)
    with pytest.raises(Refusal, match="No clock"):
        desk.order(Pause)


def test_resuming_leaves_at_least_a_minute():
    desk = Desk()
    desk.wait(DAY - 1)
    desk.order(Pause)
    desk.order(Resume)
    assert (desk.match.deadline, desk.match.paused) == (desk.now + 60 * SECOND, None)


def test_closing_a_paused_round_ends_the_pause():
    desk = Desk(review_rounds=True)
    desk.order(Pause)
    desk.wait(2 * DAY)
    desk.close()
    assert (desk.match.paused, desk.match.closed.cutoff, desk.match.closed.timed) == (None, desk.now, False)
    assert not may_extend(desk.match)


def test_more_time_after_downtime_brings_no_reminder():
    desk = Desk()
    desk.now = desk.online_since = desk.match.deadline + SECOND
    desk.act(closing.on_time)
    desk.wait(HOUR - 1)
    assert (events(desk, Reminded), desk.match.round) == ([], 1)


def test_reopening_ends_a_pause():
    desk = Desk()
    desk.close()
    desk.order(Pause)
    desk.order(Reopen)
    assert may_extend(desk.match)
