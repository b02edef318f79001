"""Starting and stopping, as an operator sees it."""

import signal
import socket
import sys

import discord
import pytest

from bot.chat.core import PERMISSIONS
from tests.rig.front import TOKEN, Fault
from tests.rig.rig import Rig
from tests.rig.table import Table, offline

WRONG = "a.wrong.token"


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_a_first_run_in_a_fresh_interpreter(tmp_path):
    async with Rig(tmp_path) as rig:
        guild = rig.world.server("Observatory")
        general = rig.world.channel(guild, "general")
        await rig.start(PYTHONPROFILEIMPORTTIME="1")

        async def command(name, **options):
            return (await rig.reply(rig.world.slash(guild.owner_id, general, f"host {name}", **options))).content

        assert "## Set up" in await command("setup")
        await command("add", stand_ins=2)
        assert "has started" in await command("start")
        await rig.delivered()
        rig.process.send_signal(signal.SIGTERM)
        assert await rig.exit_code() == 0
    assert f"client_id={rig.world.backend.application_id}" in rig.log
    assert f"permissions={PERMISSIONS.value}" in rig.log
    assert rig.gateway.intents == discord.Intents(guilds=True, messages=True)
    assert "bot.cogs.delivery" in rig.log, "imports are being listed"
    assert "simcord" not in rig.log
    assert TOKEN not in rig.log
    assert " ERROR " not in rig.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_in_mid_reveal_stops_it_cleanly(rig, table, number):
    rig.front.fail_once(None, lambda request: "Round 1" in request.text and not rig.process.send_signal(number))
    table.command("host close")
    assert await rig.exit_code() == 0
    assert rig.log.endswith("Stopped\n")
    assert not rig.database.with_name("stars.db-wal").exists()
    rig.world.age_nonces()
    await rig.start()
    await rig.delivered()
    assert [len(table.texts(where, "ound 1")) for where in table.channels] == [1] * 10


@pytest.mark.parametrize("path", ["/users/@me", "/commands", "/messages"])
async def test_sigterm_does_not_wait_for_a_request_that_hangs(rig, table, path):
    rig.kill()
    await rig.exit_code()
    await rig.long_outage()  # or the dead bot's last request could be the one that hangs
    rig.front.fail_once(Fault("hang"), lambda request: request.path.endswith(path))
    await rig.launch_bot()
    await rig.until(lambda: rig.front.injected)
    rig.process.send_signal(signal.SIGTERM)
    assert await rig.exit_code() == 0


async def test_ctrl_c_while_it_connects_is_not_lost(rig):
    rig.gateway.answering.clear()
    await rig.launch_bot(module="tests.rig.lost_cancel")
    await rig.until(lambda: rig.gateway.was_called)
    rig.process.send_signal(signal.SIGINT)
    await rig.until(lambda: "Stopped" in rig.log, patience=20)
    assert await rig.exit_code() == 0


async def test_sigterm_with_actions_in_flight_logs_no_error(rig, table):
    """Each goes on when its request is cut off, and finds the connection closed."""
    alpha, bravo, _ = table.players
    rig.front.fault_for = lambda request: Fault("hang") if request.path.endswith("/callback") else None
    table.command("status", alpha)
    table.command("bid", bravo, bids="A5 B5")
    await rig.until(lambda: len(rig.front.injected) == 2)
    for _ in range(90):
        rig.world.write(alpha, "Dear diary")
    rig.process.send_signal(signal.SIGTERM)
    assert await rig.exit_code() == 0
    assert " ERROR " not in rig.log


async def test_a_second_process_refuses_to_start(rig, table):
    assert await rig.exit_code(rig.launch("run")) == 2
    assert "Another copy of the bot is running" in rig.log
    assert sum(request.path == "/users/@me" for request in rig.front.requests) == 1
    rig.world.write(table.players[0], "bid A5")
    assert len(await table.sees("Alpha", "Placed")) == 1


