import discord
import pytest

from bot.chat.core import PERMISSIONS
from bot.games.stars.rules.phase import Phase
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import CASES, HOUR, answers, controls, finish_round, said

SLOTS = {"announcements", "host-log", *(f"size-{size}" for size in range(1, 6))}


def can(server, member, channel):
    return discord.Permissions(
        server.env.backend.compute_permissions(server.guild.id, member.id, server.channel(channel).id)
    )


def set_bot_permissions(server, **changes):
    permissions = discord.Permissions(PERMISSIONS.value)
    permissions.update(**changes)
    server.env.backend.edit_role(server.guild.id, server.guild.me.top_role.id, {"permissions": permissions.value})


async def test_setup_makes_channels_once_and_only_with_what_the_bot_may_grant(server):
    watcher = server.world.member("Watcher")
    await server.command("setup")
    made = {name: channel.id for name, channel in server.guild.channels.items()}
    await server.command("setup")
    assert {name: channel.id for name, channel in server.guild.channels.items()} == made
    assert made.keys() == {*SLOTS, "general", "When Stars Align"}
    assert can(server, watcher, "size-3").view_channel and not can(server, watcher, "size-3").send_messages
    assert can(server, server.host, "host-log").send_messages and not can(server, watcher, "host-log").view_channel
    for overwrite in (each for slot in SLOTS for each in server.env.backend.get_channel(made[slot]).overwrites):
        touched = discord.Permissions(overwrite.allow | overwrite.deny)
        assert touched <= PERMISSIONS and not touched.manage_roles
    assert "✅" in await server.command("check")


async def test_setup_names_what_it_lacks_and_uses_existing_channels(server):
    set_bot_permissions(server, manage_channels=False, manage_roles=False)
    refusal = await server.command("setup")
    assert "Manage Channels" in refusal and "Manage Roles" in refusal
    set_bot_permissions(server)
    assert "channel of its own" in await server.command("setup", announcements=server.general, host_log=server.general)
    await server.command("setup", announcements=server.general, size_1=server.general)
    await server.start()
    assert not {"announcements", "size-1"} & server.guild.channels.keys()
    assert server.text("general").index("# When Stars Align") < server.text("general").index("Size 1 stars")


async def test_every_host_command_and_button_checks_for_itself(server):
    alpha, *_ = await server.start()
    samples = {discord.AppCommandOptionType.string: "x", discord.AppCommandOptionType.integer: 1}
    for command in server.bot.tree.get_command("host").commands:
        options = {option.name: samples[option.type] for option in command.parameters if option.required}
        assert "Only a host" in await server.slash(alpha, command.qualified_name, **options)
    screens = [answers(await server.world.command(name))[0] for name in ("status", "cancel")]
    server.env.backend.edit_member(server.guild.id, server.host.id, {"role_ids": []})
    for screen, label in [(screens[0], item.label) for item in controls(screens[0])] + [(screens[1], "Confirm")]:
        assert "Only a host" in said(await server.host.click(screen, label=label))
    assert (await server.match()).round == 1


async def test_the_commands_fit_discords_limits(server):
    def characters(part):
        inner = [*part.get("options", []), *part.get("choices", [])]
        assert len(part.get("options", [])) <= 25 and len(part.get("description", "")) <= 100
        return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(
            map(characters, inner)
        )

    assert all(characters(command.to_dict(server.bot.tree)) < 8000 for command in server.bot.tree.get_commands())


async def test_a_preview_acts_once_and_only_on_what_it_showed(server):
    alpha, *_ = await server.start()
    await server.write(alpha, "A5 B5")
    stale, dismissed, fresh = [
        answers(await server.world.command("strike", player="Alpha", why="x"))[0] for _ in range(3)
    ]
    await server.host.click(dismissed, label="Never mind")
    await server.write(alpha, "C1 D1")
    assert "moved on" in said(await server.host.click(stale, label="Confirm"))
    await server.env.advance_time(HOUR)
    assert "15 minutes" in said(await server.host.click(fresh, label="Confirm"))
    assert str((await server.match()).allowance(0).placed) == "A5 B5 C1 D1"


async def test_an_old_status_screen_cannot_close_a_later_round(server):
    await server.start()
    first, second = [answers(await server.world.command("status"))[0] for _ in range(2)]
    await server.host.click(first, label="Close now")
    assert "Round 2" in said(await server.host.click(first, label="Confirm"))
    assert "moved on" in said(await server.host.click(second, label="Close now"))
    await server.host.click(first, label="Extend")
    await server.host.click(first, label="Confirm")
    assert ((await server.match()).deadline - server.env.now()).total_seconds() == 30 * HOUR


