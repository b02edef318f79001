"""A new host who does only what docs/first-match.md says. To redraw its pictures: python -m tests.first_match"""

import asyncio
import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.rehearsal.world import simulated
from tests.browser import phone
from tests.server import HOUR, NAMES, Server, answers, controls

DOCS = Path(__file__).parents[1] / "docs"
SLIPS = ("bid A5 B5 C5", "bid H4 I4 P2")


class Reader:
    """Works down the page, and can tap or type only what it says next. Whatever is tapped is in bold there."""

    def __init__(self, server):
        self.server = server
        self.unread = (DOCS / "first-match.md").read_text("utf-8")
        self.screen = None

    def read(self, pattern):
        found = re.search(pattern, self.unread)
        assert found, f"The rest of the page has no {pattern}"
        self.unread = self.unread[found.end() :]
        return found[1]

    async def send_command(self):
        name, _, option = self.read(r"(?:[Ss]end|type) `/(host .+?)`").partition(" when:")
        options = {"when": option} if option else {}
        self._see(await self.server.host.slash(self.server.general, name, **options))

    async def tap(self):
        self._see(await self.server.host.click(self.screen, label=self._next_control()))

    async def pick(self, people):
        prompt = self._next_control()
        (menu,) = [item for item in controls(self.screen) if getattr(item, "placeholder", None) == prompt]
        self._see(await self.server.host.select(self.screen, people, custom_id=menu.custom_id))

    async def fill_in(self, names):
        form = await self.server.host.click(self.screen, label=self._next_control())
        line = self.read(r"such as `(.+?)`")
        text = "\n".join(line.replace("Alpha", name) for name in names)
        self._see(await self.server.host.submit_modal(form, {"text": text}))

    def _next_control(self):
        return self.read(r"\*\*(.+?)\*\*")

    def _see(self, result):
        self.screen = answers(result)[-1]
        assert "❌" not in self.screen.content, self.screen.content


async def follow_the_page(server):
    """From the bot's arrival to the first reveal. Yields the name of each picture, with the panel that it shows."""
    names = NAMES[:4]
    server.players = [server.world.member(name) for name in names]
    host = Reader(server)

    await host.send_command()
    yield "panel-new", host.screen
    await host.tap()  # Set up
    await host.tap()  # Next step
    await host.pick(server.players)
    await host.tap()  # Next step
    await host.fill_in(names)
    await host.tap()  # Confirm
    await host.send_command()  # the deadline

    await host.send_command()
    await host.tap()  # Check
    await host.tap()  # Next step
    yield "panel-ready", host.screen
    await host.tap()  # Start the match

    await server.env.advance_time(HOUR)
    for player, slip in zip(server.players, (host.read(r"such as `(.+?)`"), *SLIPS), strict=False):
        assert "✅" in await server.write(player, slip)
    await host.send_command()
    yield "panel-round", host.screen
    await host.tap()  # Close now
    await host.tap()  # Confirm
    assert "**" not in host.unread, "The page has a step that was not tried"


async def photograph(server, message):
    """As simcord's preview draws it on a phone, in few colours so that the file is small."""
    preview = server.env.preview(server.general, viewers=[server.host])
    async with preview, phone(device_scale_factor=2) as page:
        await preview.show(message)
        await page.set_viewport_size({"width": 375, "height": 1200})
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        png = await page.locator("#focused-content").screenshot()
    return Image.open(BytesIO(png)).convert("RGB").quantize(64, Image.Quantize.FASTOCTREE)


async def main():
    with TemporaryDirectory() as folder:
        async with simulated(Path(folder) / "stars.db", 1, "Observatory") as world:
            server = Server(world)
            async for name, panel in follow_the_page(server):
                picture = await photograph(server, panel)
                picture.save(DOCS / "pictures" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
