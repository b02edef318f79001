"""A host who already has a server, a cast and a sheet of balances."""

import discord
import pytest

from tests.cogs.test_categories import ROLE, VIEW, overwrite
from tests.cogs.test_host import SLOTS, can
from tests.server import NAMES, answers, controls, said

PUBLIC = SLOTS - {"host-log"}
SHEET = "Player\tGarnets\n" + "\n".join(f"{name}\t{number}" for number, name in enumerate(NAMES, 1))


@pytest.fixture
async def gated(server):
    """Nobody sees a channel without a role. The cast is seven."""
    server.cast = server.guild.create_role("Cast", permissions=discord.Permissions.none())
    server.spectators = server.guild.create_role("Spectators", permissions=discord.Permissions.none())
    everyone = server.env.backend.get_guild(server.guild.id).roles[server.guild.id]
    server.env.backend.edit_role(server.guild.id, everyone.id, {"permissions": everyone.permissions & ~VIEW.value})
    for role in (server.cast, server.spectators, server.guild.roles["Managers"]):
        overwrite(server, server.general, role, ROLE, allow=VIEW)
    server.players = [member(server, name, server.cast) for name in NAMES]
    await server.env.settle()
    return server


def member(server, name, *roles):
    return server.guild.add_member(server.env.create_user(name.lower(), global_name=name), roles=list(roles))


def seen_by(server, who):
    return {slot for slot in SLOTS if can(server, who, slot).view_channel}


async def screen(server, name, /, **options):
    return answers(await server.world.command(name, **options))[-1]


async def pick(server, people, **options):
    return said(await server.host.select(await screen(server, "add", **options), people))


async def test_a_cast_of_seven_takes_four_commands(gated):
    server = gated
    assert "Next:** `/host add`" in await server.command("setup", cast=server.cast, spectators=server.spectators)
    assert "Next:** `/host garnets" in await pick(server, server.players, role=server.cast)
    assert "Golf: 0 → **7**" in await server.order("garnets", balances=" ".join(SHEET.split()))
    started = await server.command("start")
    assert "has started" in started and "⚠️" not in started
    assert [player.name for player in (await server.match()).players] == list(NAMES)
    assert await server.balances() == [1, 2, 3, 4, 5, 6, 7]
    for player in server.players:
        notice = server.posts(player)[0]
        assert "gave you a seat" in notice.content and controls(notice)[0].label == "Decline this seat"
        assert seen_by(server, player) == PUBLIC and not can(server, player, "announcements").send_messages
    assert seen_by(server, member(server, "Fan", server.spectators)) == PUBLIC
    check = await server.command("check")
    assert "✅" in check and "⚠️" not in check


async def test_the_status_leads_from_step_to_step(server):
    status = await screen(server, "status")
    assert "Next:** `/host setup`" in status.content and [item.label for item in controls(status)] == [
        "Set up",
        "Check",
    ]
    await server.command("setup")
    server.players = [server.world.member(name) for name in NAMES]
    await server.host.select(await screen(server, "status"), server.players)
    form = await server.host.click(await screen(server, "status"), label="Paste balances")
    preview = answers(await server.host.submit_modal(form, {"text": SHEET}))[-1]
    assert "“Player Garnets” for a heading" in preview.content and not any(await server.balances())
    done = answers(await server.host.click(preview, label="Confirm"))[-1]
    assert "Next:** `/host start`" in done.content
    status = answers(await server.host.click(done, label="Next step"))[-1]
    check = answers(await server.host.click(status, label="Check"))[-1]
    status = answers(await server.host.click(check, label="Next step"))[-1]
    assert "✅ setup · ✅ add · ✅ garnets · ⏳ start" in status.content
    assert "has started" in said(await server.host.click(status, label="Start the match"))


async def test_naming_the_cast_later_mends_the_check_and_sight_follows_the_role(gated):
    server, alpha = gated, gated.players[0]
    await server.command("setup")
    assert "/host setup cast:" in await pick(server, server.players)
    await server.command("setup", cast=server.cast)
    assert "⚠️" not in await server.command("check")
    season_two = server.guild.create_role("Season 2", permissions=discord.Permissions.none())
    await server.command("setup", cast=season_two)
    assert seen_by(server, alpha) == set() and seen_by(server, member(server, "New", season_two)) == PUBLIC
    server.env.backend.delete_role(server.guild.id, season_two.id)
    await server.env.settle()
    assert "The cast role is gone" in await server.command("check")


async def test_only_both_roles_hide_the_channels_and_only_those_that_the_bot_made(server):
    cast, spectators = map(server.guild.create_role, ("Cast", "Spectators"))
    outsider = server.world.member("Outsider")
    await server.command("setup", cast=cast, size_1=server.general)
    assert can(server, outsider, "size-2").view_channel
    await server.command("setup", spectators=spectators)
    assert not can(server, outsider, "size-2").view_channel and can(server, outsider, "general").view_channel
    await server.command("setup", roles_off=True)
    assert can(server, outsider, "size-2").view_channel and not can(server, outsider, "size-2").send_messages
    assert not can(server, outsider, "host-log").view_channel


