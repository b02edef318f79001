"""Who has a stake, and so must be kept from the players' secrets even as a host. Everything asks it here."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.changes import Damaged, Hosted
from bot.players import Seats
from bot.store import matches, servers
from bot.store.database import Database

Load = Callable[[int], Awaitable[Hosted[Any]]]


async def holders(db: Database, load: Load, server: int, main_match: int | None) -> set[int]:
    """Those of the latest Main Match, which its confessionals outlast. Unless it is running, the season's too."""
    accounts = await in_match(db, load, main_match)
    if main_match and await matches.is_live(db, main_match):
        return accounts
    for season in await matches.this_season(db, server, "season"):
        accounts |= await in_match(db, load, season)
    roster = Seats.model_validate_json(await servers.roster(db, server) or "{}")
    return accounts | {player.account for player in roster.players if player.account}


async def in_match(db: Database, load: Load, match: int | None) -> set[int]:
    if match is None:
        return set()
    try:
        hosted = await load(match)
    except Damaged:
        return set(await matches.accounts_in(db, match))
    return {*hosted.game.accounts(hosted.state), *hosted.game.stepped_out(hosted.state)}
