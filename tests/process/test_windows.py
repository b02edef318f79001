"""A host's first day in a Windows console."""

import sys

import pytest

from tests.rig import console
from tests.rig.console import CTRL_C, CTRL_V, ENTER, type_into
from tests.rig.front import TOKEN
from tests.rig.portal import Portal
from tests.rig.rig import Rig
from tests.rig.table import A_WHILE, Table, offline

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="It needs a Windows console")
A_SLOW_START = 120


async def test_set_up_a_round_ctrl_c_and_a_restart(tmp_path):
    def double_click():
        rig.gateway.drop(resumable=False)
        options = {"token": "", "APPDATA": str(tmp_path), "STARS_HOME": "", "PYTHONUNBUFFERED": "1"}
        rig.process = rig.launch("run", "--guided", module=console.__name__, **options)

    async def answer(prompt, keys):
        await rig.until(lambda: prompt in rig.log, A_SLOW_START)
        type_into(rig.process, keys + ENTER)

    async def stop():
        await rig.delivered()
        type_into(rig.process, CTRL_C)
        assert await rig.exit_code() == 0
        assert rig.log.endswith("Stopped\n")
        assert not rig.database.with_name("stars.db-wal").exists()

    async with Rig(tmp_path) as rig:
        Portal(rig.world)
        table = Table(rig)
        async with offline(rig) as hosting:
            await table.begin(hosting, began=rig.world.now() - A_WHILE)
        double_click()
        await answer("[browser]", CTRL_V)
        await answer("Nothing was pasted", TOKEN)
        await answer("to the bot? (y/n)", "n")
        await answer("log in here? (y/n)", "y")
        await rig.until(lambda: rig.gateway.is_connected)
        rig.world.write(table.players[0], "bid A5 K3")
        await table.sees("Alpha", "Placed")
        await stop()

        rig.world.write(table.players[1], "bid B4")
        double_click()
        await rig.until(lambda: table.texts("Bravo", "Placed"), A_SLOW_START)
        await rig.reply(table.command("host close"))
        await table.sees("announcements", "Round 1 revealed")
        await stop()
        assert table.revealed() == [{"A": 5, "K": 3}, {"B": 4}, {}]
    assert list(tmp_path.rglob("Startup/*.cmd"))
    assert [text for text in ("Traceback", " ERROR ", TOKEN) if text in rig.log] == []
