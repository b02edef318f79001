import discord

from bot.games.saturn import stand_in, visibility
from bot.games.saturn.game import SATURN
from tests.server import DAY, answers, controls, said


async def table(server):
    return (await server.bot.hosting.latest(SATURN, server.guild.id)).state


async def sit(server, **options):
    alpha, bravo = server.world.member("Alpha"), server.world.member("Bravo")
    await server.slash(alpha, "saturn start", opponent=bravo, first=alpha, **options)
    await bravo.click(server.last("general"), label="Join")
    return alpha, bravo


async def resign(player, channel):
    (question,) = answers(await player.slash(channel, "saturn resign"))
    return said(await player.click(question, label="Resign"))


def pinged(server, message):
    return server.env.backend.get_message(message.channel.id, message.id).ping_user_ids


async def test_a_turn_takes_three_taps_and_plays_once(server):
    alpha, bravo = await sit(server)
    board = server.last("general")
    assert pinged(server, board) == [alpha.id]
    assert "It is Alpha's turn" in said(await bravo.click(board, label="Small"))
    pickers = [answers(await alpha.click(board, label="Small"))[-1] for _ in range(2)]
    await server.restart()
    for picker in pickers:
        await alpha.select(picker, ["small inner 3"], custom_id=controls(picker)[0].custom_id)
    assert "for 1 point" in said(await alpha.click(pickers[0], label="Place"))
    assert pinged(server, server.last("general")) == [bravo.id]
    await server.slash(bravo, "saturn pass")
    assert "earlier turn" in said(await alpha.click(pickers[1], label="Place"))
    assert "outer ring came down" in await server.slash(alpha, "saturn place", move="Large Outer 1")
    assert len(server.posts("general")) == 1 and (await table(server)).turn == 4


async def test_only_an_open_game_previews_the_exact_loads(server):
    alpha, _ = await sit(server, mode="open")
    assert "would come down" in await server.slash(alpha, "saturn place", move="large outer 1", preview=True)
    assert "Clearances" in await server.slash(alpha, "saturn board") and (await table(server)).turn == 1
    offered = await alpha.autocomplete(server.general, "saturn place", "move", "l in")
    assert [choice["value"] for choice in offered] == [f"large inner {hole}" for hole in range(1, 8)]
    assert len(await alpha.autocomplete(server.general, "saturn place", "move", "")) == 25
    classic, _ = await sit(server)
    preview = await server.slash(classic, "saturn place", move="large outer 1", preview=True)
    assert "It **falls**" in preview and "Clearances" not in preview and (await table(server)).turn == 1


async def test_a_whole_game_beside_a_stars_match_and_its_rematch(server):
    await server.start()
    alpha, bravo = await sit(server)
    while not (state := await table(server)).is_over:
        await server.slash(
            (alpha, bravo)[state.on_turn],
            "saturn place",
            move=str(stand_in.choose(visibility.public(state), "easy", 1)),
        )
    result = server.last("general")
    assert f"= **{state.position.score(0)}**" in result.content and "The lean was" in result.content
    assert "Only a player" in said(await server.host.click(result, label="Rematch"))
    await alpha.click(result, label="Rematch")
    assert "done already" in said(await bravo.click(result, label="Rematch"))
    await bravo.click(server.last("general"), label="Join")
    assert [player.name for player in (await table(server)).players] == ["Bravo", "Alpha"]
    await resign(alpha, server.general)
    assert "**Bravo** wins" in server.last("general").content


async def test_open_seats_invitations_and_cancelling(server):
    alpha, bravo, charlie, delta = map(server.world.member, ("Alpha", "Bravo", "Charlie", "Delta"))
    await server.slash(alpha, "saturn start", opponent=bravo, players=3)
    assert pinged(server, server.last("general")) == [bravo.id]
    await charlie.click(server.last("general"), label="Join")
    assert "kept for invited" in said(await delta.click(server.last("general"), label="Join"))
    await bravo.click(server.last("general"), label="Leave or decline")
    await alpha.click(server.last("general"), label="Begin now")
    assert (await table(server)).position.hand(0) == (5, 5, 5)
    assert "Only the player who opened" in await server.slash(charlie, "saturn cancel")
    await server.slash(server.host, "saturn cancel")
    await server.slash(delta, "saturn start")
    await server.env.advance_time(DAY + 5)
    assert [post.content.split()[5] for post in server.posts("general")] == ["was", "closed,"]


async def test_only_the_player_who_opened_a_table_can_begin_it_early(server):
    alpha, bravo = await sit(server, players=3)
    waiting = server.last("general")
    for other in (bravo, server.world.member("Watcher"), server.host):
        assert "Only the player who opened" in said(await other.click(waiting, label="Begin now"))
    assert not (await table(server)).players
    await alpha.click(waiting, label="Begin now")
    assert [player.name for player in (await table(server)).players] == ["Alpha", "Bravo"]


async def test_the_clock_runs_out_and_a_stand_in_takes_the_abandoned_seat(server):
    alpha, bravo = await sit(server, clock="5m")
    assert "has not abandoned" in await server.slash(bravo, "saturn takeover")
    await server.env.advance_time(305)
    assert "Alpha timed out" in server.last("general").content
    await server.slash(bravo, "saturn pass")
    await server.slash(bravo, "saturn takeover")
    assert "Vega placed" in server.last("general").content and (await table(server)).turn == 4
    assert "not playing" in await server.slash(alpha, "saturn pass")


async def test_a_table_in_a_thread(server):
    alpha = server.world.member("Alpha")
    with server.env.time_context():
        await server.bot.get_channel(server.general.id).create_thread(
            name="game", type=discord.ChannelType.public_thread
        )
    thread = server.general.threads[0]
    await alpha.slash(thread, "saturn start", stand_ins=1, first=alpha)
    await alpha.slash(thread, "saturn pass")
    assert [post.content.splitlines()[0] for post in thread.history() if not post.flags.ephemeral] == [
        "### 🪐 Saturn, turn 3"
    ]


async def test_a_player_at_two_tables_is_asked_which(server):
    alpha = server.world.member("Alpha")
    for _ in range(2):
        await server.slash(alpha, "saturn start", stand_ins=1, first=alpha)
    assert "more than one table" in await server.slash(alpha, "saturn pass")
    question = answers(await alpha.slash(server.general, "saturn cancel"))[0]
    await alpha.click(question, label=controls(question)[1].label)
    assert (await table(server)).cancelled and "passed" in await server.slash(alpha, "saturn pass")
