"""Tracing a map from its picture, with a fingertip on a phone and with a mouse."""

import json
import math
from contextlib import asynccontextmanager
from io import BytesIO
from itertools import combinations
from random import Random

import networkx as nx
import pytest
import pytest_asyncio
from PIL import ExifTags, Image, ImageDraw
from playwright.async_api import async_playwright, expect

from bot.__main__ import main
from bot.canvas import WIDTH
from bot.games.stars import picture
from bot.games.stars.pictures.layout import lay_out
from bot.games.stars.posts import scenes
from bot.games.stars.sheets.map_file import read_map_with_warnings, standard_map
from bot.pages import trace
from tests.browser import CHROMIUM, OFFLINE, needs_chromium
from tests.server import CASES

pytestmark = [needs_chromium, pytest.mark.asyncio(loop_scope="module")]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
SKY = standard_map()
STANDARD = SKY.model_dump_json(indent=1).encode()


def encoded(image, kind="PNG", **options):
    file = BytesIO()
    image.convert("RGB").save(file, kind, **options)
    return file.getvalue()


PLAIN = encoded(Image.new("RGB", (800, 600), "white"))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser
        await browser.close()


@pytest.fixture(scope="module")
def drawn():
    """The standard map as a rescaled JPEG, and each star's centre in its pixels."""
    image = Image.open(BytesIO(picture.draw(scenes.bare_map(SKY))))
    layout = lay_out(SKY, exactly=True)
    image = image.resize((1315, round(image.height * 1315 / image.width)))
    factor = image.width / WIDTH
    heading = image.height - layout.height * factor
    centres = {star: (x * factor, heading + y * factor) for star, (x, y) in layout.spots.items()}
    return encoded(image, "JPEG", quality=60), centres


class Host:
    """Someone at the page, whose taps are counted."""

    def __init__(self, page, has_touch):
        self.page = page
        self.pointer = page.touchscreen.tap if has_touch else page.mouse.click
        self.taps = 0
        self.said = expect(page.locator("#say"))

    async def open(self, file, given=None):
        file.write_text(trace.page(given), "utf-8")
        await self.page.goto(file.as_uri())
        await self.page.wait_for_selector("body:not([inert])")

    async def reload(self):
        await self.page.reload()
        await self.page.wait_for_selector("body:not([inert])")

    async def tap(self, x, y):
        self.taps += 1
        await self.pointer(x, y)

    async def middle_of(self, name):
        """Of a button, which must be in sight without scrolling."""
        x, y, is_in_sight = await self.page.get_by_role("button", name=name).evaluate("""button => {
            const box = button.getBoundingClientRect()
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
            return [x, y, button.contains(document.elementFromPoint(x, y))]
        }""")
        assert is_in_sight, name
        return x, y

    async def press(self, *names):
        for name in names:
            await self.tap(*await self.middle_of(name))

    async def on_screen(self, **pixels):
        left, top, scale = await self.page.locator("#picture").evaluate("""image => {
            const box = image.getBoundingClientRect()
            return [box.x, box.y, box.width / image.naturalWidth]
        }""")
        return {name: (left + x * scale, top + y * scale) for name, (x, y) in pixels.items()}

    async def place(self, **pixels):
        for spot in (await self.on_screen(**pixels)).values():
            await self.tap(*spot)
            await self.page.keyboard.press("3")

    async def give(self, kind, name, data):
        self.taps += 2
        await self.page.set_input_files(f"#{kind}-file", {"name": name, "mimeType": "", "buffer": data})

    async def marks(self):
        return await self.page.locator("#marks text").all_text_contents()

    async def save(self):
        await self.page.locator("[data-step=save]").dispatch_event("click")
        self.taps += 1
        async with self.page.expect_download() as download:
            await self.press("Save map.json")
        sky, warnings = read_map_with_warnings((await (await download.value).path()).read_bytes())
        assert warnings == []
        return sky


