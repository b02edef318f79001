"""`score`: the result of a match, from its sheet."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.cli import user_files
from bot.cli.printing import warn
from bot.games.stars import picture, report
from bot.games.stars.pictures.scene import labels
from bot.games.stars.posts import scenes
from bot.games.stars.posts.finale import other_rulings
from bot.games.stars.posts.phrases import distances
from bot.games.stars.rules.scoring import Result
from bot.games.stars.sheets.bid_sheet import read_sheet_with_warnings
from bot.games.stars.sheets.export import as_json
from bot.games.stars.views import PublicView


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="a log or a totals sheet, as CSV or xlsx")
    user_files.add_map_and_rules(parser)
    parser.add_argument("--json", action="store_true", help="print only JSON")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="also write the pictures and a report page here")


def main(options: Namespace) -> None:
    sky, map_warnings = user_files.map_with_warnings(options.map)
    settings = user_files.rules_at(options.rules)
    view, sheet_warnings = user_files.read(options.sheet, lambda data: read_sheet_with_warnings(data, sky, settings))
    assert view.result
    notes = list(other_rulings(view, view.result))
    warnings = [*map_warnings, *sheet_warnings]
    page = _write(options.out, view, view.result) if options.out else None
    if page:
        warnings += _undrawn_names(view)
    warn(warnings)
    if options.json:
        figures = as_json(view, view.result)
        if notes:
            figures["other_rulings"] = notes
        if warnings:
            figures["warnings"] = warnings
        print(json.dumps(figures, indent=1))
        return
    show(view, view.result)
    for note in notes:
        print(note)
    if page:
        print(f"Wrote the pictures and {page}")


def _undrawn_names(view: PublicView) -> list[str]:
    names = [player.name for player in view.players]
    return [
        f"The pictures can't draw the name {name}, so they say {label}."
        for name, label in zip(names, labels(names), strict=True)
        if label != name
    ]


def show(view: PublicView, result: Result) -> None:
    console = Console()
    with console.capture() as table:  # on a closed pipe, rich would exit with an error
        console.print(_table(view, result))
    print(table.get())
    if not view.last.is_final:
        print(f"The match is not finished. If it had ended after round {view.last.round}:")
    print(*report.outcome(view, with_evidence=True), sep="\n")


def _table(view: PublicView, result: Result) -> Table:
    table = Table(
        "Player", "Largest", "Path", "Distance", "Enclosed", "Links", "Sparks", "Garnets", box=None, pad_edge=False
    )
    for seat, (player, own) in enumerate(zip(view.players, result.measures, strict=True)):
        sparks = "?" if result.sparks[seat] is None else result.sparks[seat]
        cells = (
            player.name,
            own.largest,
            own.path,
            distances(view.sky, result)[seat],
            own.enclosed,
            own.connections,
            sparks,
            result.garnets[seat],
        )
        table.add_row(*(Text(str(cell)) for cell in cells))
    return table


def _write(folder: Path, view: PublicView, result: Result) -> Path:
    pictures = [scenes.owners(view), *report.proofs(view)]
    if view.last.round:
        pictures.append(scenes.film(view))
    pictures += [scenes.constellation(view, seat, own.stars, "Stars") for seat, own in enumerate(result.measures)]
    for each in pictures:
        user_files.write(folder / each.filename, picture.draw(each))
    return user_files.write(folder / "index.html", report.page(view))
