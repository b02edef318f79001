"""Matches, their events, and who sits in them."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from bot.store.database import Database, Statement

_MOST_SEATS = 25
"""As many buttons as one question can hold."""


class Seat(NamedTuple):
    match: int
    account: int
    since: int


class Header(NamedTuple):
    server: int
    game: str


def create(match: int, server: int, game: str) -> Statement:
    return "INSERT INTO matches VALUES (?, ?, ?, 1)", (match, server, game)


def append(match: int, server: int, number: int, event: str) -> Statement:
    return "INSERT INTO events VALUES (?, ?, ?, ?)", (match, number, server, event)


def set_live(match: int, live: bool) -> list[Statement]:
    return [
        ("UPDATE matches SET live = ? WHERE id = ?", (live, match)),
        ("UPDATE seats SET live = ? WHERE match = ?", (live, match)),
    ]


def reseat(match: int, old: Collection[int], new: Collection[int], since: int) -> list[Statement]:
    leave = "DELETE FROM seats WHERE match = ? AND account = ?"
    sit = "INSERT INTO seats SELECT id, ?, server, game, live, ? FROM matches WHERE id = ?"
    left: list[Statement] = [(leave, (match, account)) for account in old if account not in new]
    return left + [(sit, (account, since, match)) for account in new if account not in old]


def leave(match: int, account: int, at: datetime) -> Statement:
    return "INSERT OR REPLACE INTO left_seats VALUES (?, ?, ?)", (account, match, at.isoformat())


async def header(db: Database, match: int) -> Header | None:
    rows = await db.fetch("SELECT server, game FROM matches WHERE id = ?", match)
    return Header(*rows[0]) if rows else None


async def events(db: Database, match: int) -> list[str]:
    return [data for (data,) in await db.fetch("SELECT data FROM events WHERE match = ? ORDER BY number", match)]


async def numbered_events(db: Database, match: int) -> dict[int, bytes]:
    """As bytes, so that even one that is no longer text can be fetched."""
    return dict(await db.fetch("SELECT number, CAST(data AS BLOB) FROM events WHERE match = ? ORDER BY number", match))


def _any_of(game: str, others: tuple[str, ...]) -> str:
    """A condition. The names are the catalogue's own, never a user's."""
    names = ", ".join(f"'{name}'" for name in (game, *others))
    return f"game IN ({names})"


async def latest(db: Database, server: int, game: str, *others: str) -> int | None:
    rows = await db.glance(f"SELECT max(id) FROM matches WHERE server = ? AND {_any_of(game, others)}", server)
    match: int | None = rows[0][0]
    return match


async def newest(db: Database, server: int, game: str, most: int) -> list[int]:
    sql = "SELECT id FROM matches WHERE server = ? AND game = ? ORDER BY id DESC LIMIT ?"
    return [match for (match,) in await db.fetch(sql, server, game, most)]


async def live(db: Database, server: int | None = None) -> list[int]:
    sql = "SELECT id FROM matches INDEXED BY live_matches WHERE live"
    if server is None:
        rows = await db.fetch(sql)
    else:
        rows = await db.fetch(f"{sql} AND server = ?", server)
    return [match for (match,) in rows]


async def is_live(db: Database, match: int) -> bool:
    return bool(await db.glance("SELECT 1 FROM matches WHERE id = ? AND live", match))


async def every(db: Database) -> list[tuple[int, str]]:
    return await db.fetch("SELECT id, game FROM matches ORDER BY id")


async def seats(db: Database, account: int, game: str, *others: str) -> list[Seat]:
    """The account's seats in running matches, or failing that, in its match that ended last."""
    sql = f"""SELECT match, account, since FROM seats WHERE account = ? AND {_any_of(game, others)} AND live = 1
              ORDER BY match DESC LIMIT ?"""
    rows = await db.glance(sql, account, _MOST_SEATS)
    if not rows:
        sql = f"""SELECT match, account, since FROM seats LEFT JOIN left_seats USING (account, match)
                  WHERE account = ? AND {_any_of(game, others)} AND live = 0 ORDER BY at DESC, match DESC LIMIT 1"""
        rows = await db.glance(sql, account)
    return [Seat(*row) for row in rows]


async def seated_since(db: Database, match: int, account: int) -> int | None:
    rows = await db.glance("SELECT since FROM seats WHERE match = ? AND account = ?", match, account)
    return rows[0][0] if rows else None


async def servers_of(db: Database, account: int) -> list[int]:
    """Where the account sits in a running match of any game."""
    rows = await db.glance("SELECT DISTINCT server FROM seats WHERE account = ? AND live", account)
    return [server for (server,) in rows]


async def seated(db: Database, game: str, *others: str) -> list[int]:
    """Every account in a running match."""
    sql = f"""SELECT DISTINCT account FROM matches INDEXED BY live_matches CROSS JOIN seats ON match = id
              WHERE matches.live AND matches.{_any_of(game, others)}"""
    return [account for (account,) in await db.fetch(sql)]


async def left_since(db: Database, account: int, since: datetime, game: str, *others: str) -> list[int]:
    """The matches in which the account's seat has ended lately, the latest first."""
    sql = f"""SELECT match FROM left_seats INDEXED BY left_seats_by_time CROSS JOIN matches ON id = match
              WHERE account = ? AND at > ? AND {_any_of(game, others)} ORDER BY at DESC"""
    return [match for (match,) in await db.glance(sql, account, since.isoformat())]


async def plays_elsewhere(db: Database, account: int, server: int, since: datetime, game: str, *others: str) -> bool:
    """Whether the account has a seat in another server, or has had one since then."""
    sql = f"""SELECT 1 FROM seats WHERE account = ?1 AND {_any_of(game, others)} AND live = 1 AND server != ?2
              UNION ALL
              SELECT 1 FROM left_seats INDEXED BY left_seats_by_time CROSS JOIN matches ON id = match
              WHERE account = ?1 AND at > ?3 AND {_any_of(game, others)} AND server != ?2"""
    return bool(await db.glance(sql, account, server, since.isoformat()))


async def accounts_in(db: Database, match: int) -> list[int]:
    """Everyone who holds or has held a seat, for when the match itself can't be read."""
    sql = "SELECT account FROM seats WHERE match = ?1 UNION SELECT account FROM left_seats WHERE match = ?1"
    return [account for (account,) in await db.fetch(sql, match)]


async def finished_since(db: Database, since: datetime, game: str, *others: str) -> list[int]:
    """Every account whose seat has ended lately."""
    sql = f"""SELECT DISTINCT account FROM left_seats CROSS JOIN matches ON id = match
              WHERE at > ? AND {_any_of(game, others)}"""
    return [account for (account,) in await db.fetch(sql, since.isoformat())]


async def this_season(db: Database, server: int, game: str, *others: str) -> list[int]:
    """Oldest first."""
    sql = f"""SELECT id FROM matches WHERE server = ? AND {_any_of(game, others)}
              AND NOT EXISTS (SELECT 1 FROM past_matches WHERE match = id) ORDER BY id"""
    return [match for (match,) in await db.glance(sql, server)]
