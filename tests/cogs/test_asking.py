"""Forwards and typed questions, through the real bot."""

from tests.cogs.test_hosted import collecting
from tests.cogs.test_player import placed


async def test_a_forwarded_slip_is_offered_and_placed_by_its_button(server):
    alpha, *_ = await server.start()
    note = await alpha.send(server.general, "bid A5 B5")
    await alpha.forward(note, alpha.user.dm_channel)
    offer = server.posts(alpha)[-1]
    assert "That message was forwarded" in offer.content
    assert await placed(server) == ""
    await alpha.user.click(offer, label="Place")
    assert await placed(server) == "A5 B5"


async def test_a_typed_what_if_is_answered_and_places_nothing(server):
    alpha, *_ = await server.start()
    assert "What if you added A5 K3" in await server.write(alpha, "/stars whatif A5 K3")
    assert (await server.match()).offers == ()


async def test_the_last_typed_done_closes_the_round(server):
    players = await server.start(2, close_when_done=True)
    for player in players:
        await server.write(player, "A5 B5")
        await server.write(player, "done")
    await server.env.advance_time(1)
    assert "Round 1 revealed" in server.text("announcements")


async def test_a_question_in_a_hand_run_match_reaches_the_hosts_by_its_button(server):
    alpha, *_ = await collecting(server)
    await server.write(alpha, "submit red")
    await server.write(alpha, "can we trade cards?")
    await alpha.user.click(server.last(alpha), label="Ask the hosts")
    assert "> can we trade cards?" in server.log_itself()
