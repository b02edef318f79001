"""The only write path. A game decides; its events, garnet entries and posts are then saved together or not at all."""

import asyncio
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from bot.audience import REPLY, Confessional, confessional
from bot.changes import Action as Action
from bot.changes import Change as Change
from bot.changes import Damaged as Damaged
from bot.changes import Hosted as Hosted
from bot.changes import Unread, correspondents, play, work_out
from bot.game import Decide, Event, Game, LateAnswer, Moment, Player, Refusal, State
from bot.players import Seats
from bot.post import Post, joined_by_thread
from bot.store import actions, ledger, matches, outbox, people, servers
from bot.store.database import Database, Repeated, Statement
from bot.text import lines, plain
from bot.thinking import Thinker

_REMEMBERED = 1000
LINGERING = timedelta(hours=1)
"""For this long after somebody's seat has ended, what they write may still be meant for that match."""


Follower = Callable[[Hosted[Any] | None, Hosted[Any], Change], Awaitable[None]]
"""Given a match before and after a change, adds whatever else must be saved with it. It may also refuse."""


class _Addressed(NamedTuple):
    destination: int
    post: Post
    urgent: bool


class Hosting:
    def __init__(self, db: Database, games: Sequence[Game[Any]], clock: Callable[[], datetime]) -> None:
        self.db = db
        self.clock = clock
        self.games = {game.name: game for game in games}
        self.main_games = [game.name for game in games if game.one_at_a_time]
        self.online_since: datetime | None = None
        self.on_post: Callable[[int, bool], None] = lambda destination, urgent: None
        self.on_change: Callable[[Hosted[Any]], None] = lambda hosted: None
        self.is_connected: Callable[[], bool] = lambda: True
        """While it is not, nobody could be heard, so no clock acts."""
        self.has_a_deadline: Callable[[], bool] = lambda: False
        self.before_close: list[Callable[[Hosted[Any], bool], Awaitable[None]]] = []
        """Awaited before a match's clock acts, and with the flag set, before anything closes a round."""
        self.followers: list[Follower] = []
        self.stuck: dict[int, dict[int, str]] = defaultdict(dict)
        """By server, and then by match or destination, trouble for the hosts' status."""
        self.saves = Counter[int | None]()
        """By server. The guard's look is good only for posts that were saved before it."""
        self._late_answers: dict[int, LateAnswer] = {}
        # A server's matches share its garnets, so they decide one at a time. Other servers don't wait.
        self._turns = defaultdict[int | None, asyncio.Lock](asyncio.Lock)
        self._deciding = Thinker()
        self._stand_ins = Thinker()
        self._matches = OrderedDict[int, Hosted[Any]]()

    async def load(self, match: int) -> Hosted[Any]:
        if match not in self._matches:
            self._remember(await self._read(match))
        self._matches.move_to_end(match)
        return self._matches[match]

    async def _read(self, match: int) -> Hosted[Any]:
        header = await matches.header(self.db, match)
        if header is None:
            raise Refusal("I have no record of that match.")
        stored = await matches.numbered_events(self.db, match)
        try:
            game = self.games[header.game]
            in_order = [stored[number] for number in range(len(stored))]  # a gap in the numbers is damage too
            state = game.fold([game.events.validate_json(data) for data in in_order])
        except Exception as error:
            raise Damaged(
                "That match's record is damaged, so I can't run it. Ask whoever runs the bot to restore a backup."
            ) from error
        return Hosted(match, header.server, game, state, len(stored))

    async def latest(self, game: Game[State], server: int) -> Hosted[State] | None:
        match = await matches.latest(self.db, server, game.name)
        return await self.load(match) if match else None

    async def latest_main_match(self, server: int) -> Hosted[Any] | None:
        match = await self.latest_main_id(server)
        return await self.load(match) if match else None

    async def latest_main_id(self, server: int) -> int | None:
        return await matches.latest(self.db, server, *self.main_games) if self.main_games else None

    async def running_main_match(self, server: int) -> Hosted[Any] | None:
        hosted = await self.latest_main_match(server)
        return hosted if hosted and not hosted.game.is_over(hosted.state) else None

    async def live(self, server: int) -> list[Hosted[Any]]:
        """A damaged match is left out, or it would stop the server's others."""
        found = []
        for match in await matches.live(self.db, server):
            with suppress(Damaged):
                found.append(await self.load(match))
        return found

    async def moment(self, server: int, action: Action) -> Moment:
        balances = await ledger.balances(self.db, server)
        private = await ledger.private_garnets(self.db, server)
        has_stake = not action.typed and await self.has_stake(server, action.account)  # nothing typed is a host's
        now = self.clock()
        return Moment(
            now, action.sent, action.account, balances, self.online_since, private, has_stake, action.by_owner
        )

    async def has_stake(self, server: int, account: int | None) -> bool:
        return account in await self.stakeholders(server)

    async def stakeholders(self, server: int, match: int | None = None) -> set[int]:
        """Who must be kept from the players' secrets, even as a host. With a match, whoever played in that one too."""
        latest = await self.latest_main_id(server)  # its confessionals outlast it
        accounts = await self._accounts_in(latest) | await self._accounts_in(match)
        if latest and await matches.is_live(self.db, latest):
            return accounts
        for season in await matches.this_season(self.db, server, "season"):
            accounts |= await self._accounts_in(season)
        return accounts | {player.account for player in await self.roster(server) if player.account}

    async def _accounts_in(self, match: int | None) -> set[int]:
        if match is None:
            return set()
        try:
            hosted = await self.load(match)
        except Damaged:
            return set(await matches.accounts_in(self.db, match))
        return {*hosted.game.accounts(hosted.state), *hosted.game.stepped_out(hosted.state)}

    async def roster(self, server: int) -> Sequence[Player]:
        return Seats.model_validate_json(await servers.roster(self.db, server) or "{}").players

    async def start(
        self, game: Game[State], server: int, action: Action, begin: Callable[[Moment], Awaitable[Sequence[Event]]]
    ) -> None:
        """Start a match, whose id is the action's."""
        async with self._turns[server]:
            await self._check_new(action)
            if game.one_at_a_time and await self.running_main_match(server):
                raise Refusal("A match is already running. Finish it first, or use `/host cancel`.")
            events = await begin(await self.moment(server, action))
            hosted, change = begun(game, action.id, server, events, action)
            await self._save(server, action, change, hosted)

    async def act(
        self, match: Hosted[State] | int, action: Action, decide: Decide[State], *, slow: bool = False
    ) -> list[Post]:
        """Carry out an action, and return its posts. A `slow` one, such as scoring, is worked out in a thread."""
        hosted = await self.load(match if isinstance(match, int) else match.id)
        try:
            return await self._act(hosted, action, decide, slow=slow, all_read=False)
        except Unread:
            await self.read_messages(hosted.id, closing=True)
            return await self._act(hosted, action, decide, slow=slow, all_read=True)

    async def _act(
        self, hosted: Hosted[State], action: Action, decide: Decide[State], *, slow: bool, all_read: bool
    ) -> list[Post]:
        async with self._turns[hosted.server]:
            await self._check_new(action)
            before = await self.load(hosted.id)
            moment = await self.moment(hosted.server, action)
            work = partial(work_out, before, decide, moment, action, all_read=all_read)
            after, change = await self._deciding.run(hosted.server, work) if slow else work()
            if change.alters_match and before.game.is_over(before.state):
                await self._check_may_revisit(before)
            is_answered = any(post.to in (REPLY, confessional(action.account or 0)) for post in change.posts)
            if action.typed and not action.revises and moment.is_read_late and is_answered:
                self._late_answers[hosted.id] = LateAnswer(moment.sent, moment.now)
            await self._save(hosted.server, action, change, after)
            return change.posts

    async def wake(self, match: int) -> None:
        """Let a match do what is due."""
        await self.read_messages(match, closing=False)
        try:
            await self._wake(match, all_read=False)
        except Unread:
            await self.read_messages(match, closing=True)
            await self._wake(match, all_read=True)

    async def _wake(self, match: int, *, all_read: bool) -> None:
        """It thinks off the lock, so a stand-in never holds up a receipt."""
        before = await self.load(match)
        thinker = self._stand_ins if before.game.stand_in_is_next(before.state) else self._deciding
        balances = await ledger.balances(self.db, before.server)
        private = await ledger.private_garnets(self.db, before.server)

        def work() -> tuple[Hosted[Any], Change]:
            now = self.clock()  # only now, as it may have waited for its turn
            late = self._late_answers.get(match)
            moment = Moment(now, now, None, balances, self.online_since, private, late_answer=late)
            return work_out(before, before.game.wake, moment, None, all_read=all_read)

        after, change = await thinker.run(before.server, work)
        async with self._turns[before.server]:
            nothing_came_between = (await self.load(match)).length == before.length
            if nothing_came_between and self.is_connected():
                await self._save(before.server, None, change, after)

    async def read_messages(self, match: int, *, closing: bool) -> None:
        for read in self.before_close:
            await read(await self.load(match), closing)

    async def change(
        self, server: int | None, action: Action | None, prepare: Change | Callable[[], Awaitable[Change]]
    ) -> list[Post]:
        """Save something that is no match's event. Nothing else in the server changes while it is prepared."""
        async with self._turns[server]:
            await self._check_new(action)
            change = prepare if isinstance(prepare, Change) else await prepare()
            await self._save(server, action, change)
            return change.posts

    async def _check_new(self, action: Action | None) -> None:
        # Saving would find it too, but by then the game may have refused it for a more confusing reason.
        if action and action.once and await actions.happened(self.db, action.once):
            raise Repeated

    async def _check_may_revisit(self, hosted: Hosted[Any]) -> None:
        if hosted.game.one_at_a_time and await self.latest_main_id(hosted.server) != hosted.id:
            raise Refusal("A newer match has started, so that one can no longer be changed.")
        is_past = hosted.id not in await matches.this_season(self.db, hosted.server, hosted.game.name)
        if (is_past and hosted.game.one_at_a_time) or await ledger.settled_earlier(self.db, hosted.server, hosted.id):
            raise Refusal("That match's season has ended, so it can no longer be changed. Use `/host garnets` instead.")

    async def _save(
        self, server: int | None, action: Action | None, change: Change, hosted: Hosted[Any] | None = None
    ) -> None:
        match = hosted.id if hosted else None
        if hosted:
            change.touched[hosted.id] = hosted
            for follow in self.followers:
                await follow(self._matches.get(hosted.id), hosted, change)
        changed = change.touched.values()
        if hosted and action:
            change.posts = [await self._with_server_named(post, hosted, action) for post in change.posts]
        addressed = await self._address(server, action, change)
        statements = _statements(server, match, change, addressed, self.clock())
        # A message, or a finding of the bot's own, is recorded even if nothing came of it. Or it would come up again.
        if action and (statements or action.typed or action.account is None):
            statements.insert(0, actions.record(action.key, server))
        if statements:
            try:
                await self.db.commit(statements)
            except BaseException:
                for unsure in changed:  # only the database knows whether it was saved
                    self._matches.pop(unsure.id, None)
                raise
        self.saves[server] += 1
        for each in sorted(addressed, key=lambda each: not each.urgent):
            self.on_post(each.destination, each.urgent)
        for saved in changed:
            self._remember(saved)
            self.on_change(saved)

    async def _with_server_named(self, post: Post, hosted: Hosted[Any], action: Action) -> Post:
        """Somebody who plays in several servers is told which one an answer is about."""
        name = hosted.game.server_name(hosted.state)
        if post.receipt and isinstance(post.to, Confessional):
            reader = post.to.account
        elif post.to == REPLY and action.typed and action.account:
            reader = action.account
        else:
            return post
        since = action.sent - LINGERING
        if name and await matches.plays_elsewhere(self.db, reader, hosted.server, since, *self.main_games):
            return post.with_text(lines(post.text, f"📍 In **{plain(name)}**"))
        return post

    async def _address(self, server: int | None, action: Action | None, change: Change) -> list[_Addressed]:
        """The posts that go by the outbox. The reply to a command or a tap does not."""
        places = await servers.places(self.db, server) if server and change.posts else {}
        addressed = []
        for post in joined_by_thread(change.posts):
            audience = post.to
            if audience == REPLY and action and action.typed and action.account:
                audience = confessional(action.account)
            checked = post.addressed(audience)
            if action and post.urgent and audience == confessional(action.account or 0):
                checked = checked.model_copy(update={"in_private": action.in_private, "is_quiet": True})
            if post.pings_cast and servers.PINGED in places:
                checked = checked.pinging(places[servers.PINGED])
            destination = checked.to.destination(places)
            if destination and not await self._is_unwanted(server, action, change, checked):
                addressed.append(_Addressed(destination, checked, post.urgent))
        return addressed

    async def _is_unwanted(self, server: int | None, action: Action | None, change: Change, post: Post) -> bool:
        """Somebody who has declined a seat gets only answers, receipts, and the alerts that are theirs as a host."""
        if server is None or not isinstance(post.to, Confessional) or post.receipt or post.alert:
            return False
        reader = post.to.account
        if reader in change.invited or (action and action.writer == reader):
            return False
        return await people.has_declined(self.db, server, reader)

    def _remember(self, hosted: Hosted[Any]) -> None:
        known = self._matches.get(hosted.id)
        if known is None or known.length < hosted.length:
            self._matches[hosted.id] = hosted
        if len(self._matches) > _REMEMBERED:
            self._matches.popitem(last=False)


def begun(
    game: Game[State], match: int, server: int, events: Sequence[Event], action: Action | None
) -> tuple[Hosted[State], Change]:
    """A new match, and what saves it."""
    first, *rest = events
    state = game.begin(first)
    hosted, change = play(Hosted(match, server, game, state, 1), rest, action)
    change.posts[:0] = game.announce(state, first, state)
    change.invited |= correspondents(hosted)
    change.statements[:0] = [
        matches.create(match, server, game.name),
        matches.append(match, server, 0, first.model_dump_json()),
        *matches.reseat(match, (), game.accounts(state), match),
        *(matches.set_live(match, False) if game.is_over(state) else ()),
    ]
    return hosted, change


def _statements(
    server: int | None, match: int | None, change: Change, addressed: Sequence[_Addressed], now: datetime
) -> list[Statement]:
    statements = list(change.statements)
    if server is not None:
        statements += [ledger.add(server, entry, match, now) for entry in change.entries]
        statements += [people.end_decline(server, account) for account in change.invited]
    for each in addressed:
        statements += [outbox.add(server, match, each.destination, part, now) for part in each.post.parts()]
    return statements
