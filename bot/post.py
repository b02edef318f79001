"""Posts: plain data, addressed to an audience."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

ANNOUNCEMENTS = "announcements"
HOST_LOG = "host-log"
REPLY = "reply"
"""Whoever acted: in their confessional if they typed, and ephemerally if they used a command or a button."""
MAX_LENGTH = 2000


def size_channel(size: int) -> str:
    return f"size-{size}"


def confessional(account: int) -> str:
    return f"account:{account}"


def channel(channel_id: int) -> str:
    return f"channel:{channel_id}"


def control(name: str, *arguments: object) -> str:
    """The id of a button or menu: its handler's name, then the handler's arguments."""
    return ":".join(map(str, (name, *arguments)))


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True)


class Button(_Data):
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


class Menu(_Data):
    prompt: str
    id: str
    options: dict[str, str]
    """Labels by value."""


class Picture(_Data):
    """What to draw. Drawing is slow, so it waits until the post is sent."""

    game: str
    filename: str
    alt: str
    scene: dict[str, Any]


Row = tuple[Button, ...] | Menu


def rows_of(buttons: list[Button]) -> tuple[Row, ...]:
    return tuple(tuple(buttons[start : start + 5]) for start in range(0, len(buttons), 5))


class Post(_Data):
    text: str
    to: str = REPLY
    picture: Picture | None = None
    rows: tuple[Row, ...] = ()
    files: dict[str, str] = {}
    """Text files by name."""
    pings: tuple[int, ...] = ()
    secret: bool = False
    """Withheld if any seated player could read it."""
    receipt: bool = False
    """Also shown in answer to the command that caused it."""
    live: str | None = None
    """Takes the place of the last post with this key."""

    @property
    def urgent(self) -> bool:
        """Whether somebody is looking at their screen, waiting for it."""
        return self.to == REPLY or self.receipt or self.live is not None

    def parts(self) -> list["Post"]:
        """The post as messages that Discord accepts. Attachments and buttons go with the last."""
        *first, last = _split(self.text)
        bare: dict[str, Any] = {"picture": None, "rows": (), "files": {}, "live": None, "pings": ()}
        return [
            *(self.model_copy(update={**bare, "text": text}) for text in first),
            self.model_copy(update={"text": last}),
        ]


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def _split(text: str, breaks: tuple[str, ...] = ("\n\n", "\n", ", ", " ", "")) -> Iterator[str]:
    if _length(text) <= MAX_LENGTH:
        yield text.strip()
        return
    mark, part = breaks[0], ""
    for block in text.split(mark) if mark else text:
        for piece in _split(block, breaks[1:]) if _length(block) > MAX_LENGTH else [block]:
            if _length(part + mark + piece) > MAX_LENGTH and part.strip():
                yield part.strip()
                part = ""
            part = part + mark + piece if part else piece
    if part.strip():
        yield part.strip()
