"""What a player is told when they ask, and what comes back when they don't answer."""

import pytest

from benchmarks.reading import round_three
from bot.games.stars import confessional
from bot.games.stars.rules.events import Asked, Called, Closed, Offered, SaidDone
from bot.games.stars.rules.phase import Phase
from tests.games.stars.desk import SHORT, Desk

DAY = 24 * 3600


def buttons(desk):
    last = [post for post in desk.posts if post.to == "account:1"][-1]
    return [button.label for row in last.rows for button in row]


def events_after(desk, text, **options):
    before = len(desk.events)
    desk.say(0, text, **options)
    return [type(event) for event in desk.events[before:]]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("how many sparks do i have left", "Unspent sparks: **100**"),
        ("/garnets balance", "Garnets: **3**"),
        ("when is the deadline", "Round 3 closes"),
        ("who owns K rn", "**K** reaches"),
        ("/stars star star:C", "**C** reaches"),
        ("/stars star 7", "❌"),
        ("who owns K and M?", "**M** reaches"),
        ("/stars whatif", "What if you added nothing more"),
        ("who's winning", "If it had ended after round 2"),
        ("show me last round's bids", "Alpha: `G2 L3 C5`"),
        ("/stars whatif A5 K3", "What if you added A5 K3"),
        ("whatif A5 K3", "What if you added A5 K3"),
        ("is there a max bid", "at most 5 a star"),
        ("is there a max i can bid?", "at most 5 a star"),
        ("/stars whatif A B", "What if you owned A B"),
        ("how do I buy sparks?", "To buy now, send `buy`"),
        ("can u give 2 of my garnets to echo", "`/garnets give`"),
        ("/host close", "Type `/host`"),
        ("/dance", "no such command"),
        ("rules", "### Winning"),
        ("help", "`/done` finishes your round"),
    ],
)
def test_a_usual_question_is_answered_and_changes_nothing(text, answer):
    desk = round_three()
    before = desk.match
    assert answer in desk.say(0, text)
    assert desk.match == before


def test_an_offer_to_buy_names_its_price():
    assert "3 garnets for 10 sparks" in round_three().say(0, "can i buy sparks")
    assert "garnets" not in round_three().say(0, "can i bid A5")


@pytest.mark.parametrize(("text", "slip"), [("/bid A5", "A5"), ("/bid bids: A5 B3", "A5 B3"), ("/buy", "buy")])
def test_a_bid_command_typed_as_text_is_run(text, slip):
    desk = round_three()
    desk.say(0, text)
    assert desk.placed(0) == slip


@pytest.mark.parametrize(
    ("text", "slow"), [("standings", True), ("/stars whatif A5", True), ("what if I bid A5?", True), ("A5 B5", False)]
)
def test_scoring_is_slow(text, slow):
    assert confessional.is_slow(text) == slow


def test_an_essay_is_slow():
    assert confessional.is_slow("Dear diary. " * 100)


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("hosts, is this legal? A5 B5", [Offered, Called]),
        ("A5 B5, when is the deadline?", [Offered]),
        ("what if I bid A5 B5?", [Offered]),
        ("can we trade stars?", [Asked]),
        ("the bot lost my bid, this is not ok", [Called]),
        ("Bravo put 5 on K, what a snake", []),
    ],
)
def test_no_part_of_a_message_hides_another(text, events):
    assert events_after(Desk(), text) == events


@pytest.mark.parametrize(("text", "events"), [("bid A5 B5", [Offered]), ("done", []), ("hosts, help?", [])])
def test_a_forward_is_at_most_an_offer(text, events):
    assert events_after(Desk(), text, forwarded=True) == events


@pytest.mark.parametrize("text", ["done", "pass", "/done", "skip me this round"])
def test_finishing_asks_first_if_sparks_would_be_discarded(text):
    desk = Desk(close_when_done=True)
    assert "10 sparks would be discarded" in desk.say(0, text)
    assert (buttons(desk), desk.match.done) == (["Bid", "Finish round 1 and lose 10"], frozenset())


def test_finishing_asks_first_if_an_offer_is_open():
    desk = Desk()
    desk.say(0, "A5 B5")
    desk.say(0, "C5 too I guess")
    assert events_after(desk, "done") == []
    assert buttons(desk) == ["Place", "Bid", "Finish round 1"]


def test_the_command_and_the_typed_word_ask_the_same_before_finishing():
    desk = Desk(close_when_done=True)
    desk.say(0, "C5 too I guess")
    typed = desk.say(0, "done")
    assert desk.act(lambda match, moment: confessional.done(match, moment, round=1), 1) == typed
    assert buttons(desk) == ["Place", "Bid", "Finish round 1 and lose 10"]


def test_a_typed_done_leaves_the_close_to_the_clock():
    desk = Desk(players=2, close_when_done=True)
    for seat in (1, 0):
        desk.say(seat, "A5 B5")
    desk.say(1, "done")
    assert events_after(desk, "done") == [SaidDone]
    desk.wait(0)
    assert any(isinstance(event, Closed) for event in desk.events)


@pytest.mark.parametrize("text", ["yes", "status"])
def test_an_open_offer_comes_back_when_asked_for(text):
    desk = Desk()
    desk.say(0, "A5 B5 gl all")
    assert "Not placed yet:** `A5 B5`" in desk.say(0, text)
    assert (buttons(desk), desk.placed(0)) == (["Place"], "")


def test_an_open_offer_comes_back_in_the_reminder_even_at_the_minimum():
    desk = Desk()
    for seat in (0, 1):
        desk.say(seat, "A5 B5")
    desk.say(0, "C5 too I guess")
    desk.wait(DAY - 60)
    assert "Not placed yet:** `C5`" in desk.text("account:1").split("Reminder")[1]
    assert buttons(desk) == ["Place"]
    assert "Reminder" not in desk.text("account:2")


def test_a_slip_that_is_offered_again_and_again_crowds_out_no_other():
    desk = Desk()
    for text in ("T5 Y5 gl all", *["A5 B5 🤔"] * 4):
        desk.say(0, text)
    desk.say(0, "status")
    assert buttons(desk) == ["Place T5 Y5", "Place A5 B5"]


@pytest.mark.parametrize(
    ("text", "unclear"),
    [
        ("bid A9 B5 B1", "named twice"),
        ("bid A9 A1", "named twice"),
        ("bid A9 B2.5", "whole numbers"),
        ("bid A9 B", "how many sparks go on B"),
        ("A9 buy buy", "only once a round"),
    ],
)
def test_an_unclear_slip_is_also_told_which_rules_it_breaks(text, unclear):
    refusal = round_three().say(0, text)
    assert unclear in refusal
    assert "would make 9 on A" in refusal


@pytest.mark.parametrize("text", ["hosts", "Hosts: status", "@hosts hello", "/hosts hello", "hosts done"])
def test_whatever_starts_with_hosts_calls_them(text):
    assert events_after(Desk(), text) == [Called]


def test_questions_work_between_rounds_and_after_the_match():
    held = Desk(review_rounds=True)
    held.close()
    over = Desk(**SHORT)
    over.play("A5 B5 C5", "G5 N5")
    over.play()
    assert held.match.phase is Phase.REVIEW
    assert not over.match.phase.is_sealed
    assert "picks an opponent" in over.say(0, "what happens next?")
    for desk in (held, over):
        assert "Unspent sparks" in desk.say(0, "status")
        assert "**C** reaches" in desk.say(0, "who owns C?")
        assert "No round is open" in desk.say(0, "done")
        assert events_after(desk, "can we trade stars?") == [Asked]
