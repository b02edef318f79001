"""The rehearsal, in a real browser. Where a test needs a certain result, its rivals are people whom it plays itself."""

import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager, nullcontext

import pytest
from playwright.async_api import expect

from bot.games.saturn import stand_in, visibility
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules.board import SIZES, standard_board
from bot.rehearsal.guest import Guest
from bot.rehearsal.site import serving
from bot.rehearsal.table import start_match
from tests.browser import needs_chromium
from tests.rehearsal_page import DESK, PHONE, opened
from tests.server import answers, finish_round

pytestmark = needs_chromium
TWO_UNCOUNTED_TAPS = """(second) => {
    const tap = () => new MouseEvent("click", { bubbles: true, detail: 1, clientX: 100, clientY: 100 });
    const taps = [tap(), tap()];
    document.body.dispatchEvent(taps[0]);
    second.dispatchEvent(taps[1]);
}"""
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
    for words in ("Token of Life", "Tap Bid, or type"):
        await expect(page.browser.get_by_text(words).first).to_be_in_viewport()
    for button in (page.button("Bid"), page.button("Finish round 1"), page.button("Send")):
        await expect(button).to_be_in_viewport(ratio=1)


async def header(page):
    return await page.browser.locator("#game").inner_text()


async def follow_the_guide_to_the_result(page):
    while "is over" not in await page.step():
        step = await page.step()
        if "so vote" in step:
            await page.tap("Vote")
            await page.tap(page.control("vote:"))
        elif "type bid" in step:
            assert "Placed" in await page.say("bid A5 H5 I5 B5")
        else:
            assert "revealed" in await page.tap(page.finish)


async def get_through_the_death_match(page):
    """Whichever part in it the stand-ins have left the guest."""
    if "Tap the name" in await page.step():
        await page.tap(page.control("season.pick:"))
        await page.tap(page.control("season.picked:"))
    if "who begins" in await page.step():
        await page.tap(page.control("season.order:"))
    if "Tap a size" in await page.step():
        await page.say("/saturn resign")
        await page.tap(page.control("saturn.which:resign"))
    assert await page.step() == "The episode is over."


async def test_a_whole_match_against_stand_ins_stays_in_view():
    async with from_the_shell(PHONE) as page:
        await check_first_screen(page)
        await follow_the_guide_to_the_result(page)
        result = page.browser.locator("article").last
        await expect(result).not_to_be_in_viewport()
        await page.tap("Skip to the end")
        await expect(result).to_be_in_viewport(ratio=1)
        await page.browser.reload()
        await expect(result).to_be_in_viewport(ratio=1)
        await expect(page.browser.locator("img").nth(1)).not_to_have_js_property("naturalWidth", 0)
        await page.check_pictures()
        assert "Death Match" in await page.tap("On to the Death Match")
        await get_through_the_death_match(page)
        assert "will be gone" in await page.asked(page.button("Play again"), agree=False)
        assert await page.step() == "The episode is over."
        await page.asked(page.button("Start again"), agree=True)
        await check_first_screen(page)
        assert await header(page) == "When Stars Align"


async def build_a_slip_by_keys(page):
    """Arrows only move through a menu, and Enter only chooses."""
    await page.say("/bid")
    await page.browser.locator("select").first.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        await page.browser.keyboard.press(key)
    await expect(page.browser.locator("#step")).to_contain_text("Not placed yet: B5")
    await page.browser.wait_for_selector("body[aria-busy=false]")
    assert await page.enter() == ""
    await page.choose(1, {"index": 1})
    await page.check_board()