async def test_a_host_who_plays_sees_no_secret(server):
    alpha = server.world.member("Alpha")
    await server.command("setup")
    assert "can read" in await server.command("add", player=server.host)
    await server.start([alpha], review_rounds=True)
    await alpha.send_dm("My secret plan")
    await alpha.send_dm("K4 L3")
    seen = await server.command("status") + await server.command("check") + await server.close()
    assert "✅ Alpha" in seen and "withholding" in server.text("host-log")
    assert not any(secret in seen + server.text("host-log") for secret in ("K4", "secret plan"))


async def test_edits_corrections_and_votes_are_withheld_from_a_log_that_a_player_can_read(server):
    alpha, *_ = await server.start([*map(server.world.member, ("Alpha", "Bravo", "Charlie")), server.host], **SHORT)
    other_host = server.guild.add_member(server.env.create_user("mod"), roles=[server.guild.roles["Stars Host"]])

    async def order(name, **options):
        preview = answers(await other_host.slash(server.general, f"host {name}", why="x", **options))[-1]
        assert "Done" in said(await other_host.click(preview, label="Confirm"))

    await alpha.user.edit(await alpha.send_dm("My plan"), "My second thoughts")
    await order("bid", player="Alpha", bids="K4 L3")
    await order("strike", player="Alpha")
    await server.play(*TIED_SLIPS)
    await server.play()
    assert "is counted" in await server.slash(alpha, "vote", player="Charlie")
    readable = server.text("host-log") + server.text("announcements")
    for secret in ("second thoughts", "K4 L3", "voted for"):
        assert secret not in readable


async def test_stepping_out_of_a_seat_does_not_open_the_log_until_the_next_round(server):
    alpha, _ = await server.start([server.world.member("Alpha"), server.host])
    await server.order("substitute", player="Host", stand_in=True, why="Back soon")
    await alpha.send_dm("K4 L3")
    assert "K4" not in server.text("host-log")
    await server.close()
    await alpha.send_dm("M4 N3")
    assert "M4 N3" in server.text("host-log")


async def test_the_log_is_checked_afresh_for_every_secret(server):
    alpha, bravo, _ = await server.start()
    await alpha.send_dm("first secret")
    server.env.backend.edit_member(server.guild.id, bravo.id, {"role_ids": [server.guild.roles["Stars Host"].id]})
    await alpha.send_dm("second secret")
    assert "Bravo can read" in await server.command("check")
    server.env.backend.edit_member(server.guild.id, bravo.id, {"role_ids": []})
    await alpha.send_dm("third secret")
    assert [f"{word} secret" in server.text("host-log") for word in ("first", "second", "third")] == [True, False, True]


async def test_a_deleted_channel_holds_up_only_itself_until_it_is_mended(server):
    await server.start()
    server.env.backend.delete_channel(server.channel("size-2").id)
    await server.play("A5 B5")
    await server.play("A1")
    assert "Round 2 revealed" in server.text("announcements") and server.text("host-log").count("I can't post") == 1
    assert "size-2 channel is missing" in await server.command("check")
    assert "2 posts waiting" in await server.command("status")
    await server.command("setup")
    assert [post.content.splitlines()[0] for post in server.posts("size-2")] == [
        "## Round 1 · size 2",
        "## Round 2 · size 2",
    ]


async def test_posts_wait_for_a_lost_permission_and_go_as_soon_as_it_is_back(server):
    await server.start()
    channel = server.env.backend.get_channel(server.channel("size-2").id)
    own = next(overwrite for overwrite in channel.overwrites if overwrite.target_id == server.bot.user.id)
    server.env.backend.delete_overwrite(channel.id, own.target_id)
    await server.play("A5 B5")
    assert "I lack Send Messages" in await server.command("check")
    assert "Round 1" in server.text("size-1") and "Round 1" not in server.text("size-2")
    server.env.backend.set_overwrite(channel.id, own)
    await server.env.settle()
    assert server.text("size-2").count("Round 1") == server.text("host-log").count("I can't post") == 1


async def test_a_broken_host_log_is_reported_in_private(server):
    await server.start()
    server.env.backend.delete_channel(server.channel("host-log").id)
    await server.play("A5 B5")
    assert "The channel is gone" in server.last(server.host).content


