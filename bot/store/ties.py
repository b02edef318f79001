"""The channels that are players' confessionals."""

from typing import NamedTuple

from bot.store.database import Database, Statement


class Tie(NamedTuple):
    server: int
    account: int
    channel: int
    since: int
    """The Discord id at which it was made. What the channel held before is not the bot's to read."""
    trouble: str | None = None


def save(tie: Tie) -> Statement:
    return "INSERT OR REPLACE INTO ties VALUES (?, ?, ?, ?, ?)", tie


def set_trouble(tie: Tie, trouble: str | None) -> Statement:
    return "UPDATE ties SET trouble = ? WHERE channel = ?", (trouble, tie.channel)


def undo(tie: Tie) -> Statement:
    return "DELETE FROM ties WHERE channel = ?", (tie.channel,)


async def of_account(db: Database, account: int) -> dict[int | None, Tie]:
    """By server."""
    return {row[0]: Tie(*row) for row in await db.glance("SELECT * FROM ties WHERE account = ?", account)}


async def of_channel(db: Database, channel: int) -> Tie | None:
    rows = await db.glance("SELECT * FROM ties WHERE channel = ?", channel)
    return Tie(*rows[0]) if rows else None


async def every(db: Database, server: int | None = None) -> list[Tie]:
    return [Tie(*row) for row in await db.fetch("SELECT * FROM ties WHERE coalesce(?, server) = server", server)]
