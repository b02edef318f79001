"""The rules' picture: one small constellation on the match's own map, measured in each of the four ways."""

from itertools import combinations, islice
from typing import NamedTuple

from bot.games.stars.pictures.scene import LARGE, Scene
from bot.games.stars.posts.alt_text import fitted
from bot.games.stars.posts.phrases import amount, stars
from bot.games.stars.posts.scenes import evidence, proving
from bot.games.stars.rules.outlines import mask, members, web_of
from bot.games.stars.rules.scoring import CONDITIONS, Condition, Result, score
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.stand_in.rings import rings_of
from bot.post import Picture
from bot.text import listed

_LOOPS_COMPARED = 24
_STARS_WITHOUT_A_LOOP = 4
_NOTHING = {
    "path": "No two stars are linked",
    "distance": "No two stars are linked",
    "enclosed": "No loop goes round a star",
}


class _Example(NamedTuple):
    owned: set[str]
    shown: set[str]
    """With the stars that they enclose."""


def picture(sky: StarMap) -> Picture:
    owned, shown = _small_loop(sky) or _small_constellation(sky)
    part = _part(sky, shown)
    result = score(part, Settings(), dict.fromkeys(sorted(owned), (0,)), [None])
    panels = tuple(_panel(part, result, condition) for condition in CONDITIONS)
    subtitle = "An example from this map, if you owned the red stars"
    scene = Scene(sky=part, title="The four conditions", subtitle=subtitle, panels=panels, pixels=LARGE)
    sentences = [f"The four conditions, for somebody who owns {stars(sorted(owned))}."]
    for condition, panel in zip(CONDITIONS, panels, strict=True):
        reason = evidence(part, result, condition, 0) if result.leaders[condition] else f"{_NOTHING[condition]}."
        sentences.append(f"{panel.title}. {reason}")
    return scene.picture("conditions", fitted(sentences))


def _panel(part: StarMap, result: Result, condition: Condition) -> Scene:
    own = result.measures[0]
    subtitles = {
        "largest": "Joined in one constellation",
        "path": f"Shortest way, {listed(own.route[:1] + own.route[-1:], 'to')}",
        "distance": f"Straight from {listed(own.ends, 'to')}",
        "enclosed": "The sizes inside the loop",
    }
    title = f"{condition.capitalize()}: {amount(part, result, 0, condition)}"
    if not result.leaders[condition]:
        return Scene(sky=part, title=title, subtitle=_NOTHING[condition], seat=0, lit=own.stars)
    return proving(Scene(sky=part, title=title, subtitle=subtitles[condition], seat=0, lit=own.stars), own, condition)


def _small_loop(sky: StarMap) -> _Example | None:
    """The clearest of the shortest loops that enclose anything. The richest is left out, as it could be a plan."""
    web = web_of(sky)
    reach = [mask(star for _, star in around) for around in web.neighbours]
    sizes = [sky.stars[letter].size for letter in web.letters]
    enclosing = (ring for ring in rings_of(web, reach, sizes) if ring.enclosed)
    rings = list(islice(enclosing, _LOOPS_COMPARED))
    richest = max((ring.enclosed for ring in rings), default=0)
    poorer = [ring for ring in rings if ring.enclosed < richest]

    def letters(stars: int) -> set[str]:
        return {web.letters[star] for star in members(stars)}

    examples = [_Example(letters(ring.stars), letters(ring.stars | ring.inside)) for ring in poorer or rings]
    return max(examples, key=lambda example: _clearance(sky, example), default=None)


def _clearance(sky: StarMap, example: _Example) -> float:
    """How near a star comes to another, or to the loop, for the example's width. Both lengths are squared."""
    between_stars = [sky.square(*pair) for pair in combinations(example.shown, 2)]
    to_the_loop = [
        sky.side(link, star) ** 2 / sky.square(*link)
        for link in sky.links_among(example.owned)
        for star in example.shown
        if sky.beside(link, star)
    ]
    return min([*between_stars, *to_the_loop]) / max(between_stars)


def _small_constellation(sky: StarMap) -> _Example:
    """Grown along the shortest links. On a map with none, it is the two closest stars."""
    pairs = sorted(sky.links or combinations(sky.stars, 2), key=lambda pair: sky.square(*pair))
    owned = set(pairs[0])
    while len(owned) < _STARS_WITHOUT_A_LOOP:
        outward = [link for link in sky.links if len(owned.intersection(link)) == 1]
        if not outward:
            break
        owned.update(min(outward, key=lambda link: sky.square(*link)))
    return _Example(owned, owned)


def _part(sky: StarMap, shown: set[str]) -> StarMap:
    part = {
        letter: star.model_copy(update={"reach": tuple(other for other in star.reach if other in shown)})
        for letter, star in sky.stars.items()
        if letter in shown
    }
    return StarMap(name=sky.name, unit=sky.unit, stars=part)
