"""Taking a person out of stored data.

It works on JSON, not on a game's types, so it also covers events that are added later. In each match a placeholder
takes the account's place throughout. The match then replays as it did, and the seat is still no stand-in's.
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from bot.game import Player
from bot.text import clean, plain

PLACEHOLDERS = 9_000_000_000_000_000_000
"""Placeholders count up from here. Discord's own ids will not come this high before 2082."""
ERASED = "(erased)"

_NOT_ACCOUNTS = ("id", "channel", "seed")
_NAMES = ("name", "username")
_PROSE = ("why", "by", "name", "server_name", "text", "headline", "label")
"""The fields that can mention a person. In any other, a player called "Vote" would break the match."""
_TOLD_APART = re.compile(r" \([^()]+\)$")
_SHORTEST_NAME = 2  # one letter names nobody, and may be a star
_HOSTS_REASON = re.compile(rf"(\bby {re.escape(ERASED)})[:.] .*", re.IGNORECASE)
"""What follows a host's signature, as in "Set by Sam: for the quiz", is that host's own words."""


def is_erased(account: int | None) -> bool:
    return account is not None and account > PLACEHOLDERS


class Person:
    """An account, with the names by which text may mention it."""

    def __init__(self, account: int, names: Collection[str]) -> None:
        self.account = account
        spellings = {str(account), *(spelling for name in names for spelling in _spellings(name))}
        longest_first = sorted(spellings, key=len, reverse=True)
        choices = "|".join(map(re.escape, longest_first))
        self._mention = re.compile(rf"<@!?{account}>|(?<![a-z0-9])(?:{choices})(?![a-z0-9])", re.IGNORECASE)

    def is_in(self, data: Any) -> bool:
        return any(self._mention.search(str(part)) for part in _parts(data) if isinstance(part, str | int))

    def out_of(self, text: str) -> str:
        return _HOSTS_REASON.sub(r"\1", self._mention.sub(ERASED, text))


def _spellings(name: str) -> list[str]:
    names = (name, clean(name), _TOLD_APART.sub("", name))
    return [spelling for each in names if len(each) >= _SHORTEST_NAME for spelling in (each, plain(each))]


def _parts(data: Any, but: Collection[str] = ()) -> Iterator[Any]:
    """The data and all that is nested in it, except under these fields."""
    yield data
    if isinstance(data, dict):
        data = [value for field, value in data.items() if field not in but]
    if isinstance(data, list):
        for part in data:
            yield from _parts(part, but)


def names_in(data: Any, account: int) -> Iterator[str]:
    """Each name that is stored beside the account."""
    for part in _parts(data):
        if isinstance(part, dict) and part.get("account") == account:
            yield from (part[field] for field in _NAMES if part.get(field))


def holds(data: Any, account: int) -> bool:
    """Whether the account is stored here, in any part: player, host, starter or payer."""
    return account in _parts(data, but=_NOT_ACCOUNTS)


def from_match(events: Sequence[Any], person: Person) -> list[Any]:
    placeholder = _free_placeholder(json.dumps(events))
    erased = [_without(event, person, placeholder) for event in events]
    if holds(list(events), person.account):
        return [_without_doubt(event) for event in erased]
    return erased


def _free_placeholder(match: str) -> Player:
    number = 1
    while str(PLACEHOLDERS + number) in match or f'"erased player {number}"' in match.casefold():
        number += 1
    return Player(account=PLACEHOLDERS + number, name=f"Erased player {number}")


def _without_doubt(event: Any) -> Any:
    """An offer's doubt can quote what was typed. Once its match is over, it is never shown again."""
    if isinstance(event, dict) and "doubt" in event:
        return {**event, "doubt": ""}
    return event


def from_lobby(lobby: Any, person: Person) -> Any:
    if "players" in lobby:
        lobby = {**lobby, "players": [player for player in lobby["players"] if not holds(player, person.account)]}
    return _without(lobby, person, _free_placeholder(""))


def from_post(post: Any, person: Person) -> Any:
    """A post that waits for somebody else. It loses a picture or a file that shows the person."""
    kept = dict(post)
    for attachment in ("picture", "files"):
        if person.is_in(post.get(attachment)):
            del kept[attachment]
    return _without(kept, person, _free_placeholder(""))


def _without(data: Any, person: Person, placeholder: Player, field: str = "") -> Any:
    if isinstance(data, dict):
        return _record_without(data, person, placeholder)
    if isinstance(data, list):
        return [_without(part, person, placeholder, field) for part in data]
    if isinstance(data, str) and field in _PROSE:
        return person.out_of(data)
    if isinstance(data, str):
        return data.replace(str(person.account), str(placeholder.account))
    if data == person.account and field not in _NOT_ACCOUNTS:
        return placeholder.account
    return data


def _record_without(record: dict[str, Any], person: Person, placeholder: Player) -> dict[str, Any]:
    erased = {}
    for field, value in record.items():
        key = _without(field, person, placeholder)  # a mapping may be by account
        erased[key] = _without(value, person, placeholder, field)
    if record.get("account") == person.account:
        blanks = {"name": placeholder.name, "username": "", "why": "", "text": ""}
        erased.update({field: blank for field, blank in blanks.items() if field in record})
    elif "account" in record:  # a namesake keeps their own name
        erased.update({field: record[field] for field in _NAMES if field in record})
    return erased
