"""Limits, idleness, failing stand-ins, and where a table can be opened."""

import discord
import pytest

from bot.games.saturn import stand_in
from bot.games.saturn.rules import limits
from bot.games.saturn.rules.board import Ball
from tests.cogs.test_saturn import resign, sit, table
from tests.server import DAY, answers, controls, said


async def thread_of(server, owner, kind=discord.ChannelType.public_thread):
    server.env.backend.create_thread(server.general.id, "game", owner.id, type=kind.value)
    await server.env.settle()
    return server.general.threads[-1]


async def set_locked(server, thread, locked):
    server.env.backend.get_channel(thread.id).thread_metadata.locked = locked
    server.env.backend.announce_channel_update(thread.id)
    await server.env.settle()


async def test_the_limit_holds_for_start_and_rematch_and_its_buttons_make_room(server):
    alpha, bravo = await sit(server)
    await resign(alpha, server.general)
    result = server.last("general")
    for _ in range(10):
        assert "is open" in await server.slash(alpha, "saturn start", opponent=bravo)
    assert "limit is 10" in said(await alpha.click(result, label="Rematch"))
    assert "is open" in await server.slash(bravo, "saturn start")
    refusal = answers(await alpha.slash(server.general, "saturn start"))[0]
    assert "limit is 10" in refusal.content and len(controls(refusal)) == 10
    await alpha.click(refusal, label=controls(refusal)[0].label)
    assert "is open" in said(await alpha.click(result, label="Rematch"))


async def test_tables_above_the_limits_play_on(server, monkeypatch):
    alpha, _ = await sit(server)
    await sit(server)
    monkeypatch.setattr(limits, "MOST_IN_A_SERVER", 1)
    assert "This server has 2 tables" in await server.slash(alpha, "saturn start")
    assert "passed" in await server.slash(alpha, "saturn pass")


async def test_an_idle_table_closes_and_says_why(server):
    await sit(server, clock="none")
    await server.env.advance_time(30 * DAY - 60)
    assert not (await table(server)).is_over
    await server.env.advance_time(120)
    (post,) = server.posts("general")
    assert "nobody has played at it for a month" in post.content


async def test_a_table_that_went_idle_while_the_bot_was_away_closes_within_a_day(server):
    await sit(server, clock="none")
    await server.restart(meanwhile=lambda: server.env.advance_time(400 * DAY))
    assert "turn 1" in server.text("general")
    await server.env.advance_time(DAY + 5)
    assert "nobody has played" in server.text("general")


def overflows(*_):
    raise OverflowError


def chooses_no_hole(*_):
    return Ball(weight=1, ring=1, hole=99)


@pytest.mark.parametrize("choose", [overflows, chooses_no_hole])
async def test_a_failing_stand_in_passes(server, logged_errors, monkeypatch, choose):
    monkeypatch.setattr(stand_in, "choose", choose)
    alpha = server.world.member("Alpha")
    await server.slash(alpha, "saturn start", stand_ins=1, first=alpha)
    await server.slash(alpha, "saturn pass")
    assert "Vega passed" in server.last("general").content
    assert "A stand-in failed on turn 2" in logged_errors.pop().getMessage()


async def test_a_private_thread_needs_the_bot_added(server):
    alpha = server.world.member("Alpha")
    thread = await thread_of(server, alpha, discord.ChannelType.private_thread)
    assert f"Mention When Stars Align (<@{server.bot.user.id}>)" in said(await alpha.slash(thread, "saturn start"))
    assert not await server.bot.hosting.live(server.guild.id)
    server.env.backend.add_thread_member(thread.id, server.bot.user.id)
    assert "is open" in said(await alpha.slash(thread, "saturn start"))


async def test_a_locked_thread_takes_no_table_or_rematch_until_it_is_unlocked(server):
    alpha = server.world.member("Alpha")
    thread = await thread_of(server, alpha)
    await alpha.slash(thread, "saturn start", stand_ins=1, first=alpha)
    await resign(alpha, thread)
    (result,) = [post for post in thread.history() if not post.flags.ephemeral]
    await set_locked(server, thread, True)
    assert "The thread is locked" in said(await alpha.slash(thread, "saturn start"))
    assert "The thread is locked" in said(await alpha.click(result, label="Rematch"))
    await set_locked(server, thread, False)
    assert "is open" in said(await alpha.click(result, label="Rematch"))
