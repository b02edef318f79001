"""Posts that are saved but not yet sent, and what is known of the places that they go to."""

import secrets
from datetime import datetime
from typing import NamedTuple

from bot.audience import ANNOUNCEMENTS, Audience, read_audience
from bot.post import Post
from bot.store.database import Database, Statement

BATCH = 20


class Envelope(NamedTuple):
    """A waiting post, without what it says."""

    id: int
    server: int | None
    match: int | None
    audience: Audience
    queued: datetime


class Waiting(NamedTuple):
    id: int
    server: int | None
    match: int | None
    nonce: str
    queued: datetime
    post: Post

    @property
    def envelope(self) -> Envelope:
        return Envelope(self.id, self.server, self.match, self.post.to, self.queued)


class Destination(NamedTuple):
    channel: int | None = None
    last_sent: int = 0
    trouble: str | None = None
    withholding: bool = False


class Backlog(NamedTuple):
    """The posts that wait for one destination."""

    destination: int
    audience: Audience
    number: int
    since: str
    trouble: str | None


def add(server: int | None, match: int | None, destination: int, post: Post, at: datetime) -> Statement:
    # Everyone in a channel can see a nonce, so a counter would tell them how much had been said in secret.
    nonce = secrets.token_hex(12)
    stored = post.model_dump_json(exclude_defaults=True)
    row = (server, match, destination, str(post.to), nonce, at.isoformat(), stored)
    return "INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row


def remove(post: int) -> Statement:
    """Only for the destination's courier. Ids are used again, so one that it still held could name a newer post."""
    return "DELETE FROM outbox WHERE id = ?", (post,)


def remove_superseded(destination: int) -> Statement:
    """Of the live posts that share a key, all but the newest."""
    sql = """DELETE FROM outbox WHERE destination = ? AND json_extract(post, '$.live') IS NOT NULL AND id NOT IN
             (SELECT max(id) FROM outbox WHERE destination = ? GROUP BY json_extract(post, '$.live'))"""
    return sql, (destination, destination)


def set_destination(destination: int, known: Destination) -> Statement:
    return "INSERT OR REPLACE INTO destinations VALUES (?, ?, ?, ?, ?)", (destination, *known)


def set_live(key: str, server: int | None, message: int) -> Statement:
    return "INSERT OR REPLACE INTO live_posts VALUES (?, ?, ?)", (key, server, message)


async def live_message(db: Database, key: str) -> int | None:
    message: int | None = await db.value("SELECT message FROM live_posts WHERE key = ?", key)
    return message


async def waiting(db: Database, destination: int) -> tuple[Destination, list[Waiting]]:
    """The destination, and the first few of its posts."""
    sql = "SELECT channel, last_sent, trouble, withholding FROM destinations WHERE id = ?"
    known = await db.glance(sql, destination)
    # The posts are read last. Nothing may be awaited between finding none and the courier's going home.
    sql = "SELECT id, server, match, nonce, queued, post FROM outbox WHERE destination = ? ORDER BY id LIMIT ?"
    posts = [
        Waiting(number, server, match, nonce, datetime.fromisoformat(queued), Post.model_validate_json(post))
        for number, server, match, nonce, queued, post in await db.glance(sql, destination, BATCH)
    ]
    return Destination(*known[0]) if known else Destination(), posts


async def envelopes(db: Database, destination: int) -> list[Envelope]:
    sql = "SELECT id, server, match, audience, queued FROM outbox WHERE destination = ? ORDER BY id"
    return [
        Envelope(number, server, match, read_audience(audience), datetime.fromisoformat(queued))
        for number, server, match, audience, queued in await db.fetch(sql, destination)
    ]


async def trouble(db: Database, destination: int) -> str | None:
    """Why the destination's posts are waiting, if it has refused them."""
    rows = await db.glance("SELECT trouble FROM destinations WHERE id = ?", destination)
    return rows[0][0] if rows else None


async def channel_ahead(db: Database, waiting: Waiting) -> int | None:
    """A channel that the post follows, with an earlier post to send. One that refuses its posts holds up nobody."""
    sql = """SELECT destination FROM outbox LEFT JOIN destinations ON destinations.id = destination
             WHERE server = ? AND (audience = ? OR destination = ?) AND outbox.id < ? AND trouble IS NULL LIMIT 1"""
    audience = str(ANNOUNCEMENTS) if waiting.post.follows_announcements else None
    channel: int | None = await db.value(sql, waiting.server, audience, waiting.post.follows_channel, waiting.id)
    return channel


async def holds_result(db: Database, channel: int) -> bool:
    """Whether a post that tells a result is on its way there. A channel that refuses its posts holds up nobody."""
    sql = """SELECT 1 FROM outbox LEFT JOIN destinations ON destinations.id = destination
             WHERE destination = ? AND trouble IS NULL AND json_extract(post, '$.tells_result') LIMIT 1"""
    return bool(await db.glance(sql, channel))


async def destinations(db: Database) -> list[int]:
    """Those with posts waiting, the longest wait first."""
    return [row[0] for row in await db.fetch("SELECT destination FROM outbox GROUP BY destination ORDER BY min(id)")]


async def last_sent(db: Database) -> dict[int, int]:
    return dict(await db.fetch("SELECT id, last_sent FROM destinations WHERE last_sent"))


async def backlog(db: Database, server: int) -> list[Backlog]:
    sql = """SELECT destination, audience, count(*), min(queued), trouble FROM outbox
             LEFT JOIN destinations ON destinations.id = destination WHERE server = ? GROUP BY destination"""
    return [
        Backlog(destination, read_audience(audience), number, since, trouble)
        for destination, audience, number, since, trouble in await db.fetch(sql, server)
    ]


async def private_channel(db: Database, account: int) -> int | None:
    channel: int | None = await db.value("SELECT channel FROM destinations WHERE id = ?", account)
    return channel


async def account_of(db: Database, channel: int) -> int | None:
    account: int | None = await db.value("SELECT id FROM destinations WHERE channel = ?", channel)
    return account
