"""The one live post of a table, and the questions that its commands ask."""

from datetime import timedelta

from bot.games.saturn import phrases, picking, recap
from bot.games.saturn.rules.board import EXAMPLE, Ball
from bot.games.saturn.rules.events import Cancelled
from bot.games.saturn.scenes import board_picture
from bot.games.saturn.views import View
from bot.post import Button, Post, control, rows_of
from bot.text import lines, listed, plain, span, when

RULES = f"""\
## Saturn
-# By Michael Sohre (THETA, 1997). The board's measurements and the hands are ours.
**The goal:** score the most points, by putting balls on three swinging rings without tipping a ring onto the table.
- A ball scores its weight (small 1, medium 2, large 3) times its ring (inner 1, middle 2, outer 3).
- If a ring comes down, that is a miss: you keep the ball and your turn is over.
- After three misses, passes or time-outs you sit out until somebody places.
- You are skipped if no move of yours would hold.
- The game ends when a player has no balls left, or nobody can place. Points on the outer ring break a tie.
### Judging a move
A ball pushes the gauges by its weight times its distance from the centre. Keep each inside its limit.
- **Inner** goes north or south, from balls on the inner and middle rings.
- **Middle** goes east or west, from balls on the middle and outer rings.
- **Outer** goes north or south, from balls on the outer ring.

**For example,** `{EXAMPLE}` is 15 east and 2 south. It pushes the middle gauge 15 east (limit 26.5) and the \
outer gauge 2 south (limit 22), so it holds on an empty board, for 1×3 = 3 points. A large ball there would push \
45 east, and fall.
**Playing against the tilt can overshoot:** a heavy ball can swing a gauge past level, and over its limit on the \
other side. Two strong gauges can also bring a ring down together.
Tap a size to see each hole marked ✅ holds, ⚠️ risky or 💥 falls. Nothing is played until you tap Place.
### Modes
- **Classic:** the rings start with a small secret lean, which decides the risky moves. You see only a range for \
each load.
- **Open:** you see the exact loads, so no move is a gamble."""
_FOR_A_PLAYER = """\
## You are playing Saturn
- On your turn, tap a size under the board, choose a hole, and tap Place. `/saturn place` takes a typed move.
- `/saturn pass` lets a turn go by, and `/saturn resign` leaves the game.
- `/saturn takeover` gives the seat on turn to a stand-in: your own, or one that has been abandoned."""
_FOR_AN_ONLOOKER = "## Saturn is being played here\n- You can watch, but a game that has begun takes no new players."
_WHILE_SEATED = """\
## Your table of Saturn is waiting for players
- It begins when it is full. Whoever opened it can tap Begin now once two are seated.
- To give up your seat, tap Leave or decline. If you opened the table, that closes it."""
_TO_JOIN = "## A table of Saturn has a seat for you\n- Tap Join under its post to play."
_SEATS_ARE_KEPT = "## A table of Saturn is waiting here\n- Its seats are kept for invited players, but you can watch."
_LOOK_UPS = "- `/saturn board` shows the table again, and `/saturn rules` explains the game."
_RULES_BUTTON = Button(label="Rules", id=control("saturn.rules"))
_STAKES = {
    "episode": "⚔️ This is episode {}'s Death Match: its loser leaves the season.",
    "rehearsal": "⚔️ This is a rehearsal's Death Match, so nobody leaves the season.",
    "final": "🏆 This is a game of the season's final.",
}
_RESIGNING = "Your balls stay on the rings, you can't win, and you can't come back."
_CLOSURES = {
    None: "too few players came.",
    "idle": "nobody has played at it for a month or more. `/saturn start` opens a new one.",
    "channel gone": "its channel was deleted.",
}
_LONGEST_LABEL = 80  # Discord's limit for a button


def table(view: View, news: str | None = None) -> Post:
    if view.cancelled:
        return _cancelled(view.cancelled)
    if view.next is None:
        return _lobby(view)
    if view.next.seat is None:
        return _result(view)
    return _turn(view, view.next.seat, news)


def help_for(view: View, account: int) -> str | None:
    return None if view.episode else lines(_what_to_do(view, account), _LOOK_UPS)


def _what_to_do(view: View, account: int) -> str:
    if view.players:
        is_playing = any(view.players[seat].account == account for seat in view.position.playing)
        return _FOR_A_PLAYER if is_playing else _FOR_AN_ONLOOKER
    own = {seat for seat, player in enumerate(view.seats) if player and player.account == account}
    if own & view.accepted:
        return _WHILE_SEATED
    return _TO_JOIN if own or None in view.seats else _SEATS_ARE_KEPT


def which_table(views: list[View], how: str) -> Post:
    buttons = [
        Button(label=_table_label(number, view), id=_which(how, view), style="danger")
        for number, view in enumerate(views, 1)
    ]
    text = f"Which table is `/saturn {how}` for? The oldest is first."
    if how == "resign":
        but = ", except from the Death Match" if any(view.episode for view in views) else ""
        text += f" A tap resigns at once{but}. {_RESIGNING}"
    return Post(text=text, rows=rows_of(buttons))


