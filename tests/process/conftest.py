import sys

import pytest

from tests.rig.processes import Forker
from tests.rig.rig import Rig
from tests.rig.table import A_WHILE, Table, offline


@pytest.fixture(scope="session")
def forker():
    if sys.platform == "win32":
        pytest.skip("It forks the bot, and Windows can't fork")
    with Forker() as spawn:
        yield spawn


@pytest.fixture
async def rig(tmp_path, forker):
    """A test that expects errors in the bot's log names them in `rig.expected`."""
    async with Rig(tmp_path, forker) as rig:
        rig.expected = ()
        yield rig
    errors = [line for line in rig.log.splitlines() if " ERROR " in line or line.startswith("Traceback")]
    assert [line for line in errors if not any(text in line for text in rig.expected)] == [], rig.log


@pytest.fixture
async def table(rig):
    """A match of three, well into round 1, with the bot running."""
    table = Table(rig)
    async with offline(rig) as hosting:
        await table.begin(hosting, began=rig.world.now() - A_WHILE)
    await rig.start()
    await rig.caught_up(3)
    return table
