"""The sky's pictures in words, for a screen reader."""

from collections.abc import Iterable, Iterator

from bot.games.stars.pictures.scene import Scene, Standing, labels
from bot.games.stars.posts.phrases import TITLES, stars, unescaped_names
from bot.games.stars.rules.ownership import stars_of
from bot.games.stars.rules.star_map import SIZES, StarMap
from bot.games.stars.views import PublicView
from bot.text import count, listed

LONGEST = 1024
"""Discord's limit."""
_CUT_SHORT = " …"


def of_map(sky: StarMap, ringed: tuple[str, ...]) -> str:
    sizes = [f"Size {size}: {stars(sky.of_size(size))}." for size in SIZES if sky.of_size(size)]
    links = ", ".join("–".join(link) for link in sky.links) or "none"
    opening = f"The map {sky.name}: {len(sky.stars)} stars, joined by {count(len(sky.links), 'link')}."
    return fitted([opening, *_ringed(ringed), *sizes, f"Links: {links}."])


def of_owners(view: PublicView, scene: Scene) -> str:
    held = [star for star, seats in scene.owners.items() if seats]
    sentences = [f"{scene.title}: {len(held)} of {len(view.sky.stars)} stars are owned.", *_ringed(scene.ringed)]
    sentences += _stand_in_names(view, scene)
    if scene.standing:
        sentences += _standing(view, scene.standing)
    if scene.new_ties:
        sentences.append(f"New ties: {stars(scene.new_ties)}.")
    sentences += [_holding(view, scene, seat) for seat in view.seats]
    return fitted(sentences)


def of_costs(costs: dict[str, int]) -> str:
    by_cost: dict[int, list[str]] = {}
    for star, cost in costs.items():
        by_cost.setdefault(cost, []).append(star)
    groups = [f"{cost} for {stars(by_cost[cost])}" for cost in sorted(by_cost)]
    return f"The cost in sparks of each other star: {'; '.join(groups) or 'none is left'}."


def fitted(sentences: Iterable[str]) -> str:
    """As many whole sentences as Discord takes."""
    first, *rest = sentences
    text = first[:LONGEST]
    for sentence in rest:
        longer = f"{text} {sentence}"
        if len(longer + _CUT_SHORT) > LONGEST:
            return (text + _CUT_SHORT)[:LONGEST]
        text = longer
    return text


def _ringed(ringed: tuple[str, ...]) -> list[str]:
    return [f"Ringed: {listed(ringed)}."] if ringed else []


def _stand_in_names(view: PublicView, scene: Scene) -> Iterator[str]:
    for player, label in zip(view.players, labels(scene.names), strict=True):
        if label not in player.short_name:
            yield f"{player.name} is shown as {label}."


def _standing(view: PublicView, standing: Standing) -> Iterator[str]:
    for condition, seats in standing.leaders.items():
        if len(seats) == 1:
            yield f"{TITLES[condition]}: {unescaped_names(view, seats)} leads."
    if len(standing.candidates) == 1:
        yield f"{unescaped_names(view, standing.candidates)} would be the candidate."
    elif standing.candidates:
        yield f"{len(standing.candidates)} players would tie for elimination."


def _holding(view: PublicView, scene: Scene, seat: int) -> str:
    gained = [star for star in view.sky.stars if seat in scene.gained(star)]
    lost = [star for star in view.sky.stars if seat in scene.lost(star)]
    facts = [f"{view.players[seat].short_name} owns {stars(stars_of(scene.owners, seat))}"]
    if gained:
        facts.append(f"gained {stars(gained)}")
    if lost:
        facts.append(f"lost {stars(lost)}")
    return ", ".join(facts) + "."
