"""Whole matches without Discord, for judging a map, the settings or a stand-in."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.game import Player
from bot.games.stars.rules.bids import Allowance, Slip
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.rounds import Reveal, opening, settle
from bot.games.stars.rules.scoring import CONDITIONS, Result
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.views import PublicView, SeatView

Bidder = Callable[[SeatView, int], Slip]


def play(sky: StarMap, settings: Settings, bidders: Sequence[Bidder], seed: int) -> tuple[Reveal, Result]:
    """One match under the full rules, with garnets for one purchase each, as in a rehearsal."""
    players = tuple(Player(account=None, name=f"Seat {seat + 1}") for seat in range(len(bidders)))
    start = (opening(sky, settings, len(players)),)
    view = PublicView(
        sky=sky, settings=settings, players=players, phase=Phase.BIDDING, round=1, reveals=start, result=None
    )
    while not view.last.is_final:
        slips = []
        for seat, bidder in enumerate(bidders):
            garnets = settings.buy_price * (1 - sum(reveal.slips[seat].buy for reveal in view.reveals))
            allowance = Allowance(sky, settings, view.round, view.last.sparks[seat], Slip(), garnets)
            slips.append(bidder(SeatView(public=view, seat=seat, allowance=allowance), seed))
            allowance.check(slips[-1])
        view = replace(view, round=view.round + 1, reveals=(*view.reveals, settle(sky, settings, view.last, slips)))
    return view.last, view.if_ended(view.last)


def summarise(sky: StarMap, matches: Sequence[tuple[Reveal, Result]]) -> dict[str, Any]:
    def share(times: int) -> float:
        return round(times / len(matches), 3)

    rounds, results = [last.round for last, _ in matches], [result for _, result in matches]
    fates = {
        condition: Counter(min(len(result.leaders[condition]), 2) for result in results) for condition in CONDITIONS
    }
    proofs = Counter(star for result in results for star in set(_winning_stars(result)))
    return {
        "map": sky.name,
        "matches": len(matches),
        "rounds": {"shortest": min(rounds), "mean": round(sum(rounds) / len(rounds), 1), "longest": max(rounds)},
        "conditions": {
            name: {"won": share(fate[1]), "tied": share(fate[2]), "empty": share(fate[0])}
            for name, fate in fates.items()
        },
        "tokens": round(sum(len(result.tokens) for result in results) / len(results), 2),
        "vote": share(sum(len(result.candidates) > 1 and bool(result.tokens) for result in results)),
        "host_decides": share(sum(len(result.candidates) > 1 and not result.tokens for result in results)),
        "deciding_stars": {star: share(proofs[star]) for star in sorted(sky.stars, key=lambda star: -proofs[star])},
    }


def _winning_stars(result: Result) -> Iterator[str]:
    """The stars that a winning path, distance or loop depends on: its ends, or the loop itself."""
    for condition in ("path", "distance", "enclosed"):
        if (seat := result.winner(condition)) is not None:
            own = result.measures[seat]
            yield from {"path": own.route[:1] + own.route[-1:], "distance": own.ends, "enclosed": own.loop}[condition]
