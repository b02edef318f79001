"""A Main Match that the hosts score, through Discord."""

import csv
import io

import pytest

from bot.games.hosted.game import HOSTED
from bot.store import schema
from tests.cogs.episodes import confirm, host, resign, roster, season, table, to_the_result, to_the_table
from tests.cogs.test_refusals import send_unnoticed
from tests.cogs.test_stakes import make_host
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import DAY, HOUR, NAMES, answers, said


async def seat(server, players=4, **setup):
    await server.command("setup", **setup)
    server.players = [server.world.member(name) for name in NAMES[:players]]
    for player in server.players:
        await server.command("add", player=player)
    return server.players


async def collecting(server, when="4h"):
    players = await seat(server)
    assert "has started" in await host(server, "match", name="Open Pass")
    assert "Round 1 closes" in await host(server, "collect", prompt="Your deck?", when=when)
    return players


async def submitted(server, round=1):
    match = (await server.bot.hosting.latest(HOSTED, server.guild.id)).state
    return {seat: each.text for seat, each in match.sent_in(round).items()}


def files(server, result):
    return {
        file.filename: server.file(file).decode("utf-8-sig") for each in answers(result) for file in each.attachments
    }


async def test_every_way_to_submit_gets_a_receipt_and_the_hosts_get_a_sheet(server):
    alpha, bravo, charlie, delta = await collecting(server)
    assert "Submitted" in await server.write(alpha, "submit first")
    assert "in place of the earlier" in await server.write(alpha, "Submit: =SUM(1,2)\n@everyone **two**")
    assert "Submitted" in await server.slash(bravo, "submit", text="submit me")
    form = await charlie.click(server.last("announcements"), label="Submit")
    await charlie.submit_modal(form, {"text": "by form"})
    assert "Missing: Delta" in await server.command("status")
    assert "not submitted" in await server.write(delta, "the red one")
    await delta.user.click(server.last(delta), label="Submit this")
    assert await server.write(delta, "Feeling good") == ""
    assert "the red one" in said(await delta.user.slash("status"))
    assert "1,001 characters" in await server.slash(bravo, "submit", text="x" * 1001)

    await server.command("close")
    sheet = server.channel("host-log").history()[-1]
    rows = list(csv.reader(io.StringIO(server.file(sheet.attachments[0]).decode("utf-8-sig"))))
    assert [row[3] for row in rows[1:]] == ["'=SUM(1,2)\n@everyone **two**", "submit me", "by form", "the red one"]
    assert all(row[2].startswith("2026-") for row in rows[1:])
    assert "red one" not in server.text("announcements")
    await server.host.click(sheet, label="Publish round 1")
    assert "published already" in said(await server.host.click(sheet, label="Publish round 1"))
    assert server.text("announcements").count("the red one") == 1
    assert "@everyone" not in server.text("announcements")


async def test_the_clock_reminds_pauses_and_reads_what_it_missed(server):
    alpha, bravo, charlie, _ = await collecting(server)
    await server.write(alpha, "submit early")
    await server.env.advance_time(3 * HOUR + 5)
    assert ("submitted nothing" in server.text(bravo), "submitted nothing" in server.text(alpha)) == (True, False)
    (preview,) = answers(await server.host.slash(server.general, "season pause"))
    await server.host.click(preview, label="Confirm")
    await server.env.advance_time(DAY)
    await server.order("resume")
    await server.restart(lambda: bravo.send_dm("submit while away"))
    assert "1 hour on top" in await server.order("deadline", when="+1h")
    send_unnoticed(server, charlie, "submit unnoticed")
    await server.env.advance_time(2 * HOUR + 10)
    assert await submitted(server) == {0: "early", 1: "while away", 2: "unnoticed"}
    assert "No round of submissions is open" in await server.write(alpha, "submit late")
    await server.order("bid", player="Delta", bids="sent to a host", why="By text")
    assert "entered by Host" in server.channel("host-log").history()[-1].content


async def test_a_schedule_holds_for_later_rounds_and_an_old_form_is_refused(server):
    alpha, *_ = await collecting(server, when="every 2h")
    form = await alpha.user.click(server.last(alpha), label="Submit")
    await server.env.advance_time(2 * HOUR + 10)
    await host(server, "collect", prompt="Again?")
    assert "another round" in said(await alpha.user.submit_modal(form, {"text": "old"}))
    await server.env.advance_time(2 * HOUR + 10)
    assert "Round 2 has closed" in server.last("announcements").content


async def test_a_host_who_plays_sees_only_who_is_missing(server):
    alpha, bravo, *_ = await collecting(server)
    await make_host(server, bravo)
    await server.write(alpha, "submit zebra")
    assert "another player's" in await server.slash(bravo, "host bid", player="Alpha", bids="x", why="Mine")
    shown = [await server.slash(bravo, f"host {name}") for name in ("status", "close", "export")]
    assert "Missing: Bravo" in shown[0]
    assert "zebra" not in " ".join([*shown, server.text("host-log")])
    assert "zebra" in await server.command("status")
    assert "zebra" in files(server, await server.world.command("export"))["submissions.csv"]


