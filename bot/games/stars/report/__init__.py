"""A match as one web page, as far as it is revealed.

Every round is drawn and worded here. The page's script only chooses what to show, so without it the last round shows.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot import pages
from bot.games.stars import picture
from bot.games.stars.pictures import geometry, palette
from bot.games.stars.posts import scenes
from bot.games.stars.posts.phrases import TITLES, amount, unescaped_names
from bot.games.stars.report import charts, holders, rounds, sky, stakes, standings, verdict
from bot.games.stars.rules.scoring import CONDITIONS
from bot.games.stars.views import PublicView
from bot.pages.channels import Viewpoint, channel
from bot.pages.death_match import DeathMatch
from bot.post import Picture


class _Proof(NamedTuple):
    picture: Picture
    seat: int
    claim: str
    tied_with: str
    evidence: str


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
    return pages.render(
        "match.html",
        view=view,
        titles=TITLES,
        palette=palette,
        geometry=geometry,
        verdict=verdict.of(view),
        sky=sky.drawn(view),
        rounds=[rounds.told(view, results, number) for number in range(len(view.reveals))],
        seats=standings.seats(view, results),
        charts=charts.drawn(view, results),
        turns=stakes.by_round(view),
        proofs=[
            (proof, pages.embedded(proof.picture.filename, picture.draw(proof.picture))) for proof in _proofs(view)
        ],
        viewpoints=viewpoints,
        death_match=death_match,
    )


def proofs(view: PublicView) -> Iterator[Picture]:
    return (proof.picture for proof in _proofs(view))


def _proofs(view: PublicView) -> Iterator[_Proof]:
    result = verdict.standing_result(view)
    if result is None:
        return
    for condition in CONDITIONS:
        leaders = result.leaders[condition]
        for seat in leaders[: scenes.MOST_PROOFS]:
            others = [other for other in leaders if other != seat]
            yield _Proof(
                picture=scenes.proof(view, result, condition, seat),
                seat=seat,
                claim=f"{TITLES[condition]}: {amount(view.sky, result, seat, condition)}",
                tied_with=holders.names_now(view, others) if others else "",
                evidence=scenes.evidence(view.sky, result, condition, seat),
            )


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
    candidates = view.still_in_danger(result)
    title = "Tied for elimination" if len(candidates) > 1 else "Elimination candidate"
    yield f"{title}: {unescaped_names(view, candidates)}"
