"""`restore`: put a backup in the database's place."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot import settings
from bot.cli.run import alone_on
from bot.game import Refusal
from bot.store import schema

_STILL_RUNNING = "The bot is running on {}. Stop it, restore, and start it again."
_SQLITE_HEADER = b"SQLite format 3\0"


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("backup", type=Path, nargs="?", metavar="PATH", help="leave it out to list the backups")


def main(options: Namespace) -> None:
    database = settings.load().database
    if options.backup is None:
        found = [str(path) for path in schema.backups(database)] or [f"There is none beside {database}."]
        raise Refusal("\n".join(["Name the backup to restore.", *found]))
    backup = options.backup if options.backup.exists() else database.parent / options.backup
    try:
        _check_it_is_a_database(backup)
        with alone_on(database, _STILL_RUNNING):
            replaced = schema.restore(backup, database)
    except OSError as error:
        raise Refusal(
            f"{error.filename} can't be used ({error.strerror}). Check its name, and that no other program has it open."
        ) from None
    if replaced:
        _keep_the_owner(database, replaced.stat())
        print(f"The database that it replaces is kept as {replaced}.")
    print(f"Restored {backup}. Start the bot: it pauses any match that has lost something, and says so.")


def _check_it_is_a_database(backup: Path) -> None:
    if backup.is_dir():
        raise Refusal(f"{backup} is a folder. Name the backup itself, whose name ends in .db.")
    with backup.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise Refusal(f"{backup} is not a database. If it is zipped, extract it. Otherwise try another backup.")


def _keep_the_owner(database: Path, before: os.stat_result) -> None:
    """Root restores for a service, which could not open a file of root's."""
    if sys.platform != "win32" and os.geteuid() == 0:
        os.chown(database, before.st_uid, before.st_gid)
