"""The database as a file: its version, its migrations and its backups."""

import glob
import logging
import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.game import Refusal

log = logging.getLogger(__name__)
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_COMPANIONS = ("-wal", "-shm", ".lock", ".part")
_DAILY_BACKUPS = 7
_OWN_FOLDER = "when-stars-align"
_OTHER_USERS = stat.S_IRWXG | stat.S_IRWXO


@contextmanager
def opened(path: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise Refusal(f"{path}: {error}. Check the path, the folder's permissions and the free space.") from None


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise Refusal(
            f"{path} is from a newer release (schema {version}; this one knows {len(MIGRATIONS)}). Upgrade the bot."
        )
    if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Refusal(f"{path} belongs to some other program. Set STARS_DATABASE to another path.")
    return version


def migrate(path: Path) -> None:
    """Make the database, or bring it up to date after backing it up."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds sealed bids and diaries
    except OSError as error:
        raise Refusal(
            f"{path} can't be made ({error.strerror}). Set STARS_DATABASE to a path that you can write."
        ) from None
    with opened(path) as connection:
        version = _version(connection, path)
        _keep_private(path.resolve())
        connection.execute("PRAGMA journal_mode=WAL")
        if 0 < version < len(MIGRATIONS):
            back_up(path, _free_backup_name(path, version))
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(f"BEGIN IMMEDIATE;\n{script.read_text()}\nPRAGMA user_version={number};\nCOMMIT;")


def _keep_private(path: Path) -> None:
    """Shut other users out of the database and its copies. A folder that also holds other things is left alone."""
    if os.name != "posix":  # Windows has no such modes, and a user's data folder is private there already
        return
    ours = [path, *(path.with_name(path.name + ending) for ending in _COMPANIONS), *backups(path)]
    if path.parent.name == _OWN_FOLDER and set(path.parent.glob("*")) <= set(ours):
        ours.append(path.parent)
    for each in ours:
        if each.exists():
            _tighten(each)


def _tighten(path: Path) -> None:
    mode = stat.S_IMODE(path.stat().st_mode)
    if not mode & _OTHER_USERS:
        return
    try:
        path.chmod(mode & ~_OTHER_USERS)
    except OSError as error:
        log.warning("%s is open to other users (%s). Have its owner run chmod go= on it.", path, error.strerror)
    else:
        log.info("%s was open to other users, and is now private", path)


def backups(path: Path) -> list[Path]:
    """Those beside the database, under the names that the bot and its commands choose."""
    before_upgrades = path.parent.glob(f"{glob.escape(path.name)}.schema-*.backup")
    dated = path.parent.glob(f"{glob.escape(path.stem)}-????????-??????.db")
    return sorted([*before_upgrades, *dated, *daily_backups(path)])


def daily_backups(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{glob.escape(path.stem)}-daily-????????.db"))


def dated_name(path: Path) -> str:
    return f"{path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"


def _free_backup_name(path: Path, version: int) -> Path:
    name = path.with_name(f"{path.name}.schema-{version}.backup")
    attempt = 1
    while name.exists():
        attempt += 1
        name = path.with_name(f"{path.name}.schema-{version}-{attempt}.backup")
    return name


def check_readable(path: Path) -> None:
    """Refuse unless the file is a database of ours. It is not changed."""
    if not path.is_file():
        raise Refusal(f"{path}: there is no database there. Check STARS_DATABASE, or run the bot once to make one.")
    with opened(path) as connection:
        if not _version(connection, path):
            raise Refusal(f"{path} is empty. Run the bot once to set it up.")


def damage(path: Path) -> list[str]:
    with opened(path) as connection:
        return [line for (line,) in connection.execute("PRAGMA integrity_check") if line != "ok"]


def back_up(path: Path, copy: Path) -> None:
    """Safe while the bot runs, which copying the file is not: recent writes are still in the write-ahead log."""
    check_readable(path)
    try:
        copy.touch(0o600, exist_ok=False)
    except OSError as error:
        raise Refusal(f"{copy} can't be made ({error.strerror}). Choose another name or folder.") from None
    try:
        with opened(path) as source, opened(copy) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")
    except Refusal:
        copy.unlink()
        raise


def _unfinished_copy(source: Path, path: Path) -> Path:
    """It gets its real name only once it is whole, so that a kill leaves no half backup."""
    part = path.with_name(f"{path.name}.part")
    part.unlink(missing_ok=True)
    back_up(source, part)
    return part


def back_up_daily(path: Path, today: date) -> None:
    copy = path.with_name(f"{path.stem}-daily-{today:%Y%m%d}.db")
    if not copy.exists():
        _unfinished_copy(path, path).replace(copy)
    for old in daily_backups(path)[:-_DAILY_BACKUPS]:
        old.unlink()


def restore(backup: Path, path: Path) -> Path | None:
    """Returns where the old database went. It is moved with its log, not copied, as it may be damaged."""
    if not backup.is_file() or backup.resolve() == path.resolve():
        raise Refusal(f"{backup} is no backup. Run restore with no path to list them.")
    if damage(backup):
        raise Refusal(f"{backup} is damaged, so nothing was changed. Try an earlier backup.")
    aside = path.with_name(dated_name(path))
    if aside.exists():
        raise Refusal(f"{aside} was made just now. Try again in a second.")
    whole = _unfinished_copy(backup, path)
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            path.with_name(path.name + ending).replace(aside.with_name(aside.name + ending))
    whole.replace(path)
    return aside if aside.exists() else None
