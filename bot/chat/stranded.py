"""Which posts are worth keeping for a destination that refuses them, and matches whose channel is gone."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from bot.audience import Confessional
from bot.chat.core import Bot
from bot.game import Player
from bot.hosting import Action
from bot.store import matches
from bot.store.database import Repeated
from bot.store.outbox import Envelope

_PATIENCE = timedelta(days=30)
_PATIENCE_IN_A_MATCH = timedelta(days=365)  # a match with no clock may never end


async def worth_keeping(bot: Bot, refused: Sequence[Envelope]) -> list[Envelope]:
    """Of one destination's posts, those that somebody still has a reason to wait for, in order."""
    kept = []
    for server in {envelope.server for envelope in refused}:
        kept += await _kept_in(bot, server, [envelope for envelope in refused if envelope.server == server])
    return sorted(kept, key=lambda envelope: envelope.id)


async def _kept_in(bot: Bot, server: int | None, refused: list[Envelope]) -> list[Envelope]:
    running = await matches.live(bot.db, server) if server else []
    to = refused[0].audience
    if isinstance(to, Confessional):
        if not await _has_a_part(bot, server, to.account):
            return []
        refused = _since_last_match(refused, running)
    is_in_play = any(envelope.match in running for envelope in refused)
    patience = _PATIENCE_IN_A_MATCH if is_in_play else _PATIENCE
    return [envelope for envelope in refused if bot.clock.now() - envelope.queued <= patience]


async def _has_a_part(bot: Bot, server: int | None, account: int) -> bool:
    if server is None:  # such as the question of which server a message was for
        return bool(await matches.servers_of(bot.db, account))
    return any(player.account == account for player in await correspondents(bot, server))


def _since_last_match(refused: list[Envelope], running: list[int]) -> list[Envelope]:
    """A lobby keeps its players for the next match, but what led up to a finished one is old news."""
    finished = [envelope.id for envelope in refused if envelope.match and envelope.match not in running]
    last = max(finished, default=0)
    return [envelope for envelope in refused if envelope.id > last or envelope.match in running]


async def correspondents(bot: Bot, server: int) -> list[Player]:
    """Who is written to in private: the players of the running Main Match, or failing that, the roster."""
    for hosted in await bot.hosting.live(server):
        if hosted.game.one_at_a_time:
            return list(hosted.game.correspondents(hosted.state))
    return list(await bot.hosting.roster(server))


async def close_matches_in(bot: Bot, server: int, channel: int) -> None:
    """The channel is gone, so nobody can play or cancel the matches that were in it."""
    for hosted in await bot.hosting.live(server):
        home = hosted.game.home(hosted.state)
        if home and home.channel == channel:
            action = Action(hosted.id, None, bot.clock.now(), once=f"lost-home:{hosted.id}")
            with suppress(Repeated):  # both the gateway and a refused post tell of it
                await bot.hosting.act(hosted, action, hosted.game.lose_home)
