"""A player's private messages, from the inbox to the game."""

from dataclasses import replace
from datetime import datetime
from functools import partial

import discord

from bot.chat import whereabouts
from bot.chat.core import Bot
from bot.chat.whereabouts import Whereabouts
from bot.cogs.inbox import Inbox
from bot.cogs.stars import finding
from bot.cogs.stars.requests import Hear
from bot.games.stars import confessional, talk
from bot.games.stars.game import STARS
from bot.games.stars.posts import messages
from bot.games.stars.rules.match import Match
from bot.hosting import Action, Change, Hosted
from bot.post import Post, Upload
from bot.season.confessional import answer_to
from bot.season.game import SEASON
from bot.store import actions, matches

_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")


def inbox(bot: Bot) -> Inbox:
    return Inbox(bot, Confessionals(bot))


class Confessionals:
    game = STARS
    flooded = "❌ **Not placed.** {} `/bid` still works."

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    async def hear(self, action: Action, found: Whereabouts[Match], message: discord.Message) -> None:
        forwards = message.message_snapshots
        texts = [message.content, *(forward.content for forward in forwards)]
        attachments = [*message.attachments, *(file for forward in forwards for file in forward.attachments)]
        request = Hear(
            text="\n".join(text for text in texts if text),
            forwarded=bool(forwards),
            edited=message.edited_at is not None,
            files=tuple(attachment.filename for attachment in attachments),
            pictures=_pictures_to_pass_on(attachments),
            message=message.id,
        )
        await finding.send(self.bot, action, found, request)

    async def unseated(self, action: Action, text: str) -> list[Post]:
        """A Death Match can follow a Main Match that was played elsewhere."""
        seasons = await whereabouts.of(self.bot.hosting, SEASON, action)
        for hosted in seasons.matches:
            is_current = hosted.id in await matches.this_season(self.bot.db, hosted.server, SEASON.name)
            answer = answer_to(hosted.state, action.account or 0, text, action.sent)
            if is_current and answer:
                return [answer]
        return [Post(text=finding.NO_SEAT)]

    async def changed(self, action: Action, found: Whereabouts[Match], text: str | None) -> None:
        for hosted in found.matches:
            await self._withdraw(action, hosted)
        heard_in = await actions.server_of(self.bot.db, str(action.id), f"which:{action.id}")
        own = [
            hosted for hosted in found.matches if hosted.server == heard_in and action.account in hosted.state.accounts
        ]
        if own:
            await self.bot.hosting.act(own[0], action, partial(confessional.changed, text=text, copy=True))
        else:  # only the hosts who got the old text may see the new
            note = messages.deleted() if text is None else messages.edited()
            marks = await finding.mark_withdrawn(self.bot, action)
            await self.bot.hosting.change(None, action, Change([note], statements=marks))

    async def _withdraw(self, action: Action, hosted: Hosted[Match]) -> None:
        if any(entry.message == action.id for entry in hosted.state.talk.entries):
            own_action = replace(action, once=f"withdraw:{action.id}")
            await self.bot.hosting.act(hosted, own_action, partial(talk.withdraw, message=action.id))

    def is_listening(self, match: Match, sent: datetime) -> bool:
        return confessional.is_listening(match, sent)

    def round_opened(self, match: Match) -> datetime:
        return match.opened

    def awaited(self, match: Match) -> list[int]:
        return confessional.awaited(match)


def _pictures_to_pass_on(attachments: list[discord.Attachment]) -> tuple[Upload, ...]:
    pictures: list[Upload] = []
    room = messages.MOST_PICTURE_BYTES
    for attachment in attachments:
        if attachment.content_type in _PICTURES and attachment.size <= room and len(pictures) < messages.MOST_PICTURES:
            pictures.append(Upload(filename=attachment.filename, url=attachment.url))
            room -= attachment.size
    return tuple(pictures)
