"""Whom a voter or a question means. A vote is final, so any doubt names nobody."""

from collections.abc import Sequence

from bot.game import Player
from bot.text import clean


def seat_meant(players: Sequence[Player], text: str) -> int | None:
    """The one seat with this name, mention or username, or whose name starts this way.

    Every player is compared, and not just the candidates: whoever means to name somebody else has not chosen one.
    """
    wanted = clean(text).casefold()
    names = [player.name.casefold() for player in players]
    usernames = [player.username.casefold() for player in players]
    mentions = [f"<@{player.account}>" for player in players]
    short_names = [player.short_name.casefold() for player in players]
    for spellings in (names, short_names, mentions):
        if spellings.count(wanted) == 1:
            return spellings.index(wanted)
    start = wanted.removeprefix("@")
    if not start:
        return None
    seats = _starting_with(names, start)
    if start in usernames:
        seats.add(usernames.index(start))
    elif seats:  # the start of a username names nobody, but it does raise doubt
        seats |= _starting_with(usernames, start)
    return seats.pop() if len(seats) == 1 else None


def _starting_with(spellings: list[str], start: str) -> set[int]:
    return {seat for seat, spelling in enumerate(spellings) if spelling.startswith(start)}
