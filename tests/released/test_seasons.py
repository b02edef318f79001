"""At whatever stage the second release left a season, it plays on."""

import pytest

from bot.games.stars.game import STARS
from bot.store import ledger
from tests.cogs.episodes import confirm, host, resign, roster, season, table
from tests.games.stars.desk import TIED_SLIPS
from tests.server import DAY

CAST = ["India", "Juliett", "Kilo", "Lima", "Mike"]
PACE = 1200


@pytest.fixture
def release():
    return 2


async def opened(saved, name, names=CAST):
    await saved.open_with_nothing_to_send()
    server = saved.servers[name]
    server.players = [server.people[name] for name in names]
    return server


def without(name):
    return [other for other in CAST if other != name]


async def episodes(server):
    """Each one's number and loser."""
    return [(each.number, each.loser and each.loser.name) for each in (await season(server)).episodes]


async def duellists(server):
    return [player.name for player in (await table(server)).players]


async def main_match(server):
    return (await server.bot.hosting.latest(STARS, server.guild.id)).state


async def play_main_match(server):
    """On the standard map, the first two seats win the tokens."""
    assert "has started" in await server.command("start")
    for player, slip in zip(server.players, TIED_SLIPS, strict=False):
        assert "Placed" in await server.slash(player, "bid", bids=slip)
    await server.close()
    await server.close()


async def vote_for(server, name):
    for voter in server.players[:2]:
        await server.slash(voter, "vote", player=name)


async def lose_death_match(server, opponent):
    """The hosts pick this player, who chooses to begin, and resigns."""
    await host(server, "challenge", opponent=opponent, channel=server.general)
    player = server.people[opponent]
    await player.user.click(server.last(player), label="I begin")
    await resign(server, player)


async def test_a_round_plays_on_to_an_elimination(saved):
    server = await opened(saved, "Bidding", ["Alpha", "Bravo", "Charlie"])
    assert await episodes(server) == [(1, None)]
    assert await server.balances() == [5, 5, 5]
    await server.env.advance_time(DAY + 5)
    await server.slash(server.people["Bravo"], "vote", player="Alpha")
    await confirm(server, "eliminate", player="Alpha")
    assert await episodes(server) == [(1, "Alpha")]
    assert await roster(server) == ["Bravo", "Charlie"]
    assert await server.balances() == [0, 14, 5]


async def test_a_substitute_keeps_the_seat_into_the_next_match(saved):
    server = await opened(saved, "Paused", ["Foxtrot", "November", "Echo"])
    assert await roster(server) == ["November", "Echo"]
    assert await server.balances() == [0, 3, 3]
    await server.order("resume")
    await server.close()
    await confirm(server, "eliminate", player="Echo")
    assert await episodes(server) == [(1, "Echo")]
    assert await roster(server) == ["November"]
    assert await server.balances() == [0, 6, 0]


async def test_a_paced_finale_keeps_its_pace_and_plays_on(saved):
    server = await opened(saved, "Finale")
    shown = (await main_match(server)).shown
    assert shown
    assert await server.balances() == [3] * 5
    await server.env.advance_time(PACE)
    assert len((await main_match(server)).shown) == len(shown) + 1
    await server.command("reveal")
    await vote_for(server, "Kilo")
    await lose_death_match(server, "Mike")
    assert await episodes(server) == [(1, "Mike")]
    assert await roster(server) == without("Mike")
    assert await server.balances() == [6, 9, 3, 3, 0]


async def test_a_pick_plays_on(saved):
    server = await opened(saved, "Pick")
    assert await roster(server) == CAST
    await saved.press("season.picked")
    lima = server.people["Lima"]
    await lima.user.click(server.last(lima), label="I begin")
    assert await duellists(server) == ["Lima", "Kilo"]
    await resign(server, lima)
    assert await episodes(server) == [(1, "Lima")]
    assert await roster(server) == without("Lima")
    assert await server.balances() == [6, 9, 3, 0, 3]


