"""Being given a seat, and declining it."""

from bot.audience import HOST_LOG, confessional
from bot.confessionals import DECLINE, PRIVACY
from bot.game import Player
from bot.post import Button, Post, control
from bot.text import lines, plain

_SILENCE = "I won't write to you about that server again, unless a host seats you again."
_STILL_SEATED = (
    "The seat stays in your name until a host hands it on, and you need do nothing. "
    "If you write to me before then, I take it that you are playing after all."
)
ALREADY_TOLD = f"The hosts have been told already. {_STILL_SEATED}"
QUITS = "season"
_KEEP = Button(label="Keep it", id=control("keep-seat"))


def seated(account: int, server: int, server_name: str, host: str | None = None) -> Post:
    """With no host, they used the Join button."""
    how = f"**{plain(host)}** gave you" if host else "You took"
    text = lines(
        f"{how} a seat in the season in **{plain(server_name)}**. I'll write here when its next match starts.",
        PRIVACY,
    )
    button = Button(label=DECLINE, id=control("decline", server, account))
    return Post(to=confessional(account), text=text, rows=((button,),))


def question(server: int, account: int, *, has_begun: bool, quits: bool = False) -> Post:
    if quits:
        now = "The hosts would replace you in this match" if has_begun else "Everyone is told, you lose your garnets"
        text = f"**Quit the whole season?** {now}, and only a host can bring you back."
        yes = Button(label="Quit the season", id=control("declined", server, account, QUITS), style="danger")
        return Post(text=text, rows=((yes, _KEEP),))
    if has_begun:
        text = "Give up your seat? The match has begun, so I would ask the hosts to replace you."
    else:
        text = "Give up your seat in the next match? The hosts will be told, and only they can give it back."
    yes = Button(label="Give up my seat", id=control("declined", server, account), style="danger")
    return Post(text=text, rows=((yes, _KEEP),))


def quit(player: Player) -> list[Post]:
    for_hosts = (
        f"🚪 **{plain(player.name)}** has quit the season, by declining their seat. `/season undo` takes it back."
    )
    return [
        Post(text=f"You have quit the season, and the hosts have been told. {_SILENCE}"),
        Post(to=HOST_LOG, text=for_hosts, pings_hosts=True),
    ]


def freed(player: Player) -> list[Post]:
    return [
        Post(text=f"You have given up your seat, and the hosts have been told. {_SILENCE}"),
        Post(to=HOST_LOG, text=f"🚪 **{plain(player.name)}** declined their seat in the next match, so it is free."),
    ]


def wants_out(player: Player, *, quits: bool = False) -> list[Post]:
    for_hosts = (
        f"🚪 **{plain(player.name)}** wants out of this match, so I have stopped writing to them. "
        "Hand their seat on with `/host substitute`. "
    )
    for_hosts += (
        "They have also quit the season, and are off its roster." if quits else "They have no seat in the next match."
    )
    return [
        Post(text=lines(f"I have asked the hosts to replace you. {_STILL_SEATED}", _SILENCE)),
        Post(to=HOST_LOG, text=for_hosts, pings_hosts=quits),
    ]
