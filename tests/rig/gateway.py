"""Discord's WebSocket: a session can be resumed, dropped, silenced or lost, and an event can come twice or never."""

import asyncio
import json
import secrets

import discord
from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 8, 9, 10, 11
DISALLOWED_INTENTS = 4014


class Gateway:
    def __init__(self, world, latency=0):
        self.world, self.url = world, None
        self.latency = latency
        """Seconds until a request for members is answered."""
        self.roll_calls = 0
        self.intents = None
        self.copies = lambda event: 1
        """How many times to deliver an event."""
        self.resumes = 0
        self.answering = asyncio.Event()
        """Clear it to keep a bot that reconnects waiting."""
        self.answering.set()
        self._session, self._events = None, []
        self._socket = self._transport = self._outgoing = self._silenced = None
        world.backend.subscribers.append(self._emit)

    @property
    def is_connected(self):
        return self._outgoing is not None

    @property
    def was_called(self):
        return self._socket is not None

    @property
    def is_silent(self):
        return self._silenced is not None

    def silence(self):
        """The socket stays open, but carries nothing more. Events are kept for a resume.

        discord.py takes a minute to notice. `drop` stands for that moment.
        """
        if self._outgoing:
            self._silenced, self._outgoing = self._outgoing, None

    def drop(self, *, resumable=True):
        if self._transport:
            self._transport.abort()
        self._transport = self._outgoing = self._silenced = None
        if not resumable:
            self._session = None

    async def reject_token(self):
        await self._socket.close(code=4004)

    async def serve(self, request):
        socket, outgoing = web.WebSocketResponse(compress=False), asyncio.Queue()
        try:
            await socket.prepare(request)
        except ConnectionError:
            return web.Response()

        self._socket = socket

        async def pump():
            while True:
                await socket.send_str(await outgoing.get())

        sending = asyncio.create_task(pump())
        try:
            await self.answering.wait()
            outgoing.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
            async for message in socket:
                if message.type is WSMsgType.TEXT and outgoing is not self._silenced:
                    if self._asks_too_much(message.json()):
                        await socket.close(code=DISALLOWED_INTENTS)
                    else:
                        self._receive(message.json(), request.transport, outgoing)
        finally:
            if outgoing in (self._outgoing, self._silenced):
                self._transport = self._outgoing = self._silenced = None
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
        return socket

    def _asks_too_much(self, message):
        if message["op"] != IDENTIFY or self.world.allows_message_content:
            return False
        return discord.Intents._from_value(message["d"]["intents"]).message_content

    def _receive(self, message, transport, outgoing):
        code, data = message["op"], message["d"]
        if code == HEARTBEAT:
            outgoing.put_nowait(json.dumps({"op": ACK}))
        elif code == IDENTIFY:
            self._transport, self._outgoing = transport, outgoing
            self._session, self._events = secrets.token_hex(8), []
            self.intents = discord.Intents._from_value(data["intents"])
            for event, payload in self.world.greeting(self._session, self.url, self.intents):
                self._send(event, payload)
        elif code == REQUEST_MEMBERS:
            self.roll_calls += 1
            asyncio.get_running_loop().call_later(self.latency, self._emit, *self.world.members_chunk(data))
        elif code == RESUME and self._session and data["session_id"] == self._session:  # before READY, it sends None
            self._transport, self._outgoing = transport, outgoing
            self.resumes += 1
            for missed in self._events[data["seq"] :]:
                outgoing.put_nowait(missed)
            self._send("RESUMED", {})
        elif code == RESUME:
            outgoing.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))

    def _emit(self, event, payload):
        if self._session and self.world.is_wanted(event, payload, self.intents):
            if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and not self.intents.message_content:
                payload = self.world.blanked(payload)
            for _ in range(self.copies(event)):
                self._send(event, payload)

    def _send(self, event, payload):
        self._events.append(json.dumps({"op": DISPATCH, "t": event, "s": len(self._events) + 1, "d": payload}))
        if self._outgoing:
            self._outgoing.put_nowait(self._events[-1])
