"""Today's bot, started on a database that a release left, in a Discord that has the same ids."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import discord
import simcord

from bot import client
from bot.chat.core import PERMISSIONS
from bot.rehearsal.world import World
from tests.server import Server

FOLDER = Path(__file__).parents[1] / "saved_matches"
RELEASES = {number: json.loads((FOLDER / f"release-{number}.json").read_text("utf-8")) for number in (1, 2)}
"""What Discord held when each release stopped."""
DOWNTIME = 5
"""Seconds. A saved Saturn clock is due 82 s after the stop, and the simulator waits for any timer that is near."""
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
MENUS = {"people": discord.ComponentType.user_select, "channels": discord.ComponentType.channel_select}


class SavedServer(Server):
    def __init__(self, world, people):
        super().__init__(world)
        self.people = people


class Saved:
    def __init__(self, env, database, held):
        self.env = env
        self.held = held
        self.database = database
        self.people = {name: self._person(name, **ids) for name, ids in self.held["people"].items()}
        self.members = {}
        self.servers = {name: self._server(name, **ids) for name, ids in self.held["servers"].items()}

    def numbered(self, id):
        """The next thing that the simulator makes gets this id."""
        return patch.object(self.env.backend, "snowflake", side_effect=[id])

    def _user(self, name, id):
        with self.numbered(id):
            return self.env.create_user(name.lower(), global_name=name)

    def _person(self, name, id, chat):
        user = self._user(name, id)
        with self.numbered(chat):
            self.env.backend.get_dm_channel(id)
        return user

    def _server(self, name, id, host, host_role, channels, roles=None, threads=None):
        guild = self.env.create_guild(name, id=id)
        (own_role,) = [role for role in self.env.backend.get_guild(id).roles.values() if role.managed]
        self.env.backend.edit_role(id, own_role.id, {"permissions": PERMISSIONS.value})
        with self.numbered(host_role):
            hosts = guild.create_role("Hosts")
        for channel, channel_id in channels.items():
            with self.numbered(channel_id):
                guild.create_text_channel(channel, overwrites=self._overwrites(guild, hosts, channel))
        for user in self.people.values():
            self.members[id, user.id] = guild.add_member(user)
        for role, facts in (roles or {}).items():
            self._role(guild, role, **facts)
        for thread, thread_id in (threads or {}).items():
            with self.numbered(thread_id):
                self.env.backend.create_thread(channels["host-log"], thread, self.env.bot.user.id, broadcast=False)
        self.members[id, host] = guild.add_member(self._user("Host", host), roles=[hosts])
        world = World(self.env, guild, guild.channels["general"], self.members[id, host])
        return SavedServer(world, {person: self.members[id, user.id] for person, user in self.people.items()})

    def _role(self, guild, name, id, held_by):
        with self.numbered(id):
            guild.create_role(name)
        for account in held_by:
            self.env.backend.add_member_role(guild.id, account, id)

    def _overwrites(self, guild, hosts, channel):
        if channel != "host-log":
            return {}
        return {
            guild.default_role: discord.PermissionOverwrite(view_channel=False),
            hosts: discord.PermissionOverwrite(view_channel=True),
            self.env.bot.user: discord.PermissionOverwrite(view_channel=True),
        }

    def sql(self, statement):
        """For use before the bot opens the database, while it still has the release's schema."""
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(statement).fetchall()

    async def open(self):
        await self.env.restart_bot(client.build(self.database, seed=2))
        await self.env.settle()

    async def open_with_nothing_to_send(self):
        """Drawing the waiting posts' pictures for every test would be slow."""
        self.sql("DELETE FROM outbox")
        await self.open()

    def member(self, server, name):
        return self.servers[server].people[name]

    def messages(self, channel):
        return list(self.env.backend.messages[channel].values())

    async def table(self, name):
        return (await self.env.bot.hosting.load(self.held["tables"][name])).state

    async def press(self, name):
        """Put a released button or menu back where it was posted, and use it as its owner."""
        button = self.held["buttons"][name]
        backend = self.env.backend
        server = backend.get_channel(button["channel"]).guild_id
        if server:
            actor = self.members[server, button["by"]]
        else:
            (actor,) = [user for user in self.people.values() if user.id == button["by"]]
        message = backend.create_message(
            button["channel"],
            backend.bot_user.id,
            "Posted by an earlier release.",
            components=[{"type": 1, "components": [_component(button)]}],
            flags=EPHEMERAL if button["ephemeral"] else 0,
            interaction_metadata=_shown_to(actor) if button["ephemeral"] else None,
            broadcast=False,
        )
        posted = simcord.ResponseMessage(self.env, message)
        if button["choice"]:
            return actor, await actor.select(posted, [self._choice(button, server)], custom_id=button["id"])
        return actor, await actor.click(posted, custom_id=button["id"])

    def _choice(self, menu, server):
        if menu.get("of") == "people":
            return self.members[server, int(menu["choice"])]
        if menu.get("of") == "channels":
            guild = self.members[server, menu["by"]].guild
            return next(channel for channel in guild.channels.values() if channel.id == int(menu["choice"]))
        return menu["choice"]


def _component(button):
    if "of" in button:
        return {"type": MENUS[button["of"]].value, "custom_id": button["id"]}
    if button["choice"]:
        return {"type": 3, "custom_id": button["id"], "options": [{"label": "Choice", "value": button["choice"]}]}
    return {"type": 2, "style": 2, "custom_id": button["id"], "label": "Button"}


def _shown_to(actor):
    user = {"id": str(actor.id), "username": "owner", "discriminator": "0", "avatar": None}
    return {"id": "1", "type": 2, "user": user, "authorizing_integration_owners": {}}


@asynccontextmanager
async def restored(folder, release):
    """Discord as it was, and a copy of the database. No bot has opened it yet."""
    env = simcord.Env(discord.Client(intents=discord.Intents(guilds=True)), settle_timeout=20)
    stopped = datetime.fromisoformat(RELEASES[release]["stopped"])
    env.backend.advance_clock((stopped - env.now()).total_seconds() + DOWNTIME)
    await env.start()
    try:
        database = Path(shutil.copy(FOLDER / f"release-{release}.db", folder))
        with patch.object(env.backend, "emit", lambda *_: None):  # no bot needs the news, and sending it is slow
            saved = Saved(env, database, RELEASES[release])
        yield saved
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