async def test_the_choice_of_who_begins_plays_on_with_the_seasons_clock(saved):
    server = await opened(saved, "Order")
    assert [player.name for player in (await season(server)).latest.tokens] == ["India", "Juliett", "Lima"]
    await saved.press("season.order second")
    assert await duellists(server) == ["Kilo", "Mike"]
    assert round(((await table(server)).deadline - server.env.now()).total_seconds() / 3600) == 2
    await resign(server, server.people["Mike"])
    assert await episodes(server) == [(1, "Mike")]
    assert await roster(server) == without("Mike")
    assert await server.balances() == [6, 9, 3, 3, 0]


async def test_a_death_match_plays_on_and_its_winner_takes_the_garnets(saved):
    server = await opened(saved, "Duel")
    lima = server.people["Lima"]
    assert await episodes(server) == [(1, None)]
    await server.slash(lima, "saturn place", move="small outer 13")
    assert list(map(str, (await table(server)).position.placed)) == ["small outer 5", "small outer 13"]
    await resign(server, lima)
    assert await episodes(server) == [(1, "Lima")]
    assert await roster(server) == without("Lima")
    assert await server.balances() == [6, 9, 6, 0, 3]


async def test_a_lobby_starts_with_its_roster_map_and_settings(saved):
    server = await opened(saved, "Casting", without("Mike"))
    assert await roster(server) == CAST[:3]
    assert await episodes(server) == []
    await saved.press("join")
    await play_main_match(server)
    match = await main_match(server)
    assert [player.name for player in match.players] == without("Mike")
    assert match.sky.name == "Sky 3"
    assert (match.settings.starting_sparks, match.settings.sparks_per_garnet) == (20, 2)
    await vote_for(server, "Kilo")
    await confirm(server, "eliminate", player="Kilo")
    assert await episodes(server) == [(1, "Kilo")]
    assert await roster(server) == ["India", "Juliett", "Lima"]
    assert await server.balances() == [9, 3, 0, 0]


async def test_a_season_keeps_its_private_gift_and_its_loser_through_another_episode(saved):
    server = await opened(saved, "Season", without("Lima"))
    india, juliett, _, mike = server.players
    assert await roster(server) == without("Lima")
    assert await server.balances() == [4, 9, 3, 5]
    assert await ledger.private_garnets(server.bot.db, server.guild.id) == {india.id: -2, mike.id: 2}
    assert "India" in await server.slash(mike, "garnets history")
    assert "India" not in await server.slash(juliett, "garnets history", player=mike)

    await server.slash(juliett, "garnets give", player=india, amount=1)
    assert (await ledger.private_garnets(server.bot.db, server.guild.id))[juliett.id] == -1
    await play_main_match(server)
    await vote_for(server, "Kilo")
    await lose_death_match(server, "Mike")
    assert await episodes(server) == [(1, "Lima"), (2, "Mike")]
    assert "Episode 2" in await host(server, "standings")
    assert await roster(server) == ["India", "Juliett", "Kilo"]
    assert await server.balances() == [8, 14, 3, 0]


async def test_a_rehearsals_loser_stays_off_the_roster_until_they_are_seated_again(saved):
    server = await opened(saved, "Rehearsal")
    assert await roster(server) == [*without("Kilo"), "Vega (computer)"]
    assert await episodes(server) == [(1, "Kilo")]
    assert (await season(server)).latest.is_rehearsal
    assert await server.balances() == [3] * 5

    await server.command("remove", name="Vega (computer)")
    await server.command("add", player=server.people["Kilo"])
    await play_main_match(server)
    assert [player.name for player in (await main_match(server)).players] == [*without("Kilo"), "Kilo"]
    await vote_for(server, "Lima")
    assert await episodes(server) == [(1, "Kilo"), (2, None)]
    assert await server.balances() == [6, 9, 3, 3, 3]
