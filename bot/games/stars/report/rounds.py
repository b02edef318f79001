"""Each round in words: what changed, and every bid."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.games.stars.posts.phrases import TITLES
from bot.games.stars.posts.story import Line, upsets
from bot.games.stars.report import holders
from bot.games.stars.report.standings import Results, is_void
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.rules.scoring import CONDITIONS
from bot.games.stars.views import PublicView
from bot.text import count


class Row(NamedTuple):
    name: str
    bids: str
    remarks: list[str]
    gained: str
    lost: str
    sparks: int


class Round(NamedTuple):
    story: list[Line]
    rows: list[Row]


def told(view: PublicView, results: Results, number: int) -> Round:
    rows = [_row(view, number, seat) for seat in view.seats]
    if number == 0:
        sparks = count(view.settings.starting_sparks, "spark")
        return Round([Line(f"Everyone starts with {sparks} and no stars.")], rows)
    story = [
        *_corrections(view, number),
        *_end_called(view, number),
        *_new_leaders(view, results, number),
        *upsets(view, number, view.sky.stars, lambda seats: holders.names(view, seats, number)),
    ]
    return Round(story or [Line("No star was taken from anyone.")], rows)


def _corrections(view: PublicView, number: int) -> Iterator[Line]:
    if number in view.history.reopened:
        yield Line("A host reopened this round after it had closed.")
    for handover in view.history.handovers:
        if holders.first_round(handover) == number:
            yield Line(holders.told(handover), (handover.seat,))


def _new_leaders(view: PublicView, results: Results, number: int) -> Iterator[Line]:
    before = results[number - 1]
    after = results[number]
    if before is None or after is None or is_void(view, number):
        return
    for condition in CONDITIONS:
        was = before.winner(condition)
        now = after.winner(condition)
        if now == was:
            continue
        seats = tuple(seat for seat in (now, was) if seat is not None)
        change = "lost the sole lead" if now is None else "took the lead"
        yield Line(f"{TITLES[condition]}: {holders.names(view, seats[:1], number)} {change}.", seats)


def _end_called(view: PublicView, number: int) -> Iterator[Line]:
    final = view.reveals[number].final_round
    if final and not view.reveals[number - 1].final_round:
        yield Line(f"Sparks ran low, which made round {final} the final round.")


def _row(view: PublicView, number: int, seat: int) -> Row:
    reveal = view.reveals[number]
    before = stars_of(view.reveals[max(0, number - 1)].owners, seat)
    after = stars_of(reveal.owners, seat)
    return Row(
        name=holders.bidders(view, seat, number),
        bids=" ".join(f"{star}{amount}" for star, amount in reveal.slips[seat].bids.items()),
        remarks=list(_remarks(view, number, seat)),
        gained=" ".join(star for star in after if star not in before),
        lost=" ".join(star for star in before if star not in after),
        sparks=reveal.sparks[seat],
    )


def _remarks(view: PublicView, number: int, seat: int) -> Iterator[str]:
    reveal = view.reveals[number]
    if reveal.slips[seat].buy:
        yield "bought " + count(view.settings.buy_sparks, "spark")
    if reveal.discards[seat]:
        yield f"discarded {reveal.discards[seat]}"
    for amendment in view.history.amendments:
        if amendment.round == number and amendment.seat == seat:
            old = str(amendment.old) or "nothing"
            new = str(amendment.new) or "nothing"
            yield f"amended by a host: {old} became {new}"
