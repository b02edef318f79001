"""A game that the source has never heard of is a Main Match once it is listed in the catalogue and the client."""

import pytest

from bot import client
from bot.rehearsal.world import add_server
from bot.store import servers
from tests.cogs.episodes import confirm, host, roster, to_the_result
from tests.server import HOUR, NAMES, Server, answers, said
from tests.toy import TOY, Toy


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setattr(client, "GAMES", (*client.GAMES, TOY))
    monkeypatch.setattr(client, "COGS", (Toy, *client.COGS))


async def start(server):
    await server.command("setup")
    players = [server.world.member(name) for name in NAMES[:3]]
    for player in players:
        await server.command("add", player=player)
    assert "has started" in await server.slash(server.host, "toy")
    return players


async def test_it_is_heard_closed_and_followed_by_the_season(server):
    alpha, bravo, charlie = await start(server)
    assert await server.write(alpha, "41") == "Your number is 41."
    await server.write(bravo, "17")
    assert "41" in server.text("host-log")
    assert "41" not in server.text("announcements")
    (panel,) = answers(await server.world.command("status"))
    assert "2 have sent" in panel.content
    assert "2 have sent" in said(await server.host.click(panel, label="Refresh"))

    await server.command("close")
    assert "Alpha 41, Bravo 17 and Charlie 0" in server.text("announcements")
    assert "Tokens: Alpha" in await host(server, "standings")
    await host(server, "challenge", channel=server.general)
    assert "Face **Bravo**" in await server.write(charlie, "Bravo")
    await confirm(server, "eliminate", player="Charlie")
    assert await roster(server) == ["Alpha", "Bravo"]


async def test_no_second_match_runs_beside_it_until_it_is_cancelled(server):
    alpha, *_ = await start(server)
    assert "already running" in await server.command("start")
    assert "players are fixed" in await server.command("add", stand_ins=1)
    assert "another game" in await server.slash(alpha, "bid", bids="A5")
    assert "another game" in said(await alpha.user.slash("bid", bids="A5"))
    await server.command("cancel")
    assert "Episode" not in await host(server, "standings")
    assert "has started" in await server.command("start")
    assert "already running" in await server.slash(server.host, "toy")


async def test_its_deadline_moves_and_a_message_missed_meanwhile_counts(server):
    _, bravo, _ = await start(server)
    await server.command("deadline", when="+1h")
    await server.restart(meanwhile=lambda: bravo.send_dm("9"))
    await server.env.advance_time(HOUR + 10)
    assert "The numbers" not in server.text("announcements")
    await server.env.advance_time(HOUR)
    assert "The numbers: Bravo 9" in server.text("announcements")


async def test_the_guard_keeps_its_secrets(server):
    alpha, bravo, _ = await start(server)
    places = await servers.places(server.bot.db, server.guild.id)
    server.env.backend.add_member_role(server.guild.id, bravo.id, places[servers.HOST_ROLE])
    await server.write(alpha, "4141")
    assert "4141" not in server.text("host-log")
    assert "Bravo can read" in await server.command("check")


async def test_a_player_of_two_games_is_asked_which_server(server):
    alpha, *_ = await start(server)
    other = Server(await add_server(server.env, "Planetarium"))
    await other.start([other.guild.add_member(alpha.user), other.world.member("Hotel")])
    assert "more than one server" in await server.write(alpha, "8")
    await alpha.user.click(server.last(alpha), label="Observatory")
    assert server.last(alpha).content == "Your number is 8.\n📍 In **Observatory**"


async def test_it_closes_the_match_before_it_to_corrections(server):
    await to_the_result(server)
    await server.slash(server.host, "toy")
    (preview,) = answers(await server.world.command("reopen", why="Too soon"))
    assert "newer match" in said(await server.host.click(preview, label="Confirm"))