async def test_other_talk_is_diary_or_a_call(server, gallery):
    alpha, bravo, *_ = await collecting(server)
    await server.write(alpha, "I trust nobody")
    await server.write(bravo, "my real answer")
    await bravo.user.click(server.last(bravo), label="Submit this")
    assert "passed that to the hosts" in await server.write(bravo, "hosts, may I swap cards?")
    assert "1 call not answered" in await server.command("status")
    await server.command("reply", player="Bravo", text="You may")
    assert "You may" in server.last(bravo).content
    await server.command("close")
    assert "I trust nobody" in server.text("gallery")
    assert not any(words in server.text("gallery") for words in ("real answer", "swap"))


async def test_a_restore_submits_nothing_unasked(server, tmp_path):
    alpha, *_ = await collecting(server)
    schema.back_up(server.bot.db.path, tmp_path / "backup.db")
    await server.command("close")
    await host(server, "collect", prompt="Again?")
    await server.write(alpha, "submit for round two")
    await server.restart(database=tmp_path / "backup.db")
    assert await submitted(server) == {}
    assert "paused" in await server.command("status")


async def test_the_result_ends_the_match_and_undo_brings_it_back(server):
    alpha, bravo, charlie, _ = await collecting(server)
    outcome = {"winners": "Alpha", "candidate": "Bravo", "garnets": "Alpha +3, Bravo -1"}
    assert "still open" in await host(server, "result", **outcome)
    await server.command("close")
    assert "debt of 1 garnet" in await confirm(server, "result", **outcome)
    assert await server.balances() == [3, -1, 0, 0]
    assert "Episode 1: Open Pass" in await host(server, "standings")
    assert "could still be eliminated" in await server.slash(charlie, "garnets give", player=alpha, amount=1)
    assert "No match is running" in await server.command("status")
    await confirm(server, "undo")
    assert await server.balances() == [0] * 4
    assert "Round 2 closes" in await host(server, "collect", prompt="Once more")
    await server.order("cancel")
    assert (await season(server)).episodes == []
    assert "Not submitted" in await server.write(bravo, "submit anyway")


async def test_a_saturn_death_match_after_a_match_by_hand_has_its_options_a_report_and_an_export(server):
    _, bravo, charlie, _ = await seat(server)
    await host(server, "settings", channel=server.general, marks=False, mode="open", auto_challenge=True)
    await confirm(server, "result", winners="Alpha", candidate="Bravo")
    assert "Face **Charlie**" in await server.write(bravo, "Charlie")
    await bravo.user.click(server.last(bravo), label="Confirm")
    await charlie.user.click(server.last(charlie), label="I begin")
    options = (await table(server)).opened.options
    assert (options.marks, options.mode) == (False, "open")
    await server.slash(charlie, "saturn place", move="small inner 1")
    await resign(server, bravo)
    for episode in ({}, {"episode": 1}):
        (page,) = files(server, await charlie.slash(server.general, "stars report", **episode)).values()
        assert all(words in page for words in ("Bravo is eliminated in episode 1", "Tokens of Life: Alpha", "<img"))
        assert (
            "Charlie placed small inner 1"
            in files(server, await server.world.command("export", **episode))["moves.csv"]
        )


async def test_a_death_match_elsewhere_is_named(server):
    await to_the_result(server, game="Indian Poker")
    assert "It is **Indian Poker**" in await host(server, "challenge", opponent="Delta")
    await confirm(server, "eliminate", player="Delta")
    assert "at Indian Poker" in await host(server, "standings")


@pytest.mark.parametrize("group", ["host", "season"])
async def test_either_pause_stops_the_clock_of_a_pick_or_a_table(server, group):
    *_, charlie, delta, _ = await to_the_result(server, channel=server.general)
    await host(server, "challenge")
    assert "clock stops" in await server.slash(server.host, f"{group} pause")
    await server.env.advance_time(2 * DAY)
    assert "clock runs again" in await server.slash(server.host, f"{group} resume")
    await server.env.advance_time(DAY - HOUR)
    await server.write(charlie, "Delta")
    await charlie.user.click(server.last(charlie), label="Confirm")
    await delta.user.click(server.last(delta), label="I begin")
    await server.slash(server.host, f"{group} pause")
    assert (await table(server)).paused


