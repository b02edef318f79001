"""Two servers, their people, and all that the bot has shown them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot import client
from bot.audience import HOST_LOG
from bot.games.saturn.game import SATURN
from bot.rehearsal.world import add_server
from bot.store.servers import HOST_ROLE
from tests.walk.records import Records


@dataclass(eq=False)
class Place:
    """A server."""

    guild: Any
    general: Any
    host: Any
    """The host who is not meant to have a seat."""
    hosts: list
    regulars: list
    """Those who are usually seated."""
    others: list
    """Spectators, and spare members for substitutions."""
    own_channels: dict = field(default_factory=dict)
    """By account, the channels that are meant as confessionals."""
    owners: dict = field(default_factory=dict)
    """By channel id, of those and of any earlier ones."""

    @property
    def id(self):
        return self.guild.id

    @property
    def gallery(self):
        """The channel for diaries."""
        return self.guild.channels["gallery"]

    def adopt(self, ties):
        """The channels that the bot has made for players. A host may also tie a public one, which is nobody's own."""
        for channel in self.guild.channels.values():
            if channel.id in ties and channel.name.startswith("confessional-"):
                self.give(channel, ties[channel.id])

    def give(self, channel, account):
        self.own_channels[account] = channel
        self.owners.setdefault(channel.id, account)

    @property
    def members(self):
        return [self.host, *self.regulars, *self.others]

    def among(self, accounts):
        """These accounts as members, in the order given."""
        by_account = {member.id: member for member in self.members}
        return [by_account[account] for account in accounts if account in by_account]


class Shown(NamedTuple):
    """One version of one of the bot's messages."""

    message: Any
    place: Place | None
    """None in a confessional."""
    reader: int | None
    """The one account that can see it, if it is private or ephemeral. In a confessional channel, its player."""
    text: str
    """With its labels, descriptions and text files."""


@dataclass
class Stage:
    env: Any
    dice: Any
    places: list
    records: Records = field(default_factory=Records)
    with_controls: dict = field(default_factory=dict)
    """By id, oldest first."""
    has_message_content: bool = False
    _versions: dict = field(default_factory=dict)

    @property
    def bot(self):
        return self.env.bot

    @property
    def users(self):
        return {member.id: member.user for place in self.places for member in place.members}

    def chance(self, share):
        return self.dice.random() < share

    def tables(self, place):
        return [each.state for each in self.records.of(SATURN, place.id) if not each.state.is_over]

    def hosts_of(self, place):
        """The accounts with Manage Server or the host role."""
        role = self.records.places.get((place.id, HOST_ROLE))
        members = self.env.backend.get_guild(place.id).members
        by_role = {member.id for member in place.members if role in members[member.id].role_ids}
        return by_role | {host.id for host in place.hosts}

    def can_read(self, place, account, channel):
        held = self.env.backend.compute_permissions(place.id, account, channel)
        return discord.Permissions(held).view_channel

    def is_host_log(self, place, channel):
        """A thread counts as the channel that it is under."""
        found = self.env.backend.get_channel(channel)
        return self.records.places.get((place.id, HOST_LOG)) in (found.id, found.parent_id)

    async def stop_bot(self):
        """It returns the database's path."""
        old = self.bot
        await self.env.restart_bot(discord.Client(intents=discord.Intents.none()))
        await old.db.close()
        return old.db.path

    async def start_bot(self, database):
        bot = client.build(database, seed=self.dice.getrandbits(32), message_content=self.has_message_content)
        await self.env.restart_bot(bot)

    def newly_shown(self):
        """What the bot has posted or edited since the last call, in an order that no race can change."""
        backend = self.env.backend
        found = []
        for messages in backend.messages.values():
            for message in messages.values():
                version = (message.content, message.components)
                if message.author_id == backend.bot_user.id and self._versions.get(message.id) != version:
                    self._versions[message.id] = version
                    found.append(self._shown(message))
        for shown in found:
            self.with_controls.pop(shown.message.id, None)
            if controls(shown.message):
                self.with_controls[shown.message.id] = shown
        return found

    def still_there(self, message):
        return message.id in self.env.backend.messages.get(message.channel_id, {})

    def _shown(self, message):
        channel = self.env.backend.get_channel(message.channel_id)
        place = {each.id: each for each in self.places}.get(channel.guild_id)
        reader = None
        if place is None:
            [reader] = self.users.keys() & set(channel.recipient_ids)
        elif discord.MessageFlags._from_value(message.flags).ephemeral:
            [reader] = [account for account in self.users if message.visible_to(account)]
        else:
            reader = place.owners.get(channel.id)
        return Shown(message, place, reader, "\n".join(self._texts(message)))

    def _texts(self, message):
        yield message.content
        for control in controls(message):
            yield control.get("label") or ""
            yield from (option["label"] for option in control.get("options", []))
        for file in message.attachments:
            yield file.get("description") or ""
            if not file["filename"].endswith(".png"):
                yield self.env.backend.cdn.get(file["url"]).decode(errors="replace")


def controls(message):
    """The buttons and menus that can be used."""
    found = [item for row in message.components for item in row["components"]]
    return [item for item in found if item.get("custom_id") and not item.get("disabled")]


def _add_gallery(place, bot):
    """One of its readers is a spare, so a substitution can put a player among them."""
    overwrites = {place.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for reader in (bot.user, place.host, place.others[0]):
        overwrites[reader] = discord.PermissionOverwrite(view_channel=True)
    place.guild.create_text_channel("gallery", overwrites=overwrites)


def _add_own_channel(place, member, bot):
    overwrites = {place.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for reader in (bot.user, place.host, member):
        overwrites[reader] = discord.PermissionOverwrite(view_channel=True)
    place.give(place.guild.create_text_channel(f"own-{member.name}", overwrites=overwrites), member.id)


async def set_stage(world, dice):
    """Alpha plays in both servers. In the second, Echo is a host who plays."""
    second = await add_server(world.env, "Planetarium")
    alpha = world.member("Alpha")
    regulars = [alpha, *map(world.member, ("Bravo", "Charlie", "Delta"))]
    others = [world.member("Sierra"), world.member("Tango")]
    first_place = Place(world.guild, world.general, world.host, [world.host], regulars, others)

    echo = second.guild.add_member(
        world.env.create_user("echo", global_name="Echo"), roles=[second.guild.roles["Managers"]]
    )
    regulars = [echo, second.guild.add_member(alpha.user), second.member("Foxtrot"), second.member("Golf")]
    others = [second.member("Uniform"), second.member("Victor")]
    second_place = Place(second.guild, second.general, second.host, [second.host, echo], regulars, others)

    stage = Stage(world.env, dice, [first_place, second_place])
    for place in stage.places:
        _add_gallery(place, world.bot)
        for member in place.regulars[::2]:
            _add_own_channel(place, member, world.bot)
    for account in stage.users:  # now, or their order would depend on which post came first
        world.env.backend.get_dm_channel(account)
    await world.env.settle()
    stage.has_message_content = stage.chance(0.7)
    if stage.has_message_content:
        await stage.start_bot(await stage.stop_bot())
    return stage
