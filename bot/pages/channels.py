"""A transcript, arranged so that a page can show a little of it at a time."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple


class Channel(NamedTuple):
    name: str
    chapters: list[tuple[str, list[Any]]]
    """Each title, with its messages."""


class Viewpoint(NamedTuple):
    """The channels that one kind of person reads."""

    name: str
    about: str
    channels: list[Channel]
    is_board: bool = False
    """Whether each chapter shows the same board, which then stays in place."""


def channel(name: str, messages: Sequence[Any]) -> Channel:
    chapters = groupby(messages, key=lambda message: getattr(message, "chapter", ""))
    return Channel(name, [(title, list(of_chapter)) for title, of_chapter in chapters])
