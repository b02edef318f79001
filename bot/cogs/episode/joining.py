"""Where the season meets its games: what it makes of a command, and of a change to any match."""

from functools import partial
from typing import Any

from bot.chat.core import Bot
from bot.cogs.episode.loading import corrections_in, handovers_of, result_of
from bot.cogs.episode.transaction import Rule, begin, table_of
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import death_match
from bot.games.saturn.rules.match import Table
from bot.games.stars.game import STARS
from bot.games.stars.rules.match import Match
from bot.hosting import Action, Change, Hosted
from bot.post import Post
from bot.season import challenge, elimination, posts, roster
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
    if after.game is STARS:
        await _follow_main_match(bot, before, after, change)
    elif after.game is SATURN and before and after.state.opened.episode:
        await _follow_table(bot, before, after, change)
    elif after.game is SEASON and before:
        transaction = await begin(bot, after.server, None, change)
        await transaction.arrive_at(after)


async def _follow_main_match(bot: Bot, before: Hosted[Match] | None, after: Hosted[Match], change: Change) -> None:
    if before and _is_ordinary_play(before.state, after.state, change):
        return
    if await matches.latest(bot.db, after.server, SEASON.name) is None:
        return
    transaction = await begin(bot, after.server, None, change)
    if before is None:
        elimination.check_is_settled(transaction.season)
        return
    if transaction.season.in_use and after.state.players != before.state.players:
        new = [each for each in handovers_of(after.state) if each.substitute not in before.state.players]
        await transaction.seat_substitutes(roster.with_substitutes(transaction.season.roster, new))
    result = result_of(after.state)
    is_new_result = result != result_of(before.state)
    if is_new_result or change.entries:
        await transaction.take_in(after.id, result, corrections_in(before.state, after.state, change.entries))
    if is_new_result:
        await transaction.decide(challenge.by_itself)


def _is_ordinary_play(before: Match, after: Match, change: Change) -> bool:
    """Most changes are, and they must not wait for the season to be read."""
    return result_of(before) == result_of(after) and not change.entries and before.players == after.players


async def _follow_table(bot: Bot, before: Hosted[Table], after: Hosted[Table], change: Change) -> None:
    if before.state.is_over or not after.state.is_over:
        return
    transaction = await begin(bot, after.server, None, change)
    if table_of(transaction.season.record) == after.id:
        table = after.state
        is_gone = table.cancelled is not None and table.cancelled.why == "channel gone"
        outcome = elimination.Outcome(death_match.winners(table), death_match.score(table), channel_is_gone=is_gone)
        await transaction.decide(partial(elimination.after_table, outcome=outcome))
