"""A step of the season, by a command or by a change to any match, and all that follows from it, as one change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.audience import channel
from bot.changes import decided
from bot.chat.core import Bot
from bot.cogs.season import venue
from bot.cogs.season.loading import UNSAVED, facts_of, is_cancelled, roster_of, season_of, standing_of
from bot.game import Decision, Entry, Event, Moment, Player
from bot.hosting import Action, Change, Hosted, begun
from bot.post import Post
from bot.season import challenge, chart, elimination, final, forfeits, mending, posts, roster
from bot.season.episode import Stage
from bot.season.events import IN_THE_BOT, Recorded, Result, Seated
from bot.season.game import SEASON
from bot.season.overview import Season
from bot.season.record import Record
from bot.store import matches, people, servers

Rule = Callable[[Season, Moment], Decision]
_SEED_BITS = 62
_ID_BITS = 22
"""Those of a Discord id that are not its time."""


class Transaction:
    """Adds to a change that is yet to be saved, and keeps the season as it will be."""

    def __init__(self, bot: Bot, server: int, moment: Moment, change: Change, season: Season) -> None:
        self.bot = bot
        self.server = server
        self.change = change
        self.season = season
        self._moment = moment

    @property
    def moment(self) -> Moment:
        return forfeits.once_paid(self._moment, self.change.entries)

    async def decide(self, rule: Rule) -> None:
        if self.season.record.opened.id == UNSAVED:
            self._open_record()
        decision = rule(self.season, self.moment)
        hosted = await self._load(self.season.record.opened.id)
        await self.arrive_at(self.change.include(*decided(hosted, lambda record, moment: decision, self.moment)))
        if any(isinstance(item, Recorded) for item in decision):
            await self.decide(challenge.by_itself)

    async def take_in(self, main_match: int, result: Result | None, made: Sequence[Entry]) -> None:
        """The Main Match has a new result, or has changed somebody's garnets."""
        self.season = replace(self.season, main_matches={**self.season.main_matches, main_match: result})
        events = mending.after_correction(self.season, self._moment, main_match, result, made)
        if events:
            await self.decide(lambda season, moment: events)

    async def seat_substitutes(self, players: tuple[Player, ...]) -> None:
        stored = (await roster_of(self.bot, self.server)).players
        self.change.posts += [posts.new_place(each) for each in roster.newcomers(stored, players)]
        if players != stored:
            await self._set_roster(players)

    async def keep_substitutes(self) -> None:
        """A cancelled match no longer counts, so whoever came in by it needs a place on the stored roster."""
        staying = []
        for player in self.season.roster:
            if not await people.has_declined(self.bot.db, self.server, player.account or 0):
                staying.append(player)
        await self.seat_substitutes(tuple(staying))

    async def arrive_at(self, hosted: Hosted[Record]) -> None:
        """Bring the roster and the Death Match's table into line with the season's record."""
        before = self.season
        after = hosted.state
        self.season = replace(before, record=after)
        if self.season.in_use and not before.in_use:  # until now, a substitution left the stored roster alone
            await self.seat_substitutes(before.roster)
        players = roster.after_step(before.roster, before.record, after)
        if players != before.roster:
            await self._set_roster(players)
        await self._offer_roles(before.record, after)
        await self._conclude(after.steps_since(before.record), is_over=True)
        await self._conclude(before.record.steps_since(after), is_over=False)
        if self.season.champion and not before.champion:
            self.change.posts += final.crowned(self.season, chart.of(self.season, self._moment.public_balances))
        old_table = before.record.table
        if old_table and old_table != after.table:
            await self._close_table(old_table)
        episode = after.under_way
        if episode and episode.stage is Stage.PLAYING and episode.table is None:
            replays_a_paused_game = old_table is not None and facts_of(self.bot, await self._load(old_table)).is_paused
            await self._open_table(paused=replays_a_paused_game)

    async def _conclude(self, steps: Sequence[Event], *, is_over: bool) -> None:
        """A match that the hosts score ends with its result, and runs again if that is taken back."""
        latest = await self.bot.hosting.latest_main_id(self.server)
        for step in steps:
            if isinstance(step, Recorded) and step.episode.id == latest:
                hosted = await self._load(latest)
                conclude = partial(self.bot.main_matches[hosted.game.name].conclude, is_over=is_over)
                self.change.include(*decided(hosted, conclude, self.moment))

    async def _load(self, match: int) -> Hosted[Any]:
        return self.change.touched.get(match) or await self.bot.hosting.load(match)

    def _new_id(self) -> int:
        return discord.utils.time_snowflake(self._moment.now) + self.bot.chance.getrandbits(_ID_BITS)

    def _open_record(self) -> None:
        guild = self.bot.get_guild(self.server)
        own = {
            "id": self._new_id(),
            "server_name": guild.name if guild else "your server",
            "seed": self.bot.chance.getrandbits(_SEED_BITS),
        }
        opened = self.season.record.opened.model_copy(update=own)
        hosted = self.change.include(*begun(SEASON, opened.id, self.server, [opened], None))
        self.season = replace(self.season, record=hosted.state)

    async def _set_roster(self, players: tuple[Player, ...]) -> None:
        self.season = replace(self.season, roster=players)
        stored = (await roster_of(self.bot, self.server)).model_copy(update={"players": players})
        self.change.statements.append(servers.set_roster(self.server, stored.model_dump_json()))

    async def _offer_roles(self, before: Record, after: Record) -> None:
        places = await servers.places(self.bot.db, self.server)
        if servers.CAST not in places or servers.SPECTATOR not in places:
            return
        moves = {"spectators": elimination.new_in(after, before), "cast": elimination.returning(before, after)}
        for role, moved in moves.items():
            self.change.posts += [posts.role_offer(each.player, role) for each in moved if each.player.account]

    async def _close_table(self, table: int) -> None:
        """The table's last post, which has its result, goes out before all that the season makes of it."""
        hosted = await self._load(table)
        self.change.include(*decided(hosted, self.bot.table_games[hosted.game.name].close, self.moment))
        where = facts_of(self.bot, hosted).channel
        own = [post for post in self.change.posts if post.to == channel(where)]
        others = [post for post in self.change.posts if post.to != channel(where)]
        self.change.posts = [*own, *(post.model_copy(update={"follows_channel": where}) for post in others)]

    async def _open_table(self, *, paused: bool) -> None:
        """Nobody may lose on time at a board that they can't see."""
        episode = self.season.latest
        assert episode and episode.channel
        trouble = await venue.trouble(self.bot, self.server, episode.channel, episode.order)
        if trouble and trouble != venue.DELETED:  # that closes the table, which calls the hosts anyway
            paused = True
            self.change.posts.append(posts.shut_out(trouble, is_paused=self.season.settings.clock is not None))
        places = await servers.places(self.bot.db, self.server)
        table = self._new_id()
        played = self.bot.table_games[IN_THE_BOT]
        events = played.open(
            self.moment,
            id=table,
            episode=episode.number or 1,
            occasion=episode.occasion,
            marks=self.season.settings.marks,
            mode=self.season.settings.mode,
            channel=episode.channel,
            host=places.get(servers.CONTACT, 0),
            players=episode.order,
            clock=self.season.settings.clock,
            seed=self.bot.chance.getrandbits(_SEED_BITS),
            paused=paused,
        )
        hosted, opening = begun(played.game, table, self.server, events, None)
        opening.posts = [post.behind_announcements() for post in opening.posts]
        self.change.include(hosted, opening)
        await self.decide(lambda season, moment: [Seated(at=moment.now, id=table)])


async def begin(bot: Bot, server: int, action: Action | None, change: Change) -> Transaction:
    moment = await bot.hosting.moment(server, action or Action(0, None, bot.clock.now()))
    return Transaction(bot, server, moment, change, await season_of(bot, server))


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


async def follow(bot: Bot, before: Hosted[Any] | None, after: Hosted[Any], change: Change) -> None:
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
    if before and was and was.handovers and is_cancelled(after, now) and not is_cancelled(before, was):
        transaction = await begin(bot, after.server, None, change)
        await transaction.keep_substitutes()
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
