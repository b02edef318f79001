"""`map`: check, draw, generate or trace a star map."""

import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bot.cli import user_files
from bot.files import located
from bot.game import Refusal
from bot.games.stars import picture
from bot.games.stars.map_maker import generate
from bot.games.stars.posts import scenes
from bot.games.stars.rules.map_check import warnings
from bot.pages import trace


def describe(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="job", required=True)
    check = jobs.add_parser("check", help="list a map's errors and warnings")
    draw = jobs.add_parser("draw", help="check a map, and draw it")
    for job in (check, draw):
        job.add_argument(
            "map", type=Path, nargs="?", metavar="MAP", help="JSON, CSV or xlsx (default: the standard map)"
        )
    draw.add_argument("--out", type=Path, default=Path("map.png"), help="a .png file, or a folder for map.png")
    make = jobs.add_parser("generate", help="make a fresh map with no crossings")
    make.add_argument("--seed", type=int, default=0, help="one seed always gives the same map")
    make.add_argument("--out", type=Path, metavar="FILE", help="write the JSON here instead of printing it")
    tracing = jobs.add_parser("trace", help="copy a map from its picture, in your browser")
    tracing.add_argument("picture", type=Path, nargs="?", metavar="PICTURE", help="(default: choose it on the page)")
    tracing.add_argument("--out", type=Path, metavar="FILE", help="write the page here instead of opening it")


def main(options: Namespace) -> None:
    if options.job == "generate":
        _generate(options.seed, options.out)
        return
    if options.job == "trace":
        _trace(options.picture, options.out)
        return
    sky = user_files.map_at(options.map)
    print(f"{sky.name} can be played: {len(sky.stars)} stars and {len(sky.links)} links.")
    for warning in warnings(sky):
        print(f"Warning: {warning}")
    if options.job == "draw":
        path = options.out if options.out.suffix.lower() == ".png" else options.out / "map.png"
        user_files.write(path, picture.draw(scenes.bare_map(sky)))
        print(f"Wrote {path}")


def _generate(seed: int, out: Path | None) -> None:
    text = generate(seed).model_dump_json(indent=1)
    if out:
        user_files.write(out, text)
        print(f"Wrote {out}")
    else:
        print(text)


def _trace(source: Path | None, out: Path | None) -> None:
    if source and out and source.resolve() == out.resolve():
        raise Refusal(f"{out}: That is the picture itself. Give the page a name that ends in .html.")
    html = _page_with(source) if source else trace.page()
    if out:
        print(f"Wrote {user_files.write(out, html)}. Open it in a browser.")
        return
    address = user_files.write(Path("map-trace.html"), html).resolve().as_uri()
    print(f"If your browser does not open, give it this address: {address}", flush=True)
    webbrowser.open(address)


def _page_with(source: Path) -> str:
    try:
        with located(source), source.open("rb") as file:
            return trace.page(file.read(trace.MAX_PICTURE_BYTES + 1))
    except OSError:
        raise Refusal(f"{source}: It cannot be read. Check the path, and that you may open the file.") from None
