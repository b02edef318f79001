"""Discord refuses a history or a file, and nothing is lost in silence."""

import asyncio

import pytest

from bot.cogs import inbox
from bot.store import servers
from tests.cogs.test_stakes import make_host
from tests.server import answers, said


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(inbox, "_PAUSES", (0.01,) * len(inbox._PAUSES))


def send_unnoticed(server, player, text):
    server.env.backend.create_message(player.user.dm_channel.id, player.id, text, broadcast=False)


def refuse_history(server, player, status, code, times):
    path = f"/channels/{player.user.dm_channel.id}/messages"
    server.env.inject_error("GET", path, status=status, code=code, times=times)


@pytest.mark.parametrize(("status", "code", "times"), [(403, 50001, 1), (404, 10003, 1), (403, 0, 4)])
@pytest.mark.parametrize("closer", ["clock", "host"])
async def test_a_passing_refusal_of_a_history_loses_no_bid(server, status, code, times, closer):
    alpha, *_ = await server.start(reminders=False)
    send_unnoticed(server, alpha, "bid A5 B5")
    refuse_history(server, alpha, status, code, times)
    await (server.to_deadline() if closer == "clock" else server.close())
    assert str((await server.match()).reveals[1].slips[0]) == "A5 B5"
    assert "won't let me read" not in server.text("host-log")


@pytest.mark.parametrize("code", [50001, 50007])
async def test_after_a_lasting_one_the_round_closes_and_the_hosts_hear_whose(server, code):
    _, bravo, _ = await server.start(reminders=False)
    refuse_history(server, bravo, 403, code, None)
    await server.to_deadline()
    assert (await server.match()).round == 2
    assert server.text("host-log").count("read the confessional of Bravo,") == 1
    server.env.backend.faults.clear()
    await server.to_deadline()
    assert server.text("host-log").count("read the confessional of") == 1


@pytest.mark.parametrize(("status", "code", "reason"), [(400, 20009, "explicit"), (403, 400001, "limited uploads")])
async def test_a_post_whose_file_is_refused_goes_without_it(server, status, code, reason):
    await server.start()
    path = f"/channels/{server.channel('announcements').id}/messages"
    for round in (1, 2):
        server.env.inject_error("POST", path, status=status, code=code, times=1)
        await server.play("A5 B5")
        (reveal,) = [post for post in server.posts("announcements") if post.content.startswith(f"## Round {round}")]
        assert not reveal.attachments
    assert server.text("host-log").count(reason) == 1
    assert reason in await server.command("check")
    await server.play("C5")
    assert server.last("announcements").attachments
    assert "in order" in await server.command("check")


async def test_so_does_an_answer(server):
    alpha, *_ = await server.start()
    server.env.inject_error("PATCH", "/webhooks/*", status=403, code=400001, times=1)
    result = await alpha.slash(server.general, "stars map")
    assert not any(message.attachments for message in answers(result))
    assert "limited uploads" in said(result)
    assert len(answers(result)) == 2


async def members_of_thread(server, name):
    (thread,) = [thread for thread in server.channel("host-log").threads if thread.name == name]
    return {int(member["user_id"]) for member in await server.bot.http.get_thread_members(thread.id)}


async def test_known_hosts_with_no_stake_are_added_to_each_thread(server):
    alpha, bravo, _ = await server.start()
    await server.write(alpha, "A quiet start")
    assert server.host.id in await members_of_thread(server, "Alpha")
    second = server.world.member("Hotel")
    places = await servers.places(server.bot.db, server.guild.id)
    for newcomer in (second, bravo):
        await make_host(server, newcomer)
        await server.slash(newcomer, "host status")
    server.env.backend.remove_member_role(server.guild.id, bravo.id, places[servers.HOST_ROLE])
    await server.write(alpha, "And more")
    assert await members_of_thread(server, "Alpha") - {server.bot.user.id} == {server.host.id, second.id}


async def test_a_burst_from_a_large_cast_shares_its_checks(server, monkeypatch):
    monkeypatch.setattr("bot.chat.courier._GATHERING", 0.3)
    players = await server.start([server.world.member(f"Player {letter}") for letter in "ABCDEFGHIJKLMNOPQRST"], 0)
    checks = []
    fetch = server.bot.fetch_guild

    async def slow_fetch(*arguments, **options):
        checks.append(arguments)
        await asyncio.sleep(0.2)
        return await fetch(*arguments, **options)

    monkeypatch.setattr(server.bot, "fetch_guild", slow_fetch)
    for player in players:
        server.env.backend.create_message(player.user.dm_channel.id, player.id, "Dear diary")
        await asyncio.sleep(0)
    await server.env.settle()
    assert server.text("host-log").count("Dear diary") == 20
    assert len(checks) <= 4