@pytest.fixture
def visit(browser, tmp_path):
    @asynccontextmanager
    async def visit(device, given=None):
        page = await browser.new_page(**device)
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        host = Host(page, device.get("has_touch"))
        await host.open(tmp_path / "trace.html", given)
        yield host
        assert await page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        await page.close()
        assert errors == []
        assert [url for url in requests if not url.startswith(("data:", "blob:", tmp_path.as_uri()))] == []

    return visit


def chains(links):
    """As a person finds them: on from a star until no line is left there, with no plan."""
    left = nx.Graph(links)
    while left.edges:
        chain = [min(star for star in left if left[star])]
        while left[chain[-1]]:
            chain.append(min(left[chain[-1]]))
            left.remove_edge(*chain[-2:])
        yield chain


def span(sky, a, b):
    return float(sky.length(sky.square(a, b)))


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_the_standard_map_is_traced_from_a_rescaled_jpeg(device, visit, drawn, tmp_path, capsys):
    jpeg, centres = drawn
    chance = Random(1)

    def near(x, y):
        slip = 2.5 if device is PHONE else 1
        return x + chance.uniform(-slip, slip), y + chance.uniform(-slip, slip)

    async with visit(device) as host:
        await host.give("picture", "sky.jpg", jpeg)
        await host.said.to_contain_text("star A")
        spots = await host.on_screen(**centres)
        sizes = {size: await host.middle_of(f"Size {size}") for size in range(1, 6)}
        glass = await host.page.locator("#magnifier").bounding_box()
        power = await host.page.evaluate("magnifierScale() / stageScale()")
        for star, (x, y) in spots.items():
            hit_x, hit_y = near(x, y)
            await host.tap(hit_x, hit_y)
            if device is PHONE:  # a fingertip needs the magnifier
                seen_x = glass["x"] + glass["width"] / 2 + (x - hit_x) * power
                seen_y = glass["y"] + glass["height"] / 2 + (y - hit_y) * power
                await host.tap(*near(seen_x, seen_y))
            await host.tap(*sizes[SKY.stars[star].size])
        await host.press("Next")
        end = await host.middle_of("End chain")
        for chain in chains(SKY.links):
            for star in chain:
                await host.tap(*near(*spots[star]))
            await host.tap(*end)
        await host.press("Next", "Rulebook's map")
        await expect(host.page.locator("#missing li")).to_have_count(0)
        traced = await host.save()

    assert host.taps <= 170
    assert (traced.links, traced.sizes(), traced.unit) == (SKY.links, SKY.sizes(), "cm")
    worst = max(abs(span(traced, *pair) - span(SKY, *pair)) for pair in combinations(SKY.stars, 2))
    assert worst <= 0.005 * span(SKY, "A", "V")

    (tmp_path / "map.json").write_text(traced.model_dump_json())
    assert main(["score", str(CASES / "example.csv"), "--map", str(tmp_path / "map.json"), "--json"]) == 0
    scored = json.loads(capsys.readouterr().out)
    expected = json.loads((CASES / "example.json").read_text())
    assert scored["players"]["Alpha"]["distance"] == 23.75
    for player in expected["players"].values():
        player["distance"] = pytest.approx(player["distance"], abs=0.005 * 23.75)
    assert {key: scored[key] for key in expected} == expected


