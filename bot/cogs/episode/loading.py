"""Reading a server's season out of its record, its Main Matches and its lobby."""

from collections.abc import Sequence
from contextlib import suppress

from bot.chat.core import Bot
from bot.cogs.stars import finding
from bot.game import Entry, Player
from bot.games.saturn.rules.match import Table
from bot.games.stars.game import STARS
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.hosting import Damaged, Hosted
from bot.season import record, roster
from bot.season.episode import among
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
    main_matches = await _main_matches(bot, server)
    players = (await finding.lobby_of(bot, server)).players
    if main_matches and not stored.settings.eliminates:  # the stored roster follows substitutions only from then on
        latest = await bot.hosting.load(max(main_matches))
        players = roster.with_substitutes(players, handovers_of(latest.state))
    return Season(
        number=await ledger.season(bot.db, server),
        record=stored,
        main_matches=main_matches,
        roster=players,
        without_a_token=await _without_a_token(bot, server),
    )


async def death_match_of(bot: Bot, server: int) -> Hosted[Table] | None:
    """The one that is being played."""
    stored = await bot.hosting.latest(SEASON, server)
    episode = stored.state.under_way if stored else None
    return await bot.hosting.load(episode.table) if episode and episode.table else None


async def _without_a_token(bot: Bot, server: int) -> tuple[Player, ...]:
    with suppress(Damaged):
        running = await finding.running_match(bot, server)
        match = running.state if running else None
        if match and match.result and "tokens" in match.shown and not match.start.rehearsal:
            return tuple(match.players[seat] for seat in match.seats if seat not in match.result.tokens)
    return ()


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
    """Somebody who has moved to another seat has not left."""
    leavers: dict[int, list[Player]] = {seat: [] for seat in match.vacated}
    for (_, leaver), seat in zip(match.former, match.vacated, strict=True):
        if not among(leaver, match.players):
            leavers[seat].append(leaver)
    return [Handover(tuple(left), match.players[seat]) for seat, left in leavers.items()]


def corrections_in(before: Match, after: Match, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Garnets that only go with a seat correct nothing."""
    return entries if before.players == after.players else ()
