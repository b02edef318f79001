"""The rehearsal's page, as a guest uses it. Every action checks that its answer can be seen."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser import phone

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 720}
_POSTS = """() => {
    const feed = document.getElementById("feed").getBoundingClientRect();
    const bottom = Math.min(feed.bottom, innerHeight);
    return [...document.querySelectorAll("article")].map((post) => {
        const box = post.getBoundingClientRect();
        const startsInView = feed.top <= box.top && box.top + 20 <= bottom;
        return { id: post.dataset.id, text: post.innerText, startsInView, endsInView: box.bottom <= bottom + 12 };
    });
}"""
_IS_IN_REACH = """(button) => {
    const box = button.getBoundingClientRect();
    return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === button;
}"""


@asynccontextmanager
async def opened(url, size):
    async with phone() as page:
        await page.set_viewport_size(size)
        await page.goto(url)
        await expect(page.locator("article").first).to_be_visible()
        yield Page(page)


class Page:
    def __init__(self, page):
        self.browser = page
        self.cue = page.locator("#more")

    async def posts(self):
        return await self.browser.evaluate(_POSTS)

    async def step(self):
        return await self.browser.locator("#step").inner_text()

    def button(self, name):
        """The newest."""
        return self.browser.get_by_role("button", name=name, exact=True).last

    async def _news(self, before):
        """The first new post starts in view, and whatever is cut off has its cue."""
        old = {post["id"] for post in before}
        new = [post for post in await self.posts() if post["id"] not in old]
        if new:
            assert new[0]["startsInView"], new[0]["text"]
            assert await self.cue.is_visible() != new[-1]["endsInView"]
        return "\n".join(post["text"] for post in new)

    async def answer(self, action):
        before = await self.posts()
        await action
        await self.browser.wait_for_selector("body[aria-busy=false]")
        assert await self.browser.locator("#refusal").text_content() == ""
        return await self._news(before)

    @asynccontextmanager
    async def unprompted(self, words):
        """These words must appear while the guest touches nothing."""
        before = await self.posts()
        yield
        await expect(self.browser.locator("body")).to_contain_text(words)
        assert await self._news(before)

    async def enter(self):
        return await self.answer(self.browser.keyboard.press("Enter"))

    async def say(self, line):
        await self.browser.get_by_label("Message", exact=True).fill(line)
        return await self.enter()

    async def tap(self, name):
        """The button must be in view, or be reached by the cue alone."""
        button = self.button(name)
        await button.wait_for()
        while not await button.evaluate(_IS_IN_REACH):
            assert await self.cue.is_visible(), f"Nothing leads to {name}"
            await self.cue.click()
        return await self.answer(button.click())

    async def choose(self, menu, option):
        select = self.browser.get_by_label(menu).last
        await expect(select).to_be_in_viewport(ratio=1)
        return await self.answer(select.select_option(**option))
