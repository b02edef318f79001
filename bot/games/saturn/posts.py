"""The one live post of a table, and a player's private steps toward a move."""

from collections.abc import Iterator
from datetime import timedelta

from bot.canvas import drawn_name
from bot.games.saturn.picture import HINGES, Scene, reading
from bot.games.saturn.rules.balance import rest
from bot.games.saturn.rules.board import RINGS, SIZES, Ball, Loads, plus
from bot.games.saturn.rules.events import Moved
from bot.games.saturn.views import View
from bot.post import Button, Menu, Picture, Post, Row, control, rows_of
from bot.text import count, lines, listed, plain, span, when

RULES = """\
## Saturn
-# By Michael Sohre (THETA, 1997). The board's measurements and the hands are ours.
Three rings swing around a planet. Take turns to put a ball in a free hole, without tipping a ring onto the table.
- A ball scores its weight (small 1, medium 2, large 3) times its ring (inner 1, middle 2, outer 3).
- If a ring comes down, you keep the ball and your turn is over.
- You are skipped if no move of yours would hold.
- After three misses, passes or time-outs you sit out until somebody places.
- The game ends when a player has no balls left, or nobody can place.
- The highest total wins, and points on the outer ring break a tie.
### Reading the gauges
- **Inner** tilts north or south, from balls on the inner and middle rings.
- **Middle** tilts east or west, from balls on the middle and outer rings.
- **Outer** tilts north or south, from balls on the outer ring.
Heavy balls far from a hinge's axis tilt it most. Play against the tilt, and beware of two strong gauges at once.
### Modes
- **Classic:** the rings start with a small secret lean, and you see only the gauges.
- **Open:** you see the exact loads, and can try a move before you play it."""
_ENDINGS = {
    "last ball": "The last ball of a hand is placed.",
    "nobody can place": "Nobody can place another ball.",
    "one player left": "Everyone else has resigned.",
}


def table(view: View, news: str | None = None) -> Post:
    if view.cancelled:
        why = (
            f"was cancelled by {plain(view.cancelled.by)}"
            if view.cancelled.by
            else "closed, because too few players came"
        )
        return Post(text=f"🪐 This table of Saturn {why}.")
    if view.next is None:
        return _lobby(view)
    recent = [f"{'-# ' * (age > 0)}{_move(view, move)}" for age, move in enumerate(view.position.moves[:-5:-1])][::-1]
    skipped = (
        f"No move would hold for {listed(map(view.name, view.next.skipped))}, so they are skipped."
        if view.next.skipped
        else None
    )
    if (seat := view.next.seat) is None:
        text = lines("## 🪐 Saturn: the result", *recent[-1:], *_result(view))
        return Post(
            text=text,
            picture=_picture(view),
            rows=((Button(label="Rematch", id=control("saturn.rematch", view.id), style="primary"),),),
        )
    account = view.players[seat].account
    text = lines(
        f"### 🪐 Saturn, turn {view.turn}",
        *recent,
        skipped,
        news,
        *(_standing(view, each) for each in view.position.seats),
        *_tilt(view),
        f"**{f'<@{account}>' if account else view.name(seat)} to play**"
        + (f", by {when(view.deadline)}" if view.deadline and account else ""),
    )
    passing = Button(label="Pass", id=control("saturn.pass", view.id, view.turn))
    rows = ((*_sizes(view, seat, None), passing),) if account else ()
    return Post(text=text, picture=_picture(view), rows=rows, pings=(account,) if account else ())


def picker(view: View, seat: int, weight: int, chosen: Ball | None) -> Post:
    """Choose a hole. Once one is chosen it can be placed, or changed."""
    rows: list[Row] = []
    for ring, name in enumerate(RINGS, 1):
        balls = [ball for ball in view.position.options(seat) if ball[:2] == (weight, ring)]
        holes = {str(ball): f"{name.capitalize()} {ball.hole} · {_where(view, ball)}" for ball in balls}
        if holes:
            rows.append(
                Menu(
                    prompt=f"{name.capitalize()} ring: {count(weight * ring, 'point')}",
                    id=control("saturn.hole", view.id, view.turn, name),
                    options=holes,
                )
            )
    if chosen is None:
        return Post(text=f"Where does your **{SIZES[weight - 1]}** ball go?", rows=(*rows, _sizes(view, seat, weight)))
    place = Button(label="Place", id=control("saturn.place", view.id, view.turn, chosen), style="success")
    text = lines(
        f"**{str(chosen).capitalize()}**, for {count(chosen.points, 'point')}. It is not played until you tap Place.",
        trial(view, chosen),
    )
    return Post(text=text, rows=((place,), *rows, _sizes(view, seat, weight)))


def trial(view: View, ball: Ball) -> str | None:
    if view.loads is None:
        return None
    loads = plus(view.loads, view.position.board.load(ball))
    grounded = rest(view.position.board, loads).grounded
    return lines(
        f"💥 The {RINGS[grounded - 1]} ring would come down." if grounded else "✅ It would hold.", *_exact(view, loads)
    )


def which_table(views: list[View], how: str) -> Post:
    def label(number: int, view: View) -> str:
        names = listed(player.name for player in view.players or view.seats if player)
        return f"{number}. {f'Turn {view.turn}' if view.players else 'Waiting'}: {names}"[:80]

    buttons = [
        Button(label=label(number, view), id=control("saturn.which", how, view.id), style="danger")
        for number, view in enumerate(views, 1)
    ]
    return Post(text=f"Which table is `/saturn {how}` for? The oldest is first.", rows=rows_of(buttons))


