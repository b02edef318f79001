"""Slips that are left for a round in which their player may be away."""

from datetime import timedelta
from functools import partial

import pytest

from bot.game import Player, Refusal
from bot.games.stars import confessional, picture, report, reserving, visibility
from bot.games.stars.game import STARS
from bot.games.stars.posts import host
from bot.games.stars.rules import closing
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import EVERY_ROUND
from bot.games.stars.rules.orders import Amend, Bid, Reopen, Strike, Substitute
from bot.games.stars.sheets.export import export
from tests.games.stars.desk import HOST, SHORT, Desk
from tests.server import DAY, HOUR

FULL = "A5 B5 C5 D5"
ZED = Player(account=50, name="Zed")


def leave(desk, round, bids="Q5 R5", seat=0, sent=None):
    return desk.act(partial(confessional.bid_in, round=round, bids=bids), seat + 1, sent)


def status(desk):
    return desk.act(confessional.status, 1)


def revealed(desk):
    return [str(reveal.slips[0]) for reveal in desk.match.reveals[1:]]


def buttons(desk):
    return [button for row in desk.posts[-1].rows for button in row]


def tap(desk, button):
    *_, round, packed = button.id.split(":")
    return desk.act(partial(reserving.by_button, round=int(round), packed=packed), 1)


def test_one_for_a_later_round_is_placed_in_that_round_only():
    desk = Desk()
    assert "reserve slip for round 2** is `Q5 R5`" in leave(desk, 2)
    desk.wait(3 * DAY + HOUR)
    assert revealed(desk) == ["", "Q5 R5", ""]
    assert "Placed in round 2:** `Q5 R5`\n🕓 That is your reserve slip" in desk.text("account:1")


def test_one_for_every_round_gives_way_to_any_slip_and_to_one_for_that_round():
    desk = Desk()
    leave(desk, EVERY_ROUND)
    leave(desk, 4, "K5 M5")
    for slip in ("", "A1", "buy", "", ""):
        desk.play(slip)
    assert revealed(desk) == ["Q5 R5", "A1", "buy", "K5 M5", "Q5 R5"]


def test_status_shows_it_and_it_can_be_changed_or_withdrawn():
    desk = Desk()
    leave(desk, 2)
    desk.play()
    leave(desk, 2, "K5 M5")
    shown = status(desk)
    assert "Reserve slip for round 2: `K5 M5`" in shown and "Nothing would be discarded" in shown
    assert "is withdrawn" in tap(desk, *buttons(desk))
    assert "eserve" not in status(desk)
    with pytest.raises(Refusal, match="no such reserve"):
        leave(desk, 2, "none")
    desk.play()
    assert revealed(desk) == ["", ""]


@pytest.mark.parametrize("text", ["cancel my reserve", "withdraw my reserve slip", "cancel my round 4 bid"])
def test_a_typed_withdrawal_gets_its_button(text):
    desk = Desk()
    leave(desk, 4)
    assert "Not withdrawn yet" in desk.say(0, text)
    tap(desk, *buttons(desk))
    assert not desk.match.reserves


def test_the_command_bids_outright_in_the_open_round():
    desk = Desk()
    assert "Placed in round 1" in leave(desk, 1)
    assert not desk.match.reserves


