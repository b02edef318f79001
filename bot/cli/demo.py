"""`demo`: the real bot hosts a match on a simulated server."""

import asyncio
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rich.console import Console

from bot.cli import score, user_files
from bot.games.stars import report
from bot.rehearsal import demo


def describe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("demo"), metavar="FOLDER", help="where to write index.html (default: demo)"
    )
    parser.add_argument("--seed", type=int, default=1, help="one seed always gives the same match")


def main(options: Namespace) -> None:
    console = Console(stderr=True, highlight=False)
    played = asyncio.run(demo.play(options.seed, lambda step: console.print(step, style="dim", markup=False)))
    html = report.page(played.view, viewpoints=played.viewpoints, death_match=played.death_match)
    page = user_files.write(options.out / "index.html", html)
    assert played.view.result
    print()
    score.show(played.view, played.view.result)
    print(f"\n{played.saturn}\n\nEvery post and picture: {page.resolve().as_uri()}")
