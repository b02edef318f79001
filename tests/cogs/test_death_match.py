"""Where a Death Match is played, who may interfere with it, and what its players are told."""

import discord

from tests.cogs.episodes import confirm, host, resign, roster, season, table, to_the_result, to_the_table
from tests.games.stars.desk import SHORT
from tests.server import DAY, NAMES, answers, controls, said


async def hide(server, player, *, hidden=True):
    channel = server.bot.get_channel(server.general.id)
    overwrite = discord.PermissionOverwrite(view_channel=False) if hidden else None
    await channel.set_permissions(await channel.guild.fetch_member(player.id), overwrite=overwrite)
    await server.env.settle()


async def test_a_channel_that_a_player_cannot_see_is_refused(server):
    *_, charlie, delta, _ = await to_the_result(server, channel=server.general)
    await hide(server, delta)
    assert "Delta can't see" in await host(server, "challenge", opponent="Delta")
    assert "Charlie can't see" in await host(server, "challenge", channel=server.channel("host-log"))
    assert not (await season(server)).record.steps
    asked = await host(server, "challenge")
    assert "Done" in asked
    assert "⚠️ Delta can't see" in asked
    assert "Whom do you pick" in server.last(charlie).content


async def test_nobody_loses_on_time_at_a_board_that_they_cannot_see(server):
    *_, charlie, delta, _ = await to_the_result(server, channel=server.general, clock="1h")
    await host(server, "challenge", opponent="Delta")
    await hide(server, charlie)
    await delta.user.click(server.last(delta), label="I go second")
    assert "Charlie can't see" in server.last("host-log").content
    await server.env.advance_time(DAY)
    assert (await table(server)).turn == 1
    assert "clock is paused" in await server.command("status")
    assert "Charlie can't see" in await server.command("resume")
    assert "Charlie can't see" in await server.command("check")
    await hide(server, charlie, hidden=False)
    assert "Reason: Mended" in await server.command("resume", why="Mended")
    await server.env.advance_time(3610)
    assert (await table(server)).turn == 2


async def test_with_no_channel_the_host_is_asked_where(server):
    *_, charlie, _, _ = await to_the_result(server)
    (status,) = answers(await server.world.command("status"))
    *_, question = answers(await server.host.click(status, label="Start the challenge"))
    assert not (await season(server)).record.steps
    assert "Done" in said(await server.host.select(question, [server.general]))
    assert (await season(server)).latest.channel == server.general.id
    assert "Whom do you pick" in server.last(charlie).content
    await confirm(server, "undo")
    (question,) = answers(await server.host.slash(server.general, "season challenge", opponent="Echo"))
    await server.host.click(question, label="Outside the bot")
    assert "You face **Echo**" in server.last(charlie).content
    assert "\n## ⚔️" in server.last("host-log").content


async def test_the_status_leads_with_the_episode_and_a_start_that_skips_it_asks_first(server):
    await to_the_result(server, channel=server.general)
    assert "**Next:** `/season challenge` asks Charlie" in await server.command("status")
    await host(server, "challenge")
    (status,) = answers(await server.world.command("status"))
    assert status.content.startswith("## ⚔️ Episode 1: Charlie")
    assert [button.label for button in controls(status)] == ["Pause", "Undo", "Refresh", "Check"]
    await confirm(server, "undo")
    assert "Episode 1 has no loser yet" in await server.order("start")
    assert len((await season(server)).episodes) == 2


async def test_a_host_who_plays_the_death_match_cannot_referee_it(server):
    await server.command("setup")
    bravo = server.world.member("Bravo")
    for player in (server.host, bravo):
        await server.command("add", player=player)
    await host(server, "challenge", candidate="Host", opponent="Bravo", channel=server.general)
    await bravo.user.click(server.last(bravo), label="I begin")
    for name, options in (("undo", {}), ("pause", {}), ("eliminate", {"player": "Bravo"})):
        assert "another host" in await host(server, name, **options)
    assert "**Bravo** wins" in await confirm(server, "eliminate", player="Host")


async def test_a_replay_keeps_the_pause(server):
    *_, charlie, delta, _ = await to_the_table(server)
    await server.command("pause")
    await server.slash(charlie, "saturn place", move="small outer 5")
    await server.slash(delta, "saturn place", move="small outer 13")
    for player in (charlie, delta) * 3:
        await server.slash(player, "saturn pass")
    assert len((await season(server)).latest.tables) == 2
    assert (await table(server)).paused


async def test_resigning_among_several_tables_still_asks_before_it_ends_a_season(server):
    *_, delta, _ = await to_the_table(server)
    await server.env.advance_time(1)
    await server.slash(delta, "saturn start", stand_ins=1, first=delta)
    (which,) = answers(await delta.slash(server.general, "saturn resign"))
    assert "leaves the season" in said(await delta.click(which, label="1. Death Match: Charlie and Delta"))
    assert len(await roster(server)) == 5


async def test_a_typed_pick_is_one_tap_from_made_and_calls_no_host(server):
    *_, charlie, delta, _ = await to_the_result(server, channel=server.general, auto_challenge=True)
    assert (await server.write(charlie, "I pick delta!")).startswith("Face **Delta**")
    assert "Delta chooses who begins" in said(await charlie.user.click(server.last(charlie), label="Confirm"))
    assert "Choose who begins" in await server.write(delta, "I go first")
    await delta.user.click(server.last(delta), label="I begin")
    assert await server.write(charlie, "Nervous now.") == ""
    assert "A message is no move" in await server.write(charlie, "small outer 5")
    await resign(server, charlie)
    await server.write(charlie, "Thanks, all of you.")
    assert [button.label for button in controls(server.last(charlie))] == ["Final words"]
    assert not (await server.match()).talk.calls
    assert "Nervous now." in server.text("host-log")


