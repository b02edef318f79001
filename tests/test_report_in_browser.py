"""The report and the demo, as a spectator uses them on a phone."""

import asyncio
import json
import subprocess
import sys

import pytest
from playwright.async_api import expect

from bot.games.stars import report
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.bid_sheet import read_sheet
from bot.games.stars.sheets.map_file import standard_map
from tests.browser import needs_chromium, phone
from tests.server import CASES

pytestmark = needs_chromium
ALPHA = "<img src=x onerror=alert(1)></script>'"
FINAL_OWNERS = json.loads((CASES / "match-1.json").read_text())["owners"]
FILLED_SLOTS = sum(map(len, FINAL_OWNERS.values()))


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    log = (CASES / "match-1.csv").read_text().replace("Alpha", ALPHA)
    file = tmp_path_factory.mktemp("report") / "match.html"
    file.write_text(report.page(read_sheet(log.encode(), standard_map(), Settings())))
    return file.as_uri()


async def fits(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_a_spectator_steps_through_a_match_offline(address):
    async with phone(has_touch=True) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(address)
        slots = page.locator("#sky .slot:not(.off)")
        await expect(slots).to_have_count(FILLED_SLOTS)

        await page.get_by_role("button", name="Star E,").tap()
        await expect(page.locator("#star .owns")).to_have_count(len(FINAL_OWNERS["E"]))
        await page.get_by_role("slider").fill("0")
        await expect(slots).to_have_count(0)
        await expect(page.locator("#star")).to_contain_text("No stakes")

        await page.get_by_label("Next round").press("Enter")
        await expect(page.get_by_label("Next round")).to_be_focused()
        await page.locator(".card").first.press("Enter")
        await expect(page.locator(".card").first).to_be_focused()
        await expect(page.locator("#caption")).to_contain_text(ALPHA)
        await expect(page.locator("#caption")).to_contain_text("+ L N Y")
        await expect(page.locator("#sky .face.followed:not(.off)")).to_have_count(3)
        await expect(page.locator("#followed [data-seat]")).to_have_count(10)
        await expect(page.locator("polyline:not(.aside)")).to_have_count(6)
        assert await fits(page)
        assert [url for url in requests if not url.startswith("data:")] == [address]

        await page.goto("about:blank")
        await page.go_back()
        await expect(page.get_by_role("slider")).to_have_value("1")
        await expect(page.locator("#round")).to_have_text("Round 1 of 10")
        await expect(page.locator(".round:visible h2")).to_have_text("Round 1")


async def test_without_scripts_it_shows_the_result_the_final_sky_and_the_proofs(address):
    async with phone(java_script_enabled=False) as page:
        await page.goto(address)
        await expect(page.locator("#verdict")).to_contain_text("the fewest connections")
        await expect(page.locator("#sky .slot:visible")).to_have_count(FILLED_SLOTS)
        await expect(page.locator("#proofs img:visible")).to_have_count(4)
        await expect(page.locator("#controls")).to_be_hidden()


async def test_the_demo_shows_one_view_and_one_round_at_a_time(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--out", str(tmp_path)]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, check=True)
    assert "Elimination candidate: " in done.stdout and "Saturn, after" in done.stdout and "Round 5" in done.stderr
    shown = (tmp_path / "index.html").read_text("utf-8")
    assert "round 1: the submissions" in shown and "is the champion of season 1" in shown
    async with phone() as page:
        await page.goto((tmp_path / "index.html").as_uri())
        await expect(page.locator("#verdict")).to_be_visible()
        await expect(page.locator("#death-match")).to_contain_text("is eliminated in episode 1")
        await expect(page.locator("#death-match img")).to_be_visible()
        assert await fits(page)
        for view, words in {
            "Spectator": "Round 2 revealed",
            "Player": "Told Bravo",
            "Host": "Alpha placed",
            "Saturn": "Saturn, turn 3",
        }.items():
            await page.locator(f"label:text-is('{view}')").click()
            await page.locator(".later:visible").click(click_count=2)
            await expect(page.locator(".chapter:visible")).to_contain_text(words)
            assert await fits(page)
        await expect(page.locator("#verdict")).to_be_hidden()
