"""The stakes on each star, as its size's channel shows them."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.audience import size_channel
from bot.game import Refusal
from bot.games.stars.posts import story
from bot.games.stars.rules.star_map import SIZES
from bot.games.stars.views import PublicView
from bot.post import Button, Post, control
from bot.text import lines


def auctions(view: PublicView, heading: str, only: Collection[str] | None = None) -> Iterator[Post]:
    """Of only these stars, or else of those that were just bid on. A button has the rest."""
    shown = only
    if shown is None:
        shown = {star for slip in view.last.slips for star in slip.bids}
    for size in SIZES:
        rows = [auction(view, star) for star in view.sky.of_size(size) if star in shown]
        is_due_each_round = only is None and view.sky.of_size(size)
        if rows or is_due_each_round:
            first_key = key(view) if view.last.round == 1 else None
            text = lines(f"## {heading} · size {size}", *rows or ["No bids."], first_key)
            rest = Button(label="All stakes", id=control("stakes", view.id, view.last.round, size))
            yield Post(to=size_channel(size), text=text, rows=((rest,),))


def all_stakes(view: PublicView, round: int, size: int) -> Post:
    if not 1 <= round <= view.last.round:
        raise Refusal(f"Round {round} was reopened, so those stakes no longer stand. `/stars star` has the latest.")
    then = replace(view, reveals=view.reveals[: round + 1])
    letters = view.sky.of_size(size)
    rows = [auction(then, star) for star in letters]
    return Post(text=lines(f"## Size {size} after round {round}", *story.changes(then, letters), *rows, key(view)))


def auction(view: PublicView, star: str) -> str:
    stakes = view.last.stakes
    bidders = sorted((seat for seat in view.seats if star in stakes[seat]), key=lambda seat: -stakes[seat][star])
    return f"**{star}:** {', '.join(_stake(view, star, seat) for seat in bidders) or 'no stakes'}"


def key(view: PublicView) -> str:
    marks = "⭐ would own it · ⚖️ tied out · " if view.has_aids else ""
    return f"-# {marks}(+) bid that round"


def _stake(view: PublicView, star: str, seat: int) -> str:
    last = view.last
    stake = f"{view.name(seat)} **{last.stakes[seat][star]}**"
    if star in last.slips[seat].bids:
        stake += f" (+{last.slips[seat].bids[star]})"
    if seat in last.owners[star]:
        return f"⭐{stake}"
    return f"⚖️{stake}" if seat in view.tied_out(last, star) else stake
