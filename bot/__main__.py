"""The `when-stars-align` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

import truststore

from bot.cli.printing import until_the_reader_leaves
from bot.game import Refusal

COMMANDS = {
    "run": "host on Discord, with the token from .env",
    "setup": "get a token and add the bot to your server, step by step",
    "autostart": "start the bot whenever you log in, or stop doing so",
    "demo": "watch the bot host a match on a simulated server; no token needed",
    "rehearse": "play against stand-ins in your browser; no token needed",
    "score": "score a bid sheet",
    "balance": "check whether a Saturn position holds",
    "map": "check, draw or generate a star map, or trace one from its picture",
    "simulate": "see what kind of match a map and settings make",
    "verify": "replay stored or exported matches under today's rules",
    "backup": "copy the database, even while the bot runs",
    "restore": "put a backup in the database's place",
    "erase": "remove an account or a server from the database, after a preview",
    "doctor": "check the settings, the database and the token",
}
_WRITE_SECRETS = ("run", "backup", "restore", "erase")
_NEEDS_SYSTEM_CERTIFICATES = sys.platform != "linux"
"""On Linux, Python has them already, and truststore would read them again for every connection."""
_OWNER_ONLY = 0o077
_REFUSED = 2
_INTERRUPTED = 130  # what a shell reports for Ctrl+C


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console may not know a player's name
    if _NEEDS_SYSTEM_CERTIFICATES:
        truststore.inject_into_ssl()  # before aiohttp is imported, which makes its context at once
    chosen = arguments[0] if arguments else None
    try:
        options = _parser(chosen).parse_args(arguments or ["--help"])  # its imports leave time for a Ctrl+C
        with until_the_reader_leaves(), ExitStack() as afterwards:
            if chosen in _WRITE_SECRETS:  # all that they make is for this user alone, even the lock and its folder
                before = os.umask(_OWNER_ONLY)
                afterwards.callback(os.umask, before)
            return int(options.main(options) or 0)
        return 0  # the pipe was closed
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="when-stars-align", description="Host When Stars Align and Saturn on Discord."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        sentence = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=sentence)
        if name == chosen:  # only this one is imported, so `run` never loads the simulator
            module = import_module(f"bot.cli.{name}")
            module.describe(command)
            command.set_defaults(main=module.main)
    return parser


if __name__ == "__main__":
    sys.exit(main())
