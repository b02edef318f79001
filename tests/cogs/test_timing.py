"""No round or bid is at the mercy of a second's difference."""

from datetime import timedelta

import discord
import pytest

from bot.games.stars.rules.phase import Phase
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import HOUR, answers, said


async def placed(server, seat=0):
    return str((await server.match()).allowance(seat).placed)


async def test_a_second_close_asks_before_it_burns_the_new_round(server):
    await server.start()
    await server.env.advance_time(HOUR)
    assert "✅ Done" in await server.command("close")
    await server.env.advance_time(1)
    question = answers(await server.world.command("close", why="Speed round"))[0]
    assert "Round 2 has only just opened" in question.content
    assert "Alpha, Bravo and Charlie" in question.content
    assert (await server.match()).round == 2
    assert "Round 3" in said(await server.host.click(question, label="Confirm"))
    assert "Reason: Speed round" in server.text("host-log")


async def test_a_close_just_after_a_timed_one_asks(server):
    await server.start()
    await server.to_deadline(7)
    assert "only just opened" in await server.command("close")
    assert (await server.match()).round == 2


async def test_a_confirmed_close_cannot_reach_a_later_round(server):
    await server.start()
    first, second = [answers(await server.world.command("close"))[0] for _ in range(2)]
    await server.host.click(first, label="Confirm")
    assert "moved on" in said(await server.host.click(second, label="Confirm"))
    assert (await server.match()).round == 2


async def test_the_button_asks_whenever_somebody_has_not_bid(server):
    alpha, bravo = await server.start(2)
    await server.env.advance_time(HOUR)
    await alpha.send_dm("A5 B5")
    status = answers(await server.world.command("status"))[0]
    assert "Not bid yet: Bravo." in said(await server.host.click(status, label="Close now"))
    await bravo.send_dm("bid C1")
    status = answers(await server.world.command("status"))[0]
    assert "Round 2" in said(await server.host.click(status, label="Close now"))


async def test_a_second_close_asks_before_it_burns_the_ballot(server):
    await server.start(5, **SHORT)
    await server.play(*TIED_SLIPS)
    await server.close()
    await server.env.advance_time(1)
    assert "The ballot has only just opened" in await server.command("close")
    match = await server.match()
    assert match.phase is Phase.VOTING
    assert not match.ballot.revote


async def test_a_slip_just_after_a_close_by_hand_is_offered_unless_its_sender_was_done(server):
    alpha, bravo, _ = await server.start()
    await server.slash(bravo, "done")
    await server.close()
    await server.env.advance_time(1)
    assert "only just closed" in await server.write(alpha, "bid A5 B5")
    assert "Placed in round 2" in await server.write(bravo, "bid A5 B5")
    assert await placed(server) == ""


@pytest.mark.parametrize("close_when_done", [False, True])
async def test_done_just_after_a_close_asks_unless_its_sender_has_bid_since(server, close_when_done):
    alpha, bravo, _ = await server.start(close_when_done=close_when_done)
    await server.to_deadline(5)
    (question,) = answers(await alpha.user.slash("done"))
    assert "Round 1, which you may have meant, has closed" in question.content
    assert not (await server.match()).done
    await alpha.user.click(question, label="Finish round 2 and lose 10")
    assert "Placed" in await server.write(bravo, "round 2: A5 B5")
    await server.slash(bravo, "done")
    assert (await server.match()).done == {0, 1}


async def test_done_just_after_a_close_asks_even_with_nothing_to_lose(server):
    alpha, *_ = await server.start(starting_sparks=15)
    assert "Placed" in await server.write(alpha, "A5 B5 C5")
    await server.to_deadline(5)
    assert "Round 1, which you may have meant, has closed" in await server.write(alpha, "done")
    (question,) = answers(await alpha.user.slash("done"))
    assert not (await server.match()).done
    await alpha.user.click(question, label="Finish round 2")
    assert (await server.match()).done == {0}


