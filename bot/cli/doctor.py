"""`doctor`: check the settings, the database and the token."""

import shutil
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

import discord

from bot import settings
from bot.chat.core import invite_link
from bot.cli import portal
from bot.cli.printing import warn
from bot.cli.run import plain_errors
from bot.game import Refusal
from bot.store import schema

_BYTES_NEEDED = 100_000_000


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="don't ask Discord about the token")


def main(options: Namespace) -> None:
    chosen = settings.load()
    warn(chosen.warnings)
    faults = []
    checks = {"Database": partial(_database, chosen.database), "Token": partial(_token, chosen, options.offline)}
    for name, check in checks.items():
        try:
            print(f"{name}: {check()}")
        except Refusal as refusal:
            faults.append(f"{name}: {refusal}")
    if faults:
        raise Refusal("\n".join(faults))


def _database(path: Path) -> str:
    folder = _nearest_existing_parent(path)
    if not folder.is_dir() or shutil.disk_usage(folder).free < _BYTES_NEEDED:
        raise Refusal(f"{folder} is not a folder with 100 MB free. Make room, or set STARS_DATABASE to another place.")
    if not path.exists():
        return f"{path} will be made on the first run."
    schema.check_readable(path)
    damage = schema.damage(path)
    if damage:
        raise Refusal(f"{path} is damaged ({damage[0]}). Stop the bot and restore a backup.")
    return f"{path} is sound."


def _nearest_existing_parent(path: Path) -> Path:
    return next(parent for parent in path.resolve().parents if parent.exists())


def _token(chosen: settings.Settings, offline: bool) -> str:
    token = chosen.usable_token()
    if offline:
        return "it is set, and was not tried."

    async def look(client: discord.Client) -> str:
        assert client.application
        warn(portal.switches_to_flip(client.application))
        return f"it works, for {client.user}. Invite the bot with {invite_link(client)}"

    with plain_errors():
        return portal.ask(token, look)
