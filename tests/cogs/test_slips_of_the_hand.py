"""No season is lost to one command or tap."""

from bot import erasing
from bot.store import erasure
from tests.cogs.episodes import confirm, host, resign, roster, season, to_the_result, to_the_table
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import answers, said


async def test_everyones_balance_is_overwritten_only_after_a_preview(server):
    alpha, *_ = await to_the_result(server)
    before = await server.balances()
    (preview,) = answers(await server.world.command("garnets", balance=5))
    assert f"Alpha: {before[0]} → **5**" in preview.content
    assert await server.balances() == before
    await server.host.click(preview, label="Confirm")
    assert await server.balances() == [5] * 5
    assert "Preview" not in await server.command("garnets", player=alpha, balance=2)


async def test_the_first_days_decline_button_asks_before_it_quits_the_season(server):
    await server.command("setup")
    early = server.world.member("Hotel")
    await server.command("add", player=early)
    notice = server.last(early)
    *_, old_question = answers(await early.user.click(notice, label="Decline this seat"))
    await to_the_result(server, death_match="elsewhere")
    await confirm(server, "eliminate", player="Charlie")

    question = answers(await early.user.click(old_question, label="Give up my seat"))[-1]
    assert "Quit the whole season?" in question.content
    assert "Hotel" in await roster(server)
    *_, question = answers(await early.user.click(notice, label="Decline this seat"))
    assert "You have quit" in said(await early.user.click(question, label="Quit the season"))
    assert "Hotel" not in await roster(server)
    assert "**Hotel** has quit the season" in server.log_itself()
    assert "Quit: Hotel" in await host(server, "standings")
    await confirm(server, "undo")
    assert "Hotel" in await roster(server)


async def erase(server, *players):
    async def meanwhile():
        for player in players:
            erasure.carry_out(server.bot_path, lambda work, player=player: erasure.account(work, player.id))

    server.bot_path = server.bot.db.path
    await server.restart(meanwhile)


async def test_after_two_erasures_a_harmless_amendment_leaves_the_elimination_standing(server):
    alpha, bravo, charlie, delta, echo = await to_the_table(server, losers_garnets="go to the winner")
    await resign(server, charlie)
    server.players = [alpha, bravo, delta, echo]
    await server.command("start")
    await server.play(*TIED_SLIPS)
    await server.close()
    for voter in (alpha, bravo):
        await voter.user.slash("vote", player="Delta")
    await host(server, "challenge", opponent="Echo")
    await confirm(server, "eliminate", player="Delta")
    await erase(server, charlie, delta)
    before = await server.balances()

    preview = await server.order("amend", player="Alpha", round=2, bids="A1", why="Typo")
    assert "voids" not in preview
    await server.order("amend", player="Echo", round=2, bids="Z1", why="Typo")
    assert erasing.is_erased((await season(server)).latest.loser.account)
    assert "back in the season" not in await confirm(server, "undo")
    assert await server.balances() == before


async def test_lots_never_fall_on_somebody_who_has_left_the_server(server):
    *_, delta, echo = await to_the_result(server, channel=server.general)
    await host(server, "challenge", draw=True)
    await confirm(server, "undo")
    for leaver, other in ((delta, "Echo"), (echo, None)):
        server.env.backend.remove_member(server.guild.id, leaver.id)
        for _ in range(4 if other else 0):
            assert f"**{other}** was drawn" in await host(server, "challenge", draw=True)
            await confirm(server, "undo")
    assert "Nobody else" in await host(server, "challenge", draw=True)


async def test_last_seasons_rehearsal_stays_closed(server):
    await server.command("setup")
    for name in ("Alpha", "Bravo"):
        await server.command("add", player=server.world.member(name))
    await server.command("rules", **SHORT)
    await server.command("start", rehearsal=True)
    await server.close()
    await server.close()
    await server.command("decide", draw=True)
    await server.order("garnets", season="reset")
    await host(server, "challenge", candidate="Alpha", channel=server.general)
    (preview,) = answers(await server.world.command("reopen", why="Again"))
    assert "season has ended" in said(await server.host.click(preview, label="Confirm"))
