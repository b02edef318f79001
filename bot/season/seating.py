"""Filling the next match's seats."""

from collections.abc import Iterator, Sequence

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.game import Player, Refusal
from bot.players import PLAYERS, Seats
from bot.post import Button, Menu, Post, control
from bot.text import count, lines, listed, plain

_ANY_ROLE = 0
_NOBODY_YET = 0


def people_menu(role: int | None = None) -> Menu:
    handler = control("seat", role or _ANY_ROLE, _NOBODY_YET)
    return Menu(prompt="Pick the players", id=handler, options={}, most_people=PLAYERS[-1])


def picker(role: int | None) -> Post:
    if role:
        text = (
            f"Discord doesn't let me list who has <@&{role}>, so pick them all here. Type to search. "
            "Or add `open:True`, and they can seat themselves."
        )
    else:
        text = "Pick all the players here. Type to search."
    return Post(text=text, rows=(people_menu(role),))


def invitation(number: int, role: int | None) -> Post:
    who = f" to <@&{role}>" if role else ""
    text = lines(
        f"🌠 **Seats in the next match are open{who}.**",
        "-# If you join, I'll write to you in private.",
    )
    button = Button(label="Join", id=control("join", number, role or _ANY_ROLE), style="success")
    return Post(to=ANNOUNCEMENTS, text=text, rows=((button,),))


def joined(player: Player, warning: str) -> Post:
    return Post(to=HOST_LOG, text=lines(f"🪑 **{plain(player.name)}** joined the next match.", warning))


def start_without(gone: Sequence[Player], rest: Seats) -> str:
    have_left = f"⚠️ {listed(plain(player.name) for player in gone)} left the server."
    if len(rest.players) not in PLAYERS:
        raise Refusal(lines(have_left, "Too few players remain. Seat more with `/host add`."))
    question = f"Confirm to start without them, with {count(len(rest.players), 'player')}."
    return lines(have_left, f"{question} Or invite them back, and use `/host start` again.")


def new_names(before: Sequence[Player], after: Sequence[Player]) -> Iterator[str]:
    was = {player.account: player.name for player in before if player.account}
    for player in after:
        if player.account in was and was[player.account] != player.name:
            yield f"✏️ {plain(was[player.account])} is now called {plain(player.name)}."