async def test_a_question_at_the_pick_can_still_go_to_the_hosts_unless_it_is_only_a_choice(server):
    *_, charlie, delta, _ = await to_the_result(server, channel=server.general, auto_challenge=True)
    for choice in ("Delta?", f"{delta.mention}?", "Delta or Echo?"):
        await server.write(charlie, choice)
    assert not (await server.match()).talk.questions
    questions = ["Could you wait for me?", "If I pick Delta and they are away all week, what happens to us?"]
    for question in questions:
        await server.write(charlie, question)
    assert [asked.text for asked in (await server.match()).talk.questions] == questions


async def test_a_typed_pick_is_understood_with_no_main_match(server):
    await server.command("setup")
    alpha, *others = [server.world.member(name) for name in ("Alpha", "Bravo", "Charlie")]
    for player in (alpha, *others):
        await server.command("add", player=player)
    await host(server, "challenge", candidate="Alpha", channel=server.general)
    assert "Tap a name" in await server.write(alpha, "Bravo or Charlie, hmm")
    await server.write(alpha, "I pick Bravo")
    await alpha.user.click(server.last(alpha), label="Confirm")
    assert (await season(server)).latest.opponent.name == "Bravo"
    assert "don't have a seat" in await server.write(others[1], "I pick Alpha")
    await confirm(server, "eliminate", player="Alpha")
    assert "final words" in await server.write(alpha, "Farewell")
    await server.order("garnets", season="reset")
    assert "don't have a seat" in await server.write(alpha, "Farewell")


async def test_players_hear_in_private_of_what_the_hosts_decide_and_take_back(server):
    *_, charlie, delta, _ = await to_the_result(server, channel=server.general, auto_challenge=True, pick_time="1h")
    await server.env.advance_time(3610)
    assert "has run out" in server.last(charlie).content
    assert "passed that to the hosts" in await server.write(charlie, "Delta, please")
    await host(server, "challenge", opponent="Delta")
    assert "You face **Delta**" in server.last(charlie).content
    await confirm(server, "eliminate", player="Delta")
    await confirm(server, "undo")
    assert "Delta is back in the season" in server.last(delta).content
    await host(server, "challenge", channel=server.general)
    assert "takes back the seating" in await confirm(server, "undo")
    await confirm(server, "undo")
    assert "takes back the pick of Delta" in server.last(delta).content


async def test_an_automatic_challenge_with_nobody_to_pick_calls_the_hosts(server):
    await server.start(2, starting_sparks=20, end_sparks=15)
    await host(server, "settings", channel=server.general, auto_challenge=True)
    await server.play("A1 B1")
    await server.close()
    assert "can't start by itself" in server.text("host-log")


async def test_the_result_the_elimination_and_the_farewell_keep_their_order_however_it_ends(server):
    async def passes(loser):
        await server.slash(loser, "saturn pass")

    async def runs_out_of_time(loser):
        await server.env.advance_time(65)

    async def plays_to_the_end(winner, loser, last_turn):
        await server.slash(winner, "saturn place", move="small outer 5")
        for player in (loser, winner, loser, winner, loser):
            await server.slash(player, "saturn pass")
        server.env.inject_error("POST", f"/channels/{server.general.id}/messages", status=503)
        await last_turn(winner)

    async def ends_early(ending):
        server.env.inject_error("POST", f"/channels/{server.general.id}/messages", status=503)
        await ending

    await server.command("setup")
    await host(server, "settings", channel=server.general, clock="1m")
    alpha, *others = [server.world.member(name) for name in NAMES[:5]]
    for player in (alpha, *others):
        await server.command("add", player=player)
    endings = (
        lambda loser: plays_to_the_end(alpha, loser, passes),
        lambda loser: plays_to_the_end(alpha, loser, runs_out_of_time),
        lambda loser: ends_early(resign(server, loser)),
        lambda loser: ends_early(confirm(server, "eliminate", player=NAMES[4])),
    )
    for loser, name, ending in zip(others, NAMES[1:5], endings, strict=True):
        await host(server, "challenge", candidate=name, opponent="Alpha")
        await alpha.user.click(server.last(alpha), label="I begin")
        assert server.last("announcements").id < server.last("general").id
        await ending(loser)
        await server.env.advance_time(2)
        result, elimination, farewell = map(server.last, ("general", "announcements", loser))
        assert "Alpha** wins" in result.content or "cancelled by the hosts" in result.content
        assert f"**{name}** leaves" in elimination.content and "is over" in farewell.content
        assert result.id < elimination.id < farewell.id


async def test_a_stand_ins_typed_name_gets_its_confirm_button_after_a_rehearsal(server):
    await server.command("add", stand_ins=3)
    (alpha,) = await server.start(1, **SHORT)
    await server.play()
    await server.close()
    await host(server, "challenge", candidate="Alpha", channel=server.general)
    name = (await season(server)).latest.choices[0].short_name
    for typed in (name.lower(), f"I pick {name.upper()}", f"{name} (computer)", f"{name}?", f"Can I pick {name}?"):
        assert (await server.write(alpha, typed)).startswith(f"Face **{name}**")
        assert [button.label for button in controls(server.last(alpha))] == ["Confirm"]