async def test_the_cast_is_never_shown_the_log_or_the_diaries(gated):
    server = gated
    backstage = {who: discord.PermissionOverwrite(view_channel=True) for who in (server.host, server.bot.user)}
    gallery, spare = (server.guild.create_text_channel(name, overwrites=backstage) for name in ("gallery", "spare"))
    both = member(server, "Both", server.cast, server.spectators)
    await server.command("setup", cast=server.cast, spectators=server.spectators, diaries=gallery)
    log = server.channel("host-log")
    admins = server.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    for options in (
        {"host_role": server.cast},
        {"cast": server.guild.roles["Stars Host"]},
        {"spectators": server.guild.default_role},
        {"cast": admins},
        {"diaries": server.general},
        {"host_log": server.general},
        {"announcements": gallery, "diaries_off": True},
        {"announcements": log, "host_log": spare},
        {"ping_cast": True, "roles_off": True},
    ):
        assert (await server.command("setup", **options)).startswith("❌"), options
        assert seen_by(server, both) == PUBLIC and not can(server, both, "gallery").view_channel
    overwrite(server, log, server.cast, ROLE, allow=VIEW)
    await server.env.settle()
    assert f"The cast role can read {log.mention}" in await server.command("check")


async def test_a_channel_that_the_bot_may_not_open_is_named(gated):
    await gated.command("setup")
    gated.env.inject_error("PUT", "/channels/*/permissions/*", status=403, code=50013, message="No")
    answer = await gated.command("setup", cast=gated.cast)
    assert f"I may not change who reads {gated.channel('announcements').mention}" in answer


async def test_the_menu_seats_all_or_none(gated):
    server, (alpha, bravo, *_) = gated, gated.players
    await server.command("setup", cast=server.cast)
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert "nobody was seated" in await pick(server, [alpha, robot])
    await pick(server, [alpha])
    answer = await pick(server, [alpha, bravo, member(server, "Guest")], role=server.cast)
    assert "3 players" in answer and f"not in {server.cast.mention}: Guest" in answer
    assert len(server.posts(alpha)) == 1
    crowd = [member(server, f"Extra{number}") for number in range(18)]
    assert "at most 20" in await pick(server, crowd) and not server.posts(crowd[0])
    menu = await screen(server, "add")
    server.env.backend.edit_member(server.guild.id, server.host.id, {"role_ids": [server.cast.id]})
    assert "Only a host" in said(await server.host.select(menu, crowd[:1]))


async def test_a_join_button_seats_its_role_until_it_is_closed(gated):
    server, (alpha, bravo, charlie, *_) = gated, gated.players

    async def tap(who, post):
        return said(await who.click(post, label="Join"))

    assert "/host setup" in await server.command("add", open=True)
    await server.command("setup", cast=server.cast, spectators=server.spectators)
    await server.command("add", open=True, role=server.cast)
    first = server.last("announcements")
    assert "These seats are for" in await tap(member(server, "Fan", server.spectators), first)
    await server.restart()
    assert "You have a seat" in await tap(alpha, first) and "already" in await tap(alpha, first)
    assert controls(server.last(alpha))[0].label == "Decline this seat" and "Alpha** joined" in server.text("host-log")
    await server.command("add", open=False)
    assert "closed" in await tap(bravo, first)
    await server.command("add", open=True)
    second = server.last("announcements")
    assert "closed" in await tap(bravo, first) and "2 players" in await tap(bravo, second)
    await server.command("start")
    await server.order("cancel")
    assert "closed" in await tap(charlie, second)


async def test_pasted_balances_act_once_and_only_as_previewed(server):
    await server.command("setup")
    server.players = alpha, *_ = [server.world.member(name) for name in NAMES[:3]]
    await pick(server, server.players)
    assert "“Zed”" in await server.command("garnets", balances="Alpha 3 Zed 4")
    stale, fresh, late = [await screen(server, "garnets", balances=text) for text in ("Alpha 1", "Alpha 2", "Bravo 9")]
    assert "unchanged: Bravo and Charlie" in fresh.content
    await server.host.click(fresh, label="Confirm")
    assert "has changed since" in said(await server.host.click(stale, label="Confirm"))
    await server.command("start")
    assert "While a match is running" in said(await server.host.click(late, label="Confirm"))
    assert await server.balances() == [2, 0, 0] and "2 garnets" in server.text(alpha)


async def test_a_start_refreshes_names_and_asks_about_those_who_left(server):
    alpha, bravo, charlie, delta = await server.start(4)
    await server.order("cancel")
    server.env.backend.edit_member(server.guild.id, alpha.id, {"nick": "Bravo"})
    server.guild.remove_member(charlie)
    question = await screen(server, "start", rehearsal=True)
    assert "Charlie left the server" in question.content and (await server.match()).phase.is_over
    server.guild.remove_member(delta)
    question = answers(await server.host.click(question, label="Confirm"))[-1]
    assert "Charlie and Delta left" in question.content
    assert "Alpha is now called Bravo (alpha)" in said(await server.host.click(question, label="Confirm"))
    match = await server.match()
    assert [player.name for player in match.players] == ["Bravo (alpha)", "Bravo"] and match.start.rehearsal
    await server.order("cancel")
    assert "2 players for the next match:** Bravo (alpha) and Bravo" in await server.command("status")
    server.guild.remove_member(bravo)
    assert "Too few players remain" in await server.command("start")
