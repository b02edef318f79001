"""The rig is as strict as the other tests need it to be."""

import asyncio
import subprocess
import sys
import time
from types import SimpleNamespace

import aiohttp

from tests.rig import front
from tests.rig.processes import ENVIRONMENT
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
    url = f"http://127.0.0.1:{rig.front.port}/api/v10/users/@me"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {front.TOKEN}"}) as session:
        answers = await asyncio.gather(*(session.get(url) for _ in range(51)))
    assert sorted(answer.status for answer in answers) == [200] * 50 + [429]
    assert all("Via" in answer.headers for answer in answers)