async def test_stars_are_mended_and_every_step_is_undone(visit):
    async with visit(DESKTOP, PLAIN) as host:
        page = host.page
        await host.place(A=(100, 100), B=(500, 100), C=(500, 400), D=(100, 400))
        await host.press("Next")
        for star, typed in [("A", "A: b, c and D"), ("B", "C"), ("C", "abd")]:
            await expect(page.locator("#reach-of")).to_have_value(star)
            await page.locator("#reach").fill(typed)
            await page.keyboard.press("Enter")
            if star == "B":
                await host.said.to_contain_text("no longer linked to A")
        for typed, reason in [("A Q", "no star Q"), ("A-C", "letter by letter"), ("B: C", "letter by letter")]:
            await page.locator("#reach").fill(typed)
            await page.keyboard.press("Enter")
            await host.said.to_contain_text(reason)
        first = await host.save()
        assert first.links == (("A", "C"), ("A", "D"), ("B", "C"), ("C", "D"))
        assert math.dist((first.stars["C"].x, first.stars["C"].y), (500, 400)) < 1

        await host.press("Stars")
        spots = await host.on_screen(A=(100, 100), B=(500, 100), C=(500, 400), D=(100, 400), to=(600, 200))
        await host.tap(*spots["A"])
        for key in ("ArrowRight", "Shift+ArrowDown", "5"):
            await page.keyboard.press(key)
        await host.press("Move up")
        await page.get_by_label("Letter").select_option("C")
        await page.mouse.move(*spots["B"])
        await page.mouse.down()
        await page.mouse.move(*spots["to"], steps=2)
        await page.mouse.up()
        await host.tap(*spots["D"])
        await host.press("Remove")
        await expect(page.locator("#missing")).to_contain_text("D E F")
        await host.press("Links")
        await host.tap(*spots["C"])
        await host.tap(*spots["to"])
        await host.press("Unlink A–B")
        await expect(page.locator("#missing")).to_contain_text("No links yet: B")
        mended = await host.save()
        assert (mended.links, mended.sizes()) == ((("A", "C"),), {"A": 3, "B": 3, "C": 5})
        assert (mended.stars["C"].x, mended.stars["C"].y) == pytest.approx(
            (first.stars["A"].x + 1, first.stars["A"].y + 9)
        )
        assert math.dist((mended.stars["B"].x, mended.stars["B"].y), (600, 200)) < 1.5

        await host.reload()
        for _ in range(8):
            await page.keyboard.press("Control+z")
        assert await host.save() == first
        for _ in range(8):
            await page.keyboard.press("Control+y")
        assert await host.save() == mended


async def test_a_large_turned_photo_is_pasted_pinched_and_kept(visit, tmp_path):
    upright = Image.new("RGB", (600, 900), "white")
    ImageDraw.Draw(upright).rectangle((200, 300, 230, 330), "red")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    (tmp_path / "photo.jpg").write_bytes(encoded(upright.rotate(90, expand=True), "JPEG", exif=exif))
    async with visit(PHONE) as host:
        page = host.page
        await page.evaluate(
            """bytes => {
            const clipboardData = new DataTransfer()
            const padding = new Uint8Array(8e6)  // more than localStorage holds
            clipboardData.items.add(new File([new Uint8Array(bytes), padding], "image.jpg", {type: "image/jpeg"}))
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))
        }""",
            list((tmp_path / "photo.jpg").read_bytes()),
        )
        await host.said.to_contain_text("star A")
        await host.place(A=(500, 800), B=(100, 800))
        before = await host.on_screen(corner=(200, 300), far=(200, 400))
        x, y = before["corner"]
        touch = await page.context.new_cdp_session(page)
        for kind, gaps in [("touchStart", (-20, 20)), ("touchMove", (-60, 60)), ("touchEnd", ())]:
            points = [{"x": x + gap, "y": y} for gap in gaps]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        after = await host.on_screen(corner=(200, 300), far=(200, 400))
        assert math.dist(*after.values()) == pytest.approx(3 * math.dist(*before.values()), rel=0.02)
        await host.tap(*after["corner"])

        await host.reload()
        await expect(page.locator("#picture")).to_be_visible()
        assert await host.marks() == ["A3", "B3", "C?"]
        await expect(page.locator("#missing")).to_contain_text("No size yet: C")
        await expect(page.locator("#save")).to_be_disabled()
        # The red square's corner is under the sights, and its far corner as many pixels off as the page reckons.
        greens = await page.evaluate("""[-3, 3, 27, 33].map(pixels => {
            const at = (0.5 + pixels * magnifierScale() / magnifier.clientWidth) * magnifier.width
            return magnifier.getContext("2d").getImageData(at, at, 1, 1).data[1]
        })""")
        assert [green < 60 for green in greens] == [False, True, True, False]
        await host.press("Size 2")
        star = (await host.save()).stars["C"]
        assert math.dist((star.x, star.y), (200, 300)) < 1

        await host.open(tmp_path / "other.html", PLAIN)
        assert await host.marks() == []