async def test_a_vote_by_name_just_after_a_ballot_closes_is_not_cast_in_the_revote(server):
    alpha, bravo, *_ = await server.start(5, **SHORT)
    await server.play(*TIED_SLIPS)
    await server.play()
    await server.to_deadline(5)
    (ballot,) = answers(await alpha.user.slash("vote", player="Charlie"))
    assert "Not counted yet" in ballot.content
    assert not (await server.match()).votes
    await alpha.user.click(ballot, label="Delta")
    assert (await server.match()).votes == {0: 3}
    await server.env.advance_time(HOUR)
    assert "is counted" in await server.slash(bravo, "vote", player="Delta")


@pytest.mark.parametrize("closer", ["clock", "host", "done"])
async def test_every_kind_of_close_reads_a_slip_whose_event_never_came(server, closer):
    alpha, bravo = await server.start(2, close_when_done=True)
    for player in (alpha, bravo):
        await player.send_dm("A5 B5")
    await server.slash(alpha, "done")
    server.env.backend.create_message(alpha.user.dm_channel.id, alpha.id, "bid C5", broadcast=False)
    await server.env.advance_time(18)
    if closer == "clock":
        await server.to_deadline()
    elif closer == "host":
        await server.close()
    else:
        await server.slash(bravo, "done")
    assert str((await server.match()).reveals[1].slips[0]) == "A5 B5 C5"


async def test_a_computer_that_slept_through_the_reminder_gives_more_time(server):
    """Its timers stood still, and it was disconnected only for a moment, after it woke."""
    await server.start()
    before = await server.match()
    woken = before.deadline - timedelta(minutes=5)
    server.bot.clock.offset = woken - server.env.now()
    with server.env._bot_scope():
        server.bot.dispatch("shard_resumed", 0)
    await server.env.settle()
    assert (await server.match()).deadline == woken + before.settings.schedule.length / 4


async def test_a_close_waits_for_a_history_and_tells_the_hosts_once(server):
    alpha, *_ = await server.start(reminders=False)
    server.env.inject_error("GET", f"/channels/{alpha.user.dm_channel.id}/messages", status=503, times=None)
    await server.to_deadline(100)
    assert (await server.match()).round == 1
    assert server.text("host-log").count("won't let me read the confessionals") == 1
    assert "won't let me read" in await server.command("status")
    server.env.backend.faults.clear()
    await server.env.advance_time(100)
    assert (await server.match()).round == 2
    assert "Nothing is stuck" in await server.command("status")


@pytest.mark.parametrize("order", ["pause", "deadline"])
async def test_a_clock_that_a_host_has_dealt_with_is_no_longer_called_stuck(server, order):
    alpha, *_ = await server.start(reminders=False)
    server.env.inject_error("GET", f"/channels/{alpha.user.dm_channel.id}/messages", status=503, times=None)
    await server.to_deadline(100)
    options = {"when": "2h"} if order == "deadline" else {}
    await server.order(order, **options)
    assert "Nothing is stuck" in await server.command("status")


@pytest.mark.parametrize("ahead", [10, -10, 600])
async def test_deadlines_go_by_discords_clock(server, monkeypatch, ahead):
    true_time = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: true_time() + timedelta(seconds=ahead))
    alpha, *_ = await server.start()
    server.env.settle_timeout = 2  # or the simulator waits out the last seconds for real
    await server.to_deadline(-4)
    assert "Placed in round 1" in await server.write(alpha, "A5 B5")
    await server.env.advance_time(8)
    assert str((await server.match()).reveals[1].slips[0]) == "A5 B5"


async def test_taking_garnets_from_under_a_sealed_purchase_warns_a_host_with_no_seat(server):
    alpha, _ = await server.start(2, buy_rounds="1")
    await alpha.send_dm("buy")
    assert "will have -1 after the reveal" in await server.command("garnets", player=alpha, change=-1)


async def test_nor_does_it_tell_a_host_with_a_seat_of_the_purchase(server):
    alpha, _ = await server.start([server.world.member("Alpha"), server.host], buy_rounds="1")
    assert "Placed" in await server.write(alpha, "buy")
    assert "purchase" not in await server.command("garnets", player=alpha, change=-1)
