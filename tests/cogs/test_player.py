import sqlite3
from contextlib import closing

from bot.rehearsal.world import add_server
from tests.games.stars.desk import SHORT
from tests.server import DAY, HOUR, Server, answers, controls, said


async def placed(server, seat=0):
    return str((await server.match()).allowance(seat).placed)


async def test_closed_private_messages_leave_slash_commands(server):
    alpha = server.world.member("Alpha")
    server.close_private_messages(alpha)
    await server.start([alpha, server.world.member("Bravo")])
    assert server.text("host-log").count("private messages are closed") == 1
    assert "New stakes: A 5" in await server.slash(alpha, "bid", bids="A5")
    offer = answers(await alpha.slash(server.general, "bid", bids="R1 B5"))[0]
    assert "Placed" in said(await alpha.click(offer, label="Place B5"))
    assert "`A5`, `B5`" in await server.slash(alpha, "status")
    assert "private messages are closed" in await server.command("check")
    assert server.posts(alpha) == server.posts("general") == []
    await server.env.advance_time(HOUR)
    posted_to = [request.path for request in server.env.http_requests if request.method == "POST"]
    tries = [path for path in posted_to if str(alpha.user.dm_channel.id) in path]
    assert len(tries) < 10
    server.env.backend.faults.clear()
    await alpha.send_dm("I opened them")
    assert server.text(alpha).count("Placed in round 1") == 2


async def test_a_confessional_that_cannot_be_opened_stalls_nothing(server):
    server.env.inject_error("POST", "/users/@me/channels", status=400, code=50007, times=None)
    await server.start(2)
    await server.to_deadline()
    assert "Round 1 revealed" in server.text("announcements")
    assert (await server.command("check")).count("private messages are closed") == 2


async def test_a_player_in_two_servers_is_asked_which(server):
    alpha, *_ = await server.start()
    other = Server(await add_server(server.env, "Planetarium"))
    await other.start([other.guild.add_member(alpha.user), other.world.member("Zulu")])
    assert "Which is that for?" in await server.write(alpha, "A5 B5")
    question = server.last(alpha)
    assert "A5" not in server.text("host-log") + other.text("host-log")
    await alpha.user.click(question, label="Planetarium")
    assert "done already" in said(await alpha.user.click(question, label="Observatory"))
    assert (await placed(server), await placed(other)) == ("", "A5 B5")
    assert "Placed" in server.last(alpha).content and "A5" not in server.text("host-log")
    assert "`A5 B5`" in said(await alpha.user.click(answers(await alpha.user.slash("status"))[0], label="Planetarium"))
    await alpha.send_dm("C5 D5")
    question = server.last(alpha)
    await server.env.advance_time(1)
    await server.play()
    assert "closed before you chose" in said(await alpha.user.click(question, label="Observatory"))


async def test_editing_or_deleting_changes_no_bid(server):
    alpha, *_ = await server.start()
    message = await alpha.send_dm("A5 B5")
    await alpha.user.edit(message, "C5 D5")
    await alpha.user.delete(message)
    assert [post.content.split()[0] for post in server.posts(alpha)[-2:]] == ["Editing", "Deleting"]
    assert await placed(server) == "A5 B5"


async def test_the_builder_places_nothing_until_asked_and_survives_a_restart(server):
    alpha, *_ = await server.start(buy_rounds="1")
    panel = answers(await alpha.slash(server.general, "bid"))[0]
    for menu, star, amount in ((0, "A", "5"), (1, "Z", "2"), (0, "A", "4")):
        await alpha.select(panel, [star], custom_id=controls(panel)[menu].custom_id)
        await alpha.click(panel, label=amount)
    await alpha.click(panel, label="Buy 10 for 3 garnets")
    assert "`A4 Z2 buy`" in panel.content and "4 sparks would be discarded" in panel.content
    await server.restart()
    assert await placed(server) == ""
    await alpha.send_dm("bid A1")
    assert "changed meanwhile" in said(await alpha.click(panel, label="Place"))
    (place,) = [item.custom_id for item in controls(panel) if item.custom_id.startswith("built")]
    assert "Placed" in said(await alpha.click(panel, label="Place"))
    assert "done already" in await press(server, alpha, place)
    assert await placed(server) == "A5 Z2 buy"


async def press(server, actor, custom_id):
    """A client can send any id. Here one is put on a button of our own."""
    row = {"type": 1, "components": [{"type": 2, "style": 1, "label": "x", "custom_id": custom_id}]}
    server.env.backend.create_message(server.general.id, server.bot.user.id, "x", components=[row])
    return said(await actor.click(server.general.last_message, label="x"))


