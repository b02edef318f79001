"""Reading a server's season out of its record, its Main Matches and its lobby."""

from contextlib import suppress

from bot.chat.core import Bot
from bot.cogs.stars import finding
from bot.games.stars.game import STARS
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.hosting import Damaged
from bot.season import record
from bot.season.events import Opened, Result, Settings
from bot.season.game import SEASON
from bot.season.overview import Season
from bot.season.roster import Handover
from bot.store import ledger, matches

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
    return Season(
        number=await ledger.season(bot.db, server),
        record=stored,
        main_matches=await _main_matches(bot, server),
        roster=(await finding.lobby_of(bot, server)).players,
        in_use=last is not None,
    )


async def _main_matches(bot: Bot, server: int) -> dict[int, Result | None]:
    found = {}
    for id in await matches.this_season(bot.db, server, STARS.name):
        with suppress(Damaged):
            match = (await bot.hosting.load(id)).state
            if match.phase is not Phase.CANCELLED:
                found[id] = result_of(match)
    return found


def result_of(match: Match) -> Result | None:
    if match.phase is not Phase.FINISHED or match.result is None or match.ended is None:
        return None
    candidate = match.ended.candidate
    return Result(
        players=match.players,
        tokens=tuple(match.players[seat] for seat in match.result.tokens),
        candidate=None if candidate is None else match.players[candidate],
        rehearsal=match.start.rehearsal,
    )


def handovers_of(match: Match) -> list[Handover]:
    """From each who has left a seat to whoever holds it now. A rehearsal's don't count."""
    if match.start.rehearsal:
        return []
    departures = zip(match.former, match.vacated, strict=True)
    return [Handover(leaver, match.players[seat]) for (_, leaver), seat in departures]
