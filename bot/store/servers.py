"""What each server has set up, its roster, and the matches that it is preparing."""

from bot.store.database import Database, Statement

HOST_ROLE = "host-role"
CATEGORY = "category"
DIARIES = "diaries"
CAST = "cast"
"""The players' role, which can read the public channels."""
SPECTATOR = "spectator"
"""The audience's role, which can read the public channels too."""
PINGED = "pinged"
"""The cast role again, if reveals are to ping it."""
CONTACT = "contact"
"""The host to write to when the host log itself is broken."""


async def places(db: Database, server: int) -> dict[str, int]:
    return dict(await db.glance("SELECT slot, id FROM places WHERE server = ?", server))


def set_place(server: int, slot: str, place: int) -> list[Statement]:
    """Posts that were waiting for the slot's old channel go to the new one."""
    return [
        ("INSERT OR REPLACE INTO places VALUES (?, ?, ?)", (server, slot, place)),
        ("UPDATE outbox SET destination = ? WHERE server = ? AND audience = ?", (place, server, slot)),
    ]


async def hosts(db: Database, server: int) -> list[int]:
    return [account for (account,) in await db.glance("SELECT account FROM hosts WHERE server = ?", server)]


def add_host(server: int, account: int) -> Statement:
    return "INSERT OR IGNORE INTO hosts VALUES (?, ?)", (server, account)


async def roster(db: Database, server: int) -> str | None:
    rows = await db.glance("SELECT data FROM lobbies WHERE server = ? AND game = 'season'", server)
    return rows[0][0] if rows else None


def set_roster(server: int, data: str) -> Statement:
    return "INSERT OR REPLACE INTO lobbies VALUES (?, 'season', ?)", (server, data)


async def lobby(db: Database, server: int, game: str) -> str | None:
    """What is prepared for a game's next match, seated from the roster."""
    sql = "SELECT json_patch(coalesce((SELECT data FROM lobbies WHERE server = ? AND game = ?), '{}'), ?)"
    data: str = await db.value(sql, server, game, await roster(db, server) or "{}")
    return None if data == "{}" else data


def set_lobby(server: int, game: str, data: str) -> Statement:
    """Its players go to the roster."""
    sql = """INSERT INTO lobbies VALUES
                 (?1, ?2, json_remove(?3, '$.players')),
                 (?1, 'season', json_object('players', json_extract(?3, '$.players')))
             ON CONFLICT (server, game) DO UPDATE
             SET data = CASE game WHEN 'season' THEN json_patch(data, excluded.data) ELSE excluded.data END"""
    return sql, (server, game, data)


def clear_place(server: int, slot: str) -> Statement:
    return "DELETE FROM places WHERE server = ? AND slot = ?", (server, slot)
