"""No post waits for ever, and following an alert's advice clears it."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.rehearsal.world import add_server
from bot.store import outbox
from tests.cogs.test_saturn import sit, table
from tests.cogs.test_saturn_tables import set_locked, thread_of
from tests.server import DAY, HOUR, Server, answers, said


def refuse(server, channel, code, status=403, message="Refused", times=None):
    path = f"/channels/{channel.id}/messages"
    server.env.inject_error("POST", path, status=status, code=code, message=message, times=times)


async def waiting(server):
    return await outbox.destinations(server.bot.db)


async def is_clear(server):
    return "📬" not in await server.command("status") + await server.command("check") and not await waiting(server)


async def with_closed_messages(server):
    alpha = server.world.member("Alpha_1")
    server.close_private_messages(alpha)
    await server.start([alpha, server.world.member("Bravo")])
    return alpha


async def table_in_thread(server, kind=discord.ChannelType.public_thread):
    alpha = server.world.member("Alpha")
    thread = await thread_of(server, alpha, kind)
    server.env.backend.add_thread_member(thread.id, server.bot.user.id)
    await alpha.slash(thread, "saturn start", stand_ins=1, first=alpha, clock="none")
    return alpha, thread


def boards(thread):
    return [post.content.splitlines()[0] for post in thread.history() if not post.flags.ephemeral]


async def test_alerts_name_the_player_and_removing_them_clears_it(server):
    await server.command("setup")
    alpha = server.world.member("Alpha_1")
    server.close_private_messages(alpha)
    await server.command("add", player=alpha)
    for text in (server.text("host-log"), await server.command("status"), await server.command("check")):
        assert f"Alpha\\_1 (<@{alpha.id}>)" in text and "`/host remove`" in text
    await server.slash(alpha, "saturn start")  # a seat at a table is no reason to write in private
    await server.command("remove", player=alpha)
    assert await is_clear(server)
    await server.command("add", player=alpha)
    assert server.text("host-log").count("📬") == 2


async def test_substituting_a_player_clears_their_alert(server):
    alpha = await with_closed_messages(server)
    await server.order("substitute", player=alpha.user.global_name, why="gone", to=server.world.member("Charlie"))
    assert await is_clear(server)
    assert server.text("host-log").count("📬") == 1


async def test_the_end_of_a_match_drops_its_posts_unasked(server):
    await with_closed_messages(server)
    await server.order("cancel")
    await server.env.advance_time(HOUR)
    assert not await waiting(server)
    assert server.text("host-log").count("📬") == 1


async def test_a_seated_players_posts_outlast_a_month_and_arrive_in_order(server):
    alpha = server.world.member("Alpha")
    server.close_private_messages(alpha)
    await server.start([alpha, server.world.member("Bravo")], schedule="manual")
    for star in "AB":
        await server.slash(alpha, "bid", bids=f"{star}1")

    await server.restart(meanwhile=lambda: server.env.advance_time(40 * DAY))
    server.env.backend.faults.clear()
    await alpha.send_dm("I opened them")
    text = server.text(alpha)
    assert text.index("a seat in the season") < text.index("New stakes: A 1") < text.index("B 1")
    assert await is_clear(server)


async def test_posts_for_a_lobby_that_never_starts_go_after_a_month(server):
    alpha = server.world.member("Alpha")
    server.close_private_messages(alpha)
    await server.command("add", player=alpha)
    await server.restart(meanwhile=lambda: server.env.advance_time(29 * DAY))
    assert await waiting(server) == [alpha.id]
    await server.restart(meanwhile=lambda: server.env.advance_time(2 * DAY))
    assert not await waiting(server)


async def test_leaving_one_server_keeps_the_posts_of_another(server):
    other = Server(await add_server(server.env, "Planetarium"))
    alpha = server.world.member("Alpha")
    server.close_private_messages(alpha)
    await server.command("add", player=alpha)
    await other.command("add", player=other.guild.add_member(alpha.user))
    await server.command("remove", player=alpha)
    assert "📬" not in await server.command("status")
    assert "1 post waiting for Alpha" in await other.command("check")
    server.env.backend.faults.clear()
    await other.command("check")
    assert "Planetarium" in server.text(alpha) and "Observatory" not in server.text(alpha)


async def test_quarantine_is_not_blamed_on_the_player(server):
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=20026, times=None)
    alpha, _ = await server.start(2)
    log = server.text("host-log")
    assert "quarantined" in log and "appeal" in log and "are closed" not in log
    server.env.backend.faults.clear()
    await server.command("check")
    assert await is_clear(server) and "a seat in the season" in server.text(alpha)


async def test_deleting_a_channel_closes_its_tables_alone(server):
    await server.command("setup")
    alpha, _ = await sit(server)
    games = server.guild.create_text_channel("games")
    refuse(server, games, 50013)
    await alpha.slash(games, "saturn start")
    assert await waiting(server) == [games.id]
    server.env.backend.faults.clear()
    server.env.backend.delete_channel(games.id)
    await server.env.settle()
    assert (await table(server)).cancelled.why == "channel gone"
    assert len(await server.bot.hosting.live(server.guild.id)) == 1 and not await waiting(server)


async def test_a_thread_deleted_while_the_bot_was_away_closes_its_table_at_the_next_board(server):
    await server.command("setup")
    alpha = server.world.member("Alpha")
    thread = await thread_of(server, alpha)
    await alpha.slash(thread, "saturn start", stand_ins=1, first=alpha, clock="5m")

    async def delete():
        server.env.backend.delete_channel(thread.id)

    await server.restart(meanwhile=delete)
    await server.env.advance_time(305)
    assert (await table(server)).cancelled.why == "channel gone"
    assert await is_clear(server) and "📬" not in server.text("host-log")


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (403, 50083), (403, 160005)])
async def test_the_newest_board_waits_for_a_locked_thread_and_the_starter_is_told(server, status, code):
    alpha, thread = await table_in_thread(server)
    await set_locked(server, thread, True)
    refuse(server, thread, code, status)
    for _ in range(2):
        await alpha.slash(thread, "saturn pass")
    (alert,) = server.posts(alpha)
    assert "Manage Threads to unlock it" in alert.content and "AutoMod" not in alert.content
    assert "unlock it" in answers(await alpha.slash(thread, "saturn board"))[-1].content
    server.env.backend.faults.clear()
    before = len(server.env.http_requests)
    await set_locked(server, thread, False)
    assert [request.method for request in server.env.http_requests[before:]].count("POST") == 1
    assert boards(thread) == ["### 🪐 Saturn, turn 5"] and await is_clear(server)


async def test_a_board_waits_until_the_bot_is_added_to_its_private_thread_again(server):
    await server.command("setup")
    alpha, thread = await table_in_thread(server, discord.ChannelType.private_thread)
    server.close_private_messages(alpha)
    server.env.backend.remove_thread_member(thread.id, server.bot.user.id)
    refuse(server, thread, 50001)
    await alpha.slash(thread, "saturn pass")
    assert server.text("host-log").count("📬") == 1
    for text in (server.text("host-log"), said(await alpha.slash(thread, "saturn board"))):
        assert "The thread is private, and I am not in it. Mention When Stars Align" in text
    server.env.backend.faults.clear()
    server.env.backend.add_thread_member(thread.id, server.bot.user.id)
    await server.env.settle()
    assert boards(thread) == ["### 🪐 Saturn, turn 3"] and await is_clear(server)


async def test_an_alert_names_the_permission_that_is_lacking(server):
    alpha, _ = await sit(server)
    denied = discord.Permissions(send_messages=True).value
    server.env.backend.set_overwrite(server.general.id, Overwrite(server.bot.user.id, 1, 0, denied))
    await server.slash(alpha, "saturn pass")
    assert "I lack Send Messages" in server.text(alpha) and "View Channel" not in server.text(alpha)
    server.env.backend.delete_overwrite(server.general.id, server.bot.user.id)
    await server.env.settle()
    assert "turn 2" in server.text("general") and await is_clear(server)


@pytest.mark.parametrize(
    ("status", "code", "reason"),
    [(400, 200000, "AutoMod"), (403, 200000, "AutoMod"), (400, 50035, "Invalid Form Body")],
)
async def test_a_rejected_post_is_skipped_with_its_own_reason(server, logged_errors, status, code, reason):
    alpha, bravo = await sit(server)
    refuse(server, server.general, code, status, "Invalid Form Body", times=1)
    await server.slash(alpha, "saturn pass")
    assert [word for word in ("AutoMod", "Invalid Form Body") if word in server.text(alpha)] == [reason]
    assert "rejected a post" in logged_errors.pop().getMessage()
    await server.slash(bravo, "saturn pass")
    assert "turn 3" in server.text("general")
