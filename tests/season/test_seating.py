"""The roster, the words for taking and declining a seat, and the panel between matches."""

import pytest

from bot.audience import ANNOUNCEMENTS, HOST_LOG, REPLY, confessional
from bot.main_match import NextMatch
from bot.post import Button
from bot.season import declining, panel, seating
from bot.season.roster import Roster, check_may_change, seat_to_decline
from tests.season.desk import ALPHA, BRAVO, CAST, CHARLIE, VEGA, after_result, has, ids, labels, picking, refused

THREE = Roster(players=(ALPHA, BRAVO, VEGA))
GAME = NextMatch("The map is ready.", Button(label="Start", id="start"))
TO_BEGIN = ["start", "season.result", "panel:check"]


def renamed(player, name):
    return player.model_copy(update={"name": name})


def test_only_the_latest_join_button_works_until_a_match_starts():
    roster = THREE.with_invitation(50)
    roster.check_invites(50, None)
    roster.check_invites(50, 49)
    for invitation, last_match in ((40, None), (50, 51)):
        with refused("closed"):
            roster.check_invites(invitation, last_match)


def test_a_start_takes_todays_names_and_whoever_had_a_name_first_keeps_it():
    roster = Roster(players=(ALPHA, BRAVO, CHARLIE, VEGA))
    present = [renamed(ALPHA, "Bravo"), BRAVO]
    assert roster.absent_from(present) == [CHARLIE]
    after = roster.refreshed(present, [CHARLIE]).players
    assert [player.name for player in after] == ["Bravo (user1)", "Bravo", VEGA.name]
    assert list(seating.new_names(roster.players, after)) == ["✏️ Alpha is now called Bravo (user1)."]
    twins = roster.refreshed([renamed(ALPHA, "Zulu"), renamed(BRAVO, "Zulu")], []).players
    assert [player.name for player in twins[:2]] == ["Zulu", "Zulu (user2)"]


def test_the_roster_is_fixed_during_a_match():
    check_may_change(match_is_running=False)
    with refused("fixed"):
        check_may_change(match_is_running=True)


def test_only_a_seat_can_be_declined():
    assert seat_to_decline(CAST, 2) == BRAVO
    with refused("no seat"):
        seat_to_decline(CAST, 99)


def test_a_seats_notice_goes_to_its_player_with_their_own_button():
    for post, words in (
        (declining.seated(1, 7, "Observatory", "Host"), "**Host** gave you"),
        (declining.seated(1, 7, "Observatory"), "You took"),
    ):
        assert (post.to, ids(post)) == (confessional(1), ["decline:7:1"])
        assert has(post.text, words, "**Observatory**", "/privacy")


@pytest.mark.parametrize(("has_begun", "words"), [(True, "replace you"), (False, "next match")])
def test_declining_asks_first_and_then_tells_the_hosts(has_begun, words):
    question = declining.question(7, 1, has_begun=has_begun)
    assert words in question.text
    assert ids(question) == ["declined:7:1", "keep-seat"]
    own, logged = declining.wants_out(ALPHA) if has_begun else declining.freed(ALPHA)
    assert (own.to, logged.to) == (REPLY, HOST_LOG)
    assert has(own.text, "hosts", "won't write")
    assert has(logged.text, "**Alpha**", "the next match")


@pytest.mark.parametrize(("has_begun", "words"), [(True, "replace you"), (False, "lose your garnets")])
def test_declining_in_mid_season_asks_about_quitting_and_calls_the_hosts(has_begun, words):
    question = declining.question(7, 1, has_begun=has_begun, quits=True)
    assert has(question.text, "Quit the whole season?", words)
    assert ids(question) == ["declined:7:1:season", "keep-seat"]
    assert question.rows[0][0].style == "danger"
    own, logged = declining.wants_out(ALPHA, quits=True) if has_begun else declining.quit(ALPHA)
    assert (own.to, logged.to, logged.pings_hosts) == (REPLY, HOST_LOG, True)
    assert has(logged.text, "**Alpha**", "quit the season")


@pytest.mark.parametrize("role", [None, 8])
def test_a_role_goes_with_the_menu_and_the_join_button(role):
    picker = seating.picker(role)
    invitation = seating.invitation(50, role)
    assert (ids(picker), picker.rows[0].most_people) == ([f"seat:{role or 0}:0"], 20)
    assert (ids(invitation), invitation.to) == ([f"join:50:{role or 0}"], ANNOUNCEMENTS)
    assert ("<@&8>" in picker.text, "<@&8>" in invitation.text) == (bool(role), bool(role))
    assert has(invitation.text, "are open", "in private")


def test_the_hosts_hear_who_joined_and_who_has_left():
    joined = seating.joined(ALPHA, "A warning.")
    assert joined.to == HOST_LOG
    assert has(joined.text, "**Alpha** joined", "A warning.")
    assert has(seating.start_without([CHARLIE], THREE), "Charlie left the server", "with 3 players")
    with refused("Too few players remain"):
        seating.start_without([CHARLIE], Roster(players=(ALPHA,)))


@pytest.mark.parametrize(
    ("players", "ready", "step", "controls"),
    [
        ((), (False, False, True), "/host setup", ["setup", "panel:check"]),
        ((ALPHA,), (True, False, True), "/host add", ["seat:0:0", "panel:check"]),
        ((ALPHA, BRAVO), (True, False, True), "/host garnets", ["seat:0:0", "paste", *TO_BEGIN]),
        ((ALPHA, BRAVO), (True, True, True), "/host start", ["seat:0:0", *TO_BEGIN]),
        ((ALPHA, BRAVO), (True, False, False), "/host start", TO_BEGIN),
        ((ALPHA, VEGA), (True, False, True), "/host start", ["seat:0:0", *TO_BEGIN]),
        ((), (True, False, False), "/host add", ["seat:0:0", "panel:check"]),
    ],
)
def test_the_panel_offers_the_next_step(players, ready, step, controls):
    shown = panel.status(Roster(players=players), [GAME], ["Stuck."], panel.Readiness(*ready), None)
    assert has(
        shown.text,
        "No match is running",
        f"**Next:** `{step}",
        f"**{len(players)} player",
        "map is ready",
        "Stuck.",
    )
    assert all(player.name in shown.text for player in players)
    assert ("⏳ start" in shown.text) == ready[2]
    assert ("✅ setup" in shown.text) == (ready[0] and ready[2])
    assert [each for each in ids(shown) if each != "ties"] == controls
    assert ("ties" in ids(shown)) == bool(players and ready[0] and ready[2])


@pytest.mark.parametrize(("players", "warns"), [((ALPHA, BRAVO), False), ((ALPHA, VEGA), True)])
def test_the_panel_warns_that_stand_ins_make_a_rehearsal(players, warns):
    shown = panel.status(Roster(players=players), [GAME], [], panel.Readiness(), None)
    assert ("is a rehearsal" in shown.text) == warns


def test_the_panel_puts_the_episode_before_the_next_match():
    def shown(desk):
        return panel.status(Roster(players=CAST), [GAME], ["Stuck."], panel.Readiness(), desk.next_step())

    waiting = shown(after_result(eliminates=True))
    assert has(waiting.text, "**Next:** `/season challenge`", "map is ready")
    assert labels(waiting) == ["Start the challenge", "Name the champion", "Start", "Record a result", "Check"]
    under_way = shown(picking())
    assert has(under_way.text, "picking an opponent", "Stuck.")
    assert labels(under_way) == ["Pause", "Undo", "Refresh", "Check"]
