"""The rig is as strict as the other tests need it to be."""

import asyncio
import subprocess
import sys
import time
from datetime import timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import pytest
from discord.utils import snowflake_time, utcnow

from tests.rig import front, gateway
from tests.rig.processes import ENVIRONMENT
from tests.rig.rig import Rig
from tests.rig.table import Table

_STRAY = """
import socket
from tests.rig.launch import confine

with socket.socket() as closed, socket.socket() as client:
    closed.bind(("127.0.0.1", 0))
    confine(1)
    for stray in (lambda: socket.getaddrinfo("nowhere.invalid", 443), lambda: client.connect(closed.getsockname())):
        try:
            stray()
        except OSError as error:
            print(error)
"""


@pytest.fixture
def forker():
    """These tests start no bot, so they can run where nothing forks."""


def client(rig):
    address = f"http://127.0.0.1:{rig.front.port}/api/v10/"
    return aiohttp.ClientSession(address, headers={"Authorization": f"Bot {front.TOKEN}"})


def test_the_launcher_refuses_every_other_address():
    said = subprocess.run([sys.executable, "-c", _STRAY], env=ENVIRONMENT, capture_output=True, text=True).stdout
    assert [line[:15] for line in said.splitlines()] == ["The rig refuses"] * 2


async def test_a_nonce_holds_only_for_a_while(rig):
    table, body = Table(rig), {"content": "Hello", "nonce": "1", "enforce_nonce": True}

    def send():
        return rig.world.answer("POST", f"/channels/{table.general}/messages", {}, body, [])[1]["id"]

    first = send()
    assert send() == first
    rig.world.age_nonces()
    assert send() != first


async def test_a_retry_that_is_on_its_way_lands_before_an_outage_can_outlast_its_nonce(rig):
    table = Table(rig)
    path = f"channels/{table.general}/messages"
    body = {"content": "Hello", "nonce": "1", "enforce_nonce": True}
    rig.front.latency = 1
    rig.world.answer("POST", f"/{path}", {}, body, [])
    async with client(rig) as session:
        retry = asyncio.ensure_future(session.post(path, json=body))
        await rig.until(lambda: rig.front.on_their_way or retry.done())
        await rig.long_outage()
        await retry
    assert len(rig.world.posts(table.general)) == 1


async def test_history_pages_both_ways_with_the_newest_first(rig):
    account = Table(rig).players[0]
    ids = [rig.world.write(account, str(number)).id for number in range(6)]

    def page(**query):
        path = f"/channels/{rig.world.confessional(account)}/messages"
        return "".join(each["content"] for each in rig.world.answer("GET", path, {"limit": 2, **query}, None, [])[1])

    assert (page(), page(before=ids[3]), page(after=ids[0])) == ("54", "21", "21")


async def test_the_fifty_first_request_in_a_second_is_refused(rig, monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr(front, "time", SimpleNamespace(monotonic=lambda: now))
    async with client(rig) as session:
        answers = await asyncio.gather(*(session.get("users/@me") for _ in range(51)))
    assert sorted(answer.status for answer in answers) == [200] * 50 + [429]
    assert all("Via" in answer.headers for answer in answers)


async def test_a_channel_takes_five_posts_in_five_seconds(tmp_path, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(front, "time", clock)
    async with Rig(tmp_path, lifelike=True) as rig, client(rig) as session:
        table = Table(rig)

        async def post(channel):
            return await session.post(f"channels/{channel}/messages", json={"content": "Hello"})

        allowed = await asyncio.gather(*(post(table.general) for _ in range(5)))
        assert sorted(answer.headers["X-RateLimit-Remaining"] for answer in allowed) == list("01234")
        clock.monotonic = lambda: 2
        refused, elsewhere = await asyncio.gather(post(table.general), post(table.places["size-1"]))
        assert (refused.status, elsewhere.status) == (429, 200)
        assert refused.headers["X-RateLimit-Reset-After"] == "3.000"
        assert await refused.json() == {"message": "You are being rate limited.", "retry_after": 3, "global": False}
        assert len(rig.world.posts(table.general)) == 5
        clock.monotonic = lambda: 5
        assert (await post(table.general)).status == 200


async def test_a_request_takes_effect_halfway_through_its_latency(tmp_path):
    async with Rig(tmp_path, lifelike=True) as rig, client(rig) as session:
        sent = time.monotonic()
        await session.get("users/@me")
        (request,) = rig.front.requests
        assert min(request.at - sent, time.monotonic() - request.at) >= 0.074


@pytest.mark.parametrize("ahead", [timedelta(hours=1), timedelta(hours=-1)])
async def test_ids_and_the_date_header_go_by_discords_clock(rig, ahead):
    rig.world.machine_ahead = ahead
    before = utcnow() - timedelta(seconds=1)  # the header drops the fraction
    async with client(rig) as session:
        answer = await session.post(f"channels/{Table(rig).general}/messages", json={"content": "Hello"})
        made = snowflake_time(int((await answer.json())["id"]))
    for stamp in (made, parsedate_to_datetime(answer.headers["Date"])):
        assert before <= stamp + ahead <= utcnow()


async def test_a_silent_socket_stays_open_and_its_events_are_kept_for_a_resume(rig):
    account = Table(rig).players[0]
    async with aiohttp.ClientSession() as session:
        socket = await session.ws_connect(rig.gateway.url)
        await socket.send_json({"op": gateway.IDENTIFY, "d": {"intents": 1 << 12}})
        _, ready, server = [await socket.receive_json() for _ in range(3)]
        rig.gateway.silence()
        rig.world.write(account, "Hello")
        await socket.send_json({"op": gateway.HEARTBEAT, "d": None})
        with pytest.raises(TimeoutError):
            await socket.receive(timeout=0.1)
        assert rig.gateway.is_silent
        rig.gateway.drop()
        socket = await session.ws_connect(rig.gateway.url)
        await socket.send_json(
            {"op": gateway.RESUME, "d": {"session_id": ready["d"]["session_id"], "seq": server["s"]}}
        )
        assert [(await socket.receive_json()).get("t") for _ in range(3)] == [None, "MESSAGE_CREATE", "RESUMED"]
