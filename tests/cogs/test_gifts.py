"""Who learns of a gift, and who may give one."""

from bot.store import servers
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import answers, said


async def configure(server, **settings):
    assert "Saved" in await server.slash(server.host, "season settings", **settings)


async def give(server, giver, taker, amount=2):
    return await server.slash(giver, "garnets give", player=taker, amount=amount)


async def finish(server):
    await server.play(*TIED_SLIPS)
    await server.close()


async def test_both_players_are_told_who_can_learn_of_a_gift(server):
    alpha, bravo, charlie = await server.start()
    assert "anyone can read it" in await give(server, alpha, bravo)
    assert "anyone can read it" in server.last(bravo).content
    assert "Gift to Bravo" in await server.slash(charlie, "garnets history", player=alpha)
    assert "gave" not in server.text("announcements")

    await configure(server, gifts="announced")
    assert "announces every gift" in await give(server, bravo, charlie, 1)
    assert server.last("announcements").content == "💎 **Bravo** gave **Charlie** 1 garnet."


async def test_a_private_gift_changes_nothing_that_a_third_player_can_read(server):
    alpha, bravo, charlie = await server.start(**SHORT)
    await configure(server, gifts="private")

    async def seen_by_charlie():
        seen = [server.text("announcements"), server.text(charlie)]
        for command in ("garnets balance", "garnets history"):
            for player in (alpha, bravo):
                seen.append(await server.slash(charlie, command, player=player))
                seen.append(said(await charlie.user.slash(command, player=player.user)))
        return seen

    before = await seen_by_charlie()
    assert "Only you two and the hosts" in await give(server, alpha, bravo)
    assert await seen_by_charlie() == before
    assert await server.balances() == [1, 5, 3]
    assert "2 garnets, in private" in server.text("host-log")
    for reader in (alpha, server.host):
        history = await server.slash(reader, "garnets history", player=alpha)
        assert "has 1 garnet." in history
        assert "Gift to Bravo" in history
    assert "Gift from Alpha" in said(await bravo.user.slash("garnets history"))

    await configure(server, gifts="announced")
    assert await seen_by_charlie() == before


async def test_public_totals_leave_a_private_gift_out(server):
    alpha, bravo, charlie = await server.start(**SHORT)
    await configure(server, gifts="private")
    await give(server, alpha, bravo)
    await finish(server)
    earned = (await server.match()).result.garnets
    assert (await server.match()).ended.totals == tuple(3 + each for each in earned)
    await server.command("start")
    assert (await server.match()).start.balances == tuple(3 + each for each in earned)

    delta = server.world.member("Delta")
    await server.order("substitute", player="Bravo", to=delta, why="Away")
    assert f"stakes, and {3 + earned[1]} garnets" in server.text("announcements")
    assert f"has {5 + earned[1]} garnets" in await server.slash(delta, "garnets balance")
    assert "has 0 garnets" in await server.slash(charlie, "garnets balance", player=bravo)

    await server.command("garnets", player=delta, balance=20)
    for reader in (charlie, delta):
        assert "has 20 garnets" in await server.slash(reader, "garnets balance", player=delta)

    await server.order("cancel", why="Over")
    await server.order("garnets", season="reset")
    assert f"**{3 + earned[0]}** · Alpha" in server.last("announcements").content
    assert "Gift" not in await server.slash(charlie, "garnets history", player=alpha)


async def test_a_private_gift_is_kept_from_a_log_that_a_player_can_read(server):
    alpha, bravo, charlie = await server.start()
    await configure(server, gifts="private")
    role = await server.bot.db.value("SELECT id FROM places WHERE slot = ?", servers.HOST_ROLE)
    server.env.backend.add_member_role(server.guild.id, charlie.id, role)
    await give(server, alpha, bravo)
    assert "withholding" in server.text("host-log")
    assert "gave" not in server.text("host-log")


async def test_a_gift_to_somebody_off_the_roster_asks_first_and_is_made_once(server):
    alpha, *_ = await server.start()
    stranger = server.world.member("Stranger")

    async def asked(amount):
        (question,) = answers(await alpha.slash(server.general, "garnets give", player=stranger, amount=amount))
        assert "not on this season's roster" in question.content
        return question

    assert "can give 3 at most" in await give(server, alpha, stranger, 4)
    await alpha.click(await asked(1), label="Never mind")
    first = await asked(1)
    second = await asked(3)
    assert await server.balances() == [3, 3, 3]
    await server.restart()
    assert "You gave Stranger 1 garnet" in said(await alpha.click(first, label="Give anyway"))
    assert "can give 2 at most" in said(await alpha.click(second, label="Give anyway"))
    assert await server.balances() == [2, 3, 3]


async def test_those_at_risk_give_only_if_the_season_allows_it(server):
    alpha, bravo, charlie = await server.start(**SHORT)
    await finish(server)
    assert "You gave" in await give(server, charlie, alpha, 1)  # nobody has asked for episodes

    await configure(server, at_risk_may_give=False)
    assert "could still be eliminated" in await give(server, charlie, alpha, 1)
    assert "You gave" in await give(server, alpha, charlie, 1)

    await configure(server, at_risk_may_give=True)
    assert "You gave" in await give(server, charlie, bravo, 1)


async def test_standings_an_elimination_and_its_undoing_keep_a_gift_private(server):
    alpha, bravo, charlie = await server.start(**SHORT)
    await configure(server, gifts="private", losers_garnets="go to the winner")
    await give(server, alpha, charlie)
    await finish(server)
    assert "Charlie · 3 garnets" in await server.slash(bravo, "season standings")

    async def confirm(command, **options):
        preview = answers(await server.host.slash(server.general, command, **options))[-1]
        assert "❌" not in said(await server.host.click(preview, label="Confirm"))

    before = await server.balances()
    await confirm("season eliminate", player="Charlie", winner="Alpha")
    assert "takes Charlie's 3 garnets" in server.text("announcements")
    assert await server.balances() == [before[0] + 5, before[1], 0]
    assert "has 0 garnets" in await server.slash(bravo, "garnets balance", player=charlie)

    await confirm("season undo")
    assert "Charlie: +3." in server.text("announcements")
    assert await server.balances() == before
    assert "has 3 garnets" in await server.slash(bravo, "garnets balance", player=charlie)