@pytest.mark.parametrize(
    ("round", "bids", "reason"),
    [(1, "Q5", "has closed"), (4, "Q6", "at most 5"), (4, "Q5 buy", "only in round 3"), (100, "Q5", "no round 100")],
)
def test_one_that_could_never_be_placed_is_refused(round, bids, reason):
    desk = Desk()
    desk.play()
    with pytest.raises(Refusal, match=reason):
        leave(desk, round, bids)


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        ("round 4 bid: Q5 R5", ["round 4"]),
        ("**Round 4 bid:** Q5 R5", ["round 4"]),
        ("R4: Q5 R5", ["round 4"]),
        ("round four\nQ5\nR5", ["round 4"]),
        ("bid Q5 R5 for round 4", ["round 4"]),
        ("my round 4 bid is Q5 R5", ["round 4"]),
        ("round 4: max on Q and R", ["round 4"]),
        ("I'm away tomorrow, round 3 bid: Q5 R5", ["round 3"]),
        ("next round: Q5 R5", ["round 2"]),
        ("bid Q5 R5 next round", ["round 2"]),
        ("if I don't bid in round 4, Q5 R5", ["round 4"]),
        ("if I don't bid in round 1, Q5 R5", ["round 1"]),
        ("if I don't bid, Q5 R5", ["every round", "round 1"]),
        ("if i dont bid Q5 R5", ["every round", "round 1"]),
        ("if I'm asleep put 5 on Q and 5 on R", ["every round", "round 1"]),
        ("If I miss the deadline: Q5 R5", ["every round", "round 1"]),
        ("bid Q5 R5 if I don't bid", ["every round", "round 1"]),
        ("bid Q5 R5 every round", ["every round", "round 1"]),
        ("backup bid: Q5 R5", ["every round", "round 1"]),
    ],
)
def test_a_typed_one_waits_for_a_tap(text, rounds):
    desk = Desk()
    assert "not saved yet.** Leave `Q5 R5`" in desk.say(0, text)
    assert [button.label for button in buttons(desk)] == [f"Leave it for {round}" for round in rounds]
    assert len(desk.events) == 1
    assert f"for {rounds[0]}** is `Q5 R5`" in tap(desk, buttons(desk)[0])


@pytest.mark.parametrize(
    "text",
    [
        "round 1 bid: Q5 R5",
        "bid Q5 R5 for round 1",
        "round 4 is when I go for Q5 R5",
        "next round I might go Q5 R5",
        "next round Bravo will bid Q5 R5",
        "I think Bravo bids Q5 R5 every round",
        "bid A5 B5, I lose a star every round",
        "K5 now, M5 now, P5 next round",
        "K5 M5 and next round P5 Q5",
        "what if I bid Q5 R5 in round 4",
        "can I buy in round 3",
        "if I don't bid, do I lose 10 sparks?",
        "if I don't bid Q5 Bravo takes it",
        "hosts, round 4 bid: Q5 R5",
    ],
)
def test_other_talk_of_rounds_is_no_reserve(text):
    assert "reserve" not in Desk().say(0, text)


def test_it_is_sealed_and_then_revealed_as_any_other_bid(monkeypatch):
    monkeypatch.setattr(picture, "draw", lambda proof: b"")
    away, present = Desk(**SHORT), Desk(**SHORT)
    leave(away, EVERY_ROUND)
    assert visibility.public(away.match) == visibility.public(present.match)
    assert visibility.for_seat(away.match, 1) == visibility.for_seat(present.match, 1)
    for _ in range(2):
        away.play()
        present.play("Q5 R5")

    def seen_by_others(desk):
        return [post for post in desk.posts if post.to != "account:1" and not post.thread]

    assert seen_by_others(away) == seen_by_others(present)
    assert export(visibility.public(away.match)) == export(visibility.public(present.match))
    assert report.page(visibility.public(away.match)) == report.page(visibility.public(present.match))
    assert STARS.verify(away.events) == []
    assert STARS.begin(away.events[0]).after(*away.events[1:]) == away.match


@pytest.mark.parametrize("account", [HOST.account, 2])
def test_hosts_see_who_has_one(account):
    desk = Desk()
    leave(desk, EVERY_ROUND)
    leave(desk, 4)
    panel = host.status(visibility.for_host(desk.match, account), "", []).text
    assert "Alpha · has a reserve slip for every round and round 4" in panel
    assert panel.count("reserve") == 1 and "Q5" not in panel
    assert closing.yet_to_bid(desk.match) == [1, 2]


def test_it_buys_only_if_it_says_so_and_the_sparks_can_be_bid():
    desk = Desk(garnets=9, buy_rounds="2 3", starting_sparks=30, end_players=1)
    leave(desk, EVERY_ROUND, "Q5 R5 buy")
    leave(desk, EVERY_ROUND, seat=1)
    for _ in range(3):
        desk.play()
    assert desk.match.last.is_final and revealed(desk) == ["Q5 R5", "Q5 R5 buy", "Q5 R5"]
    assert desk.match.purchases(1) == 0


