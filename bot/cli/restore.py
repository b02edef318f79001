"""`restore`: put a backup in the database's place."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot import settings
from bot.cli.run import alone_on
from bot.game import Refusal
from bot.store import schema

_STILL_RUNNING = "The bot is running on {}. Stop it, restore, and start it again."


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("backup", type=Path, nargs="?", metavar="PATH", help="leave it out to list the backups")


def main(options: Namespace) -> None:
    database = settings.load().database
    if options.backup is None:
        found = [str(path) for path in schema.backups(database)] or [f"There is none beside {database}."]
        raise Refusal("\n".join(["Name the backup to restore.", *found]))
    with alone_on(database, _STILL_RUNNING):
        replaced = schema.restore(options.backup, database)
    if replaced:
        print(f"The database that it replaces is kept as {replaced}.")
    print(f"Restored {options.backup}. Start the bot: it pauses any match that has lost something, and says so.")
