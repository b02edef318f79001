"""The lines that help a player to judge a move."""

from collections.abc import Iterable

from bot.games.saturn.picture.scene import side
from bot.games.saturn.rules.board import RINGS, Ball
from bot.games.saturn.rules.marks import BEARING_ON, Mark, load_ranges, past_limits
from bot.games.saturn.rules.position import STRIKES, Position
from bot.games.saturn.views import View
from bot.text import count, listed

SIGNS: dict[Mark, str] = {"holds": "✅", "risky": "⚠️", "falls": "💥"}
VERDICTS: dict[Mark, str] = {
    "holds": "✅ It **holds**, whatever the secret lean is.",
    "risky": "⚠️ It is **risky**: the secret lean decides whether it holds.",
    "falls": "💥 It **falls**, whatever the secret lean is.",
}


def shown_marks(view: View, balls: Iterable[Ball]) -> dict[Ball, Mark]:
    """There are none at a table that has turned them off."""
    return view.marks(balls) if view.options.marks else {}


def marked(label: str, mark: Mark | None) -> str:
    return f"{SIGNS[mark]} {label} · {mark}" if mark else label


def tally(marks: Iterable[Mark]) -> str:
    found = list(marks)
    return " · ".join(f"{sign} {mark}: {found.count(mark)}" for mark, sign in SIGNS.items() if mark in found)


def suggestions(view: View, balls: list[Ball]) -> dict[Ball, str]:
    """A label for each move that could complete what a player is typing."""
    marks = shown_marks(view, balls)
    labels = {ball: f"{ball} · " + count(ball.points, "point") for ball in balls}
    return {ball: marked(label, marks.get(ball)) for ball, label in labels.items()}


def why_it_would_fall(view: View, ball: Ball) -> str | None:
    """Only where the gauges would not show it."""
    if past_limits(view.position.board, view.ranges(ball)):
        return None
    return "Two tilts together would bring a ring down, even inside the gauges' limits."


def fall(view: View, position: Position) -> str:
    """What brought a ring down, in a position whose latest move is a miss."""
    miss = position.moves[-1]
    assert miss.grounded
    ring = RINGS[miss.grounded - 1]
    ranges = load_ranges(position, view.leans, miss.ball)
    sides = [side(hinge, low + high) for hinge, (low, high) in enumerate(ranges)]
    too_far = past_limits(position.board, ranges)
    if too_far:
        causes = listed(f"the {RINGS[hinge]} gauge too far {sides[hinge]}" for hinge in too_far)
        return f"It took {causes}, and the {ring} ring came down."
    causes = listed(f"the {RINGS[hinge]} gauge's to the {sides[hinge]}" for hinge in BEARING_ON[miss.grounded])
    return f"Two tilts together brought the {ring} ring down: {causes}."


def own_misses(view: View, seat: int) -> str | None:
    fallen = [move.ball for move in view.position.failures(seat) if move.ball]
    return f"Your misses on this board: {listed(fallen)}." if fallen else None


def last_chance(view: View, seat: int) -> str | None:
    if view.position.strikes(seat) != STRIKES - 1:
        return None
    return (
        "⚠️ **One more miss, pass or time-out, and you sit out** until somebody places a ball. "
        "If nobody does, the game ends."
    )
