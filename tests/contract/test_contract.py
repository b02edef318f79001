"""What every game in the catalogue must do, whatever its rules."""

import asyncio
import io
import json
from functools import partial

import discord
import pytest

from bot.__main__ import main
from bot.cogs.deadlines import Deadlines
from bot.games.catalogue import GAMES
from bot.rehearsal.transcript import Recorder
from bot.rehearsal.world import add_server, simulated
from tests.cli.test_erase import sql, traces
from tests.contract.scripts import SCRIPTS
from tests.server import NAMES, Server

pytestmark = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
DELETE = "DELETE FROM events WHERE match = ? AND number = ?"
GARBLE = "UPDATE events SET data = substr(data, 1, 20) WHERE match = ? AND number = ?"


@pytest.fixture
def script(game):
    assert game.name in SCRIPTS, f"Add a script that plays {game.name} to tests/contract/scripts.py"
    return SCRIPTS[game.name]


@pytest.fixture(autouse=True)
def blank_pictures(monkeypatch):
    """Drawing takes longer than all the rest, so a picture keeps only its description."""

    async def blank(bot, picture):
        return discord.File(io.BytesIO(b"blank"), picture.filename, description=picture.alt[:1024])

    monkeypatch.setattr("bot.chat.messages._drawn", blank)


async def steps(server, script, rivals_roles=()):
    """Yields what is sealed after each step. The dice are set for each, so that a restart does not change them."""
    await server.command("setup")
    server.players = [
        server.guild.add_member(
            server.env.create_user(name.lower(), global_name=name), roles=rivals_roles if name == "Bravo" else ()
        )
        for name in NAMES[:5]
    ]
    number = 0
    server.bot.chance.seed(number)
    async for sealed in script.play(server):
        yield sealed or ()
        number += 1
        server.bot.chance.seed(number)


async def played(server, game, script):
    async for _ in steps(server, script):
        pass
    hosted = await server.bot.hosting.latest(game, server.guild.id)
    assert game.is_over(hosted.state)
    return hosted


def stored(server, match):
    return [
        data for (data,) in sql(server.bot.db.path, "SELECT data FROM events WHERE match = ? ORDER BY number", match)
    ]


async def verify(database, capsys):
    capsys.readouterr()
    status = await asyncio.to_thread(main, ["verify", str(database)])
    return status, capsys.readouterr().out


async def check_replays(server, game, capsys):
    hosted = await server.bot.hosting.latest(game, server.guild.id)
    texts = stored(server, hosted.id)
    events = [game.events.validate_json(text) for text in texts]
    assert [event.model_dump(mode="json") for event in events] == [json.loads(text) for text in texts]
    assert game.fold(events) == hosted.state
    assert game.verify(events) == []
    status, printed = await verify(server.bot.db.path, capsys)
    assert status == 0, printed


async def test_it_replays_and_still_does_once_a_player_is_erased(server, game, script, capsys, monkeypatch):
    hosted = await played(server, game, script)
    await check_replays(server, game, capsys)
    alpha = server.players[0]
    database = server.bot.db.path
    monkeypatch.setenv("STARS_DATABASE", str(database))
    assert str(alpha.id) in "".join(stored(server, hosted.id))

    async def erase():
        assert main(["erase", "--account", str(alpha.id), "--yes"]) == 0
        assert traces(database, alpha.id, "Alpha") == []

    await server.restart(erase)
    assert len(stored(server, hosted.id)) == hosted.length
    await check_replays(server, game, capsys)


async def test_verify_finds_a_missing_or_garbled_event(server, game, script, capsys, tmp_path):
    hosted = await played(server, game, script)
    events = [game.events.validate_json(text) for text in stored(server, hosted.id)]
    assert script.vital <= {event.kind for event in events[:-1]}
    for number, event in enumerate(events[:-1]):
        if event.kind in script.vital:
            assert game.verify(events[:number] + events[number + 1 :]), f"event {number} ({event.kind})"

    for name, damage, numbers, words in (
        ("deleted", DELETE, range(len(events) - 1), "is missing"),
        ("garbled", GARBLE, range(len(events)), "can't be read"),
    ):
        for number in numbers:
            copy = tmp_path / f"{name}-{number}.db"
            sql(server.bot.db.path, "VACUUM INTO ?", str(copy))
            sql(copy, damage, hosted.id, number)
            status, printed = await verify(copy, capsys)
            assert status == 1
            assert f"{game.name} match {hosted.id}: event {number} {words}" in printed


