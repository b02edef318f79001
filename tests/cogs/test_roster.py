"""A season's roster and forfeits, when its Main Match is mended."""

from functools import partial

import pytest

from tests.cogs.episodes import confirm, host, resign, roster, season, to_the_result, to_the_table
from tests.cogs.test_privacy import decline
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import JUST_AFTER, answers, controls, said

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
    assert "debt" not in preview
    assert "Delta earns **0**, and now has **0**" in server.text("announcements")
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
    assert server.text("host-log").count("**Zulu** has taken over a seat") == 1
    await substitute(player="Zulu", to=alpha)
    assert await roster(server) == ["Alpha", "Bravo", "Charlie"]


async def test_a_substitution_leaves_the_roster_alone_until_the_season_is_asked_for(server):
    alpha, bravo, *_ = await server.start(5, **SHORT)
    await server.order("substitute", player="Echo", to=server.world.member("Zulu"), why="Away")
    await server.play(*TIED_SLIPS)
    await server.close()
    for voter in (alpha, bravo):
        await voter.user.slash("vote", player="Charlie")
    await host(server, "settings", gifts="announced")
    assert "Delta and Echo" in await server.command("status")
    await confirm(server, "eliminate", player="Zulu")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta"]
    await confirm(server, "undo")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta", "Zulu"]


@pytest.mark.parametrize("settings", [{}, {"gifts": "announced"}, {"pick_time": "1h"}])
async def test_a_substitute_keeps_their_place_when_the_match_is_cancelled(server, settings):
    await server.start(3, **SHORT)
    await host(server, "settings", **settings)
    await server.order("substitute", player="Bravo", to=server.world.member("Zulu"), why="Away")
    await server.order("cancel", why="A wrong map")
    assert await roster(server) == ["Alpha", "Zulu", "Charlie"]
    assert server.text("host-log").count("**Zulu** has taken over a seat") == 1
    await server.command("start")
    assert [player.name for player in (await server.match()).players] == ["Alpha", "Zulu", "Charlie"]


async def test_a_cancelled_match_leaves_no_place_to_a_substitute_who_declined_it(server):
    await server.start(3, **SHORT)
    zulu = server.world.member("Zulu")
    await server.order("substitute", player="Bravo", to=zulu, why="Away")
    await decline(zulu, server.posts(zulu)[0])
    await server.order("cancel", why="Too few")
    assert await roster(server) == ["Alpha", "Charlie"]


async def test_a_second_loser_begins_an_episode_only_when_the_host_means_it(server):
    await to_the_result(server, losers_garnets="go to the winner", death_match="elsewhere")
    before = await server.balances()
    await confirm(server, "eliminate", player="Charlie", winner="Delta")
    assert "this begins **episode 2**" in await host(server, "eliminate", player="Delta", winner="Echo")
    assert "this begins **episode 2**" in await host(server, "challenge", candidate="Delta")
    await confirm(server, "eliminate", player="Delta", winner="Echo", same_episode=True)
    standings = await host(server, "standings")
    assert "Eliminated: Charlie and Delta\n- Death Match won by Delta" in standings
    assert "Episode 2" not in standings
    assert "holds a Token" in await host(server, "eliminate", player="Alpha", winner="Echo", same_episode=True)
    await confirm(server, "eliminate", player="Echo", winner="Alpha")
    await host(server, "challenge", candidate="Alpha")
    assert "Echo's elimination and Alpha's challenge" in await server.order("reopen", why="A lost bid")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta", "Echo"]
    assert (await server.balances())[2:] == before[2:]
    assert len((await season(server)).episodes) == 1


async def test_a_correction_is_refused_if_it_would_void_more_than_its_preview_said(server):
    *_, delta, _ = await to_the_table(server)
    (preview,) = answers(await server.world.command("reopen", why="A lost bid"))
    await resign(server, delta)
    assert "moved on" in said(await server.host.click(preview, label="Confirm"))
    assert len(await roster(server)) == 4


async def test_only_a_host_brings_back_somebody_who_is_out(server):
    *_, charlie, _, _ = await to_the_result(server)
    await confirm(server, "eliminate", player="Charlie")
    await server.command("add", open=True)
    assert "only a host" in said(await charlie.click(server.last("announcements"), label="Join"))
    await server.command("add", player=charlie)
    assert "Charlie" in await roster(server)


async def test_somebody_who_is_off_the_roster_cannot_be_picked(server):
    *_, charlie, delta, echo = await to_the_result(server, channel=server.general)
    await server.command("remove", player=echo)
    await host(server, "challenge")
    assert [button.label for button in controls(server.last(charlie))] == ["Delta"]
    await server.command("remove", player=delta)
    assert "has left the season" in said(await charlie.user.click(server.last(charlie), label="Delta"))


async def test_a_quit_from_before_the_latest_main_match_is_not_undone(server):
    await server.command("setup")
    await server.command("add", player=server.world.member("Zulu"))
    await confirm(server, "eliminate", player="Zulu", quit=True)
    await to_the_result(server)
    assert "newer Main Match" in await host(server, "undo")


@pytest.mark.parametrize(("settings", "is_blocked"), [({"gifts": "announced"}, False), ({"pick_time": "1h"}, True)])
async def test_those_at_risk_cannot_give_once_the_tokens_are_known(server, settings, is_blocked):
    alpha, bravo, charlie, *_ = await server.start(5, **SHORT)
    await host(server, "settings", **settings)
    await server.play(*TIED_SLIPS)
    assert "You gave" in await server.slash(charlie, "garnets give", player=alpha, amount=1)
    await server.close()
    assert "You gave" in await server.slash(bravo, "garnets give", player=alpha, amount=1)
    answer = await server.slash(charlie, "garnets give", player=alpha, amount=1)
    assert ("could still be eliminated" in answer) == is_blocked


async def test_a_loser_who_fills_in_for_a_seat_does_not_get_their_forfeit_back(server):
    alpha, *_, delta, _ = await to_the_table(server, losers_garnets="go to the winner")
    await resign(server, delta)
    before = await server.balances()
    await server.command("start")
    for leaver, substitute in (("Alpha", delta), ("Delta", alpha)):
        assert "counted again" not in await server.order("substitute", player=leaver, to=substitute, why="Away")
    assert await server.balances() == before
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Echo"]


async def test_a_candidate_who_quit_stays_out_when_the_match_is_reopened(server):
    await to_the_result(server, channel=server.general)
    await confirm(server, "eliminate", player="Charlie", quit=True)
    assert "stays out" in await server.order("reopen", why="A lost bid")
    await server.close()
    await server.env.advance_time(JUST_AFTER)
    for voter in server.players[:2]:
        await voter.user.slash("vote", player="Charlie")
    assert "Charlie" not in await roster(server)
    assert "no elimination candidate" in await host(server, "challenge")
    assert "/season challenge" not in await server.command("status")
    assert "Charlie's leaving" in await confirm(server, "undo")
    assert "Done" in await host(server, "challenge")


async def test_a_substitute_joins_the_roster_even_if_the_leaver_was_off_it(server):
    await to_the_result(server)
    await confirm(server, "eliminate", player="Echo", quit=True)
    await server.order("reopen", why="A lost bid")
    await server.order("substitute", player="Echo", to=server.world.member("Zulu"), why="Quit")
    assert await roster(server) == ["Alpha", "Bravo", "Charlie", "Delta", "Zulu"]