async def test_review_reveal_and_decide(server):
    await server.start(2, **SHORT, review_finale=True)
    await server.play("A1 B1", "E1 F1")
    await server.write(server.players[0], "bid C1")
    assert "for your review" in await server.close()
    await server.command("reveal", step=True)
    assert "The finale" not in server.text("announcements")
    assert "no standings" in await server.slash(server.host, "stars standings")
    await server.command("reveal")
    assert (await server.match()).ended.candidate == 1
    await server.command("start")
    await server.play()
    await server.play()
    await server.command("reveal")
    assert "Either pick" in await server.command("decide")
    await server.command("decide", player="bravo")
    assert "The host picked" in server.last("announcements").content


async def test_cancelling_needs_a_confirmation_and_frees_the_server(server):
    await server.start()
    assert "already running" in await server.command("start")
    assert "are fixed" in await server.command("rules", star_maximum=4)
    await server.command("cancel")
    assert (await server.match()).phase is Phase.BIDDING
    await server.order("cancel")
    assert "daily at 21:00 UTC" in await server.command("deadline", when="daily at 21:00 utc")
    assert "has started" in await server.command("start")


async def test_a_new_season_keeps_the_history(server):
    alpha, *_ = await server.start(**SHORT)
    assert "match is running" in await server.command("garnets", season="reset")
    await server.command("garnets", player=alpha, change=-1, why="=SUM(A1)")
    await server.play("A1 B1", "E1 F1 G1")
    await server.play()
    await server.order("garnets", season="reset")
    assert await server.balances() == [0, 0, 0] and "season 1" in await server.slash(alpha, "garnets history")
    ledger = server.file(answers(await server.world.command("garnets", season="export"))[0].attachments[0]).decode()
    assert "Alpha,-1,Set by Host: =SUM(A1)" in ledger
    preview = answers(await server.world.command("reopen", why="x"))[0]
    assert "season has ended" in said(await server.host.click(preview, label="Confirm"))


async def test_a_map_is_shown_for_approval_and_then_played_on(server):
    sheet = b"star;size;x;y;reach\nA;1;0;0;B C\nB;2;1,5;0;A\nC;3;0;2;"
    assert "C does not reach A" in await server.command("map", file=("mine.csv", sheet))
    assert "1 MB" in await server.command("map", file=("big.csv", b"x" * 1_000_001))
    assert "Links cross" in await server.order("map", file=("crossed.json", (CASES / "crossed_map.json").read_bytes()))
    assert "No loop can enclose" in await server.order("map", file=("mine.csv", sheet + b"A"))
    alpha, *_ = await server.start()
    assert "no star D" in await server.write(alpha, "A5 D5")


@pytest.mark.parametrize("rehearsal", [None, False])
async def test_stand_ins_fill_seats_and_a_rehearsal_leaves_the_garnets_alone(server, rehearsal):
    server.players = [alpha := server.world.member("Alpha")]
    await server.command("setup")
    await server.command("add", player=alpha, stand_ins=2)
    await server.command("rules", **SHORT, close_when_done=True)
    await server.command("start", **({} if rehearsal is None else {"rehearsal": rehearsal}))
    while (await server.match()).phase is Phase.BIDDING:
        await finish_round(alpha.user)
    match = await server.match()
    assert server.text("announcements").count("(computer)") == 1
    assert all(match.last.stakes[1:])
    assert (match.start.rehearsal, match.ended.candidate) == (rehearsal is None, 0)


async def test_everyone_is_refused_as_the_host_role(server):
    watcher = server.world.member("Watcher")
    await server.command("setup")
    assert "make everyone a host" in await server.command("setup", host_role=server.guild.default_role)
    assert "Only a host" in await server.slash(watcher, "host status")
    assert not can(server, watcher, "host-log").view_channel


async def test_a_new_host_role_takes_the_old_ones_place_in_the_channels(server):
    mods = server.guild.create_role("Mods")
    mod = server.guild.add_member(server.env.create_user("mod"), roles=[mods])
    await server.command("setup")
    await server.command("setup", host_role=mods)
    assert can(server, mod, "host-log").view_channel and not can(server, server.host, "host-log").view_channel
    assert "✅" in await server.slash(mod, "host check")


async def test_a_map_that_lists_each_link_once_is_read_with_a_warning(server):
    await server.command("setup")
    sheet = b"star,size,x,y,reach\nA,1,0,0,B C\nB,1,3,4,C\nC,1,9,0,"
    assert "once" in await server.order("map", file=("once.csv", sheet))
