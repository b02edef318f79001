"""`erase`: remove an account or a server from the database, for good."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from functools import partial

from bot import settings
from bot.cli.run import alone_on
from bot.erasing import PLACEHOLDERS
from bot.game import Refusal
from bot.store import erasure, schema
from bot.text import clean, count, listed

_ID_LENGTHS = range(15, 20)
_CONFIRMATION = "erase"
_NOT_ERASED = 1
_STILL_RUNNING = (
    "The bot is running on {}, and would remember what was erased. "
    "Stop it, erase, and start it again. It catches up on what it missed."
)
_TABLES = {
    "actions": "Ids of messages and commands",
    "declines": "Declined seats",
    "destinations": "Channels that the bot writes to",
    "events": "Match events",
    "garnets": "Garnet ledger lines",
    "left_seats": "Seats that have ended",
    "live_posts": "Ids of Saturn's boards",
    "lobbies": "Next matches",
    "hosts": "Known hosts",
    "ties": "Confessional channels",
    "outbox": "Unsent posts",
    "places": "Channels, roles and contacts",
    "questions": "Unanswered previews and questions",
}


def describe(parser: ArgumentParser) -> None:
    whose = parser.add_mutually_exclusive_group(required=True)
    whose.add_argument("--account", type=_discord_id, metavar="ID", help="a person's id, which /privacy shows them")
    whose.add_argument("--server", type=_discord_id, metavar="ID", help="a server's id")
    parser.add_argument(
        "--name", action="append", default=[], help="another name of that person, to remove from every server's text"
    )
    parser.add_argument("--yes", action="store_true", help="erase without asking")
    parser.epilog = "Stop the bot first. It shows what would go, and then asks. It exits with 1 if you don't confirm."


def _discord_id(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) in _ID_LENGTHS and 0 < int(text) < PLACEHOLDERS):
        raise ArgumentTypeError(
            f"{clean(text)!r} is no Discord id. An id is a long number: turn on Developer Mode, and choose Copy ID."
        )
    return int(text)


def main(options: Namespace) -> int:
    whose, erase = _chosen(options)
    database = settings.load().database
    schema.check_readable(database)
    with alone_on(database, _STILL_RUNNING):
        found = erasure.preview(database, erase)
        if not found.deleted and not found.rewritten:
            raise Refusal(f"{database} holds nothing about {whose}. Check the id, and STARS_DATABASE.")
        print(f"To erase {whose} from {database}:", *_preview(found), sep="\n")
        print("  The daily backups: delete them all. The bot makes a new one when it starts")
        if not options.yes and not _confirmed():
            print("Nothing was erased. To erase without being asked, add --yes.")
            return _NOT_ERASED
        erasure.carry_out(database, erase)
        for daily in schema.daily_backups(database):
            daily.unlink()
    print(f"Erased {whose}. Messages that are already on Discord stay there, as do exports and other backups.")
    for backup in schema.backups(database):
        print(f"Delete this backup, which may still hold it: {backup}")
    return 0


def _chosen(options: Namespace) -> tuple[str, erasure.Erase]:
    names = [clean(name) for name in options.name]
    if not all(names):
        raise Refusal("A --name is empty. Give the name as Discord showed it.")
    if options.account:
        return f"account {options.account}", partial(erasure.account, account=options.account, other_names=names)
    if names:
        raise Refusal("--name goes with --account. Erasing a server removes every name in it.")
    return f"server {options.server}", partial(erasure.server, server=options.server)


def _preview(found: erasure.Erasure) -> Iterator[str]:
    if found.names:
        yield f"  Known as {listed(sorted(map(clean, found.names)))}"
    for verb, counts in (("delete", found.deleted), ("take the person out of", found.rewritten)):
        for table, number in sorted(counts.items()):
            what = _TABLES.get(table, table.capitalize())
            yield f"  {what}: {verb} {count(number, 'row')}"


def _confirmed() -> bool:
    if not sys.stdin or not sys.stdin.isatty():
        return False
    try:
        return input(f"This can't be undone. Type {_CONFIRMATION} to go on: ").strip().casefold() == _CONFIRMATION
    except EOFError:
        return False
