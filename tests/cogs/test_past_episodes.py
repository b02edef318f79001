"""The export and the report of any episode."""

from bot.changes import decided
from bot.cogs.season.loading import season_of
from bot.game import Moment
from bot.games.saturn.game import SATURN
from bot.hosting import Change
from bot.season import events as e
from bot.season.game import SEASON
from bot.times import DAY
from tests.cogs.test_saturn import resign
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import answers

NAMES = ("Alpha", "Bravo", "<i>Charlie")


def first_file(server, result):
    return server.file(answers(result)[-1].attachments[0]).decode()


async def test_an_earlier_episode_stays_within_reach_until_its_season_ends(server):
    alpha, *_ = await server.start(**SHORT)
    await server.play(*TIED_SLIPS)
    await server.close()
    log = first_file(server, await server.world.command("export"))
    page = first_file(server, await alpha.slash(server.general, "stars report"))
    assert "Death Match</h2>" not in page

    await server.command("start")
    await server.order("cancel", why="A false start")
    await server.command("start")
    await server.play("Z4")
    assert first_file(server, await server.world.command("export", episode=1)) == log
    assert "Z4" in first_file(server, await server.world.command("export", episode=2))
    assert first_file(server, await alpha.slash(server.general, "stars report", episode=1)) == page
    assert first_file(server, await alpha.user.slash("stars report", episode=1)) == page
    assert "only 2 episodes so far" in await server.command("export", episode=3)

    await server.order("cancel", why="Over")
    await server.order("garnets", season="reset")
    assert "Season 2 has no episode yet" in await server.slash(alpha, "stars report", episode=1)


async def record(server, *events):
    """Store these in the season, as its commands would."""
    hosting = server.bot.hosting
    season = await hosting.latest(SEASON, server.guild.id)
    now = server.env.now()
    change = Change()
    change.include(*decided(season, lambda record, moment: events, Moment(now, now)))
    await hosting.change(server.guild.id, None, change)


async def test_the_report_has_its_episodes_death_match(server):
    alpha, bravo, charlie = await server.start([server.world.member(name) for name in NAMES], **SHORT)
    await server.play(*TIED_SLIPS)
    await server.close()
    await server.slash(server.host, "season settings", gifts="announced")
    await server.slash(charlie, "saturn start", opponent=bravo, first=charlie)
    await bravo.click(server.last("general"), label="Join")
    await server.slash(charlie, "saturn place", move="small inner 3")
    await server.slash(bravo, "saturn place", move="large outer 1")
    table = await server.bot.hosting.latest(SATURN, server.guild.id)
    candidate, opponent = table.state.players
    heading = (await season_of(server.bot, server.guild.id)).latest.heading
    now = server.env.now()
    pick = {"candidate": candidate, "opponent": opponent, "how": "hosts", "channel": server.general.id}
    await record(
        server,
        e.Picked(at=now, episode=heading, deadline=now + DAY, **pick),
        e.Began(at=now, players=(candidate, opponent), how="chosen"),
        e.Seated(at=now, id=table.id),
    )

    page = first_file(server, await alpha.slash(server.general, "stars report"))
    assert "Right now the Death Match is being played" in page
    assert "This game is at turn 3." in page
    assert "&lt;i&gt;Charlie placed small inner 3 for 1 point." in page
    assert "Bravo tried large outer 1, and the outer ring came down." in page

    await resign(bravo, server.general)
    if (await season_of(server.bot, server.guild.id)).latest.loser is None:
        await record(server, e.Eliminated(at=now, episode=heading, player=opponent))
    await server.command("start")
    page = first_file(server, await alpha.slash(server.general, "stars report", episode=1))
    assert "Bravo is eliminated in episode 1" in page
    assert "Charlie won." in page
    assert "<i>Charlie" not in page
    assert "Death Match</h2>" not in first_file(server, await alpha.slash(server.general, "stars report"))