def _which(how: str, view: View) -> str:
    if how == "resign" and view.episode:
        return control("saturn.ask", view.id)
    return control("saturn.which", how, view.id)


def which_turn(views: list[View], handler: str, *move: Ball) -> Post:
    """For a typed move that would fit several tables. Each button carries it out at one."""
    buttons = [
        Button(label=_table_label(number, view), id=control(handler, view.id, view.turn, *move), style="primary")
        for number, view in enumerate(views, 1)
    ]
    text = (
        "It is your turn at more than one table here. Tap the one that you mean: the oldest is first. "
        "The buttons under a board never need to ask, and `/saturn cancel` closes a table that you opened."
    )
    return Post(text=text, rows=rows_of(buttons))


def resign_question(view: View) -> Post:
    buttons = (
        Button(label="Resign", id=control("saturn.which", "resign", view.id), style="danger"),
        Button(label="Keep playing", id=control("saturn.stay")),
    )
    return Post(text=lines(f"Resign from this game? {_RESIGNING}", _stakes(view)), rows=(buttons,))


def no_room(refusal: str, own: list[View]) -> Post:
    """Its buttons reach every table, even one in a channel that its starter can no longer use."""
    return which_table(own, "cancel").with_text(f"❌ {refusal} Tap a table to cancel it. The oldest is first.")


def outcome(view: View) -> Post:
    """The mover's own answer. It shows a miss, as the next board may be several stand-ins' moves on."""
    assert view.next
    shows_miss = view.position.moves[-1].grounded and not view.next.ending
    return Post(text=recap.own_move(view), picture=board_picture(view) if shows_miss else None)


def _cancelled(cancelled: Cancelled) -> Post:
    if cancelled.by:
        return Post(text=f"🪐 This table of Saturn was cancelled by {plain(cancelled.by)}.")
    return Post(text=f"🪐 This table of Saturn closed, because {_CLOSURES[cancelled.why]}")


def _lobby(view: View) -> Post:
    clock = f"{span(timedelta(seconds=view.options.clock))} a turn" if view.options.clock else "no clock"
    marks = "" if view.options.marks else ", no marks"
    state = "is open" if None in view.seats else "is waiting"
    text = lines(
        f"### 🪐 A table of Saturn for {len(view.seats)} {state}",
        f"{view.options.mode.capitalize()} mode, {clock}{marks}.",
        *(phrases.lobby_seat(view, seat) for seat in range(len(view.seats))),
        f"It begins when it is full, or closes {when(view.deadline)}." if view.deadline else None,
    )
    buttons = [
        Button(label="Join", id=control("saturn.join", view.id), style="success"),
        Button(label="Leave or decline", id=control("saturn.leave", view.id)),
    ]
    if len(view.accepted) > 1:
        buttons.append(Button(label="Begin now", id=control("saturn.begin", view.id)))
    invited = tuple(
        player.account
        for seat, player in enumerate(view.seats)
        if player and player.account and seat not in view.accepted
    )
    return Post(text=text, rows=((*buttons, _RULES_BUTTON),), pings=invited)


def _turn(view: View, seat: int, news: str | None) -> Post:
    mode = " · open mode" if view.options.mode == "open" else ""
    text = lines(
        f"### 🪐 Saturn, turn {view.turn}{mode}",
        *recap.for_player(view, seat),
        _stakes(view),
        "⏸️ The hosts have paused the clock. You can still play." if view.is_paused else None,
        news,
        *(phrases.standing(view, each) for each in view.position.seats),
        phrases.introduction(view),
        phrases.open_facts(view),
        phrases.to_play(view, seat),
    )
    account = view.players[seat].account
    if not account:  # a stand-in needs no buttons and no ping
        return Post(text=text, picture=board_picture(view))
    text = lines(text, picking.last_chance(view, seat))
    passing = Button(label="Pass", id=control("saturn.pass", view.id, view.turn))
    buttons = (*picking.sizes(view, seat, None), passing, _RULES_BUTTON)
    return Post(text=text, picture=board_picture(view), rows=(buttons,), pings=(account,))


def _stakes(view: View) -> str | None:
    return _STAKES[view.occasion].format(view.episode) if view.episode else None


def _result(view: View) -> Post:
    text = lines("## 🪐 Saturn: the result", *recap.for_everyone(view), *phrases.result(view))
    if view.episode:
        return Post(text=text, picture=board_picture(view))
    rematch = Button(label="Rematch", id=control("saturn.rematch", view.id), style="primary")
    return Post(text=text, picture=board_picture(view), rows=((rematch,),))


def _table_label(number: int, view: View) -> str:
    seated = view.players or view.seats
    names = listed(player.short_name for player in seated if player)
    stage = f"Turn {view.turn}" if view.players else "Waiting"
    if view.episode:
        stage = "The final" if view.occasion == "final" else "Death Match"
    return f"{number}. {stage}: {names}"[:_LONGEST_LABEL]
