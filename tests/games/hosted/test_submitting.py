"""Which text counts as a submission, and what its player is told."""

from functools import partial

import pytest

from bot.audience import HOST_LOG, REPLY
from bot.games.hosted import confessional
from bot.post import Post
from tests.games.hosted.desk import HOST, MATCH, PLAYING_HOST, SECOND, Desk, collecting
from tests.season.desk import ALPHA, BRAVO, HOUR, VEGA, has, ids, refused


@pytest.mark.parametrize(
    "message", ["submit red", "Submit: red", "SUBMIT, red", " /submit text: red", "!submit\nred ", "**submit** red"]
)
def test_a_message_that_opens_with_the_word_gets_a_receipt(message):
    desk = collecting()
    assert has(desk.say(ALPHA, message), "**Submitted** for round 1:\n> red\n", "Round 1 closes")
    assert desk.submitted == {ALPHA: "red"}
    assert [post.receipt for post in desk.posts_to(ALPHA)] == [True]
    assert has(desk.in_threads, "**Alpha**", "Submitted", "> red")


@pytest.mark.parametrize("message", ["I submit red", "submitted it", "submit's a funny word"])
def test_other_uses_of_the_word_submit_nothing(message):
    desk = collecting()
    desk.say(ALPHA, message)
    assert desk.submitted == {}


def test_a_commands_text_is_taken_whole():
    desk = collecting()
    desk.say(ALPHA, "submit me", meant=True)
    assert desk.submitted == {ALPHA: "submit me"}


def test_a_later_submission_replaces_the_earlier_by_when_each_was_sent():
    desk = collecting()
    desk.say(ALPHA, "submit red")
    desk.wait(HOUR)
    assert "in place of the earlier one" in desk.say(ALPHA, "submit blue")
    assert has(desk.say(ALPHA, "submit green", sent=desk.now - SECOND), "Not submitted", "since", "earlier one stands")
    assert desk.submitted == {ALPHA: "blue"}


@pytest.mark.parametrize(("text", "why"), [("é" * 1001, "1,001 characters"), ("", "empty"), ("\u200b", "empty")])
def test_the_earlier_submission_stands_if_the_next_is_too_long_or_empty(text, why):
    desk = collecting()
    assert "stands" not in desk.say(ALPHA, f"submit {text}")
    desk.say(ALPHA, f"submit {'é' * 1000}  ")
    assert has(desk.say(ALPHA, f"submit {text}"), "Not submitted", why, "Your earlier one stands")
    assert desk.submitted == {ALPHA: "é" * 1000}


def test_the_messages_own_timestamp_decides_whether_it_is_on_time():
    desk = collecting()
    deadline = desk.round.deadline
    desk.wait(4 * HOUR + 2 * SECOND)
    desk.say(ALPHA, "submit just in time", sent=deadline - SECOND / 1000)
    assert "deadline has passed" in desk.say(BRAVO, "submit just late", sent=deadline)
    assert desk.submitted == {ALPHA: "just in time"}


@pytest.mark.parametrize("reopens", [False, True])
def test_the_hosts_are_called_for_one_that_was_on_time_and_arrived_after_the_close(reopens):
    desk = collecting()
    deadline = desk.round.deadline
    desk.wait(5 * HOUR)
    if reopens:
        desk.collect()
    assert "after the close" in desk.say(ALPHA, "submit zebra", sent=deadline - SECOND)
    (call,) = desk.posts_to(HOST_LOG)
    assert (call.pings_hosts, call.secret, "zebra" in call.text) == (True, False, False)
    assert "Not submitted" in desk.say(BRAVO, "submit late", sent=deadline)
    assert (desk.logged, desk.submitted) == ("", {})


def test_a_form_belongs_to_its_round_and_each_round_starts_empty():
    desk = collecting()
    desk.say(ALPHA, "submit red")
    desk.order("close")
    desk.collect()
    assert "another round" in desk.act(partial(confessional.submit, text="old", round=1), ALPHA)
    assert desk.match.missing == (0, 1, 2)
    assert "round 2:" in desk.act(partial(confessional.submit, text="new", round=2), ALPHA)
    assert desk.match.sent_in(1)[0].text == "red"


def test_it_takes_a_seat_an_open_round_and_a_running_match():
    desk = Desk()
    assert "No round of submissions is open" in desk.say(ALPHA, "submit red")
    desk.collect()
    with refused("don't have a seat"):
        desk.say(HOST, "submit red")
    desk.order("cancel")
    assert "match is over" in desk.say(ALPHA, "submit red")


