"""A season's settings, and its count of episodes."""

from bot.cogs.season.loading import season_of
from tests.games.stars.desk import SHORT, TIED_SLIPS


async def test_settings_outlast_a_restart_and_a_season_but_episodes_do_not(server):
    *_, charlie = await server.start(3, **SHORT)
    await server.play(*TIED_SLIPS)
    await server.close()
    assert (await season_of(server.bot, server.guild.id)).at_risk == ()
    assert "Only a host" in await server.slash(charlie, "season settings", gifts="private")
    assert "needs a `channel`" in await server.slash(server.host, "season settings", auto_challenge=True)
    assert "Saved" in await server.slash(server.host, "season settings", gifts="private", channel=server.general)
    await server.restart()
    season = await season_of(server.bot, server.guild.id)
    assert [episode.number for episode in season.episodes] == [1]
    assert [player.name for player in season.at_risk] == ["Charlie"]
    await server.order("garnets", season="reset")
    season = await season_of(server.bot, server.guild.id)
    assert (season.number, season.episodes, season.settings.gifts) == (2, [], "private")