def outcome(view: View) -> Post:
    """The mover's own answer."""
    return Post(text=_move(view, view.position.moves[-1]))


def _sizes(view: View, seat: int, chosen: int | None) -> tuple[Button, ...]:
    return tuple(
        Button(
            label=size.capitalize(),
            id=control("saturn.ball", view.id, view.turn, weight),
            style="primary",
            disabled=not left or weight == chosen,
        )
        for weight, (size, left) in enumerate(zip(SIZES, view.position.hand(seat), strict=True), 1)
    )


def _where(view: View, ball: Ball) -> str:
    east, north = view.position.board.rings[ball.ring - 1].holes[ball.hole - 1]
    parts = [f"{abs(north)} {'north' if north > 0 else 'south'}"] * bool(north) + [
        f"{abs(east)} {'east' if east > 0 else 'west'}"
    ] * bool(east)
    return ", ".join(parts)


def _lobby(view: View) -> Post:
    def line(seat: int) -> str:
        player = view.seats[seat]
        return (
            "▫️ an open seat"
            if player is None
            else f"✅ {plain(player.name)}"
            if seat in view.accepted
            else f"⏳ <@{player.account}> is invited"
        )

    clock = f"{span(timedelta(seconds=view.options.clock))} a turn" if view.options.clock else "no clock"
    text = lines(
        f"### 🪐 A table of Saturn for {len(view.seats)}",
        f"{view.options.mode.capitalize()} mode, {clock}. `/saturn rules` explains it.",
        *map(line, range(len(view.seats))),
        f"It begins when it is full, or closes {when(view.deadline)}." if view.deadline else None,
    )
    buttons = (
        Button(label="Join", id=control("saturn.join", view.id), style="success"),
        Button(label="Leave or decline", id=control("saturn.leave", view.id)),
        *[Button(label="Begin now", id=control("saturn.begin", view.id))] * (len(view.accepted) > 1),
    )
    invited = tuple(
        player.account
        for seat, player in enumerate(view.seats)
        if player and player.account and seat not in view.accepted
    )
    return Post(text=text, rows=(buttons,), pings=invited)


def _move(view: View, move: Moved) -> str:
    name = view.name(move.seat)
    if move.grounded:
        return f"💥 {name} tried {move.ball}, and the {RINGS[move.grounded - 1]} ring came down."
    return (
        f"✅ {name} placed {move.ball} for {count(move.points, 'point')}." if move.ball else f"⏭️ {name} {move.outcome}."
    )


def _standing(view: View, seat: int) -> str:
    position = view.position
    hand = ", ".join(f"{left} {size}" for size, left in zip(SIZES, position.hand(seat), strict=True) if left)
    state = (
        "resigned"
        if position.resigned(seat)
        else f"sitting out, with {hand}"
        if position.sits_out(seat)
        else f"holds {hand}"
    )
    return f"- **{position.score(seat)}** · {view.name(seat)} · {state}"


def _tilt(view: View) -> Iterator[str]:
    assert view.next
    yield "Tilt: " + " · ".join(
        f"{HINGES[hinge][0].lower()} {reading(hinge, gauge)}" for hinge, gauge in enumerate(view.next.gauges)
    )
    if view.loads and view.lean:
        yield from _exact(view, view.loads)
        yield f"-# Loads are inner, middle, outer. North and east are +. They include a lean of {_signed(view.lean)}."


def _exact(view: View, loads: Loads) -> Iterator[str]:
    yield (
        f"Loads: {_signed(loads)} · clearances: "
        f"{', '.join(f'{gap:.2f}' for gap in rest(view.position.board, loads).clearance_mm)} mm"
    )


def _signed(loads: Loads) -> str:
    return ", ".join(f"{load:+}" if load else "0" for load in loads)


def _result(view: View) -> Iterator[str]:
    assert view.next and view.next.ending and view.lean
    position, winners = view.position, view.next.winners
    level = [
        seat
        for seat in position.seats
        if position.score(seat) == position.score(winners[0]) and not position.resigned(seat)
    ]
    yield _ENDINGS[view.next.ending]
    how = ", on points on the outer ring" * (len(level) > len(winners))
    yield f"🏆 **{listed(map(view.name, winners))}** {'share the win' if len(winners) > 1 else 'wins'}{how}."
    for seat in sorted(position.seats, key=lambda seat: -position.score(seat)):
        products = " + ".join(f"{ball.weight}×{ball.ring}" for ball in position.balls(seat))
        yield (
            f"- {view.name(seat)}{' (resigned)' * position.resigned(seat)}: "
            f"{f'{products} = ' * bool(products)}**{position.score(seat)}**"
        )
    yield (
        f"-# Each ball is weight×ring. The lean was {_signed(view.lean)} (inner, middle, outer; north and east are +)."
    )


def _picture(view: View) -> Picture:
    assert view.next
    position, seats = view.position, view.position.seats
    scene = Scene(
        board=position.board,
        title="The final board" if view.next.ending else f"Turn {view.turn}",
        names=tuple(map(drawn_name, view.players)),
        balls=tuple(position.placed.items()),
        hands=tuple(map(position.hand, seats)),
        scores=tuple(map(position.score, seats)),
        gauges=view.next.gauges,
        on_turn=view.next.seat,
        ringed=position.moves[-1].ball if position.moves else None,
    )
    balls = [
        f"{view.players[seat].name} has {', '.join(map(str, position.balls(seat))) or 'no ball placed'}."
        for seat in seats
    ]
    return Picture(
        game="saturn",
        filename="saturn.png",
        alt=" ".join(["Saturn's three rings from above.", *balls]),
        scene=scene.model_dump(),
    )
