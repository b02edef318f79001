"""The rehearsal, in a real browser. Where a test needs a certain result, its rivals are people whom it plays itself."""

import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager, nullcontext

import pytest
from playwright.async_api import expect

from bot.games.saturn import stand_in, visibility
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules.board import RINGS, SIZES
from bot.rehearsal.guest import Guest
from bot.rehearsal.site import serving
from bot.rehearsal.table import start_match
from tests.browser import needs_chromium
from tests.rehearsal_page import DESK, PHONE, opened
from tests.server import answers, finish_round

pytestmark = needs_chromium
LONG_CHAT = 50
WITHOUT_THE_EXTRA = """
import runpy, sys
sys.modules.update(av=None, regex=None, linkify_it=None)
runpy.run_module("bot", run_name="__main__")
"""


class Watcher(Guest):
    """A guest whose clock the test moves, and around whom it makes things happen between two looks of the page."""

    def __init__(self, server, member, game):
        self.seconds = 0
        self._waiting = []
        super().__init__(server.world, member, game, lambda: self.seconds)

    def meanwhile(self, happening):
        self._waiting.append(happening)

    async def catch_up(self):
        while self._waiting:
            await self._waiting.pop(0)
        await super().catch_up()


@pytest.fixture
def you(server):
    return server.world.member("Guest")


@asynccontextmanager
async def page_of(guest, size):
    async with serving(lambda: nullcontext(guest)) as site, opened(site.url, size) as page:
        yield page


@asynccontextmanager
async def from_the_shell(size):
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA, "rehearse", "--no-browser", "--seed=1"]
    process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    try:
        url = await anext(line.decode().strip() async for line in process.stdout if line.startswith(b"http"))
        assert url.startswith("http://127.0.0.1:")
        async with opened(url, size) as page:
            yield page
    finally:
        process.kill()
        await process.wait()


async def check_first_screen(page):
    for words in ("Token of Life", "Round 1: tap Bid", "Your confessional"):
        await expect(page.browser.get_by_text(words).first).to_be_in_viewport()
    for name in ("Bid", "Done", "Send"):
        await expect(page.button(name)).to_be_in_viewport(ratio=1)


async def bid_by_tapping(page):
    assert "Your slip" in await page.say("/bid")
    await page.choose("A to M", {"index": 1})
    await page.choose("N to Z", {"index": 1})
    await expect(page.button("Place")).to_be_in_viewport(ratio=1)
    assert "Placed in round" in await page.enter()


async def follow_the_guide_to_the_result(page):
    while "is over" not in await page.step():
        step = await page.step()
        if "so vote" in step:
            await page.tap("Vote")
            await page.answer(page.browser.locator("article button").last.click())
        elif "type bid" in step:
            assert "Placed" in await page.say("bid A5 H5 I5 B5")
        else:
            assert "revealed" in await page.tap("Done")


