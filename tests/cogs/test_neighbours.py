"""What happens in one server stays there."""

import pytest

from bot.games.stars import stand_in
from bot.games.stars.rules.phase import Phase
from bot.rehearsal.world import add_server
from bot.thinking import Painter
from tests.games.stars.desk import SHORT
from tests.server import HOUR, Server, answers, said


@pytest.fixture
async def other(server):
    """Alpha plays in both. The match in `server` is in its last round."""
    alpha, *_ = await server.start(**SHORT)
    await server.play("A1 B1", "E1 F1 G1")
    other = Server(await add_server(server.env, "Planetarium"))
    await other.start([other.guild.add_member(alpha.user), other.world.member("Zulu")], schedule="manual")
    return other


async def placed(server):
    return str((await server.match()).allowance(0).placed)


async def test_a_message_just_after_one_match_ends_is_not_taken_for_the_other(server, other):
    alpha = server.players[0]
    await server.to_deadline(5)
    assert (await server.match()).phase is Phase.FINISHED
    assert "Which is that for?" in await server.write(alpha, "bid D5 E5")
    await alpha.user.click(server.last(alpha), label="Observatory")
    assert "the match is over" in server.last(alpha).content
    await alpha.send_dm("Bravo robbed me")
    await alpha.user.click(server.last(alpha), label="Observatory")
    assert "robbed" in server.text("host-log")
    assert "robbed" not in other.text("host-log")
    assert await placed(other) == ""
    await server.env.advance_time(HOUR)
    assert "Placed in round 1" in await server.write(alpha, "bid D5 E5")
    assert "📍" not in server.last(alpha).content


async def test_nor_is_one_from_a_player_who_was_just_replaced(server, other):
    await server.order("substitute", player="Alpha", stand_in=True, why="Away")
    assert "Which is that for?" in await server.write(server.players[0], "bid D5 E5")
    assert await placed(other) == ""


async def test_every_receipt_of_a_player_in_two_servers_names_its_server(server, other):
    alpha, bravo, _ = server.players
    await alpha.send_dm("bid D5")
    await alpha.user.click(server.last(alpha), label="Planetarium")
    assert "In **Planetarium**" in server.last(alpha).content
    assert "In **Observatory**" in await server.slash(alpha, "bid", bids="C2")
    assert "In **Observatory**" in server.last(alpha).content
    assert "Observatory" not in await server.write(bravo, "bid C2")


async def damage(server):
    await server.restart_damaged()
    await server.env.advance_time(600)


async def test_a_damaged_match_is_reported_and_costs_no_bid_elsewhere(server, other, logged_errors):
    alpha, bravo, _ = server.players
    await damage(server)
    assert server.text("host-log").count("record is damaged") == 1
    assert "record is damaged" in await server.command("status")
    assert "can't open one match of yours" in await server.write(bravo, "A5 B5")

    await alpha.send_dm("A5 B5")
    await alpha.user.click(server.last(alpha), label="Planetarium")
    assert "Placed" in await other.slash(other.players[0], "bid", bids="C1")
    assert await placed(other) == "A5 B5 C1"
    assert "Which is that for?" in said(await alpha.user.slash("status"))
    assert "table is open" in await server.slash(alpha, "saturn start")
    logged_errors.clear()


async def test_a_failing_stand_in_never_blocks_the_clock(server, monkeypatch, logged_errors):
    monkeypatch.setattr(stand_in, "choose_slip", lambda view, seed: 1 / 0)
    await server.command("setup")
    await server.command("add", player=server.world.member("Alpha"), stand_ins=1)
    await server.command("start")
    assert "Vega failed to choose" in server.text("host-log")
    await server.to_deadline()
    assert (await server.match()).round == 2
    assert len(logged_errors) == 2
    logged_errors.clear()


async def test_final_words_go_to_the_match_that_ended_last(server, other):
    alpha = server.players[0]
    await other.order("cancel")
    await server.env.advance_time(60)
    await server.close()
    assert "Which is that for?" in await server.write(alpha, "Thanks all")
    await server.env.advance_time(HOUR)
    await alpha.send_dm("Goodbye")
    assert "Goodbye" in server.text("host-log")
    assert "Goodbye" not in other.text("host-log")


async def test_an_edit_reaches_only_the_hosts_who_got_the_original(server, other):
    alpha = server.players[0]
    sent = await alpha.send_dm("Dear diary")
    await alpha.user.click(server.last(alpha), label="Observatory")
    await alpha.user.edit(sent, "Dear diary, first edit")
    await server.order("cancel")
    await server.env.advance_time(2 * HOUR)
    await alpha.user.edit(sent, "Dear diary, second edit")
    assert "first edit" in server.text("host-log")
    assert "diary" not in other.text("host-log")


async def test_a_commands_picture_is_drawn_in_its_own_servers_turn(server, other, monkeypatch):
    turns = []
    run = Painter.run

    async def noted(painter, whose, work):
        turns.append(whose)
        return await run(painter, whose, work)

    monkeypatch.setattr(Painter, "run", noted)
    zulu = other.players[1]
    await server.slash(server.players[1], "stars map")
    await other.slash(zulu, "stars map")
    await zulu.user.slash("stars map")
    assert turns == [server.guild.id, other.guild.id, zulu.id]


async def test_a_player_in_two_servers_chooses_whose_report_to_get(server, other):
    alpha = server.players[0].user
    (question,) = answers(await alpha.slash("stars report", episode=1))
    name = (await other.match()).start.server_name
    report = answers(await alpha.click(question, label=name))[-1]
    assert f"When Stars Align in {name}" in server.file(report.attachments[0]).decode()
