"""A whole episode, as its hosts, players and spectators meet it."""

from functools import partial

import discord
import pytest

from bot.season.episode import Stage
from bot.store import erasure, servers
from tests.cogs.episodes import confirm, host, resign, roster, season, table, to_the_result, to_the_table
from tests.server import DAY, answers, controls, said


async def test_a_whole_episode(server):
    alpha, _, charlie, delta, _ = await to_the_result(server, channel=server.general, losers_garnets="go to the winner")
    assert "can't be given" in await host(server, "token", player="Charlie")
    assert "Done" in await host(server, "token", player="Echo")
    (status,) = answers(await server.world.command("status"))
    await server.host.click(status, label="Start the challenge")
    assert "has no loser yet" in await server.command("start")
    assert "Only Charlie" in said(await alpha.click(server.last("announcements"), label="Delta"))
    assert "Tap a name" in await server.write(charlie, "Let me think.")
    assert [button.label for button in controls(server.last(charlie))] == ["Delta"]
    await server.restart()
    *_, question = answers(await charlie.user.click(server.last(charlie), label="Delta"))
    await charlie.user.click(question, label="Confirm")
    await delta.user.click(server.last(delta), label="I begin")
    assert [player.name for player in (await table(server)).players] == ["Delta", "Charlie"]
    for command in ("saturn cancel", "saturn takeover"):
        assert "Death Match" in await server.slash(delta, command)
    await server.slash(delta, "saturn place", move="small outer 5")
    before = await server.balances()
    await resign(server, charlie)
    assert await server.balances() == [*before[:2], 0, before[2] + before[3], before[4]]
    assert await roster(server) == ["Alpha", "Bravo", "Delta", "Echo"]
    for where in ("announcements", "host-log"):
        assert server.text(where).count("**Delta** wins the Death Match") == 1
    form = await charlie.user.click(server.last(charlie), label="Final words")
    await charlie.user.submit_modal(form, {"text": "So long, @everyone"})
    assert "So long, @\u200beveryone" in server.last("announcements").content
    standings = await server.slash(server.world.member("Sierra"), "season standings")
    assert "Tokens: Alpha, Bravo and Echo\n- Candidate: Charlie, against Delta\n- Eliminated: Charlie" in standings
    assert "Charlie's elimination" in await confirm(server, "undo")
    assert await server.balances() == before
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta", "Echo"]


async def test_a_missed_pick_falls_to_the_hosts_and_a_missed_order_to_lots(server):
    *_, charlie, _, _ = await to_the_result(server, channel=server.general, auto_challenge=True, pick_time="1h")
    asked = server.last(charlie)
    await server.env.advance_time(3610)
    assert "run out" in said(await charlie.user.click(asked, label="Delta"))
    assert "has a token" in await host(server, "challenge", opponent="Alpha")
    assert "was drawn" in await host(server, "challenge", draw=True)
    await server.env.advance_time(3610)
    assert "lots were drawn" in server.last("announcements").content
    assert "table closes" in await confirm(server, "undo")
    assert not await server.bot.hosting.live(server.guild.id)


async def test_a_paused_clock_waits(server):
    await to_the_table(server, clock="1h")
    assert "paused" in await host(server, "pause")
    await server.env.advance_time(DAY)
    await host(server, "resume")
    assert (await table(server)).turn == 1
    assert ((await table(server)).deadline - server.env.now()).total_seconds() == pytest.approx(3600, abs=30)


async def test_a_shared_win_is_replayed_with_the_seats_swapped(server):
    *_, charlie, delta, _ = await to_the_table(server, clock="1m")
    await server.slash(charlie, "saturn place", move="small outer 5")
    await server.slash(delta, "saturn place", move="small outer 13")
    assert len((await table(server)).position.placed) == 2
    for _ in range(6):
        await server.env.advance_time(65)
    assert [player.name for player in (await table(server)).players] == ["Delta", "Charlie"]
    assert "seats swapped" in server.last("announcements").content
    assert len(await roster(server)) == 5


async def test_reopening_says_what_it_voids(server):
    *_, delta, _ = await to_the_table(server)
    await resign(server, delta)
    assert "voids the pick of Delta and Delta's elimination" in await server.order("reopen", why="A lost bid")
    assert await server.balances() == [3] * 5
    assert len(await roster(server)) == 5


