"""The rehearsal's page, as a guest uses it. Every action checks that its answer can be seen."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser import phone

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 667}
_POSTS = """() => {
    const feed = document.getElementById("feed").getBoundingClientRect();
    const bottom = Math.min(feed.bottom, innerHeight);
    return [...document.querySelectorAll("article")].map((post) => {
        const box = post.getBoundingClientRect();
        const startsInView = feed.top <= box.top && box.top + 20 <= bottom;
        const endsInView = box.bottom <= bottom + 12;
        const isPanel = post.querySelector("select") !== null;
        return { id: post.dataset.id, text: post.innerText, startsInView, endsInView, isPanel };
    });
}"""
_IS_IN_REACH = """(button) => {
    const box = button.getBoundingClientRect();
    return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === button;
}"""
_BADLY_SHOWN = """() => [...document.images].filter((image) => {
    const post = image.closest("article");
    const box = image.getBoundingClientRect();
    const isBoard = post.querySelector('[data-control^="saturn.ball"]');
    const isNarrow = innerWidth < 400 && box.width < (isBoard ? 300 : post.querySelector(".text").clientWidth - 1);
    const row = post.querySelector(".controls")?.getBoundingClientRect();
    return isNarrow || (row && row.top < box.bottom && row.right > box.left);
}).map((image) => image.alt)"""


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
        self.box = page.get_by_label("Message", exact=True)
        self.finish = page.locator("#offers button").last

    async def posts(self):
        return await self.browser.evaluate(_POSTS)

    async def step(self):
        return await self.browser.locator("#step").inner_text()

    def button(self, name):
        """The newest."""
        return self.browser.get_by_role("button", name=name, exact=True).last

    def control(self, id):
        """The newest whose id starts so."""
        return self.browser.locator(f'[data-control^="{id}"]').last

    async def _news(self, before):
        """The first new or edited post starts in view, or a panel ends there, and whatever is cut off has its cue."""
        old = {(post["id"], post["text"]) for post in before}
        posts = await self.posts()
        new = [post for post in posts if (post["id"], post["text"]) not in old]
        if new:
            assert new[0]["endsInView" if new[0]["isPanel"] else "startsInView"], new[0]["text"]
            assert await self.cue.is_visible() != posts[-1]["endsInView"]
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
        await self.box.fill(line)
        return await self.enter()

    async def reach(self, button):
        """The button must be in view, or be reached by the cue alone."""
        await button.wait_for()
        while not await button.evaluate(_IS_IN_REACH):
            assert await self.cue.is_visible(), f"Nothing leads to {button}"
            await self.cue.dispatch_event("click")

    async def tap(self, button):
        """Not by the mouse, which is so quick here that two taps in one place would be a double-click."""
        if isinstance(button, str):
            button = self.button(button)
        await self.reach(button)
        return await self.answer(button.dispatch_event("click"))

    async def asked(self, button, *, agree):
        """The question that this button asks before it acts."""
        questions = []

        async def reply(dialog):
            questions.append(dialog.message)
            await (dialog.accept() if agree else dialog.dismiss())

        self.browser.once("dialog", reply)
        await self.reach(button)
        await button.dispatch_event("click")
        await self.browser.wait_for_selector("body[aria-busy=false]")
        (question,) = questions
        return question

    async def choose(self, menu, option):
        select = self.browser.locator("article").last.locator("select").nth(menu)
        await expect(select).to_be_in_viewport(ratio=1)
        return await self.answer(select.select_option(**option))

    async def check_board(self, picture=0.999):
        """The last post's picture and all its controls are on the screen together."""
        post = self.browser.locator("article").last
        await expect(post.locator("img")).to_be_in_viewport(ratio=picture)
        await expect(post.locator(".controls")).to_be_in_viewport(ratio=0.9)  # the rest is margin
        await self.check_pictures()

    async def check_pictures(self):
        """On a phone each takes the width, or nearly for a board. Nothing covers any, wherever the feed is scrolled."""
        assert await self.browser.evaluate(_BADLY_SHOWN) == []
