"""What the speed of a mass close rests on."""

import io
import time
from types import SimpleNamespace

import pytest
from PIL import Image

from bot import client
from bot.canvas import GOLD, Canvas
from bot.chat import pacing
from tests.rig.table import Table, offline


@pytest.mark.parametrize("pixels", [1200, 751])
def test_a_png_holds_exactly_what_was_drawn(pixels):
    canvas = Canvas(300, pixels)
    canvas.disc((1190, 290), 80, GOLD)
    canvas.text((0, 20), "Alpha", 48)
    Image.open(io.BytesIO(canvas.png())).verify()
    read = Image.open(io.BytesIO(canvas.png()))
    assert (read.mode, read.size, read.tobytes()) == ("RGB", canvas.image.size, canvas.image.tobytes())


async def test_idle_rate_limit_buckets_are_swept_once_a_minute(tmp_path, monkeypatch):
    http = client.build(tmp_path / "stars.db").http
    for number in range(300):
        http.get_ratelimit(str(number))._last_request -= 3600
    assert len(http._buckets) == 300
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 60))
    http.get_ratelimit("new")
    assert list(http._buckets) == ["new"]


async def test_a_receipt_overtakes_a_backlog(rig):
    *busy, quiet = tables = [Table(rig, players=2) for _ in range(31)]
    async with offline(rig, posted=False) as hosting:
        for table in tables:
            await table.begin(hosting)
    await rig.start()
    await busy[0].sees("announcements", "")
    rig.world.write(quiet.players[0], "bid A5")
    await quiet.sees("Alpha", "Placed")
    assert busy[-1].texts("announcements") == []
