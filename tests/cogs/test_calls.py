"""Players calling the hosts, and the hosts' answers."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.test_privacy import decline
from tests.games.stars.desk import SHORT
from tests.server import DAY, said

QUESTION = "can I get an alliance chat"
VIEW = discord.Permissions(view_channel=True, read_message_history=True).value


async def call(server, player):
    assert "passed that to the hosts" in await server.write(player, f"hosts, {QUESTION}")


def calls(server):
    return [post for post in server.channel("host-log").history() if "🙋" in post.content]


def pinged(server, post):
    stored = server.env.backend.get_message(post.channel.id, post.id)
    return [*stored.ping_role_ids, *stored.ping_user_ids]


async def test_a_question_goes_to_the_hosts_only_by_its_button_and_once(server):
    alpha, *_ = await server.start()
    await alpha.send_dm(QUESTION)
    offer = server.last(alpha)
    assert calls(server) == []
    assert "passed that to the hosts" in said(await alpha.user.click(offer, label="Ask the hosts"))
    assert "already" in said(await alpha.user.click(offer, label="Ask the hosts"))
    (post,) = calls(server)
    assert QUESTION in post.content
    assert pinged(server, post) == [server.guild.roles["Stars Host"].id]


async def test_a_thread_has_one_post_for_each_message_and_its_outcome(server):
    alpha, *_ = await server.start()
    await alpha.send_dm("status")
    await call(server, alpha)
    answered, called = (post.content for post in server.thread("Alpha"))
    assert answered.endswith("> status\n-# I answered that.")
    assert called.endswith(f"{QUESTION}\n🙋 I passed their message on to you, in the log.")


async def test_each_player_pings_at_most_once_in_ten_minutes(server):
    alpha, bravo, _ = await server.start()
    for player in (alpha, alpha, bravo):
        await call(server, player)
    await server.restart()
    await server.env.advance_time(599)
    await call(server, alpha)
    await server.env.advance_time(1)
    await call(server, alpha)
    assert [bool(pinged(server, post)) for post in calls(server)] == [True, False, True, False, True]


async def test_a_role_that_cannot_be_pinged_is_made_up_for(server):
    await server.command("setup", host_role=server.guild.create_role("Mods"))
    alpha, *_ = await server.start()
    await call(server, alpha)
    assert pinged(server, calls(server)[0]) == [server.host.id]


async def test_the_reply_button_answers_in_the_confessional_even_after_a_restart(server):
    alpha, bravo, _ = await server.start()
    await call(server, alpha)
    assert QUESTION in await server.command("status")
    form = await server.host.click(calls(server)[0], label="Reply")
    await server.restart()
    assert "Sent to Alpha" in said(await server.host.submit_modal(form, {"text": "Yes, **ask** @everyone"}))
    answer = server.last(alpha).content
    assert "**Host**, a host in Observatory, answers" in answer
    assert "> Yes, \\*\\*ask" in answer
    assert "Yes" in server.thread("Alpha")[-1].content
    assert "Yes" not in server.text(bravo) + server.text("announcements")
    assert QUESTION not in await server.command("status")


@pytest.mark.parametrize("how", ["button", "command"])
async def test_a_ruling_is_announced_without_the_asker(server, how):
    alpha, *_ = await server.start()
    await call(server, alpha)
    if how == "button":
        form = await server.host.click(calls(server)[0], label="Rule for all")
        await server.host.submit_modal(form, {"text": "Alliances are allowed"})
    else:
        await server.command("reply", player="Alpha", text="Alliances are allowed", ruling=True)
    assert server.last("announcements").content == "⚖️ **A ruling for everyone, by Host**\n> Alliances are allowed"
    assert "has ruled for everyone" in server.last(alpha).content


async def test_a_reply_needs_a_host_and_a_reader(server):
    alpha, *_ = await server.start()
    assert "Choose the `player`" in await server.command("reply", text="Hello")
    await call(server, alpha)
    form = await server.host.click(calls(server)[0], label="Reply")
    await server.order("substitute", player="Alpha", to=(echo := server.world.member("Echo")), why="Left")
    assert "has left the match" in said(await server.host.submit_modal(form, {"text": "For Alpha alone"}))
    assert "For Alpha alone" not in server.text(echo)
    form = await server.host.click(calls(server)[0], label="Rule for all")
    readers = server.guild.create_role("Readers", permissions=discord.Permissions.none())
    server.env.backend.set_overwrite(server.channel("host-log").id, Overwrite(readers.id, 0, VIEW, 0))
    server.env.backend.edit_member(server.guild.id, server.host.id, {"role_ids": [readers.id]})
    assert "Only a host" in said(await server.host.submit_modal(form, {"text": "No"}))


async def test_a_reply_to_a_decliner_is_refused_with_the_reason(server):
    alpha, *_ = await server.start()
    await call(server, alpha)
    await decline(alpha, server.posts(alpha)[0])
    form = await server.host.click(calls(server)[0], label="Reply")
    assert "has declined their seat" in said(await server.host.submit_modal(form, {"text": "Please stay"}))
    assert "Please stay" not in server.text(alpha) + server.text("host-log")
    assert QUESTION in await server.command("status")


async def test_a_seated_host_sees_none_of_it_and_another_is_called(server):
    alpha, _ = await server.start([server.world.member("Alpha"), server.host])
    other = server.guild.add_member(server.env.create_user("other"), roles=[server.guild.roles["Stars Host"]])
    await call(server, alpha)
    assert QUESTION not in server.text("host-log") + await server.command("status")
    (notice,) = calls(server)
    assert "Alpha" not in notice.content
    assert pinged(server, notice)
    await server.command("reply", player="Alpha", text="Boo")
    assert QUESTION in await server.slash(other, "host status")


async def finish(server):
    """Bravo is the candidate."""
    players = await server.start(2, **SHORT)
    await server.play("A1 B1", "E1")
    await server.play()
    return players


async def test_the_confessional_stays_open_between_matches(server):
    alpha, bravo = await finish(server)
    assert "Bravo picks an opponent" in server.last(alpha).content
    assert "you pick an opponent" in server.last(bravo).content
    assert "is over, and that went to its hosts" in await server.write(alpha, "Thanks for the game")
    assert await server.write(alpha, "It was fun") == ""
    assert "It was fun" in server.thread("Alpha")[-1].content
    assert "passed that to the hosts" in await server.write(bravo, "I pick Alpha")
    assert "I pick Alpha" in calls(server)[0].content
    assert "I pick Alpha" in await server.command("status")
    await server.env.advance_time(30 * DAY)
    assert "don't have a seat" in await server.write(alpha, "Anyone there")


async def test_a_pick_sent_while_the_bot_was_away_is_not_lost(server):
    _, bravo = await finish(server)
    await server.restart(lambda: bravo.send_dm("I pick Alpha"))
    assert "I pick Alpha" in calls(server)[0].content


async def test_final_words_reach_the_hosts_in_the_next_match_but_not_its_players(server):
    _, bravo = await finish(server)
    await server.command("remove", name="Bravo")
    await server.command("add", player=(echo := server.world.member("Echo")))
    await server.command("start")
    await bravo.send_dm("Farewell")
    form = await server.host.click(calls(server)[0], label="Reply")
    await server.host.submit_modal(form, {"text": "Well played"})
    assert "Well played" in server.last(bravo).content
    server.env.backend.edit_member(server.guild.id, echo.id, {"role_ids": [server.guild.roles["Stars Host"].id]})
    await bravo.send_dm("Echo is a snake")
    assert "snake" not in server.text("host-log")
