"""Which matches somebody may mean, when they write or use a command in private."""

from dataclasses import dataclass, field
from typing import Any, Generic

from bot.game import State
from bot.hosting import LINGERING, Action, Damaged, Hosted, Hosting
from bot.store import matches


@dataclass
class Whereabouts(Generic[State]):
    matches: list[Hosted[State]] = field(default_factory=list)
    damaged: bool = False
    """Whether they also sit in a match that can't be opened. They may mean that one."""

    @property
    def is_certain(self) -> bool:
        return len(self.matches) == 1 and not self.damaged


async def of(hosting: Hosting, action: Action, *games: str, server: int | None = None) -> Whereabouts[Any]:
    """Their running matches, or failing that their last, and those in other servers that they have just left."""
    account = action.account or 0
    if server:  # their channel there means no other
        latest = await matches.latest(hosting.db, server, *games)
        since = await matches.seated_since(hosting.db, latest or 0, account)
        found = Whereabouts[Any]()
        if latest and since is not None and since < action.id:
            await _add(found, hosting, latest)
        return found
    seats = [seat for seat in await matches.seats(hosting.db, account, *games) if seat.since < action.id]
    found = Whereabouts[Any]()
    for seat in seats:
        await _add(found, hosting, seat.match)
    if found.matches:
        for match in await matches.left_since(hosting.db, account, action.sent - LINGERING, *games):
            await _add(found, hosting, match)
    return found


async def _add(found: Whereabouts[State], hosting: Hosting, match: int) -> None:
    try:
        hosted = await hosting.load(match)
    except Damaged:
        found.damaged = True
        return
    if all(hosted.server != other.server for other in found.matches):
        found.matches.append(hosted)
