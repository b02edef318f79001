"""The lines that Saturn's posts are made of."""

from collections.abc import Iterator

from bot.games.saturn.picture.scene import push_in_words, side, signed
from bot.games.saturn.rules.balance import Rest, rest
from bot.games.saturn.rules.board import RINGS, SIZES, Ball, Loads
from bot.games.saturn.rules.marks import BEARING_ON, load_ranges, past_limits
from bot.games.saturn.rules.position import STRIKES, Position
from bot.games.saturn.views import View
from bot.players import introduced
from bot.text import listed, plain, when


def lobby_seat(view: View, seat: int) -> str:
    player = view.seats[seat]
    if player is None:
        return "▫️ an open seat, for anyone who taps Join"
    if seat in view.accepted:
        return f"✅ {plain(player.name)}"
    return f"⏳ <@{player.account}> is invited"


def standing(view: View, seat: int) -> str:
    position = view.position
    hand = ", ".join(f"{left} {size}" for size, left in zip(SIZES, position.hand(seat), strict=True) if left)
    if position.resigned(seat):
        state = "resigned"
    elif position.sits_out(seat):
        state = f"sitting out, with {hand}"
    elif position.strikes(seat):
        state = f"has {hand} · {position.strikes(seat)} of {STRIKES} misses"
    else:
        state = f"has {hand}"
    return f"- **{position.score(seat)}** · {view.name(seat)} · {state}"


def introduction(view: View) -> str | None:
    """Of the stand-ins, until a person has moved."""
    is_first_board = not any(view.players[move.seat].account for move in view.position.moves)
    stand_ins = [player for player in view.players if player.account is None]
    return f"-# With {introduced(stand_ins)}" if stand_ins and is_first_board else None


def open_facts(view: View) -> str | None:
    """What an open table shows besides its gauges."""
    if view.loads is None or view.lean is None:
        return None
    return f"{clearances(rest(view.position.board, view.loads))} Lean: {_lean(view.lean)}."


def clearances(resting: Rest) -> str:
    return "-# Clearances: " + ", ".join(f"{gap:.2f}" for gap in resting.clearance_mm) + " mm."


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


def to_play(view: View, seat: int) -> str:
    account = view.players[seat].account
    if not account:
        return f"**{view.name(seat)} to play**"
    if view.deadline is None:
        return f"**<@{account}> to play**"
    return f"**<@{account}> to play**, by {when(view.deadline)}"


def where(view: View, ball: Ball) -> str:
    """How far the ball's hole is from the centre, along the first two hinges' scales."""
    east, north = view.position.board.rings[ball.ring - 1].holes[ball.hole - 1]
    return ", ".join(push_in_words(hinge, way) for hinge, way in enumerate((north, east)) if way)


def result(view: View) -> Iterator[str]:
    assert view.next and view.next.ending and view.lean
    yield _ending(view)
    if view.episode and len(view.next.winners) > 1 and not view.position.placed:
        yield "Nobody placed a ball, so this Death Match has no result."
    else:
        yield _victory(view, view.next.winners)
    for seat in sorted(view.position.seats, key=view.position.rank, reverse=True):
        yield _final_score(view, seat)
    yield f"-# Each ball is weight×ring. The lean was {_lean(view.lean)}."


def _ending(view: View) -> str:
    assert view.next
    position = view.position
    if view.next.ending == "one player left":
        return "Only one player is left."
    if view.next.ending == "last ball":
        return f"{view.name(position.moves[-1].seat)} has no balls left, so the game ends."
    sitting_out = [seat for seat in position.playing if position.sits_out(seat)]
    if not sitting_out:
        return "Nobody can place another ball: no move would hold."
    reasons = f"{listed(map(view.name, sitting_out))} sat out after three misses, passes or time-outs on this board"
    if view.next.skipped:
        reasons += f", and no move would hold for {listed(map(view.name, view.next.skipped))}"
    return f"The game ends because {reasons}."


def _level_with(view: View, seat: int) -> list[int]:
    """The seats still playing that have this seat's total."""
    position = view.position
    return [each for each in position.playing if position.score(each) == position.score(seat)]


def _victory(view: View, winners: tuple[int, ...]) -> str:
    tied = _level_with(view, winners[0])
    verb = "share the win" if len(winners) > 1 else "wins"
    tie_break = ", on points on the outer ring" if len(tied) > len(winners) else ""
    return f"🏆 **{listed(map(view.name, winners))}** {verb}{tie_break}."


def _final_score(view: View, seat: int) -> str:
    position = view.position
    name = view.name(seat)
    if position.resigned(seat):
        name += " (resigned)"
    for takeover in view.takeovers:
        if takeover.seat == seat:
            name += f", in {plain(takeover.leaver.name)}'s seat"
    products = " + ".join(f"{ball.weight}×{ball.ring}" for ball in position.balls(seat))
    working = f"{products} = " if products else ""
    line = f"- {name}: {working}**{position.score(seat)}**"
    tied = _level_with(view, seat)
    if seat in tied and len(tied) > 1:
        line += f", with {position.outer_score(seat)} on the outer ring"
    return line


def _lean(lean: Loads) -> str:
    return ", ".join(map(signed, lean)) + " (inner, middle, outer; north and east are +)"
