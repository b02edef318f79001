"""`rehearse`: play the real bot in a browser, against stand-ins."""

import asyncio
import webbrowser
from argparse import ArgumentParser, Namespace

from bot.rehearsal.table import TIPS, own_page


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=("stars", "saturn"), default="stars")
    parser.add_argument("--seed", type=int, help="make the stand-ins repeatable")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def main(options: Namespace) -> None:
    async def rehearse() -> None:
        async with own_page(options.game, options.seed) as site:
            print(
                f"{TIPS[options.game]}\n\n{site.url}\n\nOnly this computer can open that address. "
                "Press Ctrl+C to stop.",
                flush=True,
            )
            if not options.no_browser:
                await asyncio.to_thread(webbrowser.open, site.url)
            await asyncio.Event().wait()  # until Ctrl+C

    asyncio.run(rehearse())