async def get_through_the_death_match(page):
    """Whichever part in it the stand-ins have left the guest."""
    if "Tap the name" in await page.step():
        await page.answer(page.browser.locator("article button").last.click())
        await page.tap("Confirm")
    if "who begins" in await page.step():
        await page.tap("I begin")
    if "is Saturn" in await page.step():
        await page.say("/saturn resign")
        await page.tap("Resign")
    assert await page.step() == "The episode is over."


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
async def test_a_whole_match_against_stand_ins_stays_in_view(size):
    async with from_the_shell(size) as page:
        await check_first_screen(page)
        await follow_the_guide_to_the_result(page)
        while len(await page.posts()) <= LONG_CHAT:
            assert "Guest in Rehearsal" in await page.say("/status")
        assert "What if you owned A B C" in await page.say("/stars whatif A B C")
        await page.browser.reload()
        await expect(page.browser.get_by_text("What if you owned A B C")).to_be_in_viewport()
        picture = page.browser.get_by_alt_text("The sky after round 1:")
        await expect(picture).not_to_have_js_property("naturalWidth", 0)
        assert "Death Match" in await page.tap("On to the Death Match")
        await get_through_the_death_match(page)
        await page.button("Play again").click()
        await check_first_screen(page)


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
async def test_a_guest_bids_votes_picks_and_chooses_who_begins(server, you, size):
    alpha = server.world.member("Alpha")
    bravo = server.world.member("Bravo")
    await server.command("setup")
    for player in (you, alpha, bravo):
        await server.command("add", player=player)
    await server.command("rules", starting_sparks=20)  # two rounds
    await start_match(server.world, you)

    async def rivals_finish():
        await finish_round(alpha.user)
        await finish_round(bravo.user)

    async def host(command, **options):
        return await server.host.slash(server.general, f"season {command}", **options)

    async def challenge_afresh(**options):
        await server.host.click(answers(await host("undo"))[-1], label="Confirm")
        await host("challenge", channel=server.general, **options)

    guest = Watcher(server, you, "stars")
    async with page_of(guest, size) as page:
        await check_first_screen(page)
        await page.tap("What if…")
        await page.browser.locator("#answer").fill("A B")
        assert "What if" in await page.enter()
        await bid_by_tapping(page)
        await page.tap("Done")
        async with page.unprompted("After round 1"):
            guest.meanwhile(rivals_finish())
        guest.meanwhile(rivals_finish())
        assert "Placed" in await page.say("bid B5 H5")
        assert "Round 2 revealed" in await page.tap("Done")

        assert "so vote" in await page.step()
        await page.tap("Vote")
        assert "Your vote for Alpha is counted" in await page.tap("Alpha")
        assert "The Main Match is over" in await page.step()
        assert "Alpha picks an opponent" in await page.tap("On to the Death Match")
        async with page.unprompted("Tap the name of your opponent"):
            guest.meanwhile(challenge_afresh(candidate="Guest"))
        await page.tap("Bravo")
        assert "Bravo" in await page.tap("Confirm")

        async with page.unprompted("Choose who begins"):
            guest.meanwhile(challenge_afresh(candidate="Alpha", opponent="Guest"))
        assert "Saturn, turn 1" in await page.tap("I begin")
        assert "The Death Match is Saturn" in await page.step()
        await page.say("/saturn resign")
        assert "Saturn: the result" in await page.tap("Resign")
        await expect(page.button("Play again")).to_be_in_viewport(ratio=1)


async def open_saturn(server, you, turn_time):
    await you.slash(server.general, "saturn start", stand_ins=1, first=you, clock=turn_time)
    return Watcher(server, you, "saturn")


async def move_by_tapping(page, ball):
    assert "ball go?" in await page.tap(SIZES[ball.weight - 1].capitalize())
    await page.choose(f"{RINGS[ball.ring - 1]} ring", {"value": str(ball)})
    await expect(page.browser.get_by_text("It is not played until").last).to_be_in_viewport(ratio=1)
    await expect(page.button("Place")).to_be_in_viewport(ratio=1)
    return await page.enter()


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
async def test_a_whole_game_of_saturn_stays_in_view(server, you, size):
    async def next_ball():
        table = await server.bot.hosting.latest(SATURN, server.guild.id)
        return stand_in.choose(visibility.public(table.state), "easy", 1)

    async with page_of(await open_saturn(server, you, "none"), size) as page:
        for name in ("Small", "Medium", "Large"):
            await expect(page.button(name)).to_be_in_viewport(ratio=1)
        await page.say("/saturn place large outer 1")  # it falls, and its picture pushes the new board down
        await expect(page.cue).to_contain_text("Saturn, turn 3")
        for _ in range(2):
            assert "Saturn, turn" in await move_by_tapping(page, await next_ball())
            await expect(page.button("Pass")).to_be_in_viewport(ratio=1)
        while "is over" not in await page.step():
            ball = await next_ball()
            news = await page.say(f"/saturn place {ball}" if ball else "/saturn pass")
            assert "🪐 Saturn" in news
        assert "Saturn: the result" in news
        await expect(page.button("Play again")).to_be_in_viewport(ratio=1)


async def test_a_time_out_brings_the_next_board_to_a_guest_who_is_idle(server, you):
    guest = await open_saturn(server, you, "1m")
    async with page_of(guest, PHONE) as page:
        await page.tap("Small")
        async with page.unprompted("Saturn, turn 3"):
            guest.seconds += 70
        await expect(page.browser.locator("article img").last).to_be_in_viewport()
        assert "ball go?" in await page.tap("Small")
