"""A server with a match in it. The match is saved through `Hosting` before the bot starts."""

from contextlib import asynccontextmanager
from copy import copy
from datetime import timedelta
from functools import partial

from discord.utils import snowflake_time

from bot.audience import HOST_LOG
from bot.cogs.server.health import SLOTS
from bot.game import Entry, Player
from bot.games.catalogue import GAMES
from bot.games.stars import confessional
from bot.games.stars.game import STARS
from bot.games.stars.rules import reserves
from bot.games.stars.rules.events import Host
from bot.games.stars.rules.lobby import Lobby
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map
from bot.hosting import Action, Change, Hosting
from bot.store import outbox, servers, ties
from bot.store.database import Database
from bot.times import Schedule
from tests.rig.world import unpinged

NAMES = (
    *("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliett"),
    *("Kilo", "Lima", "Mike", "November", "Oscar", "Papa", "Quebec", "Romeo", "Sierra", "Tango"),
)
STARS_BY_LETTER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
GARNETS = 3
A_WHILE = timedelta(minutes=10)
"""Once a round has been open for this long, `/host close` asks no questions."""


@asynccontextmanager
async def offline(rig, *, posted=True):
    """The write path with no bot. With `posted`, what it would post counts as sent already."""
    db = Database(rig.database)
    await db.open()
    try:
        await db.fetch("PRAGMA synchronous=OFF")
        yield Hosting(db, GAMES, rig.world.now)
        if posted:
            opened = rig.world.backend.dm_channels.items()
            known = [outbox.set_destination(account, outbox.Destination(channel)) for account, channel in opened]
            await db.commit([("DELETE FROM outbox", ()), *known])
    finally:
        await db.close()


def slip(chance, sparks=15):
    """A legal slip of that many sparks, up to 20."""
    stars = chance.sample(STARS_BY_LETTER, 5)
    spread = chance.sample(stars * 5, sparks)
    return {star: spread.count(star) for star in sorted(stars) if star in spread}


def written(bids):
    return " ".join(f"{star}{amount}" for star, amount in bids.items())


class Table:
    game = STARS

    def __init__(self, rig, name="Observatory", players=3, *, spy=False):
        """With `spy`, the first player can read the host log."""
        self.rig, self.world, self.spy = rig, rig.world, spy
        self.guild = self.world.server(name)
        self.host = self.guild.owner_id
        self.names = list(NAMES[:players])
        self.players = [self.world.member(self.guild, name) for name in self.names]
        self.places = {
            slot: self.world.channel(self.guild, slot, self.players[:spy] if slot == HOST_LOG else None)
            for slot in SLOTS
        }
        self.general = self.world.channel(self.guild, "general")
        self.channels = self.places | dict(zip(NAMES, map(self.world.confessional, self.players), strict=False))
        self.own_channels = {}
        """Confessional channels, by their players' names."""
        self._events = {}
        """Those read so far, by database and match. An event never changes."""

    @property
    def seats(self):
        return list(zip(self.players, self.names, strict=True))

    def reseat(self, seat, account, name):
        self.players[seat] = account
        self.names[seat] = name
        self.channels[name] = self.world.confessional(account)

    async def tie(self, hosting, seats):
        """Give these seats' players confessional channels, which the application is then allowed to read."""
        self.world.application_flags.gateway_message_content_limited = True
        saved = []
        for seat in seats:
            channel = self.own_channels[self.names[seat]] = self.world.own_channel(self.guild, self.players[seat])
            saved.append(ties.save(ties.Tie(self.guild.id, self.players[seat], channel, since=channel)))
        await hosting.change(self.guild.id, None, Change(statements=saved))

    async def begin(self, hosting, deadline=None, began=None, *, round_seconds=3600, sky=None, **rules):
        """Rounds close by hand. With a `deadline` the first closes then, and the rest last `round_seconds`."""
        server, action = self.guild.id, self.action(self.host)
        places = [each for slot, place in self.places.items() for each in servers.set_place(server, slot, place)]
        garnets = [Entry(account, name, GARNETS, "To start with") for account, name in self.seats]
        await hosting.change(server, None, Change(entries=garnets, statements=places))
        lobby = Lobby(
            players=tuple(Player(account=account, name=name) for account, name in self.seats),
            settings=Settings(schedule=Schedule(seconds=deadline and round_seconds), **rules),
        )

        async def begin(moment):
            details = {"id": action.id, "server_name": self.guild.name, "sky": sky or standard_map(), "seed": 1}
            started = lobby.start(moment, Host(account=self.host, name="Host"), rehearsal=False, **details)
            return [started.model_copy(update={"deadline": deadline, "at": began or started.at})]

        await hosting.start(STARS, server, action, begin)
        self.match = action.id

    async def place(self, hosting, account, bids):
        await hosting.act(self.match, self.action(account), partial(confessional.hear, text=f"bid {written(bids)}"))

    async def reserve(self, hosting, account, round, slip):
        def leave(match, moment):
            return reserves.leave(match, match.seat_of(account), moment, round, slip)

        await hosting.act(self.match, self.action(account), leave)

    def ever_posted(self, where):
        """For a player, in private and in their own channel together, without the pings."""
        posts = list(self.world.ever_posted[self.channels[where]])
        channel = self.own_channels.get(where)
        if channel is None:
            return posts
        for post in map(copy, self.world.ever_posted[channel]):
            post.content = unpinged(post.content, self.world.owners[channel])
            posts.append(post)
        return sorted(posts, key=lambda post: post.id)

    def action(self, account):
        number = self.world.backend.snowflake()
        return Action(number, account, snowflake_time(number))

    def command(self, name, account=None, **options):
        return self.world.slash(account or self.host, self.general, name, **options)

    def texts(self, where, holding=""):
        """The bot's posts in a channel or a named player's confessional."""
        return [post.content for post in self.world.posts(self.channels[where]) if holding in post.content]

    async def sees(self, where, text):
        return await self.rig.until(lambda: self.texts(where, text))

    def revealed(self, number=1):
        """Each seat's bids. The round must have been revealed exactly once."""
        (reveal,) = (event.reveal for event in self.events("revealed") if event.reveal.round == number)
        return [slip.bids for slip in reveal.slips]

    def events(self, kind=None):
        return self.events_of(self.game, self.match, kind)

    def events_of(self, game, match, kind=None):
        events = self._events.setdefault((self.rig.database, match), [])
        sql = "SELECT data FROM events WHERE match = ? AND number >= ? ORDER BY number"
        events += [game.events.validate_json(data) for (data,) in self.rig.query(sql, match, len(events))]
        return [event for event in events if kind in (None, event.kind)]

    def state(self):
        return self.game.fold(self.events())