async def test_a_buttons_id_cannot_act_for_another_seat_or_server(server):
    alpha, bravo, _ = await server.start()
    await alpha.send_dm("C3")
    offer = controls(server.last(alpha))[0].custom_id
    confirm = controls(answers(await server.world.command("cancel"))[0])[0].custom_id
    other = Server(await add_server(server.env, "Planetarium"))
    assert "another seat" in await press(server, bravo, offer)
    assert "another match" in await press(other, other.guild.add_member(alpha.user), offer)
    assert "not yours" in await press(other, other.host, confirm)
    for broken in ("nonsense", "place:1", "place:x:y:z:w", f"place:{'9' * 30}:0:1:0", offer[:-1] + "7"):
        assert "❌" in await press(server, alpha, broken)
    assert await placed(server) == ""


async def test_missed_messages_are_read_after_downtime_and_the_round_is_extended(server):
    alpha, bravo, charlie = await server.start()

    async def meanwhile():
        await alpha.send_dm("A5 B5")
        await bravo.user.edit(await bravo.send_dm("C1 D1"), "C5 D5")
        await server.env.advance_time(DAY + HOUR)
        await charlie.send_dm("E5 F5")

    await server.restart(meanwhile)
    assert [await placed(server, seat) for seat in range(3)] == ["A5 B5", "", ""]
    assert "was edited" in server.text(bravo) and "after the old deadline" in server.text(charlie)
    assert "offline" in server.last("announcements").content
    await server.restart()
    assert "offline for at least 25 hours" in server.log_itself()
    await server.env.advance_time(DAY / 4 - 60)
    assert (await server.match()).round == 1
    await server.env.advance_time(65)
    assert server.text(alpha).count("Placed") == server.text("announcements").count("Round 1 revealed") == 1


async def test_a_locked_database_gives_no_receipt_then_or_later(server, logged_errors):
    alpha, *_ = await server.start()
    with closing(sqlite3.connect(server.bot.db.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Not placed" in await server.write(alpha, "A5 B5")
    await server.restart()
    assert await placed(server) == "" and "✅" not in server.text(alpha)
    assert len(logged_errors) == 1
    logged_errors.clear()


async def test_a_flood_gets_one_short_refusal(server):
    alpha, *_ = await server.start()
    for _ in range(104):
        server.env.backend.create_message(alpha.user.dm_channel.id, alpha.id, "spam")
    await server.env.settle()
    assert (server.text(alpha).count("over 100 messages"), server.text("host-log").count("> spam")) == (1, 100)
    assert "Placed" in await server.slash(alpha, "bid", bids="A5")


async def test_spectators_look_up_only_what_is_revealed(server):
    watcher = server.world.member("Watcher")
    assert "120 sparks" in await server.slash(watcher, "stars rules")
    (rules,) = answers(await watcher.slash(server.general, "stars rules"))
    assert rules.attachments[0].description.startswith("The four conditions")
    assert "/saturn" in await server.slash(watcher, "help")
    assert "23.75 cm" in await server.slash(watcher, "stars whatif", stars="ACDGHIJNORSTUVWXYZ")
    alpha, bravo, _ = await server.start()
    await server.play("A5 B4", "B4")
    await alpha.send_dm("B5 K5")
    assert "⚖️Alpha **4** (+4)" in await server.slash(watcher, "stars star", star="b")
    assert "**Alpha**: A\n" in await server.slash(watcher, "stars map")
    assert "Alpha 110" in await server.slash(watcher, "stars standings")
    assert "would own: B." in await server.slash(bravo, "stars whatif", bids="B1")
    assert "would own: A B H K." in await server.slash(alpha, "stars whatif", bids="H9")
    assert "don't have a seat" in await server.slash(watcher, "stars whatif", bids="B1")
    page = server.file(answers(await watcher.slash(server.general, "stars report"))[0].attachments[0]).decode()
    assert "A5 B4" in page and "B5 K5" not in page


async def test_a_round_closes_early_once_everyone_is_done(server):
    alpha, bravo = await server.start(2, **SHORT, close_when_done=True)
    await alpha.send_dm("A5 B5")
    receipt = server.last(alpha)
    await alpha.user.click(receipt, label="Finish round 1")
    assert (await server.match()).round == 1
    await bravo.send_dm("C5 D5")
    await server.slash(bravo, "done")
    assert "Round 1 has closed" in said(await alpha.user.click(receipt, label="Finish round 1"))


async def test_one_matchs_error_does_not_stop_anothers_deadline(server, logged_errors):
    await server.start()
    other = Server(await add_server(server.env, "Planetarium"))
    await other.start([other.guild.add_member(server.players[0].user), other.world.member("Zulu")])

    await server.restart_damaged()
    server.env.settle_timeout = 60
    await other.to_deadline()
    assert "Round 1 revealed" in other.text("announcements") and logged_errors
    logged_errors.clear()
