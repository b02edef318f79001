"""Diaries, calls and the hosts' answers, which every Main Match shares."""

from functools import partial

import pytest

from bot.audience import HOST_LOG, REPLY, diaries
from bot.talk import posts, rules
from bot.talk.state import BETWEEN_PINGS
from tests.games.hosted.desk import GALLERY, HOST, MATCH, PLAYING_HOST, SECOND, Desk, collecting
from tests.season.desk import ALPHA, BRAVO, CHARLIE, has, ids, refused

SPECTATORS = diaries(GALLERY)


def call(desk, player=ALPHA, text="hosts, may I swap?"):
    desk.say(player, text, is_a_call=True)
    (post,) = desk.posts_to(HOST_LOG)
    return post


def reply(desk, seat, text="You may", by=HOST, ruling=False):
    return desk.act(partial(rules.reply, by=by, seat=seat, text=text, ruling=ruling), by)


def unanswered(desk):
    return list(posts.unanswered(desk.match.cast, desk.match.talk.calls))


def test_diaries_reach_the_spectators_once_by_writer_at_each_close_and_at_the_end():
    desk = collecting()
    for player, text in ((BRAVO, "one"), (ALPHA, "two"), (BRAVO, "three")):
        desk.say(player, text)
        assert (desk.told(SPECTATORS), text in desk.in_threads) == ("", True)
    desk.order("close")
    assert desk.told(SPECTATORS) == "## Diaries from round 1\n\n**Alpha**\n> two\n\n**Bravo**\n> one\n\n> three"
    desk.say(ALPHA, "four")
    desk.end()
    assert desk.told(SPECTATORS) == "## Diaries from the end of the match\n\n**Alpha**\n> four"
    desk.say(ALPHA, "five")
    assert desk.match.talk.entries == ()


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Privately, I doubt it", {}),
        ("off-the-record: no", {}),
        ("🤫 no", {}),
        (" ", {}),
        ("submit red", {}),
        ("status", {}),
        ("may I swap my deck", {}),
        ("hosts, help", {"is_a_call": True}),
        ("Their words", {"forwarded": True}),
        ("Thought better of it", {"withdrawn": True}),
    ],
)
def test_what_is_no_diary_stays_from_the_spectators(text, facts):
    desk = collecting()
    desk.say(ALPHA, text, **facts)
    desk.order("close")
    assert desk.told(SPECTATORS) == ""


@pytest.mark.parametrize(
    ("text", "facts", "is_offered"),
    [
        ("how do decks work?", {"asks": True}, True),
        ("just checking that swaps are fine", {}, True),
        ("how do decks work?", {"asks": True, "is_seen": True}, False),
        ("how do decks work?", {"asks": True, "forwarded": True}, False),
        ("I wonder what Bravo holds", {}, False),
    ],
)
def test_a_question_gets_the_button_for_the_hosts_unless_they_read_it_where_it_is(text, facts, is_offered):
    assert ("a host's answer" in Desk(diaries=None).say(ALPHA, text, **facts)) == is_offered


def test_with_no_spectators_no_diary_is_kept():
    desk = Desk(diaries=None)
    assert "Spectators" not in desk.told(ALPHA)
    assert "Spectators read your diary" in Desk().told(ALPHA)
    desk.say(ALPHA, "I trust nobody")
    assert desk.match.talk.entries == ()


def test_an_entry_that_is_submitted_or_withdrawn_is_no_diary():
    desk = collecting()
    for player, text in ((ALPHA, "my answer"), (BRAVO, "a slip"), (CHARLIE, "a thought")):
        desk.say(player, text)
    desk.accept(ALPHA, 1)
    withdraw = partial(rules.withdraw, message=2)
    assert "won't see that entry" in desk.act(withdraw, BRAVO)
    assert desk.act(withdraw, BRAVO) == ""
    assert [entry.text for entry in desk.match.talk.entries] == ["a thought"]


def test_a_call_is_sealed_and_pings_once_in_a_while_for_each_seat():
    desk = Desk()
    post = call(desk)
    assert (post.secret, post.pings_hosts, ids(post)) == (True, True, [f"reply:{MATCH}:1", f"ruling:{MATCH}:1"])
    assert has(post.text, "**Alpha**", "> hosts, may I swap?")
    assert "Alpha" not in post.if_withheld
    desk.wait(BETWEEN_PINGS - SECOND)
    quiet = call(desk)
    assert (quiet.pings_hosts, quiet.if_withheld, call(desk, BRAVO).pings_hosts) == (False, None, True)
    desk.wait(SECOND)
    assert call(desk).pings_hosts


def test_long_calls_are_cut_and_the_status_has_only_the_latest():
    desk = Desk()
    assert call(desk, text="x" * 600).text.endswith("x" * 600)
    for _ in range(5):
        assert call(desk, BRAVO, "y" * 601).text.endswith(f"> {'y' * 600}…")
    heading, *calls = unanswered(desk)
    assert "6 calls not answered" in heading
    assert calls == [f"🙋 Bravo: {'y' * 200}…"] * 5


def test_a_question_reaches_the_hosts_only_by_its_own_button_and_once():
    desk = Desk()
    for player, seat, text, number in ((ALPHA, 0, "Why?", 1), (ALPHA, 0, "How?", 2), (BRAVO, 1, "When?", 1)):
        desk.act(lambda match, moment, seat=seat, text=text: rules.offer_to_ask(match, seat, moment, text), player)
        assert (ids(*desk.posts_to(REPLY)), desk.logged) == ([f"ask:{MATCH}:{number}"], "")
    for player, number, text in ((BRAVO, 1, "When?"), (ALPHA, 2, "How?"), (ALPHA, 1, "Why?")):
        desk.act(partial(rules.pass_on, number=number), player)
        assert text in desk.logged
        with refused("already"):
            desk.act(partial(rules.pass_on, number=number), player)


def test_an_answer_settles_that_players_calls_unless_its_host_could_not_read_them():
    desk = Desk()
    call(desk)
    call(desk, CHARLIE)
    reply(desk, 0, by=PLAYING_HOST)
    assert "2 calls" in unanswered(desk)[0]
    assert "Sent to Alpha's confessional" in reply(desk, 0)
    assert has(desk.told(ALPHA), "**Host**, a host in Observatory, answers", "> You may")
    assert (desk.announced, [each.seat for each in desk.match.talk.calls]) == ("", [2])
    reply(desk, 2)
    assert unanswered(desk) == []


def test_a_ruling_reads_the_same_whoever_asked():
    desk = Desk()
    for seat in (None, 0):
        reply(desk, seat, ruling=True)
        assert desk.announced == "⚖️ **A ruling for everyone, by Host**\n> You may"
    assert "has ruled for everyone" in desk.told(ALPHA)


@pytest.mark.parametrize(
    ("seat", "text", "why"), [(0, " ", "empty"), (None, "Yes", "`player`"), (3, "Yes", "No person")]
)
def test_an_answer_needs_words_and_a_reader(seat, text, why):
    with refused(why):
        reply(Desk(), seat, text)


def test_the_reply_button_reaches_only_who_asked():
    desk = Desk()
    answer = partial(rules.reply_to_account, by=HOST, text="You may")
    desk.act(partial(answer, account=CHARLIE.account, ruling=False))
    assert "You may" in desk.told(CHARLIE)
    with refused("has left the match"):
        desk.act(partial(answer, account=77, ruling=False))
    desk.act(partial(answer, account=77, ruling=True))
    assert "You may" in desk.announced