@pytest.mark.parametrize("damage", [GARBLE, DELETE], ids=["garbled", "deleted"])
async def test_the_bot_refuses_a_damaged_match(server, game, script, damage):
    hosted = await played(server, game, script)
    await server.restart(partial(asyncio.to_thread, sql, server.bot.db.path, damage, hosted.id, 1))
    assert "record is damaged" in await server.slash(server.players[1], script.look)


async def test_other_servers_play_on_beside_a_damaged_match(server, game, script, logged_errors, monkeypatch):
    async for _ in steps(server, script):
        damaged = await server.bot.hosting.latest(game, server.guild.id)
        if damaged and (due := game.due(damaged.state)):
            break
    await server.env.advance_time((due - server.env.now()).total_seconds() - 60)
    sql(server.bot.db.path, GARBLE, damaged.id, 0)
    server.bot.hosting._matches.clear()  # as a restart would, but the simulator sits out 3 s of retries at each
    failed = Deadlines._failed

    async def retry_later(*arguments):  # or the simulator would sit out the first retries in real time
        return await failed(*arguments) + server.env.settle_timeout

    monkeypatch.setattr(Deadlines, "_failed", retry_later)
    await server.env.advance_time(660)
    assert server.text("host-log").count("record is damaged") == 1
    await played(Server(await add_server(server.env, "Planetarium")), game, script)
    logged_errors[:] = [record for record in logged_errors if str(damaged.id) not in record.getMessage()]


def shown(channel):
    """As it stands now, so with any edits."""
    channels = [channel, *getattr(channel, "threads", ())]
    return [
        f"{message.content} {[file.description for file in message.attachments]} {message.components}"
        for each in channels
        for message in each.history()
        if not message.flags.ephemeral
    ]


@pytest.mark.parametrize("reads_the_log", [False, True], ids=["player", "host"])
async def test_nothing_sealed_reaches_the_public_or_a_rival(server, game, script, reads_the_log):
    secrets = set()
    admins = server.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    async for sealed in steps(server, script, [admins] if reads_the_log else []):
        rival = server.players[1]
        public = [channel for name, channel in server.guild.channels.items() if reads_the_log or name != "host-log"]
        seen = [text for channel in (*public, server.channel(rival)) for text in shown(channel)]
        seen.append(await server.slash(rival, script.look))
        assert [text for text in seen for secret in sealed if secret in text] == []
        secrets.update(sealed)
    assert secrets, "A script must say what is sealed"
    if not reads_the_log:
        told = "\n".join(text for channel in server.guild.channels.values() for text in shown(channel))
        assert [secret for secret in secrets if secret not in told] == [], "The bot never uses these words"


async def test_a_restart_after_each_step_changes_nothing(game, script, tmp_path, logged_errors):
    async def outcome(name, *, restarts):
        async with simulated(tmp_path / name, 1, "Observatory") as world:
            server = Server(world)
            recorder = Recorder(server.env, "")
            async for _ in steps(server, script):
                if restarts:
                    await server.restart()
            hosted = await server.bot.hosting.latest(game, server.guild.id)
            kinds = [json.loads(text)["kind"] for text in stored(server, hosted.id)]
            places = {**server.guild.channels, **{each.name: server.channel(each) for each in server.players}}
            places |= {f"thread {thread.name}": thread for thread in server.channel("host-log").threads}
            return kinds, await server.balances(), {name: recorder.said[place.id] for name, place in places.items()}

    assert await outcome("restarted.db", restarts=True) == await outcome("steady.db", restarts=False)
