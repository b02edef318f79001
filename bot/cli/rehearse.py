"""`rehearse`: play the real bot in a browser, against stand-ins."""

import asyncio
import webbrowser
from argparse import ArgumentParser, Namespace

import simcord

from bot.game import Refusal
from bot.rehearsal.table import TIPS, seated


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=("stars", "saturn"), default="stars")
    parser.add_argument("--seed", type=int, help="make the stand-ins repeatable")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def main(options: Namespace) -> None:
    async def rehearse() -> None:
        async with seated(options.game, options.seed) as preview:
            print(
                f"{TIPS[options.game]}\n\n{preview.url}\n\nOnly this computer can open that address. "
                "Press Ctrl+C to stop.",
                flush=True,
            )
            if not options.no_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()

    try:
        asyncio.run(rehearse())
    except simcord.SetupError as error:
        raise Refusal(f"{error}\nFrom a checkout, `python3 run.py rehearse` installs what it needs.") from None
