from tests.server import answers, said


async def test_a_slip_left_by_command_is_placed_at_a_timed_close(server):
    alpha, bravo = await server.start(2)
    assert "reserve slip for round 2** is `Q5 R5`" in await server.slash(alpha, "bid", bids="Q5 R5", round="2")
    assert "has a reserve slip for round 2" in await server.command("status")
    await server.to_deadline()
    assert "Q5" not in server.text("announcements") + server.text(bravo) + server.log_itself()
    await server.to_deadline()
    assert "`Q5 R5`" in server.last("announcements").content
    assert "eserve" not in server.text("announcements")
    assert "Unless you bid" in server.text(alpha) and "That is your reserve slip" in server.text(alpha)


async def test_a_typed_slip_is_saved_by_a_tap_and_withdrawn_by_another(server):
    alpha, _ = await server.start(2)
    assert "not saved yet" in await server.write(alpha, "if I don't bid, Q5 R5")
    question = server.last(alpha)
    assert not (await server.match()).reserves
    await server.restart()
    await alpha.user.click(question, label="Leave it for every round")
    (status,) = answers(await alpha.slash(server.general, "status"))
    assert "Reserve slip for every round: `Q5 R5`" in status.content
    assert "is withdrawn" in said(await alpha.click(status, label="Withdraw the reserve for every round"))
    assert not (await server.match()).reserves
    assert "`/bid bids:A5 K3 round:4`" in await server.slash(alpha, "bid", round="4")
    assert "a round's number, or `every`" in await server.slash(alpha, "bid", bids="Q5", round="soon")


async def test_a_host_turns_them_off(server):
    alpha, _ = await server.start(2, setting="reserve_slips", value="off")
    assert "No slip can be left for a later round" in await server.command("rules")
    assert "turned reserve slips off" in await server.slash(alpha, "bid", bids="Q5 R5", round="every")
