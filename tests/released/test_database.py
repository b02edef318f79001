"""A database that a release wrote in mid-match plays on."""

import asyncio
import json
import re
from collections import defaultdict

import pytest

from bot.__main__ import main
from bot.games.stars.rules.phase import Phase
from tests.cogs.test_past_episodes import first_file
from tests.released.saved import FOLDER
from tests.server import DAY, said


def channel_for(held, destination, post):
    if post.get("thread"):
        (server,) = [server for server in held["servers"].values() if destination in server["channels"].values()]
        return server["threads"][post["thread"]["name"]]
    chats = {person["id"]: person["chat"] for person in held["people"].values()}
    return chats.get(destination, destination)


def as_stored(post):
    files = [post["picture"]["filename"]] if post.get("picture") else []
    return post["text"], files, [button["id"] for row in post.get("rows", []) for button in row]


def as_sent(message):
    files = [file["filename"] for file in message.attachments]
    return message.content, files, [button["custom_id"] for row in message.components for button in row["components"]]


async def test_each_waiting_post_is_sent_once_to_its_place_and_in_order(saved):
    waiting = defaultdict(list)
    kinds = set()
    for destination, stored in saved.sql("SELECT destination, post FROM outbox ORDER BY id"):
        post = json.loads(stored)
        waiting[channel_for(saved.held, destination, post)].append(as_stored(post))
        kinds.update(field for field, value in post.items() if value)
    assert kinds >= {"secret", "receipt", "picture", "rows", "live"}

    await saved.open()
    sent = {channel: list(map(as_sent, saved.messages(channel))) for channel in saved.env.backend.messages}
    assert {channel: posts for channel, posts in sent.items() if posts} == waiting


async def test_a_waiting_board_takes_the_place_of_the_old_one(saved):
    lobby = saved.servers["Lobby"]
    with saved.numbered(saved.held["old_board"]):
        saved.env.backend.create_message(lobby.general.id, saved.env.bot.user.id, "Turn 1", broadcast=False)
    await saved.open()
    (board,) = lobby.posts("general")
    assert "turn 2" in board.content
    await saved.member("Lobby", "Bravo").click(board, label="Pass")
    assert (await saved.table("unsent")).turn == 3


async def test_a_waiting_secret_is_withheld_from_a_log_that_a_player_can_now_read(saved):
    ids = saved.held["servers"]["Bidding"]
    saved.env.backend.add_member_role(ids["id"], saved.people["Bravo"].id, ids["host_role"])
    await saved.open()
    log = saved.servers["Bidding"].text("host-log")
    assert "withholding" in log
    assert "Q4" not in log


async def test_the_match_in_its_last_round_plays_on_to_a_result(saved):
    await saved.open()
    server = saved.servers["Bidding"]
    server.players = [saved.member("Bidding", name) for name in ("Alpha", "Bravo", "Charlie")]
    _, bravo, charlie = server.players
    assert "Placed" in await server.write(bravo, "round 2: bid K3")
    offer = server.last(charlie)
    await charlie.user.click(offer, custom_id=offer.components[0].children[0].custom_id)
    await server.env.advance_time(DAY + 5)

    match = await server.match()
    assert match.last.stakes[1] == {"D": 5, "E": 5, "F": 2, "K": 3}
    assert match.last.stakes[2] == {"G": 5, "M": 2, "Q": 4, "S": 1, "T": 1}
    assert match.phase is Phase.FINISHED
    assert match.ended.candidate == 0
    assert await server.balances() == [5, 11, 5]  # Bravo wins two conditions, as on the release


async def test_the_match_in_its_ballot_plays_on_to_a_result(saved):
    await saved.open()
    server = saved.servers["Ballot"]
    assert "❌" not in said(await saved.member("Ballot", "Alpha").slash(server.general, "vote", player="Delta"))
    ended = (await server.match()).ended
    assert (ended.how, ended.candidate) == ("vote", 1)
    assert "Delta" in server.last("announcements").content


async def test_a_match_that_the_release_stored_is_an_episode(saved):
    await saved.open()
    server = saved.servers["Ballot"]
    alpha = saved.member("Ballot", "Alpha")
    await alpha.slash(server.general, "vote", player="Delta")
    log = first_file(server, await server.world.command("export"))
    assert "has started" in await server.command("start")
    assert first_file(server, await server.world.command("export", episode=1)) == log
    assert "Delta is the" in first_file(server, await alpha.slash(server.general, "stars report", episode=1))


@pytest.mark.parametrize("upgraded", [False, True])
async def test_verify_finds_nothing_in_the_database_or_the_export(saved, release, upgraded, capsys):
    ((matches,),) = saved.sql("SELECT count(*) FROM matches")
    if upgraded:
        await saved.open_with_nothing_to_send()
    paths = [str(saved.database), str(FOLDER / f"export-{release}")]
    assert await asyncio.to_thread(main, ["verify", *paths]) == 0
    replayed, different = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert replayed > matches
    assert different == 0