def test_it_may_count_on_sparks_that_were_just_bought():
    desk = Desk(buy_rounds="1", starting_sparks=5, last_rounds=3)
    desk.say(0, "buy")
    leave(desk, 2)
    desk.play()
    desk.play()
    assert revealed(desk) == ["buy", "Q5 R5"]


@pytest.mark.parametrize("sparks", [20, 25])
def test_an_illegal_one_is_told_of_when_its_round_opens_and_is_not_placed(sparks):
    desk = Desk(starting_sparks=sparks)
    leave(desk, 2)
    desk.play(FULL)
    assert "**won't be placed** in round 2. That would make 10 sparks" in desk.text("account:1")
    assert (0 in closing.yet_to_bid(desk.match)) == (sparks > 20)
    desk.play()
    assert revealed(desk) == [FULL, ""]


@pytest.mark.parametrize("is_known_at_the_opening", [True, False])
def test_one_that_cannot_be_paid_for_is_not_placed(is_known_at_the_opening):
    desk = Desk(buy_rounds="2")
    leave(desk, 2, "Q5 R5 buy")
    desk.balances[1] = 0 if is_known_at_the_opening else 3
    desk.play()
    assert ("won't be placed" in desk.text("account:1")) == is_known_at_the_opening
    desk.balances[1] = 0
    desk.play()
    assert "**was not placed** in round 2. You have too few garnets" in desk.text("account:1")
    assert revealed(desk) == ["", ""] and desk.balances[1] == 0


def test_the_reminder_mentions_it():
    desk = Desk()
    leave(desk, EVERY_ROUND)
    desk.wait(DAY - 1)
    (reminder,) = [post.text for post in desk.posts if post.to == "account:1" and "Reminder" in post.text]
    assert "placed at the close: `Q5 R5`.\nNothing would be discarded" in reminder


def test_saying_done_mentions_it_and_does_not_stop_it():
    desk = Desk(close_when_done=True)
    leave(desk, EVERY_ROUND)
    assert "placed at the close: `Q5 R5`.\nNothing would be discarded" in desk.say(0, "pass")
    asked = desk.act(partial(confessional.done, round=1), 1)
    assert "`Q5 R5`" in asked and "and lose" not in asked
    for account in (1, 2, 3):
        desk.act(partial(confessional.done, round=1, accepted_loss=10), account)
    assert revealed(desk) == ["Q5 R5"]


def test_the_setting_turns_it_off():
    desk = Desk(reserve_slips=False)
    assert "turned reserve slips off" in desk.say(0, "if I don't bid, Q5 R5")
    with pytest.raises(Refusal, match="turned reserve slips off"):
        leave(desk, 2)


def test_none_can_be_slipped_in_after_the_deadline():
    desk = Desk()
    desk.wait(DAY + 1)
    with pytest.raises(Refusal, match="deadline has passed"):
        leave(desk, EVERY_ROUND)
    assert "You can place it in round 2 instead" in desk.say(0, "round 2 bid: Q5 R5")


def test_one_can_be_left_for_the_next_round_during_a_review():
    desk = Desk(review_rounds=True)
    desk.wait(DAY + HOUR)
    desk.say(0, "round 2 bid: Q5 R5")
    assert "for round 2" in tap(desk, *buttons(desk))


def test_a_slip_sent_in_time_takes_its_place_until_the_reveal():
    desk = Desk(review_rounds=True)
    leave(desk, EVERY_ROUND, FULL)
    in_time = desk.match.deadline - timedelta(seconds=1)
    desk.wait(DAY + HOUR)
    assert "It replaces" in desk.say(0, "bid K5 M5", sent=in_time)
    desk.say(0, "bid P1", sent=in_time)
    desk.act(closing.reveal)
    assert revealed(desk) == ["K5 M5 P1"] and STARS.verify(desk.events) == []


