"""Discord's HTTP API on a loopback port, with its delay, its rate limits and whatever faults are asked for."""

import asyncio
import json
import math
import time
from collections import deque
from dataclasses import dataclass
from email.utils import format_datetime
from typing import Any, NamedTuple

from aiohttp import web

from tests.rig.gateway import Gateway
from tests.rig.launch import HOST
from tests.rig.limits import ChannelLimit

TOKEN = "only.good.on-the-rig"
PER_SECOND = 50
LATENCY = 0.15
"""Seconds for a request: half on the way there, and half on the way back."""
_GLOBAL = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}


@dataclass
class Request:
    at: float
    """When it arrived, by `time.monotonic`."""
    method: str
    path: str
    body: Any
    status: int | None = None
    fault: "Fault | None" = None

    @property
    def is_post(self):
        return self.method == "POST" and self.path.endswith("/messages")

    @property
    def text(self):
        """The content, if this posts a message to a channel."""
        return (self.body.get("content") or "") if self.is_post else ""

    @property
    def reads_history(self):
        return self.method == "GET" and self.path.endswith("/messages")

    @property
    def is_limited(self):
        return not self.path.startswith(("/interactions", "/webhooks"))


class Fault(NamedTuple):
    kind: int | str
    """A status, "drop" for the connection, "hang" for no answer, or "kill" for the bot."""
    after: bool = False
    """Whether the request takes effect all the same."""


class Front:
    def __init__(self, world, kill, *, lifelike=False):
        self.latency = LATENCY if lifelike else 0
        self.world, self.gateway, self._kill = world, Gateway(world, self.latency), kill
        self.channel_limit = ChannelLimit() if lifelike else None
        self.requests, self.injected = [], []
        self.fault_for = lambda request: None
        self._recent = deque(maxlen=PER_SECOND)
        self.on_their_way = set()

    async def open(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/", self.gateway.serve)
        app.router.add_route("*", "/api/v10{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://{HOST}:{self.port}/gateway"

    async def close(self):
        await self._runner.cleanup()

    def fail_once(self, fault, when):
        def fault_for(request):
            if when(request):
                self.fault_for = lambda request: None
                return fault
            return None

        self.fault_for = fault_for

    async def _serve(self, incoming):
        try:
            body, uploads = await _read(incoming)
        except ConnectionError:  # the bot died in mid-request
            return web.Response(status=400)
        # A request that is on its way arrives even if the bot has died meanwhile.
        arriving = asyncio.create_task(self._arrive(incoming, body, uploads))
        self.on_their_way.add(arriving)
        arriving.add_done_callback(self.on_their_way.discard)
        response, fault = await asyncio.shield(arriving)
        if fault and fault.kind == "hang":
            await asyncio.sleep(600)
        if response is None:
            if incoming.transport:
                incoming.transport.abort()
            return web.Response()
        response.headers["Date"] = format_datetime(self.world.now(), usegmt=True)
        await self._travel()
        return response

    async def _travel(self):
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    async def _arrive(self, incoming, body, uploads):
        """The response, if there is to be one, and the fault that the request met."""
        await self._travel()
        request = Request(time.monotonic(), incoming.method, incoming.match_info["path"], body)
        self.requests.append(request)
        if refusal := self._refusal(request, incoming.headers.get("Authorization")):
            return refusal, None
        headers = {}
        if self.channel_limit and request.is_post:
            window = self.channel_limit.count(request)
            headers = window.headers(request.at, self.world.now())
            if window.is_exceeded:
                return _slow_down(request, window.ends - request.at, headers, everywhere=False), None
        if (fault := self.fault_for(request)) is None:
            return _respond(request, *self._answer(request, dict(incoming.query), uploads), headers), None
        request.fault = fault
        self.injected.append(fault)
        if fault.after:
            self._answer(request, dict(incoming.query), uploads)
        return self._fail(request, fault), fault

    def _refusal(self, request, authorization):
        if not request.is_limited:
            return None
        if authorization != f"Bot {TOKEN}":
            return _respond(request, 401, {"code": 0, "message": "401: Unauthorized"})
        if len(self._recent) == PER_SECOND and (wait := self._recent[0] + 1 - request.at) > 0:
            return _slow_down(request, wait, _GLOBAL, everywhere=True)
        self._recent.append(request.at)
        return None

    def _fail(self, request, fault):
        if fault.kind == 429:
            return _slow_down(request, 0.2, {}, everywhere=request.is_limited)
        if isinstance(fault.kind, int):
            return _respond(request, fault.kind, {"code": 0, "message": "Injected"})
        if fault.kind == "kill":
            self._kill()
        return None

    def _answer(self, request, query, uploads):
        if request.path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return 200, {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}
        return self.world.answer(request.method, request.path, query, request.body, uploads)


async def _read(incoming):
    if incoming.content_type != "multipart/form-data":
        return json.loads(await incoming.read() or "null"), []
    parts = [(part.filename, await part.read()) async for part in await incoming.multipart()]
    return json.loads(next(data for name, data in parts if not name)), [part for part in parts if part[0]]


def _slow_down(request, seconds, headers, *, everywhere):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}
    return _respond(request, 429, body, {**headers, "Retry-After": str(math.ceil(seconds))})


def _respond(request, status, data, headers=()):
    request.status = status
    if data is None:
        return web.Response(status=status)
    # discord.py reads JSON only under exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 rig", **dict(headers)}
    return web.Response(status=status, body=json.dumps(data).encode(), headers=headers)
