"""A match as one web page, as far as it is revealed.

Every round is drawn and worded here. The page's script only chooses what to show, so without it the last round shows.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot import pages
from bot.games.stars import picture
from bot.games.stars.pictures import geometry, palette
from bot.games.stars.posts import scenes
from bot.games.stars.posts.phrases import TITLES, amount, unescaped_names
from bot.games.stars.report import charts, rounds, sky, stakes, standings, verdict
from bot.games.stars.rules.scoring import CONDITIONS
from bot.games.stars.views import PublicView
from bot.pages.channels import Viewpoint, channel
from bot.pages.death_match import DeathMatch
from bot.post import Picture


def page(
    view: PublicView,
    channels: Mapping[str, Sequence[Any]] | None = None,
    viewpoints: Sequence[Viewpoint] = (),
    death_match: DeathMatch | None = None,
) -> str:
    """`channels` or `viewpoints` add a transcript: see `rehearsal.transcript`."""
    if channels:
        every_channel = [channel(name, messages) for name, messages in channels.items()]
        viewpoints = [*viewpoints, Viewpoint("Channels", "Every channel.", every_channel)]
    results = standings.results(view)
    seats = standings.seats(view, results)
    return pages.render(
        "match.html",
        view=view,
        titles=TITLES,
        palette=palette,
        geometry=geometry,
        verdict=verdict.of(view),
        sky=sky.drawn(view),
        rounds=[rounds.told(view, results, number) for number in range(len(view.reveals))],
        seats=seats,
        charts=charts.drawn(view, results),
        stakes=stakes.latest(view),
        data={"stars": stakes.by_round(view), "names": [seat.name for seat in seats]},
        proofs=[(pages.embedded(proof.filename, picture.draw(proof)), proof.alt) for proof in proofs(view)],
        viewpoints=viewpoints,
        death_match=death_match,
    )


def proofs(view: PublicView) -> Iterator[Picture]:
    result = verdict.standing_result(view)
    if result is None:
        return
    for condition in CONDITIONS:
        for seat in result.leaders[condition][: scenes.MOST_PROOFS]:
            yield scenes.proof(view, result, condition, seat)


def outcome(view: PublicView, *, with_evidence: bool = False) -> Iterator[str]:
    """The result, as plain text."""
    result = verdict.standing_result(view)
    if result is None:
        return
    for condition, leaders in result.leaders.items():
        line = f"{TITLES[condition]}: {unescaped_names(view, leaders)}"
        if leaders:
            how = "tied with" if len(leaders) > 1 else "with"
            line += f", {how} {amount(view.sky, result, leaders[0], condition)}"
        yield line
        winner = result.winner(condition)
        if with_evidence and winner is not None:
            yield f"  {scenes.evidence(view.sky, result, condition, winner)}"
    yield f"Tokens of Life: {unescaped_names(view, result.tokens)}"
    candidates = verdict.still_in_danger(view, result)
    title = "Tied for elimination" if len(candidates) > 1 else "Elimination candidate"
    yield f"{title}: {unescaped_names(view, candidates)}"
