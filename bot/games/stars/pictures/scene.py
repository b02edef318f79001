"""What a picture shows, as data that waits in a post until it is sent."""

from collections.abc import Sequence

from bot.canvas import WIDTH, legible
from bot.game import Model
from bot.games.stars.rules.ownership import Owners
from bot.games.stars.rules.scoring import Condition
from bot.games.stars.rules.star_map import StarMap
from bot.post import Picture

SMALL = 750
LARGE = 960


class Standing(Model):
    """How the match would end if it ended now."""

    leaders: dict[Condition, tuple[int, ...]]
    tokens: tuple[int, ...]
    candidates: tuple[int, ...]


class Scene(Model):
    sky: StarMap
    title: str
    subtitle: str = "A star's digit is its size: how many can own it"
    pixels: int = WIDTH
    names: tuple[str, ...] = ()
    owners: Owners = {}
    seat: int | None = None
    """Whose colour the `lit` stars take. The rest are dimmed."""
    lit: tuple[str, ...] = ()
    ringed: tuple[str, ...] = ()
    trail: tuple[str, ...] = ()
    ruler: tuple[str, ...] = ()
    loop: tuple[str, ...] = ()
    frames: tuple[tuple[str, Owners], ...] = ()
    """For an animation, each frame's title and owners."""
    costs: dict[str, int] | None = None
    """The further sparks that would own each star."""
    draft: dict[str, int] = {}
    """Bids that are not placed yet."""
    joined: tuple[str, ...] = ()
    """Every link among these stars is part of the proof."""
    before: Owners | None = None
    """The owners a round earlier, if changes are to be marked."""
    new_ties: tuple[str, ...] = ()
    sparks: tuple[int | None, ...] = ()
    standing: Standing | None = None
    remark: str = ""
    """Shown opposite the title."""
    panels: tuple["Scene", ...] = ()
    """Views of this same sky, which are drawn side by side in its place."""

    def picture(self, name: str, alt: str) -> Picture:
        filename = f"{name}.gif" if self.frames else f"{name}.png"
        return Picture(game="stars", filename=filename, alt=alt, scene=self.model_dump(exclude_defaults=True))

    def gained(self, star: str) -> list[int]:
        if self.before is None:
            return []
        return [seat for seat in self.owners.get(star, ()) if seat not in self.before.get(star, ())]

    def lost(self, star: str) -> list[int]:
        if self.before is None:
            return []
        return [seat for seat in self.before.get(star, ()) if seat not in self.owners.get(star, ())]


def labels(names: Sequence[str]) -> list[str]:
    """Each name as far as it can be drawn. Where too little is left, the player's place in every list stands in."""
    drawn = [legible(name) for name in names]
    chosen = []
    for seat, (name, left) in enumerate(zip(names, drawn, strict=True)):
        is_whole = left == " ".join(name.split())
        is_enough = _letters(left) * 2 > _letters(name) and drawn.count(left) == 1
        chosen.append(left if left and (is_whole or is_enough) else f"Player {seat + 1}")
    return chosen


def _letters(text: str) -> int:
    return sum(character.isalnum() for character in text)
