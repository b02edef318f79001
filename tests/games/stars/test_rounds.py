from datetime import timedelta
from functools import partial

import pytest

from bot.game import Refusal
from bot.games.stars import confessional
from bot.games.stars.game import STARS
from bot.games.stars.rules import bidding, closing, finale
from bot.games.stars.rules.orders import MoveDeadline
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import Settings
from tests.games.stars.desk import HOST, SHORT, TIED_SLIPS, Desk
from tests.server import DAY, HOUR


def accept(desk, seat, number=1, choice=0):
    return desk.act(partial(bidding.accept, seat=seat, number=number, choice=choice), seat + 1)


@pytest.mark.parametrize(
    ("first", "second", "rule"),
    [
        ("A4 B1", "A2", "at most 5 sparks a round"),
        ("A1 B1 C1 D1", "E1 F1", "at most 5 stars"),
        ("A5 B5 C5", "D5 E1", "at most 20 sparks"),
    ],
)
def test_caps_hold_across_messages(first, second, rule):
    desk = Desk()
    desk.say(0, f"bid {first}")
    answer = desk.say(0, f"bid {second}")
    assert rule in answer and "Still allowed" in answer
    assert desk.placed(0) == first


def test_bought_sparks_arrive_after_the_discard():
    desk = Desk(starting_sparks=6, buy_rounds="1", end_sparks=1)
    assert "arrive only when the round closes" in desk.say(0, "bid A5 B2 buy")
    desk.play("A2 buy", "A5 B1")
    assert (desk.match.last.sparks, desk.match.last.discards) == ((10, 0, 0), (4, 0, 6))
    assert desk.balances[1] == 0


def test_a_purchase_needs_its_round_and_its_garnets():
    assert "only in round 3, 6 or 9" in Desk().say(0, "buy")
    assert "balance is 2" in Desk(garnets=2, buy_rounds="1").say(0, "buy")
    desk = Desk(garnets=9, buy_rounds="1")
    desk.say(0, "buy")
    assert "only once" in desk.say(0, "buy")


def test_a_final_round_purchase_is_warned_about_first():
    desk = Desk(**SHORT, buy_rounds="2")
    desk.play()
    assert "3 garnets will come back as 2" in desk.say(0, "buy")
    assert desk.placed(0) == ""
    accept(desk, 0)
    assert desk.placed(0) == "buy"


@pytest.mark.parametrize(
    ("slips", "sparks_left", "final_round"),
    [
        (("", "", "", ""), (15, 15, 15, 15), None),
        (("A5 B5 C1", "A5 B5 C1", "", ""), (14, 14, 15, 15), None),
        (("A5 B5 C1", "A5 B5 C1", "A5 B5 C1", ""), (14, 14, 14, 15), 2),
    ],
)
def test_the_end_is_called_once_three_players_have_fewer_than_fifteen_sparks(slips, sparks_left, final_round):
    desk = Desk(4, starting_sparks=25)
    desk.play(*slips)
    assert desk.match.last.sparks == sparks_left
    assert desk.match.last.final_round == final_round


def test_nothing_cancels_the_final_round():
    desk = Desk(2, **SHORT, buy_rounds="2", buy_sparks=100, last_rounds=2)
    desk.play()
    desk.play("buy", "buy")
    assert (desk.match.last.final_round, desk.match.last.sparks) == (3, (100, 100))


def test_an_offer_is_placed_once_and_gives_way_to_a_later_slip():
    desk = Desk()
    for text in ("C2", "D2", "bid D1"):
        desk.say(0, text)
    accept(desk, 0, 1)
    for number in (1, 2):
        with pytest.raises(Refusal, match="used or out of date"):
            accept(desk, 0, number)
    assert "already bid on C" in desk.say(0, "bid C2")
    assert desk.placed(0) == "D1 C2"


def test_the_house_ruling_replaces_bids_but_keeps_a_purchase():
    desk = Desk(replace_slips=True, buy_rounds="1")
    desk.say(0, "A5 B5 C5 D5 buy")
    assert "replaces" in desk.say(0, "A1 E5")
    assert "instead of `A1 E5`" in desk.say(0, "also D2 F2")
    assert desk.placed(0) == "A1 E5 buy"


def test_a_slip_counts_by_its_timestamp():
    desk = Desk()
    deadline, second = desk.match.deadline, timedelta(seconds=1)
    desk.wait(DAY + 2)
    assert "Placed in round 1" in desk.say(0, "A5 B5", sent=deadline - second)
    assert "in round 2 instead" in desk.say(1, "A5 B5", sent=deadline)
    desk.wait(5)
    assert desk.match.deadline == deadline + timedelta(days=1)
    assert "after the reveal" in desk.say(2, "A5 B5", sent=deadline - second)
    assert "reached me after the reveal" in desk.text("host-log")
    assert "Placed in round 2" in accept(desk, 1)
    assert "only just closed" in desk.say(2, "A5 B5")
    assert "Placed in round 2" in desk.say(2, "round 2: C5 D5")
    desk.wait(120)
    assert "Placed in round 2" in desk.say(0, "E5 F5")