@pytest.mark.parametrize("command", ["run", "doctor"])
@pytest.mark.parametrize(
    ("token", "online", "message"),
    [("", True, "There is no token"), (WRONG, True, "rejected the token"), (TOKEN, False, "could not reach Discord")],
)
async def test_a_failed_start_is_explained(rig, closed_port, command, token, online, message):
    assert await rig.exit_code(rig.launch(command, token=token, port=None if online else closed_port)) == 2
    assert message in rig.log
    assert TOKEN not in rig.log
    assert WRONG not in rig.log


async def test_a_token_reset_while_it_runs_is_explained(rig, table):
    await rig.gateway.reject_token()
    assert await rig.exit_code() == 2
    assert "rejected the token" in rig.log


@pytest.mark.parametrize("flag", [None, "gateway_message_content", "gateway_message_content_limited"])
async def test_it_asks_for_message_content_only_if_the_application_has_it(rig, flag):
    """One bid is in the history at the start, and the other comes live. Only a mention is readable without it."""
    table = Table(rig)
    async with offline(rig) as hosting:
        await table.tie(hosting, [0])
        await table.begin(hosting)
    rig.world.application_flags = discord.ApplicationFlags(**{flag: True} if flag else {})
    alpha, channel = table.players[0], table.own_channels["Alpha"]
    rig.world.write(alpha, "bid A5", channel)
    await rig.start()
    assert rig.gateway.intents == discord.Intents(guilds=True, messages=True, message_content=bool(flag))
    rig.world.write(alpha, "bid B5", channel)
    rig.world.write(alpha, f"<@{rig.world.bot}> bid C5", channel)
    await rig.until(lambda: any("C5" in post.content for post in rig.world.posts(channel)))
    assert [str(event.slip) for event in table.events("placed")] == (["A5", "B5", "C5"] if flag else ["C5"])
    assert sum("I can't read that" in post.content for post in rig.world.posts(channel)) == (0 if flag else 1)


@pytest.mark.parametrize("has_connected", [False, True])
async def test_message_content_that_is_turned_off_is_explained_and_the_next_start_works(rig, has_connected):
    rig.world.application_flags.gateway_message_content_limited = True
    if has_connected:
        await rig.start()
    else:
        await rig.launch_bot()
        rig.gateway.answering.clear()
        await rig.until(lambda: any(request.path == "/gateway/bot" for request in rig.front.requests))
    rig.world.application_flags.gateway_message_content_limited = False
    rig.gateway.drop(resumable=False)
    rig.gateway.answering.set()
    assert await rig.exit_code() == 2
    assert "Message Content Intent has been turned off (4014)" in rig.log
    await rig.start()
    assert not rig.gateway.intents.message_content


async def test_doctor_passes_beside_a_running_bot(rig, table):
    assert await rig.exit_code(rig.launch("doctor")) == 0
    assert "stars.db is sound" in rig.log
    assert "Token: it works" in rig.log
    assert TOKEN not in rig.log


async def test_a_backup_beside_a_running_bot_holds_its_latest_bid(rig, table):
    rig.world.write(table.players[0], "bid A5")
    await table.sees("Alpha", "Placed")
    assert await rig.exit_code(rig.launch("backup", "copy.db")) == 0
    rig.database = rig.folder / "copy.db"
    assert [event.slip.bids for event in table.events("placed")] == [{"A": 5}]


async def test_one_503_at_command_sync_stops_nothing(rig):
    table = Table(rig)
    async with offline(rig) as hosting:
        await table.begin(hosting)
    rig.front.fail_once(Fault(503), lambda request: request.path.endswith("/commands"))
    await rig.start()
    rig.world.write(table.players[0], "bid A5")
    await table.sees("Alpha", "Placed")
    await rig.until(lambda: rig.world.backend.commands.get(None))
    assert "`A5`" in (await rig.reply(table.command("status", table.players[0]))).content
    assert [request.status for request in rig.front.requests if request.path.endswith("/commands")] == [503, 200]
    assert "503" in rig.log
