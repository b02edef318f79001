"""Posts that are saved but not yet sent, and what is known of the places that they go to."""

import secrets
from datetime import datetime
from typing import NamedTuple

from bot.post import Post
from bot.store.database import Database, Statement


class Waiting(NamedTuple):
    id: int
    server: int | None
    match: int | None
    nonce: str
    queued: datetime
    post: Post


class Destination(NamedTuple):
    channel: int | None = None
    last_sent: int = 0
    trouble: str | None = None
    withholding: bool = False


def add(server: int | None, match: int | None, destination: int, post: Post, at: datetime) -> Statement:
    # Everyone in a channel can see a nonce, so a counter would tell them how much had been said in secret.
    row = (
        server,
        match,
        destination,
        post.to,
        secrets.token_hex(12),
        at.isoformat(),
        post.model_dump_json(exclude_defaults=True),
    )
    return "INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row


def remove(post: int) -> Statement:
    return "DELETE FROM outbox WHERE id = ?", (post,)


def set_destination(destination: int, known: Destination) -> Statement:
    return "INSERT OR REPLACE INTO destinations VALUES (?, ?, ?, ?, ?)", (destination, *known)


def set_live(key: str, server: int | None, message: int) -> Statement:
    return "INSERT OR REPLACE INTO live_posts VALUES (?, ?, ?)", (key, server, message)


async def live_message(db: Database, key: str) -> int | None:
    message: int | None = await db.value("SELECT message FROM live_posts WHERE key = ?", key)
    return message


async def waiting(db: Database, destination: int) -> tuple[Destination, list[Waiting]]:
    """The destination, and the first few of its posts."""
    rows = await db.glance(
        "SELECT outbox.id, server, match, nonce, queued, post, channel, coalesce(last_sent, 0), trouble, "
        "coalesce(withholding, 0)"
        " FROM outbox LEFT JOIN destinations ON destinations.id = destination WHERE destination = ? ORDER BY "
        "outbox.id LIMIT 20",
        destination,
    )
    posts = [
        Waiting(row[0], row[1], row[2], row[3], datetime.fromisoformat(row[4]), Post.model_validate_json(row[5]))
        for row in rows
    ]
    return Destination(*rows[0][6:]) if rows else Destination(), posts


async def destinations(db: Database) -> list[int]:
    """Those with posts waiting, the longest wait first."""
    return [row[0] for row in await db.fetch("SELECT destination FROM outbox GROUP BY destination ORDER BY min(id)")]


async def backlog(db: Database, server: int) -> list[tuple[int, str, int, str, str | None]]:
    """For each destination with posts waiting: its id, its audience, how many, since when, and what is wrong."""
    return await db.fetch(
        "SELECT destination, audience, count(*), min(queued), trouble FROM outbox"
        " LEFT JOIN destinations ON destinations.id = destination WHERE server = ? GROUP BY destination",
        server,
    )


async def private_channel(db: Database, account: int) -> int | None:
    channel: int | None = await db.value("SELECT channel FROM destinations WHERE id = ?", account)
    return channel


async def account_of(db: Database, channel: int) -> int | None:
    account: int | None = await db.value("SELECT id FROM destinations WHERE channel = ?", channel)
    return account
