"""A player's private steps toward a move: a size, then a hole, then Place."""

from collections.abc import Iterable

from bot.games.saturn import phrases
from bot.games.saturn.rules.balance import rest
from bot.games.saturn.rules.board import RINGS, SIZES, WEIGHTS, Ball, plus
from bot.games.saturn.rules.marks import Mark, past_limits
from bot.games.saturn.rules.position import STRIKES
from bot.games.saturn.scenes import board_picture
from bot.games.saturn.views import View
from bot.post import Button, Menu, Post, Row, control
from bot.text import count, lines, listed

_SIGNS: dict[Mark, str] = {"holds": "✅", "risky": "⚠️", "falls": "💥"}
_VERDICTS: dict[Mark, str] = {
    "holds": "✅ It **holds**, whatever the secret lean is.",
    "risky": "⚠️ It is **risky**: the secret lean decides whether it holds.",
    "falls": "💥 It **falls**, whatever the secret lean is.",
}


def picker(view: View, seat: int, weight: int, chosen: Ball | None) -> Post:
    """Choose a hole. Once one is chosen it can be placed, or changed."""
    balls = [ball for ball in view.position.options(seat) if ball.weight == weight]
    marks = view.marks(balls)
    rows = (*_hole_menus(view, balls, marks), sizes(view, seat, weight))
    if chosen is None:
        text = lines(f"Where does your **{SIZES[weight - 1]}** ball go?", _outlook(marks))
    else:
        text = _judgement(view, chosen, marks.get(chosen))
        rows = ((_place_button(view, chosen, marks.get(chosen)),), *rows)
    return Post(
        text=lines(text, _own_misses(view, seat), last_chance(view, seat)),
        picture=board_picture(view, trying=chosen, marks=marks),
        rows=rows,
    )


def trial(view: View, ball: Ball) -> str | None:
    """What the ball would do, where the loads are no secret."""
    if view.loads is None:
        return None
    board = view.position.board
    resting = rest(board, plus(view.loads, board.load(ball)))
    if resting.grounded is None:
        return lines("✅ It would hold.", phrases.clearances(resting))
    verdict = f"💥 The {RINGS[resting.grounded - 1]} ring would come down."
    return lines(verdict, _why_it_would_fall(view, ball), phrases.clearances(resting))


def sizes(view: View, seat: int, chosen: int | None) -> tuple[Button, ...]:
    return tuple(
        Button(
            label=size.capitalize(),
            id=control("saturn.ball", view.id, view.turn, weight),
            style="primary",
            disabled=not left or weight == chosen,
        )
        for weight, size, left in zip(WEIGHTS, SIZES, view.position.hand(seat), strict=True)
    )


def _marked(label: str, mark: Mark | None) -> str:
    return f"{_SIGNS[mark]} {label} · {mark}" if mark else label


def _tally(marks: Iterable[Mark]) -> str:
    found = list(marks)
    return " · ".join(f"{sign} {mark}: {found.count(mark)}" for mark, sign in _SIGNS.items() if mark in found)


def suggestions(view: View, balls: list[Ball]) -> dict[Ball, str]:
    """A label for each move that could complete what a player is typing."""
    marks = view.marks(balls)
    labels = {ball: f"{ball} · " + count(ball.points, "point") for ball in balls}
    return {ball: _marked(label, marks.get(ball)) for ball, label in labels.items()}


def _why_it_would_fall(view: View, ball: Ball) -> str | None:
    """Only where the gauges would not show it."""
    if past_limits(view.position.board, view.ranges(ball)):
        return None
    return "Two tilts together would bring a ring down, even inside the gauges' limits."


def _own_misses(view: View, seat: int) -> str | None:
    fallen = [move.ball for move in view.position.failures(seat) if move.ball]
    return f"Your misses on this board: {listed(fallen)}." if fallen else None


def last_chance(view: View, seat: int) -> str | None:
    if view.position.strikes(seat) != STRIKES - 1:
        return None
    return (
        "⚠️ **One more miss, pass or time-out, and you sit out** until somebody places a ball. "
        "If nobody does, the game ends."
    )


def _outlook(marks: dict[Ball, Mark]) -> str:
    if marks and set(marks.values()) == {"falls"}:
        return "💥 It falls in every hole. Try another size."
    return _tally(marks.values())


def _judgement(view: View, ball: Ball, mark: Mark | None) -> str:
    verdict = _VERDICTS[mark] if mark else None
    why = _why_it_would_fall(view, ball) if mark == "falls" else None
    return lines(
        f"**{str(ball).capitalize()}**, for {count(ball.points, 'point')}. It is not played until you tap Place.",
        trial(view, ball) or lines(verdict, why),
    )


def _place_button(view: View, ball: Ball, mark: Mark | None) -> Button:
    place = control("saturn.place", view.id, view.turn, ball)
    return Button(label="Place", id=place, style="danger" if mark == "falls" else "success")


def _hole_menus(view: View, balls: list[Ball], marks: dict[Ball, Mark]) -> list[Row]:
    """One menu for each ring that has a free hole."""
    menus: list[Row] = []
    for ring, name in enumerate(RINGS, 1):
        on_ring = [ball for ball in balls if ball.ring == ring]
        if not on_ring:
            continue
        title = name.capitalize()
        prompt = f"{title} ring: {count(on_ring[0].points, 'point')}"
        if marks:
            prompt += f" · {_tally(marks[ball] for ball in on_ring)}"
        labels = {ball: f"{title} {ball.hole} · {phrases.where(view, ball)}" for ball in on_ring}
        options = {str(ball): _marked(label, marks.get(ball)) for ball, label in labels.items()}
        menus.append(Menu(prompt=prompt, id=control("saturn.hole", view.id, view.turn, name), options=options))
    return menus
