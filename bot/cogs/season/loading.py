"""Reading a server's season out of its record, its Main Matches and its roster."""

from contextlib import suppress
from typing import Any

from bot.chat.core import Bot
from bot.death_match import Facts
from bot.game import Player
from bot.hosting import Damaged, Hosted
from bot.main_match import Standing
from bot.season import record, roster
from bot.season.events import Opened, Settings
from bot.season.game import SEASON
from bot.season.overview import Season
from bot.season.roster import Roster
from bot.store import ledger, matches, servers

UNSAVED = 0
"""The id of a season in which nothing has been stored yet."""


async def season_of(bot: Bot, server: int) -> Season:
    last = await bot.hosting.latest(SEASON, server)
    current = await matches.this_season(bot.db, server, SEASON.name)
    if current:
        stored = (await bot.hosting.load(current[-1])).state
    else:  # settings carry over from one season to the next
        settings = last.state.settings if last else Settings()
        stored = record.begin(Opened(at=bot.clock.now(), id=UNSAVED, server_name="", settings=settings, seed=0))
    standings = await _main_matches(bot, server)
    latest = standings[max(standings)] if standings else Standing()
    players = (await roster_of(bot, server)).players
    if not stored.settings.eliminates:  # the stored roster follows substitutions only from then on
        players = roster.with_substitutes(players, latest.handovers)
    return Season(
        number=await ledger.season(bot.db, server),
        record=stored,
        main_matches={id: standing.result for id, standing in standings.items()},
        roster=players,
        running=latest,
        unmarked=frozenset(id for id, standing in standings.items() if standing.leaves_no_mark),
    )


async def _main_matches(bot: Bot, server: int) -> dict[int, Standing]:
    found = {}
    for id in await matches.this_season(bot.db, server, *bot.main_matches):
        with suppress(Damaged):
            hosted = await bot.hosting.load(id)
            standing = standing_of(bot, hosted)
            if not is_cancelled(hosted, standing):
                found[id] = standing
    return found


def is_cancelled(hosted: Hosted[Any], standing: Standing) -> bool:
    return hosted.game.is_over(hosted.state) and standing.result is None


def standing_of(bot: Bot, hosted: Hosted[Any]) -> Standing:
    return bot.main_matches[hosted.game.name].standing(hosted.state)


async def roster_of(bot: Bot, server: int) -> Roster:
    return Roster.model_validate_json(await servers.roster(bot.db, server) or "{}")


async def players_of(bot: Bot, server: int) -> tuple[Player, ...]:
    """Those of the running Main Match, or failing that, of the next."""
    hosted = await bot.hosting.running_main_match(server)
    if hosted:
        return tuple(hosted.game.correspondents(hosted.state))
    return (await roster_of(bot, server)).players


async def death_match_of(bot: Bot, server: int) -> Hosted[Any] | None:
    """The one that is being played."""
    stored = await bot.hosting.latest(SEASON, server)
    return await bot.hosting.load(stored.state.table) if stored and stored.state.table else None


def facts_of(bot: Bot, table: Hosted[Any]) -> Facts:
    facts = bot.table_games[table.game.name].facts(table.state)
    assert facts
    return facts