async def check_a_double_click_acts_once(page):
    """Whatever has come under the pointer by the second click."""
    await page.answer(page.finish.dblclick())
    accept_loss = page.control("done:")
    await expect(accept_loss).to_have_text("Finish round 1 and lose 10")
    assert await page.answer(accept_loss.dispatch_event("click", {"detail": 2})) == ""
    assert await page.answer(accept_loss.evaluate(TWO_UNCOUNTED_TAPS)) == ""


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
        await page.tap(page.control("whatif:"))
        await page.browser.locator("#answer").fill("A B")
        assert await page.enter()
        await check_a_double_click_acts_once(page)
        await build_a_slip_by_keys(page)
        assert "You have not placed B5 N5" in await page.asked(page.finish, agree=False)
        assert 0 not in (await server.match()).done
        assert "Placed" in await page.tap(page.control("built:"))
        await page.tap(page.finish)
        async with page.unprompted("Finish round 2"):
            guest.meanwhile(rivals_finish())
        guest.meanwhile(rivals_finish())
        assert "Placed" in await page.say("bid B5 H5")
        assert "revealed" in await page.tap(page.finish)

        assert "so vote" in await page.step()
        await page.tap("Vote")
        assert "Your vote for Alpha is counted" in await page.tap("Alpha")
        assert "The Main Match is over" in await page.step()
        assert "Alpha" in await page.tap("On to the Death Match")
        async with page.unprompted("Tap the name of your opponent"):
            guest.meanwhile(challenge_afresh(candidate="Guest"))
        await page.tap("Bravo")
        assert "Bravo" in await page.tap(page.control("season.picked:"))

        async with page.unprompted("Choose who begins"):
            guest.meanwhile(challenge_afresh(candidate="Alpha", opponent="Guest"))
        assert "Saturn, turn 1" in await page.tap("I begin")
        assert "Tap a size" in await page.step()
        assert await header(page) == "Saturn"
        assert "Sohre" in await page.tap(page.browser.locator("#rules"))
        await page.say("/saturn resign")
        await page.tap(page.control("saturn.which:resign"))
        await expect(page.button("Play again")).to_be_in_viewport(ratio=1)


async def open_saturn(server, you, turn_time):
    opened = await you.slash(server.general, "saturn start", stand_ins=1, first=you, clock=turn_time)
    server.env.backend.delete_message(server.general.id, opened.response.id)
    return Watcher(server, you, "saturn")


async def move_by_tapping(page, ball):
    await page.tap(SIZES[ball.weight - 1].capitalize())
    await page.check_board(picture=0.85)  # its title may be cut off
    await page.choose(ball.ring - 1, {"value": str(ball)})
    await page.check_board(picture=0.85)
    return await page.tap(page.control("saturn.place:"))


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
async def test_a_whole_game_of_saturn_stays_in_view(server, you, size):
    async def next_ball():
        table = await server.bot.hosting.latest(SATURN, server.guild.id)
        return stand_in.choose(visibility.public(table.state), "easy", 1)

    async with page_of(await open_saturn(server, you, "none"), size) as page:
        await page.check_board()
        await move_by_tapping(page, standard_board().read_ball("large outer 1"))  # it falls
        await expect(page.browser.locator("img").first).to_be_in_viewport(ratio=0.6)
        await expect(page.browser.locator("img")).to_have_count(2)
        await page.tap(page.button("Skip to the end") if size == PHONE else page.cue)
        await page.check_board()
        assert "Saturn, turn" in await move_by_tapping(page, await next_ball())
        await page.check_board()

        while "is over" not in await page.step():
            ball = await next_ball()
            news = await page.say(f"/saturn place {ball}" if ball else "/saturn pass")
            assert "🪐 Saturn" in news
        assert "Saturn: the result" in news
        await expect(page.button("Play again")).to_be_in_viewport(ratio=1)


async def test_a_time_out_reaches_an_idle_guest_and_nothing_typed_is_lost(server, you):
    guest = await open_saturn(server, you, "1m")
    async with page_of(guest, PHONE) as page:
        await page.tap("Small")
        async with page.unprompted("Saturn, turn 3"):
            guest.seconds += 70

        await page.box.fill("/pla")
        await page.browser.get_by_role("button", name="/saturn place move:… preview:…").dispatch_event("click")
        await page.browser.get_by_role("button", name="small inner").first.dispatch_event("click")
        await page.browser.get_by_role("button", name="preview: Only").dispatch_event("click")
        await page.enter()
        await expect(page.control("saturn.place:")).to_be_in_viewport()
        await expect(page.box).to_have_value("")

        assert "❌" in await page.say("/saturn place huge")
        await expect(page.box).to_have_value("/saturn place huge")

        await page.browser.route("**/act", lambda route: route.abort())
        await page.box.press("Enter")
        await page.browser.wait_for_selector("body[aria-busy=false]")  # by when it has looked again
        await expect(page.browser.locator("#refusal")).to_contain_text("no answer")
        await expect(page.box).to_have_value("/saturn place huge")
