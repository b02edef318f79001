"""Posts: plain data, addressed to an audience."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bot.audience import ANNOUNCEMENTS, REPLY, Audience, Guarded, Private, Public, read_audience

MAX_LENGTH = 2000
_BUTTONS_IN_A_ROW = 5
_ONLY_WITH_THE_LAST_PART: dict[str, Any] = {
    "picture": None,
    "more_pictures": (),
    "rows": (),
    "files": {},
    "live": None,
    "pings": (),
    "uploads": (),
    "pings_hosts": False,
    "if_withheld": None,
    "is_quiet": True,
}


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
    most_people: int = 0
    """If set, Discord offers the server's members instead of `options`, and this many can be picked."""
    of_channels: bool = False
    """If set, it offers the server's text channels."""
    of_categories: bool = False


class Picture(_Data):
    """What to draw. Drawing is slow, so it waits until the post is sent."""

    game: str
    filename: str
    alt: str
    scene: dict[str, Any]
    in_words: str = ""
    """What its post has to add, if it goes without the picture."""


class Upload(_Data):
    """A picture that somebody sent. It is fetched from Discord when its post goes out, and never stored."""

    filename: str
    url: str


class Thread(_Data):
    """One player's thread under the post's channel."""

    account: int
    name: str


Row = tuple[Button, ...] | Menu


def rows_of(buttons: list[Button]) -> tuple[Row, ...]:
    starts = range(0, len(buttons), _BUTTONS_IN_A_ROW)
    return tuple(tuple(buttons[start : start + _BUTTONS_IN_A_ROW]) for start in starts)


class Post(_Data):
    text: str
    to: Audience = REPLY
    picture: Picture | None = None
    rows: tuple[Row, ...] = ()
    files: dict[str, str] = Field(default_factory=dict)
    """Text files by name."""
    pings: tuple[int, ...] = ()
    secret: bool = False
    """Withheld if any seated player could read it. `SealedPost` sets this, so nobody has to remember to."""
    receipt: bool = False
    """Also shown in answer to the command that caused it."""
    headline: str | None = None
    """Answers that command instead, if the receipt itself is about to arrive in the same chat."""
    live: str | None = None
    """Takes the place of the last post with this key."""
    alert: bool = False
    """Tells of trouble with another post. Trouble with this one is not told in turn, or it might never end."""
    thread: Thread | None = None
    uploads: tuple[Upload, ...] = ()
    pings_hosts: bool = False
    """Who that is, is looked up when it is sent, and goes in `pings` and `role_pings`."""
    role_pings: tuple[int, ...] = ()
    if_withheld: str | None = None
    """Said in the host log instead, if a secret can't be. A player may read it."""
    more_pictures: tuple[Picture, ...] = ()
    pings_cast: bool = False
    """If the server has a role for that."""
    follows_announcements: bool = False
    """Waits until the match's earlier announcements have gone out."""
    follows_channel: int | None = None
    """Waits until that channel's earlier posts have gone out."""
    tells_result: bool = False
    """Until it has gone out, no look-up may give the result away."""
    opens_threads: tuple[Thread, ...] = ()
    in_private: bool = False
    """It goes by private message, even to a player who has a confessional channel."""
    is_quiet: bool = False
    """It does not ping them in that channel."""
    is_briefing: bool = False
    """It retells a reveal, and holds no sealed bid. Hundreds may go at once, so their channels are not fetched."""

    @model_validator(mode="after")
    def _no_secret_in_public(self) -> Self:
        if self.secret and isinstance(self.to, Public):
            raise ValueError(f"a secret can't be addressed to {self.to}")
        return self

    @property
    def urgent(self) -> bool:
        """Whether somebody is looking at their screen, waiting for it."""
        return self.to == REPLY or self.receipt or self.live is not None

    @property
    def pictures(self) -> tuple[Picture, ...]:
        return (self.picture, *self.more_pictures) if self.picture else self.more_pictures

    @property
    def text_without_pictures(self) -> str:
        text = "\n".join([self.text, *(picture.in_words for picture in self.pictures if picture.in_words)])
        return text if _fits(text) else self.text

    def with_pictures(self, pictures: Sequence[Picture]) -> Self:
        first = pictures[0] if pictures else None
        return self.model_copy(update={"picture": first, "more_pictures": tuple(pictures[1:])})

    def pinging(self, role: int) -> Self:
        return self.model_copy(update={"text": f"{self.text}\n<@&{role}>", "role_pings": (role,)})

    def pinging_player(self, account: int) -> Self:
        text = f"{self.text}\n<@{account}>"
        return self if self.is_quiet or not _fits(text) else self.model_copy(update={"text": text, "pings": (account,)})

    def behind_announcements(self) -> Self:
        return self.model_copy(update={"follows_announcements": self.to != ANNOUNCEMENTS})

    def with_text(self, text: str) -> Self:
        return self.model_copy(update={"text": text})

    def addressed(self, to: Audience) -> Self:
        """Checked again, which a plain copy would not be."""
        return self if to == self.to else self.model_validate({**vars(self), "to": to})

    def parts(self) -> list["Post"]:
        """The post as messages that Discord accepts. Attachments and buttons go with the last."""
        *first, last = _split(self.text)
        bare = self.model_copy(update=_ONLY_WITH_THE_LAST_PART)
        return [*map(bare.with_text, first), self.with_text(last)]


class SealedPost(Post):
    """Text that the public must not see, such as a bid, a vote or a diary. Only a private audience fits."""

    to: Private = REPLY

    @model_validator(mode="before")
    @classmethod
    def _guard_channels(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {**fields, "secret": isinstance(read_audience(fields.get("to", REPLY)), Guarded)}


Reply = str | Post | Sequence[Post]


def joined_by_thread(posts: Iterable[Post]) -> list[Post]:
    """What one action has to say in a thread makes one post, such as a message and what came of it."""
    joined: list[Post] = []
    places: dict[Thread, int] = {}
    for post in posts:
        if post.thread in places:
            first = joined[places[post.thread]]
            joined[places[post.thread]] = first.with_text(f"{first.text}\n{post.text}")
            continue
        if post.thread:
            places[post.thread] = len(joined)
        joined.append(post)
    return joined


def _fits(text: str) -> bool:
    """Discord counts in UTF-16, where most emoji take two places."""
    return len(text.encode("utf-16-le", "replace")) // 2 <= MAX_LENGTH


def _split(text: str, breaks: tuple[str, ...] = ("\n\n", "\n", ", ", " ", "")) -> Iterator[str]:
    """Parts that fit, cut at the largest kind of break that will do."""
    if _fits(text):
        yield text.strip()
        return
    mark = breaks[0]
    part = ""
    for piece in _pieces(text, breaks):
        if part.strip() and not _fits(part + mark + piece):
            yield part.strip()
            part = ""
        part = part + mark + piece if part else piece
    if part.strip():
        yield part.strip()


def _pieces(text: str, breaks: tuple[str, ...]) -> Iterator[str]:
    blocks = text.split(breaks[0]) if breaks[0] else list(text)
    for block in blocks:
        if _fits(block):
            yield block
        else:
            yield from _split(block, breaks[1:])
