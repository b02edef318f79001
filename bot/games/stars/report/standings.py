"""Each player's figures, as they stood after every round."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.games.stars.posts.phrases import distances
from bot.games.stars.report import holders
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.scoring import CONDITIONS, MEASURES, Measure, Result
from bot.games.stars.views import PublicView
from bot.text import count

Results = Sequence[Result | None]
"""By round. None where the measures are a secret."""
Changing = list[tuple[int, str]]
"""Text that depends on the round: each wording, after the round from which it holds."""


class Seat(NamedTuple):
    name: Changing
    sparks: Changing
    leads: Changing
    danger: Changing
    measures: list[Changing]


def results(view: PublicView) -> Results:
    earlier = [view.if_ended(reveal) for reveal in view.reveals[:-1]]
    if not view.last.is_final:
        return [*earlier, view.if_ended(view.last)]
    return [*earlier, None if view.phase is Phase.FINALE else view.result]


def seats(view: PublicView, results: Results) -> list[Seat]:
    figures = [_figures(view, result) for result in results]
    return [_seat(view, results, seat, [of_round[seat] for of_round in figures]) for seat in view.seats]


def _seat(view: PublicView, results: Results, seat: int, figures: list[list[str]]) -> Seat:
    numbers = range(len(results))
    return Seat(
        name=_changing(_name(view, seat, number) for number in numbers),
        sparks=_changing(_sparks(view, seat, number) for number in numbers),
        leads=_changing(_leads(view, results[number], seat, number) for number in numbers),
        danger=_changing(_danger(view, results[number], seat, number) for number in numbers),
        measures=[_changing(of_measure) for of_measure in zip(*figures, strict=True)],
    )


def _changing(texts: Iterable[str]) -> Changing:
    changes: Changing = []
    for number, text in enumerate(texts):
        if not changes or text != changes[-1][1]:
            changes.append((number, text))
    return changes


def _name(view: PublicView, seat: int, number: int) -> str:
    """The latest position belongs to whoever holds the seat now."""
    return view.players[seat].short_name if number == view.last.round else holders.name(view, seat, number)


def _sparks(view: PublicView, seat: int, number: int) -> str:
    if view.result and view.result.sparks[seat] is None:
        return ""
    return count(view.reveals[number].sparks[seat], "spark")


def is_void(view: PublicView, number: int) -> bool:
    """A cancelled match ends with nobody ahead and nobody in danger."""
    return view.phase is Phase.CANCELLED and number == view.last.round


def _leads(view: PublicView, result: Result | None, seat: int, number: int) -> str:
    if result is None or seat not in result.tokens or is_void(view, number):
        return ""
    verb = "won" if view.reveals[number].is_final else "leads"
    conditions = ", ".join(condition for condition in CONDITIONS if result.winner(condition) == seat)
    return f"★ {verb} {conditions}"


def _danger(view: PublicView, result: Result | None, seat: int, number: int) -> str:
    if result is None or is_void(view, number):
        return ""
    if not view.reveals[number].is_final:
        return "in danger" if number and seat in result.candidates else ""
    in_danger = view.still_in_danger(result)
    if seat not in in_danger:
        return ""
    return "the candidate" if len(in_danger) == 1 else "tied for elimination"


def _figures(view: PublicView, result: Result | None) -> list[list[str]]:
    """By seat and measure."""
    if result is None:
        return [["?"] * len(MEASURES) for _ in view.seats]
    lengths = [length.removesuffix(view.sky.unit).strip() for length in distances(view.sky, result)]
    return [[_figure(result, seat, measure, lengths[seat]) for measure in MEASURES] for seat in view.seats]


def _figure(result: Result, seat: int, measure: Measure, length: str) -> str:
    figure = length if measure == "distance" else str(result.measures[seat].of(measure))
    if measure != "connections" and result.winner(measure) == seat:
        return f"★{figure}"
    return figure
