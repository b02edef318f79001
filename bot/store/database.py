"""One SQLite connection, and the one lock around everything that uses it."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import schema

Statement = tuple[str, Sequence[Any]]
Error = sqlite3.Error


class Repeated(Exception):
    """An action that has been carried out already."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Coroutines on one connection share its transaction, so even a read must wait its turn.
        self._lock = asyncio.Lock()
        self._connection: aiosqlite.Connection | None = None

    async def open(self, *, read_only: bool = False) -> None:
        await asyncio.to_thread(schema.check_readable if read_only else schema.migrate, self.path)
        connection = aiosqlite.connect(self.path, isolation_level=None, timeout=2)
        connection._thread.daemon = True  # otherwise a bot that dies without closing hangs the exit
        self._connection = await connection
        await connection.executescript(
            f"PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA query_only={int(read_only)}"
        )

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    async def fetch(self, sql: str, *parameters: object) -> list[Any]:
        async with self._lock:
            return list(await self._open().execute_fetchall(sql, parameters))

    async def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.fetch(sql, *parameters)
        return rows[0][0] if rows else None

    async def commit(self, statements: Iterable[Statement]) -> None:
        """All of the statements, on disk, or none of them."""
        async with self._lock:
            connection = self._open()
            try:
                await connection.execute("BEGIN IMMEDIATE")
                for sql, parameters in statements:
                    await connection.execute(sql, parameters)
                await connection.commit()
            except BaseException as error:
                await connection.rollback()
                if isinstance(error, sqlite3.IntegrityError) and "actions.id" in str(error):
                    raise Repeated from None
                raise

    def _open(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise sqlite3.OperationalError("the database is closed")
        return self._connection