def test_an_offer_for_the_next_round_cannot_be_placed_in_this_one():
    desk = Desk()
    desk.wait(DAY + 1)
    assert "in round 2 instead" in desk.say(0, "A5 B5")
    with pytest.raises(Refusal, match="Round 2 is not open yet"):
        accept(desk, 0)
    desk.order(MoveDeadline, when="+1h")
    with pytest.raises(Refusal, match="Round 2 is not open yet"):
        accept(desk, 0)
    assert desk.placed(0) == ""
    desk.play()
    assert "Placed in round 2" in accept(desk, 0)


@pytest.mark.parametrize(("schedule", "more"), [("24h", 6 * HOUR), ("20m", 300)])
def test_a_deadline_that_passed_offline_is_extended(schedule, more):
    desk = Desk(schedule=schedule)
    desk.now = desk.online_since = desk.match.deadline + timedelta(seconds=40)
    assert "while I was offline" in desk.say(0, "A5 B5", sent=desk.now - timedelta(seconds=10))
    desk.wait(1)
    assert (desk.match.round, desk.match.deadline) == (1, desk.online_since + timedelta(seconds=more))
    assert "offline" in desk.text("announcements") and "offline" in desk.text("account:3")


def test_reminders_go_only_to_those_who_can_still_avoid_a_discard():
    desk = Desk(4, stars_per_round=2, star_maximum=5)
    desk.say(0, "A5 B5")
    desk.say(1, "bid A5")
    desk.act(partial(confessional.done, round=1), 3)
    desk.wait(DAY - 1)
    assert ["Reminder" in desk.text(f"account:{account}") for account in (1, 2, 3, 4)] == [False, True, False, True]
    full = Desk(stars_per_round=1)
    full.say(0, "bid A5")
    full.wait(DAY - 1)
    assert "Reminder" not in full.text("account:1")


def test_a_held_round_stays_secret_until_the_host_reveals_it():
    desk = Desk(review_rounds=True)
    desk.play("A5 B5")
    assert "A5" not in desk.text("announcements") and "A5 B5" in desk.text("host-log")
    assert "No round is open" in desk.say(1, "A5 B5")
    assert "Placed in round 1" in desk.say(1, "C5 D5", sent=desk.match.closed.cutoff - timedelta(seconds=1))
    desk.act(partial(closing.reveal, by=HOST))
    assert "C5 D5" in desk.text("announcements")


def tied_match(**rules):
    """Alpha and Bravo hold tokens. Charlie, Delta and Echo tie with no connections."""
    desk = Desk(5, **SHORT, **rules)
    desk.play(*TIED_SLIPS)
    desk.play()
    return desk


def test_a_vote_is_final():
    desk = tied_match()
    desk.vote(0, "Charlie")
    with pytest.raises(Refusal, match="voted for Charlie, and a vote is final"):
        desk.vote(0, "Delta")
    with pytest.raises(Refusal, match="voted for Charlie, and a vote is final"):
        desk.act(partial(confessional.vote_by_button, ballot=1, candidate=3), 1)
    assert desk.match.votes == {0: 2}


def test_a_tied_vote_gets_one_revote_and_then_the_host_decides():
    desk = tied_match()
    with pytest.raises(Refusal, match="Only players with a Token"):
        desk.vote(2, "Delta")
    with pytest.raises(Refusal, match="one of the tied"):
        desk.vote(0, "Bravo")
    desk.vote(0, "Charlie")
    desk.vote(1, "delta")
    assert (desk.match.ballot.revote, desk.match.candidates) == (True, (2, 3))
    desk.wait(DAY + 5)
    assert desk.match.phase is Phase.DECIDING
    assert desk.balances[1] == 3
    desk.act(partial(finale.decide, by=HOST, candidate=None))
    assert desk.match.ended.candidate in (2, 3) and "drawn by lot" in desk.text("announcements")
    assert desk.balances[1] == 3 + desk.match.result.garnets[0] > 3
    assert STARS.verify(desk.events) == []


def test_a_silent_voter_does_not_stall_the_ballot():
    desk = tied_match(schedule="manual")
    assert "not counted" in desk.say(1, "I vote for Charlie")
    desk.vote(0, "Echo")
    desk.wait(DAY + 5)
    assert (desk.match.ended.candidate, desk.match.ended.how) == (4, "vote")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"round_minimum": 0}, "never end"),
        ({"end_sparks": 0}, "never end"),
        ({"round_minimum": 21}, "above round_maximum"),
        ({"buy_rounds": "x"}, "buy_rounds must be round numbers"),
        ({"reminders": "often"}, "reminders must be true or false"),
        ({"buy_prize": 1}, "buy_price"),
        ({"schedule": {"seconds": 5}}, "1 minute"),
        ({"schedule": {"daily": "21:00", "zone": "Mars"}}, "time zone"),
    ],
)
def test_unplayable_settings_are_refused(changes, message):
    with pytest.raises(Refusal, match=message):
        Settings().changed(changes)


def test_two_hosts_closing_at_once_close_one_round():
    desk, close = Desk(), partial(closing.close, by=HOST)
    desk.wait(60)
    desk.act(close, sent=desk.now - timedelta(seconds=0.2))
    with pytest.raises(Refusal, match="had just closed"):
        desk.act(close, sent=desk.now - timedelta(seconds=0.1))


def test_stored_matches_on_one_map_share_it():
    first, second = (STARS.events.validate_json(Desk().events[0].model_dump_json()) for _ in range(2))
    assert first.sky is second.sky