async def test_a_map_is_loaded_lined_up_with_its_picture_and_edited(visit, drawn):
    jpeg, centres = drawn
    named = SKY.model_copy(update={"name": "<img src=x> Ciel d'été", "unit": "<b>cm"})
    async with visit(DESKTOP) as host:
        await host.give("map", "map.json", named.model_dump_json().encode("utf-16"))
        await host.said.to_contain_text("All 26")
        await host.give("picture", "sky.jpg", jpeg)
        for star in "AV":
            await host.said.to_contain_text(f"tap the centre of {star}")
            await host.tap(*(await host.on_screen(**centres))[star])
        assert (await host.save()).model_dump() == named.model_dump()

        spots = await host.on_screen(**centres)
        await host.press("Stars")
        await host.tap(*spots["Q"])
        await host.press("Size 1", "Scale")
        await host.tap(*spots["O"])
        await host.tap(*spots["G"])
        for typed, said in [("far", "a number"), ("0", "a number"), ("10,5", "O to G is 10.5 <b>cm")]:
            await host.page.get_by_label("Distance").fill(typed)
            await host.page.keyboard.press("Enter")
            await host.said.to_contain_text(said)
        edited = await host.save()
        assert (edited.sizes(), edited.links) == ({**SKY.sizes(), "Q": 1}, SKY.links)
        assert span(edited, "O", "G") == pytest.approx(10.5)


async def test_a_wrong_file_is_refused_and_costs_no_work(visit, tmp_path):
    async with visit(PHONE, PLAIN) as host:
        await host.place(A=(100, 100))
        with (tmp_path / "huge.png").open("wb") as file:
            file.write(PLAIN)
            file.truncate(20_000_001)
        await host.page.set_input_files("#picture-file", tmp_path / "huge.png")
        await host.said.to_contain_text("20 MB")
        for kind, name, data, reason in [
            ("picture", "rules.pdf", b"%PDF-1.4", "not a picture"),
            ("map", "map.csv", b"star,size,x,y,reach", "not valid JSON"),
            ("picture", "empty.png", b"", "not a picture"),
            ("map", "rules.json", b'{"starting_sparks": 100}', 'no "stars"'),
            ("map", "twice.json", STANDARD.replace(b'"Z": {', b'"A": {'), "Star A is not"),
            ("map", "one-sided.json", STANDARD.replace(b'"N",\n    "U"', b'"N"'), "Star U is not"),
        ]:
            await host.give(kind, name, data)
            await host.said.to_contain_text(reason)
        assert await host.marks() == ["A3"]


async def test_a_browser_that_keeps_nothing_still_takes_a_copied_picture_and_says_so(visit):
    async with visit(PHONE) as host:
        await expect(host.page.locator("#unkept")).to_be_hidden()
        await host.page.add_init_script("""for (const store of ["localStorage", "indexedDB"]) {
            Object.defineProperty(window, store, {get() { throw new DOMException("", "SecurityError") }})
        }""")
        await host.reload()
        await host.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await host.press("Paste")
        await host.said.to_contain_text("no copied picture")
        await host.page.evaluate(
            """bytes => navigator.clipboard.write([
                new ClipboardItem({"image/png": new Blob([new Uint8Array(bytes)], {type: "image/png"})})
            ])""",
            list(PLAIN),
        )
        await host.press("Paste")
        await host.said.to_contain_text("star A")
        await host.place(A=(100, 100))
        assert await host.marks() == ["A3"]
        await expect(host.page.locator("#unkept")).to_be_visible()
