"""What the speed of a mass close rests on."""

import io

import pytest
from PIL import Image

from bot.canvas import GOLD, Canvas
from tests.rig.table import Table, offline


@pytest.mark.parametrize("pixels", [1200, 751])
def test_a_png_holds_exactly_what_was_drawn(pixels):
    canvas = Canvas(300, pixels)
    canvas.disc((1190, 290), 80, GOLD)
    canvas.text((0, 20), "Alpha", 48)
    Image.open(io.BytesIO(canvas.png())).verify()
    read = Image.open(io.BytesIO(canvas.png()))
    assert (read.mode, read.size, read.tobytes()) == ("RGB", canvas.image.size, canvas.image.tobytes())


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
