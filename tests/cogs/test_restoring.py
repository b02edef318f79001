"""A restored database is noticed, and nothing from the gap is placed unasked."""

import pytest

from bot.store import schema
from tests.cogs.episodes import table, to_the_table
from tests.server import DAY, JUST_AFTER


@pytest.fixture
def back_up(server, tmp_path):
    def copy():
        schema.back_up(server.bot.db.path, tmp_path / "backup.db")
        return tmp_path / "backup.db"

    return copy


async def test_a_bid_for_a_lost_round_is_only_offered_and_the_match_waits(server, back_up):
    alpha, bravo, _ = await server.start()
    backup = back_up()
    await server.play()
    await server.write(alpha, "bid K2 M2")
    await server.restart(database=backup)
    await server.restart()
    assert server.log_itself().count("restored from a backup") == 1
    assert "`/host resume`" in server.log_itself()
    assert "restored from a backup" in server.text(bravo)
    assert "back in round 1" in await server.write(bravo, "bid A5 B5")
    await server.env.advance_time(2 * DAY)
    match = await server.match()
    assert (match.round, match.slips, match.paused is not None) == (1, {}, True)
    assert [str(offer.slips[0]) for offer in match.offers] == ["K2 M2", "A5 B5"]

    await server.order("resume")
    assert ((await server.match()).deadline - server.env.now()).total_seconds() > DAY - 60
    assert "Placed" in await server.write(bravo, "bid C5 D5")


async def test_hosts_can_replay_the_lost_round(server, back_up):
    alpha, *_ = await server.start()
    backup = back_up()
    await server.play("A5 B5")
    await server.restart(database=backup)
    await server.order("bid", player="Alpha", bids="A5 B5", why="Lost")
    await server.close()
    await server.env.advance_time(JUST_AFTER)
    assert "Placed" in await server.write(alpha, "bid K2 M2")
    assert (await server.match()).last.stakes[0] == {"A": 5, "B": 5}


async def test_within_a_round_the_receipts_show_it(server, back_up):
    alpha, *_ = await server.start()
    backup = back_up()
    await server.write(alpha, "bid K2 M2")
    await server.restart(database=backup)
    match = await server.match()
    assert (match.slips, match.paused is not None) == ({}, True)


async def test_a_death_match_is_paused_too(server, back_up):
    await to_the_table(server)
    backup = back_up()
    await server.command("reply", text="No take-backs", ruling=True)
    await server.restart(database=backup)
    assert (await table(server)).paused
    assert "restored from a backup" in server.log_itself()


async def test_a_backup_with_nothing_after_it_and_a_post_in_flight_raise_no_alarm(server, back_up):
    alpha, *_ = await server.start()
    await server.play("A5")
    await server.command("check", live=True)
    await alpha.user.slash("status")
    channel = alpha.user.dm_channel.id
    server.env.inject_error("POST", f"/channels/{channel}/messages", status=403, code=50007, times=1)
    await alpha.send_dm("bid K2 M2")
    server.env.backend.create_message(channel, server.bot.user.id, "It arrived after all", broadcast=False)
    await server.restart(database=back_up())
    assert "restored" not in server.log_itself()
    assert not (await server.match()).paused


async def test_a_lost_disk_is_told_loudly_and_once(server, tmp_path, logged_errors):
    await server.start()
    await server.env.advance_time(60)
    await server.restart(database=tmp_path / "new.db")
    await server.restart()
    assert server.log_itself().count("I have forgotten this server") == 1
    assert "THE DATABASE IS NEW" in logged_errors.pop().getMessage()