def test_a_slip_read_after_the_reveal_can_be_amended_into_its_place():
    desk = Desk()
    leave(desk, EVERY_ROUND)
    in_time = desk.match.deadline - timedelta(seconds=1)
    desk.wait(DAY + HOUR)
    assert "reached me after the reveal" in desk.say(0, "bid K5 M5", sent=in_time)
    assert "/host amend round:1 slip:1 bids:K5 M5" in desk.posts[-1].text
    desk.order(Amend, round=1, seat=0, number=1, slip=Slip(bids={"K": 5, "M": 5}))
    desk.play()
    assert revealed(desk) == ["K5 M5", "Q5 R5"]


def test_a_hosts_slip_takes_its_place():
    desk = Desk(review_rounds=True)
    leave(desk, EVERY_ROUND, FULL)
    desk.close()
    desk.order(Bid, seat=0, slip=Slip(bids={"K": 5}))
    assert desk.placed(0) == "K5"


def test_one_that_is_struck_after_the_close_stays_struck():
    desk = Desk(review_rounds=True)
    leave(desk, EVERY_ROUND)
    desk.close()
    desk.order(Strike, seat=0)
    assert "10 sparks would be discarded" in desk.posts[-1].text
    desk.act(closing.reveal)
    assert revealed(desk) == [""]


@pytest.mark.parametrize(("slip", "result", "garnets"), [("", "Q5 R5 buy", 0), ("K5", "K5", 3)])
def test_reopening_puts_it_back_to_wait(slip, result, garnets):
    desk = Desk(buy_rounds="2")
    leave(desk, 2, "Q5 R5 buy")
    desk.play()
    desk.play()
    desk.order(Reopen)
    assert (desk.placed(0), desk.balances[1]) == ("", 3)
    assert "Unless you bid" in [post.text for post in desk.posts if post.to == "account:1"][-1]
    desk.play(slip)
    assert (revealed(desk), desk.balances[1]) == (["", result], garnets)
    assert STARS.verify(desk.events) == []


@pytest.mark.parametrize("since", ["withdrawn", "changed", "substituted"])
def test_reopening_keeps_the_slip_that_was_revealed(since):
    desk = Desk()
    leave(desk, EVERY_ROUND, "Q5 R5")
    desk.play()
    if since == "substituted":
        desk.order(Substitute, seat=0, player={"account": 7, "name": "Golf"})
    else:
        leave(desk, EVERY_ROUND, "none" if since == "withdrawn" else "X5 Y5")
    desk.order(Reopen)
    desk.play()
    assert revealed(desk) == ["Q5 R5"]
    assert STARS.verify(desk.events) == []


def test_an_unchanged_reserve_can_be_changed_in_a_reopened_round():
    desk = Desk()
    leave(desk, EVERY_ROUND, "Q5 R5 buy")
    desk.play()
    desk.order(Reopen)
    leave(desk, EVERY_ROUND, "X5 Y5")
    desk.play()
    assert revealed(desk) == ["X5 Y5"]


def test_an_amendment_that_makes_it_illegal_goes_ahead_and_its_player_is_told():
    desk = Desk(starting_sparks=25)
    leave(desk, 2)
    desk.play("A5 B5")
    desk.order(Amend, round=1, seat=0, slip=Slip(bids=dict.fromkeys("ABCD", 5)))
    desk.order(Amend, round=1, seat=1, slip=Slip(bids={"K": 1}))
    assert desk.text("account:1").count("won't be placed") == 1
    desk.play()
    assert revealed(desk) == [FULL, ""]


def test_a_substitute_neither_inherits_nor_sees_it():
    desk = Desk()
    leave(desk, EVERY_ROUND)
    desk.order(Substitute, seat=0, player=ZED)
    desk.play()
    assert revealed(desk) == [""] and "Q5" not in desk.text("account:50")


def test_a_host_who_could_read_it_cannot_take_a_rival_seat():
    desk = Desk()
    leave(desk, 4)
    with pytest.raises(Refusal, match="reserve slips"):
        desk.order(Substitute, seat=1, player=Player(account=HOST.account, name="Host"))
