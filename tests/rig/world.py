"""simcord's backend in real time. This is the only file that imports simcord's private modules."""

import copy
import hashlib
import io
import re
import time
from collections import defaultdict, deque
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import discord
from simcord import intents, interactions
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.http import router, routes  # noqa: F401 (importing the routes registers them)

from bot.chat.core import PERMISSIONS
from tests.rig.refusals import Refusals

NONCE_SECONDS = 180
_USER_OPTION = 6
_SAID = (discord.MessageType.default.value, discord.MessageType.reply.value)
_VIEW = discord.Permissions(view_channel=True).value


class World:
    def __init__(self):
        self.machine_ahead = timedelta()
        """How fast this machine's clock is, against Discord's. Set it before making anything that has an id."""
        self.backend = Backend(clock=SimpleNamespace(now=self.now))
        self.backend.transcript = self.backend.http_requests = deque(maxlen=0)
        self.bot = self.backend.bot_user.id
        self.ever_posted = defaultdict(list)
        """The bot's posts by channel, with those in its threads, and including any that it has since deleted."""
        self.application_flags = discord.ApplicationFlags()
        self.owners = {}
        """By confessional channel, its player."""
        self.overheard = []
        """The bot's posts in those channels that another member could read as they arrived."""
        self.refusals = Refusals()
        self._nonces = {}

    def now(self):
        """Discord's time, as in its ids and its Date header."""
        return datetime.now(UTC) - self.machine_ahead

    @property
    def allows_message_content(self):
        flags = self.application_flags
        return flags.gateway_message_content or flags.gateway_message_content_limited

    def answer(self, method, path, query, body, uploads):
        """The status and the body of the answer to a request."""
        key = (path, body["nonce"]) if isinstance(body, dict) and body.get("enforce_nonce") else None
        if key in self._nonces and time.monotonic() - self._nonces[key][0] < NONCE_SECONDS:
            return 200, self._nonces[key][1]
        if refusal := self._refusal(method, path, body, uploads):
            return refusal
        # A digest is enough to compare pictures by, and thousands of them fit in memory.
        files = [discord.File(io.BytesIO(hashlib.sha256(data).digest()), name) for name, data in uploads]
        if oldest_first := path.endswith("/messages") and "after" in query:  # simcord would give the newest page
            limit, query = int(query.get("limit", 50)), {**query, "limit": 10**9}
        try:
            result = router.dispatch(self.backend, method, path, json=body, params=query, files=files)
        except BackendError as error:
            return error.status, error.to_json()
        if path == "/oauth2/applications/@me":
            result["flags"] = self.application_flags.value
        if method == "GET" and path.endswith("/messages") and not self.allows_message_content:
            result = [self.blanked(message) for message in result]
        if method == "POST" and path.endswith("/messages"):
            self._note_post(self.backend.messages[int(result["channel_id"])][int(result["id"])])
        if key:
            self._nonces[key] = time.monotonic(), result
        return (204 if result is None else 200), (result[-limit:] if oldest_first else result)

    def _note_post(self, post):
        self.ever_posted[self._outermost(post.channel_id)].append(post)
        if post.channel_id in self.owners and self._other_readers(post.channel_id):
            self.overheard.append(post)

    def _other_readers(self, channel):
        guild = self.backend.guilds[self.backend.get_channel(channel).guild_id]
        others = guild.members.keys() - {self.owners[channel], self.bot, guild.owner_id}
        return [each for each in others if self.backend.compute_permissions(guild.id, each, channel) & _VIEW]

    def blanked(self, message):
        """A message's payload, as a bot without Message Content gets it."""
        message = copy.deepcopy(message)
        intents.censor_message(message, self.bot, backend=self.backend)
        return message

    def _refusal(self, method, path, body, uploads):
        found = re.fullmatch(r"/channels/(\d+)/messages", path)
        if found and method == "GET":
            return self.refusals.of_read(int(found[1]))
        if found and uploads and (owner := self.owners.get(int(found[1]))):  # one verdict for both of their places
            return self.refusals.of_files(self.confessional(owner), unpinged(body.get("content") or "", owner))
        if found and uploads:
            return self.refusals.of_files(self._outermost(int(found[1])), body.get("content") or "")
        return None

    def _outermost(self, channel):
        stored = self.backend.get_channel(channel)
        return stored.parent_id if stored.thread_metadata else channel

    def age_nonces(self):
        """As after an outage longer than the nonce window."""
        self._nonces = {key: (at - NONCE_SECONDS, result) for key, (at, result) in self._nonces.items()}

    def greeting(self, session, url, asked):
        """The events that answer an IDENTIFY."""
        ready = {
            "v": 10,
            "user": serializers.user_payload(self.backend.bot_user),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self.backend.guilds],
            "session_id": session,
            "resume_gateway_url": url,
            "shard": [0, 1],
            "application": {"id": str(self.backend.application_id), "flags": self.application_flags.value},
        }
        yield "READY", ready
        for guild in self.backend.guilds.values():
            payload = {**serializers.guild_create_payload(self.backend, guild), "unavailable": False}
            intents.prune_guild_create(payload, asked, self.bot)
            yield "GUILD_CREATE", payload

    def members_chunk(self, asked):
        """The event that answers a request for some members."""
        guild = self.backend.guilds[int(asked["guild_id"])]
        found = [guild.members[account] for account in map(int, asked["user_ids"]) if account in guild.members]
        members = [serializers.member_payload(self.backend, guild, member) for member in found]
        chunk = {"guild_id": str(guild.id), "members": members, "chunk_index": 0, "chunk_count": 1}
        return "GUILD_MEMBERS_CHUNK", {**chunk, "nonce": asked["nonce"]}

    @staticmethod
    def is_wanted(event, payload, asked):
        needed = intents.required_intent(event, payload)
        return needed is None or getattr(asked, needed)

    def server(self, name):
        """A server where the bot has only its invite link's permissions."""
        guild = self.backend.create_guild(name)
        next(role for role in guild.roles.values() if role.managed).permissions = PERMISSIONS.value
        return guild

    def member(self, guild, name):
        user = self.backend.make_user(name.lower(), global_name=name)
        self.backend.add_member(guild.id, user.id)
        return user.id

    def channel(self, guild, name, readers=None):
        """Open to everyone, or only to the bot, the owner and these readers."""
        allowed = [Overwrite(reader, 1, _VIEW, 0) for reader in (self.bot, *(readers or ()))]
        overwrites = [] if readers is None else [Overwrite(guild.id, 0, 0, _VIEW), *allowed]
        return self.backend.create_channel(guild.id, name, overwrites=overwrites).id

    def let_read(self, channel, reader):
        self.backend.set_overwrite(channel, Overwrite(reader, 1, _VIEW, 0))

    def hide(self, channel, reader):
        self.backend.delete_overwrite(channel, reader)

    def own_channel(self, guild, account):
        channel = self.channel(guild, f"confessional-{account}", [account])
        self.owners[channel] = account
        return channel

    def confessional(self, account):
        return self.backend.get_dm_channel(account).id

    def write(self, account, text, channel=None, *, may_be_missed=lambda message: False):
        """With no channel, in private. Its event is dropped if it may be, and it is the turn of `refusals`."""
        private = self.confessional(account)
        message = self.backend.create_message(channel or private, account, text, broadcast=False)
        if not (may_be_missed(message) and self.refusals.drops_event(private)):
            self.backend.announce_message_create(message)
        return message

    def posts(self, channel):
        """What the bot has said there and in its threads, apart from ephemeral replies and Discord's own notices."""
        threads = [
            each.id for each in self.backend.channels.values() if each.thread_metadata and each.parent_id == channel
        ]
        messages = [message for each in (channel, *threads) for message in self.backend.messages[each].values()]
        said = [message for message in messages if message.author_id == self.bot and message.type in _SAID]
        return sorted((message for message in said if not message.is_ephemeral), key=lambda message: message.id)

    def slash(self, account, channel, name, **options):
        root, *nesting = name.split()
        command = self.backend.commands[None][root, 1]
        declared = interactions.walk_to_subcommand(command, nesting)[0].get("options", ())
        types = {option["name"]: option["type"] for option in declared}
        given = [{"name": key, "type": types[key], "value": value} for key, value in options.items()]
        data = {"id": command["id"], "name": root, "type": 1}
        data["resolved"] = self._resolve(channel, [option for option in given if option["type"] == _USER_OPTION])
        data["options"] = interactions.nest_options(command, nesting, given)
        return self._interact(2, account, channel, data)

    def _resolve(self, channel, options):
        """Discord sends the members that these options name, and their ids as text."""
        users, members = {}, {}
        for option in options:
            guild = self.backend.guilds[self.backend.get_channel(channel).guild_id]
            member = dict(serializers.member_payload(self.backend, guild, guild.members[option["value"]]))
            option["value"] = str(option["value"])
            users[option["value"]] = member.pop("user")
            members[option["value"]] = member
        return {"users": users, "members": members}

    def click(self, account, message, control):
        return self._interact(3, account, message.channel_id, {"custom_id": control, "component_type": 2}, message)

    def submit_form(self, tap, **texts):
        """Fill in the form that answered this tap."""
        boxes = [{"type": 18, "component": {"type": 4, "custom_id": key, "value": text}} for key, text in texts.items()]
        data = {"custom_id": tap.modal["custom_id"], "components": boxes}
        source = self.backend.messages[tap.channel_id][tap.source_message_id]
        return self._interact(5, tap.user_id, tap.channel_id, data, source)

    def reply(self, interaction):
        """The finished answer to a command, if there is one yet."""
        message = self.backend.messages[interaction.channel_id].get(interaction.message_id)
        return message if message and message.content else None

    def follow_ups(self, interaction):
        return [self.backend.messages[interaction.channel_id][each] for each in interaction.followup_ids]

    def _interact(self, kind, account, channel, data, message=None):
        guild = self.backend.get_channel(channel).guild_id
        record, payload = interactions.base_payload(
            self.backend, type=kind, channel_id=channel, guild_id=guild, user_id=account, data=data
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message)
        self.backend.emit("INTERACTION_CREATE", payload)
        return record


def unpinged(text, account):
    return text.removesuffix(f"\n<@{account}>")


def buttons(message):
    """Their ids, by label."""
    return {item.get("label"): item["custom_id"] for row in message.components for item in row["components"]}
