import re

import discord
import pytest

from tests.rig.deadlines import THE_MINIMUM, near_a_deadline
from tests.rig.front import Fault
from tests.rig.table import A_WHILE, Table, offline

ADMINISTRATOR = discord.Permissions(administrator=True).value


@pytest.fixture
async def tied(rig):
    """A match of three, each with a confessional channel."""
    table = Table(rig)
    async with offline(rig) as hosting:
        await table.tie(hosting, range(3))
        await table.begin(hosting, began=rig.world.now() - A_WHILE)
    await rig.start()
    await rig.caught_up(6)
    return table


def fetched(rig, since):
    """What has been asked for, apart from histories and threads."""
    paths = [each.path for each in rig.front.requests[since:] if each.method == "GET" and not each.reads_history]
    return sorted(re.sub("[0-9]+", "#", path) for path in paths if "threads" not in path)


async def test_no_secret_is_copied_on_permissions_that_may_be_out_of_date(rig, table):
    """They change while the gateway is down, and a check is under way."""

    def check_begins(request):
        if request.path != f"/guilds/{table.guild.id}":
            return False
        rig.gateway.answering.clear()
        rig.gateway.drop()
        rig.world.let_read(table.places["host-log"], table.players[1])
        return True

    rig.front.fail_once(Fault(503), check_begins)
    rig.world.write(table.players[0], "bid A5")
    await rig.until(lambda: rig.log.count("must wait") > 1 or table.texts("host-log"))
    rig.gateway.answering.set()
    await rig.delivered()
    (notice,) = table.texts("host-log")
    assert "Bravo can read this channel" in notice


async def test_no_secret_reaches_a_log_that_was_opened_during_a_silence(rig):
    (table,), _ = await near_a_deadline(rig, bids=THE_MINIMUM)
    rig.gateway.silence()
    rig.world.let_read(table.places["host-log"], table.players[1])
    rig.world.write(table.players[0], "bid C3")
    await table.sees("Alpha", "C3")
    await rig.delivered()
    assert rig.gateway.is_silent
    (notice,) = table.texts("host-log")
    assert "Bravo can read this channel" in notice


async def test_a_bid_in_a_channel_fetches_no_member(rig, tied):
    seen = len(rig.front.requests)
    rig.world.write(tied.players[0], "bid A5", tied.own_channels["Alpha"])
    await tied.sees("host-log", "A5")
    await rig.delivered()
    (receipt,) = rig.world.posts(tied.own_channels["Alpha"])
    assert "Placed" in receipt.content
    assert set(fetched(rig, seen)) == {"/channels/#", "/guilds/#"}


async def test_briefings_in_channels_fetch_nothing(rig, tied):
    seen = len(rig.front.requests)
    await rig.reply(tied.command("host close"))
    await rig.delivered()
    assert all("After round 1" in rig.world.posts(channel)[0].content for channel in tied.own_channels.values())
    assert fetched(rig, seen) == []


@pytest.mark.parametrize("change", ["CHANNEL_UPDATE", "GUILD_ROLE_UPDATE"])
async def test_a_receipt_does_not_rest_on_an_event_that_may_never_come(rig, tied, change):
    backend, channel = rig.world.backend, tied.own_channels["Alpha"]
    rig.gateway.copies = lambda event: int(event != change)
    role = backend.create_role(tied.guild.id, "Helpers")
    backend.add_member_role(tied.guild.id, tied.players[1], role.id)
    if change == "CHANNEL_UPDATE":
        rig.world.let_read(channel, tied.players[1])
    else:
        backend.edit_role(tied.guild.id, role.id, {"permissions": ADMINISTRATOR})
    rig.world.write(tied.players[0], "bid A5", channel)
    await tied.sees("Alpha", "Placed")
    assert rig.world.overheard == []


async def test_a_receipt_that_is_tried_again_looks_again(rig, tied):
    channel = tied.own_channels["Alpha"]
    role = rig.world.backend.create_role(tied.guild.id, "Helpers", permissions=ADMINISTRATOR)

    def lets_a_rival_in(request):
        is_the_receipt = request.is_post and request.path == f"/channels/{channel}/messages"
        if is_the_receipt:
            rig.world.backend.add_member_role(tied.guild.id, tied.players[1], role.id)
        return is_the_receipt

    rig.front.fail_once(Fault(503), lets_a_rival_in)
    rig.world.write(tied.players[0], "bid A5", channel)
    await rig.until(lambda: rig.world.posts(channel) or tied.texts("Alpha", "Placed"))
    assert rig.world.posts(channel) == []


async def test_a_briefing_avoids_a_rival_who_has_gained_a_role(rig, tied):
    role = rig.world.backend.create_role(tied.guild.id, "Helpers", permissions=ADMINISTRATOR)
    rig.world.backend.add_member_role(tied.guild.id, tied.players[1], role.id)
    await rig.reply(tied.command("host close"))
    await tied.sees("Alpha", "After round 1")
    assert rig.world.posts(tied.own_channels["Alpha"]) == []


async def test_whoever_a_roll_call_leaves_out_is_fetched(rig, table, monkeypatch):
    answer = rig.world.members_chunk
    monkeypatch.setattr(rig.world, "members_chunk", lambda asked: answer({**asked, "user_ids": table.players[:1]}))
    rig.world.let_read(table.places["host-log"], table.players[1])
    rig.world.write(table.players[0], "bid A5")
    (notice,) = await table.sees("host-log", "")
    assert "Bravo can read this channel" in notice
