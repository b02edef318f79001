"""Erasing an account or a server. It has the file to itself: a running bot would remember what was erased.

Any table's rows go by its `account`, `server` or `match` column. Other places that can hold a person are named here.
"""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

from bot import erasing
from bot.erasing import Person
from bot.game import Refusal
from bot.store import schema, servers

_LONG_NUMBER = re.compile(r"\d{15,}")


class Erasure:
    """One transaction's work, with a count of the rows that it touches in each table."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.deleted = Counter[str]()
        self.rewritten = Counter[str]()
        self.names: set[str] = set()

    def rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._connection.execute(sql, parameters)

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def tables(self) -> list[str]:
        return self.column("SELECT name FROM sqlite_master WHERE type = 'table'")

    def tables_with(self, column: str) -> list[str]:
        sql = "SELECT name FROM pragma_table_info(?)"
        return [table for table in self.tables() if column in self.column(sql, table)]

    def delete(self, table: str, where: str, *parameters: object) -> None:
        deleted = self._connection.execute(f"DELETE FROM {table} WHERE {where}", parameters).rowcount
        if deleted:
            self.deleted[table] += deleted

    def rewrite(self, table: str, column: str, row: int, text: str) -> None:
        self._connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (text, row))
        self.rewritten[table] += 1

    def rewrite_json(self, table: str, column: str, row: int, old: Any, new: Any) -> None:
        if new != old:
            self.rewrite(table, column, row, json.dumps(new, ensure_ascii=False, separators=(",", ":")))


Erase = Callable[[Erasure], None]


def preview(path: Path, erase: Erase) -> Erasure:
    """The real work, rolled back."""
    with schema.opened(path) as connection:
        erasure = _begin(connection, erase)
        connection.execute("ROLLBACK")
    return erasure


def carry_out(path: Path, erase: Erase) -> None:
    with schema.opened(path) as connection:
        # Rebuilding drops old text that lingers in free space. It comes first too, in case the disk is too full for it.
        connection.executescript("PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY; VACUUM")
        _begin(connection, erase)
        connection.execute("COMMIT")
        connection.execute("VACUUM")
        is_busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_busy:
        raise Refusal(f"It is erased, but old copies stay in {path}-wal until every other program closes the database.")


def _begin(connection: sqlite3.Connection, erase: Erase) -> Erasure:
    connection.execute("BEGIN IMMEDIATE")
    erasure = Erasure(connection)
    erase(erasure)
    return erasure


def server(erasure: Erasure, server: int) -> None:
    _check_none_live(erasure, erasure.column("SELECT id FROM matches WHERE live AND server = ?", server), "That server")
    mentioned_before = _ids_mentioned(erasure)
    for match in erasure.column("SELECT id FROM matches WHERE server = ?", server):
        erasure.delete("outbox", "server IS NULL AND instr(post, ?)", str(match))  # "which server?" names it
        for table in erasure.tables_with("match"):
            erasure.delete(table, "match = ?", match)
    for table in erasure.tables_with("server"):
        erasure.delete(table, "server = ?", server)
    # Its channels, and those of its players who are known from nowhere else.
    for destination in mentioned_before - _ids_mentioned(erasure):
        erasure.delete("destinations", "id = ?", destination)


def _ids_mentioned(erasure: Erasure) -> set[str]:
    found = set()
    for table in erasure.tables():
        if table not in ("destinations", "actions"):
            for row in erasure.rows(f"SELECT * FROM {table}"):
                found.update(_LONG_NUMBER.findall(str(row)))
    return found


def account(erasure: Erasure, account: int, other_names: Collection[str] = ()) -> None:
    """Their names are sought only in servers that know the account, but `other_names` are sought in all."""
    _check_is_no_place(erasure, account)
    their_matches = _matches_holding(erasure, account)
    _check_none_live(erasure, their_matches, "That account")
    names = _names_by_server(erasure, account)
    erasure.names = set(other_names).union(*names.values())
    known = Person(account, erasure.names)
    stranger = Person(account, other_names)

    def person_in(server: int | None) -> Person:
        return known if server is None or server in names else stranger

    _delete_own_rows(erasure, account, their_matches)
    _rewrite_matches(erasure, person_in)
    _rewrite_others_rows(erasure, person_in)


def _check_is_no_place(erasure: Erasure, account: int) -> None:
    for table in erasure.tables_with("server"):
        if erasure.column(f"SELECT 1 FROM {table} WHERE server = ? LIMIT 1", account):
            raise Refusal(f"{account} is a server's id. To erase that server, use --server.")
    is_set_up = erasure.column("SELECT 1 FROM places WHERE id = ? AND slot != ?", account, servers.CONTACT)
    if is_set_up or erasure.column("SELECT 1 FROM destinations WHERE channel = ?", account):
        raise Refusal(f"{account} is the id of a channel or a role. `/privacy` shows a person their own id.")


def _check_none_live(erasure: Erasure, matches: Collection[int], whose: str) -> None:
    live = erasure.rows("SELECT id, server, game FROM matches WHERE live")
    found = [f"{game} match {match} in server {server}" for match, server, game in live if match in matches]
    if found:
        raise Refusal(
            f"{whose} has a part in a game that is still running: {'; '.join(found)}. Nothing was erased. "
            "Start the bot, and let it finish or have a host use `/host cancel`, "
            "`/saturn cancel` or `/season undo`. Then try again."
        )


def _matches_holding(erasure: Erasure, account: int) -> set[int]:
    events = erasure.rows("SELECT match, data FROM events WHERE instr(data, ?)", str(account))
    return {match for match, data in events if erasing.holds(_read(data), account)}


def _names_by_server(erasure: Erasure, account: int) -> dict[int | None, set[str]]:
    names = defaultdict[int | None, set[str]](set)
    for table in ("events", "lobbies", "questions"):
        for server, data in erasure.rows(f"SELECT server, data FROM {table} WHERE instr(data, ?)", str(account)):
            names[server].update(erasing.names_in(_read(data), account))
    for table in erasure.tables_with("name"):
        for server, name in erasure.rows(f"SELECT server, name FROM {table} WHERE account = ?", account):
            names[server].add(name)
    for sql in ("SELECT server FROM places WHERE id = ?", "SELECT server FROM questions WHERE account = ?"):
        for server in erasure.column(sql, account):
            names.setdefault(server, set())
    return names


def _delete_own_rows(erasure: Erasure, account: int, their_matches: Collection[int]) -> None:
    for table in erasure.tables_with("account"):
        erasure.delete(table, "account = ?", account)
    erasure.delete("places", "id = ?", account)
    erasure.delete("destinations", "id = ?", account)
    erasure.delete("outbox", "destination = ?", account)
    erasure.delete("actions", "instr(id, ?)", str(account))
    # A long diary is cut into parts that don't say whose they are, so all of the match's unsent copies go.
    for match in their_matches:
        erasure.delete("outbox", "match = ? AND json_extract(post, '$.secret')", match)


def _rewrite_matches(erasure: Erasure, person_in: Callable[[int | None], Person]) -> None:
    for match, server in list(erasure.rows("SELECT id, server FROM matches")):
        stored = list(erasure.rows("SELECT rowid, data FROM events WHERE match = ? ORDER BY number", match))
        events = [_read(data) for _, data in stored]
        erased = erasing.from_match(events, person_in(server))
        for (row, _), old, new in zip(stored, events, erased, strict=True):
            erasure.rewrite_json("events", "data", row, old, new)


def _rewrite_others_rows(erasure: Erasure, person_in: Callable[[int | None], Person]) -> None:
    for table, column, erase in (("lobbies", "data", erasing.from_lobby), ("outbox", "post", erasing.from_post)):
        for row, server, data in list(erasure.rows(f"SELECT rowid, server, {column} FROM {table}")):
            old = _read(data)
            if isinstance(old, dict):
                erasure.rewrite_json(table, column, row, old, erase(old, person_in(server)))
    for row, server, reason in list(erasure.rows("SELECT id, server, reason FROM garnets")):
        erased = person_in(server).out_of(reason)
        if erased != reason:
            erasure.rewrite("garnets", "reason", row, erased)
    for question, server, data in list(erasure.rows("SELECT id, server, data FROM questions")):
        if person_in(server).is_in(_read(data)):
            erasure.delete("questions", "id = ?", question)


def _read(data: str) -> Any:
    """A damaged row is taken as plain text, so that it stops no erasure and hides nobody."""
    try:
        return json.loads(data)
    except ValueError:
        return {"text": data, "players": []}
