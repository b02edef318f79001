"""The report and the demo, as a spectator uses them on a phone."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from bot.__main__ import main
from bot.games.stars import report
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.bid_sheet import read_sheet
from bot.games.stars.sheets.map_file import standard_map
from tests.browser import needs_chromium, phone
from tests.server import CASES

pytestmark = needs_chromium
ALPHA = "<img src=x onerror=alert(1)></script>'"
FINAL_OWNERS = json.loads((CASES / "match-1.json").read_text())["owners"]
UNBID_IN_ROUND_1 = "Z"
FILLED_SLOTS = sum(map(len, FINAL_OWNERS.values()))


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    log = (CASES / "match-1.csv").read_text().replace("Alpha", ALPHA)
    file = tmp_path_factory.mktemp("report") / "match.html"
    file.write_text(report.page(read_sheet(log.encode(), standard_map(), Settings())))
    return file.as_uri()


DESKTOP = {"width": 1280, "height": 800}
# Steps through with a button, and gives the furthest that any of these moved on the screen, in pixels.
FURTHEST_MOVE = """(button, selector) => {
  const places = () => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .flatMap((each) => [each.getBoundingClientRect().top, each.getBoundingClientRect().left]);
  const first = places();
  if (!first.length || button.ariaDisabled === "true") return null;
  let furthest = 0;
  while (button.ariaDisabled !== "true") {
    button.click();
    const now = places();
    furthest = Math.max(furthest, ...first.map((place, index) => Math.abs(now[index] - place)));
  }
  return furthest;
}"""
LANDMARKS = "#next, #sky, #star, #star li, .key .name, #followed tr, .round tr, .round ul, .card, #standings td, footer"


async def furthest_move(page, button, selector):
    return await page.locator(button).evaluate(FURTHEST_MOVE, selector)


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
        await expect(page.locator("#star .owns:visible")).to_have_count(len(FINAL_OWNERS["E"]))
        await page.get_by_role("slider").fill("0")
        await expect(slots).to_have_count(0)
        await expect(page.locator("#star p:visible")).to_have_text("No stakes at the start.")

        await page.get_by_label("Next round").press("Enter")
        await expect(page.get_by_label("Next round")).to_be_focused()
        await page.get_by_role("button", name=f"Star {UNBID_IN_ROUND_1},").tap()
        await expect(page.locator("#star p:visible")).to_have_text("No stakes up to round 1.")
        await page.locator(".card").first.press("Enter")
        await expect(page.locator(".card").first).to_be_focused()
        await expect(page.locator("#caption")).to_contain_text(ALPHA)
        await expect(page.locator("#caption tr:visible")).to_contain_text("+ L N Y")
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


async def test_nothing_moves_while_stepping_and_nothing_scrolls_inside_the_page(address):
    async with phone() as page:
        await page.goto(address)
        for size in (page.viewport_size, DESKTOP):
            await page.set_viewport_size(size)
            await page.get_by_label("Follow a player").select_option("")
            assert await furthest_move(page, "#previous", LANDMARKS) == 0
            await page.get_by_label("Follow a player").select_option("2")
            await page.get_by_role("button", name="Star K," if size == DESKTOP else "Star S,").click()
            await page.locator("#standings").scroll_into_view_if_needed()
            assert await furthest_move(page, "#next", LANDMARKS) == 0
        await page.set_viewport_size({"width": 375, "height": 400})
        scrollers = "all => all.filter((each) => each.scrollHeight > each.clientHeight + 1 && each.clientHeight).length"
        assert await page.locator(":is(#followed, #star), :is(#followed, #star) > *").evaluate_all(scrollers) == 0


async def test_every_coloured_name_follows_its_player_and_the_proofs_lead_back(address):
    async with phone() as page:
        await page.goto(address)
        follow = page.get_by_label("Follow a player")
        await page.get_by_role("button", name="Star E,").click()
        await page.locator("#stakes summary").click()
        await expect(page.locator(".name:not([role=button])")).to_have_count(0)
        for part in ("#verdict", "#star", "#rounds", "#standings", "#stakes", "#proofs"):
            await follow.select_option("")
            name = page.locator(f"{part} .name:visible").last
            await name.click()
            await expect(follow.locator(":checked")).to_have_text(await name.inner_text())
        await expect(page.locator("#sky")).to_be_in_viewport()

        await page.locator("#proofs img").last.scroll_into_view_if_needed()
        back = page.locator("#appendix").get_by_role("link", name="Sky")
        await expect(back).to_be_in_viewport()
        await back.click()
        await expect(page.locator("#sky")).to_be_in_viewport()


async def test_without_scripts_it_shows_the_result_the_final_sky_and_the_proofs(address):
    async with phone(java_script_enabled=False) as page:
        await page.goto(address)
        await expect(page.locator("#verdict")).to_contain_text("the fewest connections")
        await expect(page.locator("#sky .slot:visible")).to_have_count(FILLED_SLOTS)
        await expect(page.locator("#proofs img:visible")).to_have_count(4)
        await expect(page.locator("#controls")).to_be_hidden()
        await page.locator("summary:text-is('Round 1')").click()
        await expect(page.locator(".round:visible").first).to_contain_text("+ L N Y")


async def test_the_demo_shows_one_view_and_one_round_at_a_time(tmp_path, capsys):
    assert await asyncio.to_thread(main, ["demo", "--out", str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert "Elimination candidate: " in printed.out and "Saturn, after" in printed.out and "Round 5" in printed.err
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

        for size, button in ((DESKTOP, ".earlier:visible"), (page.viewport_size, ".later:visible")):
            await page.set_viewport_size(size)
            await page.evaluate("scrollTo(0, 300)")
            assert await furthest_move(page, button, ".pager, .chapter img") == 0
        await expect(page.locator(".chapter:visible")).to_contain_text("is eliminated in episode 1")

        await page.locator("label:text-is('Player')").click()
        await page.locator(".which-channel:visible").select_option("Delta's confessional")
        await page.evaluate("scrollTo(0, 600)")
        assert await furthest_move(page, ".earlier:visible", ".pager") == 0
        await page.locator(".which-chapter:visible").select_option("Round 4")
        await page.evaluate("scrollTo(0, 400)")
        await page.reload()
        await expect(page.locator(".which-channel:visible")).to_have_value("Delta's confessional")
        await expect(page.locator(".which-chapter:visible")).to_have_value("Round 4")
        await page.wait_for_function("() => scrollY === 400")
