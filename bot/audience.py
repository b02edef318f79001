"""Who a post is for. Each audience is a type, and is stored as the string that it equals."""

from collections.abc import Mapping

from pydantic_core import CoreSchema, core_schema


class Audience(str):
    def destination(self, places: Mapping[str, int]) -> int | None:
        """The id of its channel or account. `places` holds a server's channels, by what they are for."""
        return places.get(self)

    def mention(self, destination: int) -> str:
        return f"<#{destination}>"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        def checked(stored: str) -> Audience:
            audience = read_audience(stored)
            if not isinstance(audience, cls):
                raise ValueError(f"{stored} is not a {cls.__name__.lower()} audience")
            return audience

        return core_schema.no_info_after_validator_function(checked, core_schema.str_schema())


class Public(Audience):
    """Anybody may be reading."""


class Private(Audience):
    """The only kind that sealed text can be addressed to."""


class Slot(Public):
    """One of the channels that a server has set up, by what it is for."""


class Channel(Public):
    """A channel or thread, by its id."""

    def destination(self, places: Mapping[str, int]) -> int:
        return int(self.removeprefix(_CHANNEL))


class Guarded(Private):
    """A channel that a player might be able to read. Sealed text goes there only while none can."""


class HostLog(Guarded):
    """The hosts."""


class Diaries(Guarded):
    """The spectators who read the players' diaries, in a channel that is fixed for a match."""

    def destination(self, places: Mapping[str, int]) -> int:
        return int(self.removeprefix(_DIARIES))


class Confessional(Private):
    """One person's private chat with the bot."""

    @property
    def account(self) -> int:
        return int(self.removeprefix(_ACCOUNT))

    def destination(self, places: Mapping[str, int]) -> int:
        return self.account

    def mention(self, destination: int) -> str:
        return f"<@{destination}>"


class Actor(Private):
    """Whoever acted: in their confessional if they typed, and ephemerally if they used a command or a button."""


_ACCOUNT = "account:"
_CHANNEL = "channel:"
_DIARIES = "diaries:"
ANNOUNCEMENTS = Slot("announcements")
HOST_LOG = HostLog("host-log")
REPLY = Actor("reply")
SIZES = range(1, 6)
"""Every server has a channel for each."""


def confessional(account: int) -> Confessional:
    return Confessional(f"{_ACCOUNT}{account}")


def channel(channel_id: int) -> Channel:
    return Channel(f"{_CHANNEL}{channel_id}")


def size_channel(size: int) -> Slot:
    return Slot(f"size-{size}")


def diaries(channel_id: int) -> Diaries:
    return Diaries(f"{_DIARIES}{channel_id}")


def read_audience(stored: str) -> Audience:
    if stored == REPLY:
        return REPLY
    if stored == HOST_LOG:
        return HOST_LOG
    if stored.startswith(_ACCOUNT):
        return Confessional(stored)
    if stored.startswith(_CHANNEL):
        return Channel(stored)
    if stored.startswith(_DIARIES):
        return Diaries(stored)
    return Slot(stored)