async def test_with_no_main_match_a_host_records_the_loser_and_moves_their_role(server):
    await server.command("setup")
    cast, spectators = server.guild.create_role("Cast"), server.guild.create_role("Spectators")
    roles = [*servers.set_place(server.guild.id, servers.CAST, cast.id)]
    await server.bot.db.commit(roles + servers.set_place(server.guild.id, servers.SPECTATOR, spectators.id))
    alpha = server.guild.add_member(server.env.create_user("alpha", global_name="Alpha"), roles=[cast])
    for player in (alpha, server.world.member("Bravo")):
        await server.command("add", player=player)
    assert "Episode 1" in await confirm(server, "eliminate", player="Alpha")
    (offer,) = [post for post in server.posts("host-log") if "Move **Alpha**" in post.content]
    log = server.bot.get_channel(server.channel("host-log").id)
    role = log.guild.get_role(spectators.id)
    await log.set_permissions(role, overwrite=discord.PermissionOverwrite(view_channel=True))
    await server.env.settle()
    assert "sealed" in said(await server.host.click(offer, label="Move to the spectators"))
    await log.set_permissions(role, overwrite=None)
    await server.env.settle()
    assert "moved Alpha" in said(await server.host.click(offer, label="Move to the spectators"))
    assert list(server.env.backend.get_guild(server.guild.id).members[alpha.id].role_ids) == [spectators.id]
    await confirm(server, "undo")
    (back,) = [post for post in server.posts("host-log") if "to the cast?" in post.content]
    assert "in the season again" in said(await server.host.click(offer, label="Move to the spectators"))
    assert "moved Alpha" in said(await server.host.click(back, label="Move to the cast"))
    assert list(server.env.backend.get_guild(server.guild.id).members[alpha.id].role_ids) == [cast.id]
    await confirm(server, "eliminate", player="Alpha")
    await confirm(server, "eliminate", player="Bravo", quit=True)
    assert (await roster(server), len((await season(server)).episodes)) == ([], 1)


async def test_stand_ins_pick_and_play(server):
    await server.command("setup")
    await server.command("add", stand_ins=3)
    await host(server, "challenge", candidate="Vega (computer)", channel=server.general)
    assert (await season(server)).latest.stage is Stage.OVER
    assert len(await roster(server)) == 2


async def test_two_absent_players_are_left_to_the_hosts_who_can_seat_them_again(server):
    await to_the_table(server, clock="1m")
    for _ in range(6):
        await server.env.advance_time(65)
    assert "no result" in server.last("host-log").content
    assert "chooses who begins" in await host(server, "challenge")


async def test_an_amendment_voids_the_challenge_only_if_it_changes_who_is_safe(server):
    await to_the_table(server)
    amend = partial(server.order, "amend", round=2, why="A lost bid")
    assert "challenge stands" in await amend(player="Alpha", bids="A1")
    assert (await season(server)).latest.stage is Stage.PLAYING
    assert "voids the pick of Delta" in await amend(player="Echo", bids="A3 B3 H2 I2")
    assert not (await season(server)).record.steps
    assert not [hosted for hosted in await server.bot.hosting.live(server.guild.id) if hosted.game.name == "saturn"]


async def test_erasing_the_loser_takes_their_name_and_final_words_out_of_the_season(server):
    *_, delta, _ = await to_the_table(server)
    await resign(server, delta)
    form = await delta.user.click(server.last(delta), label="Final words")
    await delta.user.submit_modal(form, {"text": "Farewell, friends"})
    path = server.bot.db.path

    async def erase():
        erasure.carry_out(path, partial(erasure.account, account=delta.id))
        assert not [word for word in ("Delta", "Farewell", str(delta.id)) if word.encode() in path.read_bytes()]

    await server.restart(erase)
    assert "Eliminated: Erased player 1" in await host(server, "standings")
    await confirm(server, "undo")
    assert len(await roster(server)) == 4


async def test_a_death_match_elsewhere_is_picked_here_and_recorded_by_a_host(server):
    *_, charlie, delta, _ = await to_the_result(server, death_match="elsewhere", auto_challenge=True)
    *_, question = answers(await charlie.user.click(server.last(charlie), label="Delta"))
    await charlie.user.click(question, label="Confirm")
    assert "You face **Charlie**" in server.last(delta).content
    assert not await server.bot.hosting.live(server.guild.id)
    assert "between Charlie and Delta" in await host(server, "eliminate", player="Echo")
    assert "**Charlie** wins" in await confirm(server, "eliminate", player="Delta")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Echo"]


async def test_a_pick_whose_deadline_passed_while_the_bot_was_down_gets_more_time(server):
    *_, charlie, _, _ = await to_the_result(server, channel=server.general, auto_challenge=True, pick_time="4h")
    await server.restart(partial(server.env.advance_time, DAY))
    await server.env.advance_time(5)
    assert "there is more time" in server.last("announcements").content
    *_, question = answers(await charlie.user.click(server.last(charlie), label="Echo"))
    await charlie.user.click(question, label="Confirm")
    assert (await season(server)).latest.opponent.name == "Echo"