async def test_a_rehearsal_leaves_no_mark(server):
    alpha, bravo, charlie, delta, _ = await seat(
        server, 5, cast=server.guild.create_role("Cast"), spectators=server.guild.create_role("Fans")
    )
    await server.command("garnets", balance=3)
    await server.command("rules", **SHORT)
    before = await host(server, "standings")
    await server.command("start", rehearsal=True)
    await server.play(*TIED_SLIPS)
    await server.order("substitute", player="Echo", to=server.world.member("Hotel"), why="To try it")
    await server.close()
    for voter in (alpha, bravo):
        await voter.user.slash("vote", player="Charlie")
    await host(server, "challenge", opponent="Delta", channel=server.general)
    await delta.user.click(server.last(delta), label="I begin")
    assert "nobody leaves the season" in server.last("general").content
    (question,) = answers(await charlie.slash(server.general, "saturn resign"))
    await charlie.click(question, label="Resign")
    assert "Rehearsal: the elimination" in server.last("announcements").content
    assert "Move" not in server.log_itself()
    assert (await host(server, "standings"), await roster(server)) == (before, list(NAMES[:5]))
    assert not (await season(server)).in_use
    assert "Episode 1" in await confirm(server, "result", winners="Charlie", candidate="Alpha")


async def test_a_match_is_closed_to_corrections_once_a_later_episode_has_a_result(server):
    *_, charlie, _, _ = await to_the_table(server)
    await resign(server, charlie)
    await confirm(server, "result", winners="Alpha", candidate="Bravo")
    assert "later episode" in await server.command("reopen", why="Late")


async def test_talk_about_submitting_replaces_nothing_and_no_draft_reaches_the_spectators(server, gallery):
    alpha, bravo, *_ = await collecting(server)
    await server.write(alpha, "my secret is zebra")
    await server.write(alpha, "submit my secret is zebra")
    for text in ("Submit button isn't working", "submit?", "Actually, submit okapi", "sumbit okapi"):
        assert "not submitted" in await server.write(alpha, text), text
    assert await submitted(server) == {0: "my secret is zebra"}
    await alpha.user.click(server.last(alpha), label="Submit this")
    assert await submitted(server) == {0: "okapi"}
    assert "1,000 characters at most" in await server.write(bravo, "zebra " * 200)
    await server.command("close")
    assert server.text("gallery") == ""


async def test_a_closed_round_is_safe_from_a_seated_host_and_a_cancelled_one_stays_sealed(server):
    _, bravo, *_ = await collecting(server)
    await server.command("close")
    await host(server, "collect", prompt="Again?")
    await server.command("close")
    (panel,) = answers(await server.world.command("status"))
    await make_host(server, bravo)
    assert "has closed" in await server.slash(bravo, "host bid", player="Bravo", bids="x", why="Mine")
    await server.order("cancel")
    assert "stay sealed" in said(await server.host.click(panel, label="Publish round 1"))


async def test_a_player_can_quit_in_mid_match_and_the_finalists_are_fixed(server):
    *_, delta = await collecting(server)
    (notice,) = [post for post in server.posts(delta) if "gave you a seat" in post.content]
    *_, question = answers(await delta.user.click(notice, label="Decline this seat"))
    await delta.user.click(question, label="Quit the season")
    await confirm(server, "eliminate", player="Charlie", quit=True)
    await confirm(server, "undo")
    await server.command("close")
    assert "nobody to pick" in await confirm(server, "result", winners="Alpha, Bravo", candidate="Charlie")
    await host(server, "settings", game="Tactical Yutnori")
    (panel,) = answers(await server.world.command("status"))
    await server.host.select(panel, ["Bravo"], custom_id=panel.message.components[0].children[0].custom_id)
    await confirm(server, "eliminate", player="Charlie")
    await confirm(server, "final", games=3)
    assert "players are fixed" in await server.command("remove", name="Alpha")


async def test_a_rehearsal_in_mid_season_leaves_the_real_episode_as_it_stood(server):
    alpha, bravo, *_ = await seat(server)
    await server.command("rules", **SHORT)
    await confirm(server, "result", winners="Alpha", candidate="Bravo", garnets="Bravo +2")
    await server.order("start", rehearsal=True)
    assert "could still be eliminated" in await server.slash(bravo, "garnets give", player=alpha, amount=1)
    await server.close()
    await server.close()
    await server.command("decide", draw=True)
    assert "Episode 1" in await confirm(server, "eliminate", player="Bravo")
    assert await roster(server) == ["Alpha", "Charlie", "Delta"]
    await confirm(server, "undo")
    assert "episode 1's result" in await confirm(server, "undo")


async def test_the_welcome_is_true_of_questions(server, gallery):
    alpha, *_ = await collecting(server)
    await server.write(alpha, "submit red")
    await server.write(alpha, "can I change my card to blue?")
    await server.command("close")
    is_promised = "never your slips, votes or questions" in server.text(alpha)
    assert not (is_promised and "to blue?" in server.text("gallery"))


async def test_editing_a_submission_speaks_of_submissions(server):
    alpha, *_ = await collecting(server)
    message = await alpha.send_dm("submit red")
    await alpha.user.edit(message, "submit blue")
    assert "submission" in server.last(alpha).content
