"""From a game's decision to all that must be saved for it. Nothing here reads or writes the database."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic

from bot.game import Decide, Decision, Entry, Event, Game, Moment, Refusal, State
from bot.post import Post
from bot.store import matches
from bot.store.database import Statement


@dataclass(frozen=True)
class Action:
    """Who did something, and when."""

    id: int
    """Discord's id for the message or interaction."""
    account: int | None
    sent: datetime
    typed: bool = False
    """Whether replies go to the confessional."""
    once: str | None = None
    """What must not act twice, if that is not the message or interaction itself."""
    revises: bool = False
    """Whether it only edits or deletes an earlier message."""
    by_owner: bool = False
    in_private: bool = False
    """Whether it came from a private chat, which is then where it is answered."""

    @property
    def writer(self) -> int | None:
        """The account, if it has just written to the bot."""
        return self.account if self.typed and not self.revises else None

    @property
    def key(self) -> str:
        return self.once or str(self.id)


@dataclass(frozen=True)
class Hosted(Generic[State]):
    id: int
    server: int
    game: Game[State]
    state: State
    length: int


@dataclass
class Change:
    """What one transaction saves."""

    posts: list[Post] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    alters_match: bool = False
    invited: set[int] = field(default_factory=set)
    """Accounts that are written to again, even if they had declined a seat."""
    touched: dict[int, Hosted[Any]] = field(default_factory=dict)
    """By id, the matches that it changes, as they will be."""

    def include(self, hosted: Hosted[State], change: "Change") -> Hosted[State]:
        self.posts += change.posts
        self.entries += change.entries
        self.statements += change.statements
        self.touched[hosted.id] = hosted
        return hosted


class Damaged(Refusal):
    """A match whose stored events can't be read."""


class Unread(Exception):
    """A decision would close a round whose private messages have not been read."""


def decided(hosted: Hosted[State], decide: Decide[State], moment: Moment) -> tuple[Hosted[State], Change]:
    """A match after a decision that closes no round, and what saves it."""
    return work_out(hosted, decide, moment, None, all_read=False)


def work_out(
    hosted: Hosted[State], decide: Decide[State], moment: Moment, action: Action | None, *, all_read: bool
) -> tuple[Hosted[State], Change]:
    """Every close passes here, whoever asked for it, so none can overlook a message."""
    decision = decide(hosted.state, moment)
    closes = any(isinstance(item, Event) and hosted.game.closes(item) for item in decision)
    if closes and not all_read:
        raise Unread
    after, change = play(hosted, decision, action)
    for account in _playing(hosted) - _playing(after):
        change.statements.append(matches.leave(hosted.id, account, moment.now))
    change.invited |= correspondents(after) - correspondents(hosted)
    if action and action.writer and action.writer in _playing(after):  # so they are playing after all
        change.invited.add(action.writer)
    return after, change


def correspondents(hosted: Hosted[State]) -> set[int]:
    return {player.account for player in hosted.game.correspondents(hosted.state) if player.account}


def _playing(hosted: Hosted[State]) -> set[int]:
    return set() if hosted.game.is_over(hosted.state) else set(hosted.game.accounts(hosted.state))


def play(hosted: Hosted[State], decision: Decision, action: Action | None) -> tuple[Hosted[State], Change]:
    game = hosted.game
    state = hosted.state
    length = hosted.length
    change = Change()
    for item in decision:
        if isinstance(item, Post):
            change.posts.append(item)
            continue
        before = state
        state = game.apply(before, item)
        change.posts += game.announce(before, item, state)
        change.entries += game.garnets(before, item, state)
        change.statements.append(matches.append(hosted.id, hosted.server, length, item.model_dump_json()))
        change.alters_match |= not game.is_talk(item)
        length += 1
    seated_at = action.id if action else 0
    change.statements += matches.reseat(hosted.id, game.accounts(hosted.state), game.accounts(state), seated_at)
    if game.is_over(state) != game.is_over(hosted.state):
        change.statements += matches.set_live(hosted.id, not game.is_over(state))
    return replace(hosted, state=state, length=length), change
