"""The report, the demo and the rehearsal, in a real browser at the width of a phone."""

import asyncio
import json
import shutil
import subprocess
import sys

import pytest
from playwright.async_api import async_playwright, expect

from bot.__main__ import main
from tests.server import CASES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
OFFLINE = [
    "--disable-quic",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
expect.set_options(timeout=60_000)


@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page, errors = await browser.new_page(viewport={"width": 375, "height": 740}), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        await browser.close()
    assert errors == []


async def fits(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_the_report_replays_a_match_offline(page, tmp_path):
    name = "<img src=x onerror=alert(1)></script>"
    (tmp_path / "bids.csv").write_text((CASES / "match-1.csv").read_text().replace("Alpha", name))
    assert main(["score", str(tmp_path / "bids.csv"), "--out", str(tmp_path)]) == 0
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto((tmp_path / "index.html").as_uri())

    await expect(page.locator("#round")).to_have_text("After round 10")
    assert await page.locator("#sky polygon").count() == sum(
        map(len, json.loads((CASES / "match-1.json").read_text())["owners"].values())
    )
    await expect(page.locator("#constellations figure").first).to_contain_text(f"{name} · E F L M N R S T U V Z")
    assert await page.locator("#charts polyline").count() == 5 * 7
    assert (
        await page.locator("#proofs img").evaluate_all("images => images.map(image => image.naturalWidth > 0)")
        == [True] * 4
    )

    await page.get_by_role("slider").fill("1")
    await expect(page.locator("#constellations figure").first).to_contain_text(f"{name} · L N Y")
    await page.get_by_role("slider").fill("0")
    assert await page.locator("#sky polygon").count() == 0
    await page.locator("#follow button").nth(1).click()
    assert await page.locator("#charts g[opacity='1']").count() == 5
    assert await fits(page) and [url for url in requests if not url.startswith("data:")] == [page.url]


async def test_the_demo_writes_every_channel_into_the_same_page(page, tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--out", str(tmp_path)]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, check=True)
    assert "Elimination candidate: " in done.stdout and "Saturn, after" in done.stdout and "Round 5" in done.stderr
    await page.goto((tmp_path / "index.html").as_uri())
    assert await page.locator(".channel").count() == 7 + 1 + 7
    await expect(page.locator(".channel").first).to_contain_text("is the elimination candidate")
    assert await page.locator("#sky polygon").count() and await fits(page)


@pytest.fixture
async def rehearsal(request, page):
    command = [sys.executable, "-m", "bot", "rehearse", request.param, "--no-browser", "--seed=1"]
    process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    try:
        url = await anext(line.decode().strip() async for line in process.stdout if line.startswith(b"http"))
        assert url.startswith("http://127.0.0.1:")
        await page.set_viewport_size({"width": 1100, "height": 900})
        await page.goto(url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield page
    finally:
        process.kill()
        await process.wait()


async def tap(control):
    """The preview ignores input while it is still busy with the last."""
    await control.page.wait_for_function("() => window.simcordPreview?.ready")
    await control.click()


@pytest.mark.parametrize("rehearsal", ["stars"], indirect=True)
async def test_a_round_of_stars_against_stand_ins(rehearsal):
    await expect(rehearsal.get_by_text("Your confessional", exact=True).last).to_be_visible()
    await rehearsal.locator("#channel-composer-input").fill("bid A5 H5 I3")
    await tap(rehearsal.locator("#send-message"))
    await tap(rehearsal.get_by_role("button", name="Done with this round"))
    await expect(rehearsal.get_by_text("Round 1 revealed").last).to_be_attached()
    for alt, width in (("The sky after round 1", 1200), ("Guest's stars", 750)):
        await expect(rehearsal.get_by_alt_text(alt).last).to_have_js_property("naturalWidth", width)


@pytest.mark.parametrize("rehearsal", ["saturn"], indirect=True)
async def test_a_round_of_saturn_against_a_stand_in(rehearsal):
    await tap(rehearsal.get_by_role("button", name="Small", exact=True))
    await tap(rehearsal.get_by_text("Inner ring: 1 point"))
    await tap(rehearsal.get_by_role("option", name="Inner 3"))
    await tap(rehearsal.get_by_role("button", name="Place", exact=True))
    await expect(rehearsal.get_by_text("Saturn, turn 3").last).to_be_attached()
