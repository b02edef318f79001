"""Where the season meets its games: what it makes of a command, and of a change to any match."""

from functools import partial
from typing import Any

from bot.chat.core import Bot
from bot.cogs.season.loading import standing_of
from bot.cogs.season.transaction import Rule, begin
from bot.hosting import Action, Change, Hosted
from bot.post import Post
from bot.season import challenge, elimination, mending, posts, roster
from bot.season.game import SEASON
from bot.store import matches


async def act(bot: Bot, server: int, action: Action, rule: Rule, *, by: str | None = None) -> list[Post]:
    """Carry out a step of the season, and return its posts. `by` is the host whom the log names for it."""

    async def prepare() -> Change:
        change = Change()
        transaction = await begin(bot, server, action, change)
        await transaction.decide(rule)
        if by:
            change.posts = posts.signed(change.posts, by)
        return change

    return await bot.hosting.change(server, action, prepare)


async def follow(
    bot: Bot, before: Hosted[Any] | None, after: Hosted[Any], action: Action | None, change: Change
) -> None:
    """What the season makes of a change to any match."""
    if after.game.name in bot.main_matches:
        await _follow_main_match(bot, before, after, change)
    elif after.game.name in bot.table_games and before:
        await _follow_table(bot, before, after, change)
    elif after.game is SEASON and before:
        transaction = await begin(bot, after.server, None, change)
        await transaction.arrive_at(after)


async def _follow_main_match(bot: Bot, before: Hosted[Any] | None, after: Hosted[Any], change: Change) -> None:
    was = standing_of(bot, before) if before else None
    now = standing_of(bot, after)
    is_ordinary_play = was == now and not change.entries  # most changes are, and must not wait for the season
    if is_ordinary_play or await matches.latest(bot.db, after.server, SEASON.name) is None:
        return
    transaction = await begin(bot, after.server, None, change)
    if was is None:
        elimination.check_is_settled(transaction.season)
        transaction.season.check_goes_on()
        return
    handovers = [each for each in now.handovers if each not in was.handovers]
    if transaction.season.in_use and handovers:
        await transaction.seat_substitutes(roster.with_substitutes(transaction.season.roster, handovers))
    if now.result != was.result or change.entries:
        await transaction.take_in(after.id, now.result, mending.corrections(was, now, change.entries))
    if now.result != was.result:
        await transaction.decide(challenge.by_itself)


async def _follow_table(bot: Bot, before: Hosted[Any], after: Hosted[Any], change: Change) -> None:
    facts = bot.table_games[after.game.name].facts(after.state)
    if facts is None or facts.outcome is None or before.game.is_over(before.state):
        return
    transaction = await begin(bot, after.server, None, change)
    if transaction.season.record.table == after.id:
        await transaction.decide(partial(elimination.after_table, outcome=facts.outcome))
