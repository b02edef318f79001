"""The rehearsal's page, served to this computer alone."""

import asyncio
import mimetypes
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import asdict
from typing import Any

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import TypeAdapter, ValidationError

from bot.game import Refusal
from bot.games.stars.reading.questions import question_in
from bot.pages import render
from bot.rehearsal import guide
from bot.rehearsal.feed import Feed
from bot.rehearsal.guest import Guest, Order
from bot.text import listed

NewMatch = Callable[[], AbstractAsyncContextManager[Guest]]
_LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Site:
    def __init__(self, new_match: NewMatch) -> None:
        self._new_match = new_match
        self._match = AsyncExitStack()
        self._matches = 0
        self._turn = asyncio.Lock()
        """The simulated server takes one action at a time."""
        self._host = ""
        self._path = f"/{secrets.token_urlsafe(12)}/"
        """Hard to guess, because a computer can have other users."""
        app = web.Application(middlewares=[self._guard])
        app.router.add_get(self._path, self._page)
        app.router.add_get(self._path + "page.js", self._script)
        app.router.add_get(self._path + "state", self._state)
        app.router.add_get(self._path + "suggestions", self._suggestions)
        app.router.add_get(self._path + "files/{id}/{name}", self._file)
        app.router.add_post(self._path + "act", self._act)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    @property
    def url(self) -> str:
        return f"http://{self._host}{self._path}"

    async def open(self) -> None:
        await self._runner.setup()
        await self._begin()
        await web.TCPSite(self._runner, _LOOPBACK, 0).start()
        port = self._runner.addresses[0][1]
        self._host = f"{_LOOPBACK}:{port}"

    async def aclose(self) -> None:
        await self._runner.cleanup()
        await self._match.aclose()

    async def _begin(self) -> None:
        await self._match.aclose()
        guest = await self._match.enter_async_context(self._new_match())
        self._step = await guide.next_step(guest)
        self._guest = guest
        self._feed = Feed(guest)
        self._matches += 1

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site that is open in the same browser can neither read nor play."""
        own = f"http://{self._host}"
        if request.headers.get("Host") != self._host or request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text="Open the address that the rehearsal printed.")
        response = await handler(request)
        response.headers.update(_HEADERS)
        return response

    async def _page(self, request: web.Request) -> web.Response:
        page = render("rehearsal.html", goal=guide.GOALS[self._guest.game])
        return web.Response(text=page, content_type="text/html")

    async def _script(self, request: web.Request) -> web.Response:
        return web.Response(text=render("rehearsal.js"), content_type="text/javascript")

    async def _file(self, request: web.Request) -> web.Response:
        data = self._feed.file(request.match_info["id"])
        if data is None:
            raise web.HTTPNotFound
        kind, _ = mimetypes.guess_type(request.match_info["name"])
        if kind and kind.startswith("image/"):
            return web.Response(body=data, content_type=kind)
        return web.Response(body=data, headers={"Content-Disposition": "attachment"})

    async def _state(self, request: web.Request) -> web.Response:
        is_busy = self._turn.locked()
        if not is_busy:
            async with self._turn:
                await self._guest.catch_up()  # so that a deadline passes while the guest only watches
                self._step = await guide.next_step(self._guest)
        state = {
            "match": self._matches,
            "begun": self._guest.has_acted,
            "busy": is_busy,
            "posts": self._feed.posts(),
            "step": asdict(self._step),
        }
        return web.json_response(state)

    async def _suggestions(self, request: web.Request) -> web.Response:
        async with self._turn:
            return web.json_response(await self._guest.suggestions(request.query.get("line", "")))

    async def _act(self, request: web.Request) -> web.Response:
        try:
            order = TypeAdapter(Order).validate_json(await request.read())
        except ValidationError:
            raise web.HTTPBadRequest(text="That is not an order. Reload the page.") from None
        async with self._turn:
            try:
                question = await self._question(order)
                return web.json_response({"question": question} if question else await self._carry_out(order))
            except (Refusal, simcord.SetupError, simcord.BackendError) as error:
                return web.json_response({"refusal": str(error)})

    async def _question(self, order: Order) -> str | None:
        """What to ask first, if the order would throw something away."""
        if order.is_sure:
            return None
        if order.do == "again":
            return "Start again? This match and all its posts will be gone."
        if _finishes_round(order) and self._guest.game == "stars":
            match = await self._guest.world.match()
            if waiting := guide.drafts(self._guest, match):  # the bot itself asks about an offer
                return f"You have not placed {listed(waiting)}. Finish round {match.round} anyway?"
        return None

    async def _carry_out(self, order: Order) -> dict[str, Any]:
        await self._guest.prepare_to_act()
        match order.do:
            case "say":
                return {"isTaken": await self._guest.say(order.text)}
            case "tap":
                return {"form": await self._guest.tap(order)}
            case "fill_in":
                await self._guest.fill_in(order.text)
            case "go_on":
                await self._guest.go_on()
            case "again":
                await self._begin()
        return {}


def _finishes_round(order: Order) -> bool:
    said = question_in(order.text.removeprefix("/"))
    return order.control.startswith("done:") or (said is not None and said.topic == "done")


@asynccontextmanager
async def serving(new_match: NewMatch) -> AsyncIterator[Site]:
    async with aclosing(Site(new_match)) as site:
        await site.open()
        yield site
