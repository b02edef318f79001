"""`backup`: a whole copy of the database."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot import settings
from bot.store import schema


def describe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "to", type=Path, nargs="?", metavar="PATH", help="a new file, or a folder (default: beside the database)"
    )


def main(options: Namespace) -> None:
    database = settings.load().database
    copy = options.to or database.parent
    if copy.is_dir():
        copy /= schema.dated_name(database)
    schema.back_up(database, copy)
    print(f"Wrote {copy}. It holds sealed bids and diaries, so keep it private.")
