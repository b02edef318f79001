"""Daily backups, `restore`, and staying awake."""

import gzip
import os
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from datetime import date

import pytest

from bot import upkeep
from bot.__main__ import main
from bot.cli.run import alone_on
from bot.store import schema


@pytest.fixture
def database(tmp_path, monkeypatch):
    path = tmp_path / "stars.db"
    monkeypatch.setenv("STARS_DATABASE", str(path))
    schema.migrate(path)
    return path


def add_host(path, account):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO hosts (server, account) VALUES (1, ?)", (account,))


def hosts(path):
    with closing(sqlite3.connect(path)) as connection:
        return [account for (account,) in connection.execute("SELECT account FROM hosts ORDER BY account")]


def test_one_backup_a_day_and_the_last_seven_are_kept(database):
    by_hand = database.with_name("stars-20250101-000000.db")
    schema.back_up(database, by_hand)
    for day in range(1, 10):
        schema.back_up_daily(database, date(2026, 1, day))
        add_host(database, day)
        schema.back_up_daily(database, date(2026, 1, day))
    kept = schema.daily_backups(database)
    assert [path.name for path in kept] == [f"stars-daily-2026010{day}.db" for day in range(3, 10)]
    assert hosts(kept[0]) == [1, 2] and by_hand.exists()


def test_restore_keeps_what_it_replaces(database, capsys):
    add_host(database, 1)
    schema.back_up_daily(database, date(2026, 1, 1))
    add_host(database, 2)
    (backup,) = schema.backups(database)
    assert main(["restore"]) == 2 and str(backup) in capsys.readouterr().err
    assert main(["restore", str(backup)]) == 0
    (replaced,) = set(schema.backups(database)) - {backup}
    assert (hosts(database), hosts(backup), hosts(replaced)) == ([1], [1], [1, 2])


def test_restore_takes_the_place_of_a_ruined_database(database):
    add_host(database, 1)
    schema.back_up_daily(database, date(2026, 1, 1))
    database.write_bytes(b"ruined" * 1000)
    database.with_name("stars.db-wal").write_bytes(b"stale")
    assert main(["restore", str(schema.backups(database)[0])]) == 0
    assert not database.with_name("stars.db-wal").exists() and hosts(database) == [1]


BAD_BACKUPS = {
    "missing": (lambda backup, data: None, "Check its name"),
    "a folder": (lambda backup, data: backup.mkdir(), "is a folder"),
    "empty": (lambda backup, data: backup.touch(), "is not a database"),
    "zipped": (lambda backup, data: backup.write_bytes(gzip.compress(data)), "If it is zipped"),
    "cut short": (lambda backup, data: backup.write_bytes(data[:9000]), "malformed"),
}


@pytest.mark.parametrize("kind", BAD_BACKUPS)
def test_a_bad_backup_is_explained_and_changes_nothing(database, capsys, kind):
    add_host(database, 1)
    backup = database.with_name("backup.db")
    make, named = BAD_BACKUPS[kind]
    make(backup, database.read_bytes())
    assert main(["restore", str(backup)]) == 2
    assert named in capsys.readouterr().err
    assert hosts(database) == [1] and schema.backups(database) == []


def test_a_backup_beside_the_database_needs_only_its_name(database):
    schema.back_up_daily(database, date(2026, 1, 1))
    add_host(database, 1)
    assert main(["restore", "stars-daily-20260101.db"]) == 0
    assert hosts(database) == []


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="Only root can give a file away")
def test_a_database_that_root_restores_is_still_the_services(database):
    schema.back_up_daily(database, date(2026, 1, 1))
    os.chown(database, 1234, 5678)
    assert main(["restore", "stars-daily-20260101.db"]) == 0
    assert (database.stat().st_uid, database.stat().st_gid) == (1234, 5678)


@pytest.mark.skipif(sys.platform != "win32", reason="Elsewhere an open file can be moved")
def test_a_database_that_another_program_has_open_is_left_alone(database, capsys):
    schema.back_up_daily(database, date(2026, 1, 1))
    add_host(database, 1)
    with database.open("rb"):
        assert main(["restore", "stars-daily-20260101.db"]) == 2
    assert "no other program has it open" in capsys.readouterr().err
    assert hosts(database) == [1]


def test_restore_waits_for_the_bot_to_stop(database, capsys):
    schema.back_up_daily(database, date(2026, 1, 1))
    with alone_on(database):
        assert main(["restore", str(schema.backups(database)[0])]) == 2
    assert "Stop it" in capsys.readouterr().err


def test_the_computer_is_held_awake_only_while_a_deadline_is_pending(database, monkeypatch):
    looks, seen, done = [False, True, True, False, True], [], threading.Event()

    @contextmanager
    def awake(on_fail):
        seen.append("held")
        yield
        seen.append("let go")

    def has_a_deadline():
        if looks:
            return looks.pop(0)
        done.set()
        return True

    monkeypatch.setattr(upkeep.keep, "running", awake)
    monkeypatch.setattr(upkeep, "_LOOK_EVERY", 0.001)
    with upkeep.running(database, has_a_deadline):
        assert done.wait(60)
    assert seen == ["held", "let go", "held", "let go"]
    assert len(schema.daily_backups(database)) == 1
