"""Where the season meets its games. A step, and all that follows from it, are saved in one transaction."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.changes import decided
from bot.chat.core import Bot
from bot.cogs.episode.loading import UNSAVED, handovers_of, result_of, season_of
from bot.cogs.stars import finding
from bot.game import Decision, Moment, Player
from bot.games.saturn.game import SATURN
from bot.games.saturn.rules import death_match
from bot.games.saturn.rules.events import Cancelled
from bot.games.saturn.rules.match import Table
from bot.games.stars.game import STARS
from bot.games.stars.rules.match import Match
from bot.hosting import Action, Change, Hosted, begun
from bot.post import Post
from bot.season import challenge, elimination, mending, posts, roster
from bot.season.episode import Stage
from bot.season.events import Result, Seated
from bot.season.game import SEASON
from bot.season.overview import Season
from bot.season.record import Record
from bot.store import matches, servers

Rule = Callable[[Season, Moment], Decision]
_SEED_BITS = 62
_ID_BITS = 22
"""Those of a Discord id that are not its time."""


async def act(bot: Bot, server: int, action: Action, rule: Rule, *, by: str | None = None) -> list[Post]:
    """Carry out a step of the season, and return its posts. `by` is the host whom the log names for it."""

    async def prepare() -> Change:
        change = Change()
        transaction = await _begin(bot, server, action, change)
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
        await _follow_main_match(bot, before, after, action, change)
    elif after.game is SATURN and before and after.state.opened.episode:
        await _follow_table(bot, before, after, change)
    elif after.game is SEASON and before:
        transaction = await _begin(bot, after.server, None, change)
        await transaction.arrive_at(after)


async def _follow_main_match(
    bot: Bot, before: Hosted[Match] | None, after: Hosted[Match], action: Action | None, change: Change
) -> None:
    if before and _is_ordinary_play(before.state, after.state, change):
        return
    if await matches.latest(bot.db, after.server, SEASON.name) is None:
        return
    transaction = await _begin(bot, after.server, None, change)
    if before is None:
        elimination.check_is_settled(transaction.season)
        return
    if after.state.players != before.state.players:
        await transaction.seat_substitutes(after.state)
    result = result_of(after.state)
    is_new_result = result != result_of(before.state)
    if is_new_result or change.entries:
        await transaction.take_in(after.id, result)
    if is_new_result:
        await transaction.decide(challenge.by_itself)
    elif action and action.writer:
        change.posts += _buttons_again(transaction.season.record, action.writer)


def _is_ordinary_play(before: Match, after: Match, change: Change) -> bool:
    """Most changes are, and they must not wait for the season to be read."""
    has_result = result_of(before) is not None or result_of(after) is not None
    return not has_result and not change.entries and before.players == after.players


def _buttons_again(record: Record, writer: int) -> list[Post]:
    """A candidate who types their pick is shown how to make it."""
    episode = record.under_way
    if episode and episode.stage is Stage.PICKING and episode.candidate and episode.candidate.account == writer:
        return [posts.question(record)]
    return []


async def _follow_table(bot: Bot, before: Hosted[Table], after: Hosted[Table], change: Change) -> None:
    if before.state.is_over or not after.state.is_over:
        return
    transaction = await _begin(bot, after.server, None, change)
    if _table_of(transaction.season.record) == after.id:
        outcome = elimination.Outcome(death_match.winners(after.state), death_match.score(after.state))
        await transaction.decide(partial(elimination.after_table, outcome=outcome))


def _table_of(record: Record) -> int | None:
    return record.under_way.table if record.under_way else None


async def _begin(bot: Bot, server: int, action: Action | None, change: Change) -> "_Transaction":
    moment = await bot.hosting.moment(server, action or Action(0, None, bot.clock.now()))
    return _Transaction(bot, server, moment, change, await season_of(bot, server))


class _Transaction:
    """Adds to a change that is yet to be saved, and keeps the season as it will be."""

    def __init__(self, bot: Bot, server: int, moment: Moment, change: Change, season: Season) -> None:
        self.bot = bot
        self.server = server
        self.change = change
        self.season = season
        self._moment = moment

    @property
    def moment(self) -> Moment:
        balances = Counter(self._moment.balances)
        for entry in self.change.entries:
            balances[entry.account] += entry.amount
        return replace(self._moment, balances=balances)

    async def decide(self, rule: Rule) -> None:
        if self.season.record.opened.id == UNSAVED:
            await self._open_record()
        decision = rule(self.season, self.moment)
        hosted = await self._load(self.season.record.opened.id)
        await self.arrive_at(self.change.include(*decided(hosted, lambda record, moment: decision, self.moment)))

    async def take_in(self, main_match: int, result: Result | None) -> None:
        """The Main Match has a new result, or has changed somebody's garnets."""
        self.season = replace(self.season, main_matches={**self.season.main_matches, main_match: result})
        events = mending.after_correction(self.season, self._moment, main_match, result, self.change.entries)
        if events:
            await self.decide(lambda season, moment: events)

    async def seat_substitutes(self, match: Match) -> None:
        before = self.season.roster
        await self._set_roster(roster.with_substitutes(before, handovers_of(match)))
        self.change.posts += [posts.new_place(each) for each in roster.replaced(before, self.season.roster)]

    async def arrive_at(self, hosted: Hosted[Record]) -> None:
        """Bring the roster and the Death Match's table into line with the season's record."""
        before = self.season.record
        after = hosted.state
        self.season = replace(self.season, record=after)
        await self._set_roster(roster.after_step(self.season.roster, before, after))
        await self._offer_roles(before, after)
        old_table = _table_of(before)
        if old_table and old_table != _table_of(after):
            await self._close_table(old_table)
        episode = after.under_way
        if episode and episode.stage is Stage.PLAYING and episode.table is None:
            await self._open_table()

    async def _load(self, match: int) -> Hosted[Any]:
        return self.change.touched.get(match) or await self.bot.hosting.load(match)

    def _new_id(self) -> int:
        return discord.utils.time_snowflake(self._moment.now) + self.bot.chance.getrandbits(_ID_BITS)

    async def _open_record(self) -> None:
        guild = self.bot.get_guild(self.server)
        own = {
            "id": self._new_id(),
            "server_name": guild.name if guild else "your server",
            "seed": self.bot.chance.getrandbits(_SEED_BITS),
        }
        opened = self.season.record.opened.model_copy(update=own)
        hosted = self.change.include(*begun(SEASON, opened.id, self.server, [opened], None))
        self.season = replace(self.season, record=hosted.state)
        if not self.season.in_use and self.season.main_matches:  # until now, a substitution left the roster alone
            latest = await self._load(max(self.season.main_matches))
            await self.seat_substitutes(latest.state)

    async def _set_roster(self, players: tuple[Player, ...]) -> None:
        if players == self.season.roster:
            return
        self.season = replace(self.season, roster=players)
        lobby = (await finding.lobby_of(self.bot, self.server)).model_copy(update={"players": players})
        self.change.statements.append(servers.set_lobby(self.server, STARS.name, lobby.model_dump_json()))

    async def _offer_roles(self, before: Record, after: Record) -> None:
        places = await servers.places(self.bot.db, self.server)
        if servers.CAST not in places or servers.SPECTATOR not in places:
            return
        for returns, moved in ((False, elimination.new_in(after, before)), (True, elimination.new_in(before, after))):
            self.change.posts += [
                posts.role_offer(each.player, returns=returns) for each in moved if each.player.account
            ]

    async def _close_table(self, table: int) -> None:
        hosted = await self._load(table)
        if not hosted.state.is_over:
            self.change.include(
                *decided(hosted, lambda _, moment: [Cancelled(at=moment.now, by="the hosts")], self.moment)
            )

    async def _open_table(self) -> None:
        episode = self.season.latest
        assert episode and episode.channel
        places = await servers.places(self.bot.db, self.server)
        table = self._new_id()
        events = death_match.open_table(
            self.moment,
            id=table,
            episode=episode.number,
            channel=episode.channel,
            host=places.get(servers.CONTACT, 0),
            players=episode.order,
            clock=self.season.settings.clock,
            seed=self.bot.chance.getrandbits(_SEED_BITS),
        )
        self.change.include(*begun(SATURN, table, self.server, events, None))
        await self.decide(lambda season, moment: [Seated(at=moment.now, id=table)])
