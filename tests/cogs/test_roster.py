"""A season's roster and forfeits, when its Main Match is mended."""

from functools import partial

import pytest

from tests.cogs.episodes import confirm, host, resign, roster, to_the_result, to_the_table
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import JUST_AFTER

TWO_GARNETS_LEFT = {"starting_sparks": 30, "end_sparks": 25}
EVERY_SPARK = "D5 F5 J5 L5"
"""No two of these stars are linked, so the slip changes a payout and nothing else."""


def amend(server, player, bids):
    return server.order("amend", round=2, player=player, bids=bids, why="A lost bid")


@pytest.mark.parametrize(("forfeit", "inherited"), [("leave the game", 0), ("go to the winner", 1)])
async def test_an_amended_payout_goes_where_the_losers_other_garnets_went(server, forfeit, inherited):
    *_, delta, _ = await to_the_table(server, rules=TWO_GARNETS_LEFT, losers_garnets=forfeit)
    await resign(server, delta)
    assert (await server.balances())[2:4] == [5 + 5 * inherited, 0]
    preview = await amend(server, "Delta", EVERY_SPARK)
    assert "challenge stands" in preview
    assert "counted again" in preview
    assert (await server.balances())[2:4] == [5 + 3 * inherited, 0]
    assert "counted again" in server.last("announcements").content
    await confirm(server, "undo")
    assert (await server.balances())[2:4] == [5, 3]


async def test_a_higher_payout_first_pays_the_debt_that_the_loser_left_with(server):
    *_, delta, _ = await to_the_table(server, rules=TWO_GARNETS_LEFT, losers_garnets="go to the winner")
    await amend(server, "Delta", EVERY_SPARK)
    await server.command("garnets", player=delta, change=-4)
    await resign(server, delta)
    assert (await server.balances())[2:4] == [5, -1]
    await amend(server, "Delta", "none")
    assert (await server.balances())[2:4] == [6, 0]


async def test_a_quitter_is_neither_in_debt_nor_paid_when_the_match_is_reopened(server):
    await to_the_result(server, rules=TWO_GARNETS_LEFT)
    await confirm(server, "eliminate", player="Alpha", quit=True)
    await server.order("reopen", why="A lost bid")
    assert (await server.balances())[0] == 0
    await server.close()
    await server.env.advance_time(JUST_AFTER)
    for voter in server.players[:2]:
        await voter.user.slash("vote", player="Charlie")
    assert (await server.balances())[:2] == [0, 11]


async def test_a_substitute_takes_the_place_on_the_roster_and_a_stand_in_does_not(server):
    alpha, *_ = await server.start(3, **SHORT)
    await host(server, "settings", pick_time="1h")
    substitute = partial(server.order, "substitute", why="Away")
    await substitute(player="Alpha", stand_in=True)
    assert await roster(server) == ["Alpha", "Bravo", "Charlie"]
    await substitute(player="Vega (computer)", to=server.world.member("Zulu"))
    assert await roster(server) == ["Zulu", "Bravo", "Charlie"]
    assert server.text("host-log").count("**Zulu** takes the place of **Alpha**") == 1
    await substitute(player="Zulu", to=alpha)
    assert await roster(server) == ["Alpha", "Bravo", "Charlie"]


async def test_a_substitution_leaves_the_roster_alone_until_the_season_is_asked_for(server):
    alpha, bravo, *_ = await server.start(5, **SHORT)
    await server.order("substitute", player="Echo", to=server.world.member("Zulu"), why="Away")
    await server.play(*TIED_SLIPS)
    await server.close()
    for voter in (alpha, bravo):
        await voter.user.slash("vote", player="Charlie")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta", "Echo"]
    await confirm(server, "eliminate", player="Zulu")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta"]
    await confirm(server, "undo")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta", "Zulu"]
