"""Steps that bring a server to each stage of an episode."""

from bot.cogs.season.loading import season_of
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import answers, said


async def season(server):
    return await season_of(server.bot, server.guild.id)


async def table(server):
    return (await server.bot.hosting.load((await season(server)).latest.death_match)).state


async def roster(server):
    return [player.name for player in (await season(server)).roster]


async def host(server, name, /, **options):
    return await server.slash(server.host, f"season {name}", **options)


async def confirm(server, name, /, **options):
    (preview,) = answers(await server.host.slash(server.general, f"season {name}", **options))
    text = preview.content
    assert "Done" in said(await server.host.click(preview, label="Confirm"))
    return text


async def to_the_result(server, rules=SHORT, **settings):
    """Alpha and Bravo have tokens, Charlie is the candidate, and Delta and Echo can be picked."""
    alpha, bravo, *_ = await server.start(5, **rules)
    if settings:
        assert "Saved" in await host(server, "settings", **settings)
    await server.play(*TIED_SLIPS)
    await server.close()
    for voter in (alpha, bravo):
        await voter.user.slash("vote", player="Charlie")
    return server.players


async def to_the_table(server, **settings):
    players = await to_the_result(server, channel=server.general, **settings)
    await host(server, "challenge", opponent="Delta")
    await players[3].user.click(server.last(players[3]), label="I go second")
    return players


async def resign(server, player):
    (question,) = answers(await player.slash(server.general, "saturn resign"))
    assert "leaves the season" in question.content
    await player.click(question, label="Resign")
