import gc
import logging
import socket
from pathlib import Path

import pytest
import simcord
from hypothesis import settings
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from bot.rehearsal.world import simulated
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# While it waits for the bot, the simulator looks again only every 50 ms, and has no option for that.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.004
_LONGEST = ("tests/walk/", "tests/process/test_chaos.py")


def pytest_collection_modifyitems(items):
    """The longest tests go first, or a run would end with one worker on them and the others idle."""
    items.sort(key=lambda item: not item.nodeid.startswith(_LONGEST))


def pytest_collection_finish():
    """The garbage collector need not go through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    resolve = socket.getaddrinfo

    def guarded(host, *args, **options):
        if host not in ("127.0.0.1", "localhost", "::1", None):
            pytest.fail(f"A test reached for {host}")
        return resolve(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def logged_errors():
    """The simulator passes silently on errors that are only logged. A test that expects some clears this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert [record.getMessage() for record in records] == []


@pytest.fixture
async def server(tmp_path, logged_errors):
    """The real bot on a simulated server, with only the invite link's permissions."""
    async with simulated(tmp_path / "stars.db", 1, "Observatory") as world:
        yield Server(world)


class Transcript(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT

    @classmethod
    def dirname(cls, *, test_location):
        return str(Path(__file__).parent / "transcripts" / test_location.basename)


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(Transcript)