def test_a_player_with_nothing_submitted_gets_a_button_for_each_message():
    desk = collecting()
    desk.say(ALPHA, "red")
    assert "not submitted" in desk.say(ALPHA, "blue")
    assert (ids(*desk.posts_to(REPLY)), desk.submitted) == ([f"submit.offer:{MATCH}:2"], {})
    desk.say(BRAVO, "green")
    with refused("used or out of date"):
        desk.accept(BRAVO, 1)
    desk.accept(ALPHA, 1)
    with refused("used or out of date"):
        desk.accept(ALPHA, 2)
    desk.accept(BRAVO, 3)
    assert desk.submitted == {ALPHA: "red", BRAVO: "green"}
    assert desk.say(ALPHA, "Feeling good") == ""


def test_nothing_is_offered_that_could_not_be_submitted():
    assert Desk().say(ALPHA, "red") == ""
    assert not collecting().say(ALPHA, "")
    assert "not submitted" in collecting().say(ALPHA, "x" * 1000)
    assert "1,000 characters at most" in collecting().say(ALPHA, "x" * 1001)


def test_a_button_counts_from_its_tap_and_ends_with_its_round():
    desk = collecting()
    desk.say(ALPHA, "red")
    desk.wait(4 * HOUR)
    with refused("deadline has passed"):
        desk.accept(ALPHA, 1)
    desk.wait(HOUR)
    desk.collect()
    with refused("used or out of date"):
        desk.accept(ALPHA, 1)


@pytest.mark.parametrize("doubt", ["forwarded", "edited"])
def test_a_message_in_doubt_replaces_nothing_until_its_button_is_tapped(doubt):
    desk = collecting()
    desk.say(ALPHA, "submit red")
    assert "not submitted" in desk.say(ALPHA, "submit blue", **{doubt: True})
    assert desk.submitted == {ALPHA: "red"}
    desk.accept(ALPHA, 2)
    assert desk.submitted == {ALPHA: "blue"}


@pytest.mark.parametrize("word", ["status", "/Help", "deadline", "?"])
def test_a_player_can_ask_how_they_stand(word):
    desk = collecting()
    desk.say(ALPHA, "submit red")
    assert has(desk.say(ALPHA, word), "Round 1 closes", "> Your deck?", "You have submitted:\n> red")
    assert "You have submitted nothing" in desk.say(BRAVO, word)
    assert ids(*desk.posts_to(REPLY)) == [f"submit:{MATCH}:1"]


def test_after_the_match_the_season_answers():
    desk = Desk()
    desk.end()
    assert "The Main Match is over" in desk.say(ALPHA, "status")
    for text in ("status", "Bravo"):
        assert desk.say(ALPHA, text, from_season=[Post(text="Whom do you pick?")]) == "Whom do you pick?"


def test_a_host_enters_a_submission_until_its_round_is_published():
    desk = Desk()
    with refused("no sealed round"):
        desk.order("bid", player="Alpha", text="red")
    desk.collect()
    desk.order("bid", player=VEGA.name, text="green")
    desk.say(ALPHA, "submit red")
    desk.order("close")
    assert has(desk.order("bid", player="Alpha", text="blue"), "**Alpha**", "in place of the earlier", "> blue")
    assert has(desk.told(ALPHA), "> blue", "By Host")
    assert has(desk.logged, "**Alpha**", "entered by Host", "> blue")
    with refused("1,001 characters"):
        desk.order("bid", player="Alpha", text="x" * 1001)
    desk.publish()
    with refused("no sealed round"):
        desk.order("bid", player="Alpha", text="late")
    assert desk.submitted == {ALPHA: "blue", VEGA: "green"}


def test_a_host_who_plays_enters_nobody_elses():
    with refused("another player's submission"):
        collecting().order("bid", by=PLAYING_HOST, player="Alpha", text="red")


@pytest.mark.parametrize(
    ("typed", "kept"), [("`submit red`", "red"), ("**submit red**", "red"), ("**submit** a **b**", "a **b**")]
)
def test_markup_around_the_whole_message_is_no_part_of_the_submission(typed, kept):
    desk = collecting()
    desk.say(ALPHA, typed)
    assert list(desk.submitted.values()) == [kept]
