"""From a private message to the Main Match that it is for, or after the match, to the season."""

from typing import Any, Literal

import discord

from bot import confessionals
from bot.chat import guard, whereabouts
from bot.chat.core import Bot, Reply, Request
from bot.chat.whereabouts import Whereabouts
from bot.cogs import which
from bot.game import Decision, Moment
from bot.hosting import Action, Change, Hosted
from bot.post import Post, Upload
from bot.season import confessional as season_confessional
from bot.season.game import SEASON
from bot.store import actions, matches
from bot.talk.rules import withdraw
from bot.talk.state import Talking

_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")


class Hear(confessionals.Message, Request):
    async def run(self, bot: Bot, action: Action, hosted: Hosted[Any]) -> Reply:
        from_the_season = await self._from_the_season(bot, action, hosted)
        return await bot.main_matches[hosted.game.name].hear(action, hosted, self, from_the_season)

    async def _from_the_season(self, bot: Bot, action: Action, hosted: Hosted[Any]) -> list[Post] | None:
        if self.meant or not hosted.game.is_over(hosted.state) or action.account is None:
            return None
        current = await matches.this_season(bot.db, hosted.server, SEASON.name)
        if not current:
            return None
        record = (await bot.hosting.load(current[-1])).state
        is_a_move = _is_a_move(bot, self.text)
        return season_confessional.reply(record, hosted.id, action.account, self.text, action.sent, is_a_move=is_a_move)


class Status(Request):
    verb: Literal["status"] = "status"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Any]) -> Reply:
        await guard.check_result_is_out(bot, hosted.server)
        return await bot.main_matches[hosted.game.name].tell(action, hosted)


async def hear(bot: Bot, action: Action, found: Whereabouts[Any], message: discord.Message) -> None:
    """`found` holds each match that the message may be for."""
    if not found.matches and not found.damaged:
        await bot.hosting.change(None, action, Change([await _unseated(bot, action, message.content)]))
        return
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
    await which.send(bot, action, found, request)


async def _unseated(bot: Bot, action: Action, text: str) -> Post:
    """A Death Match can follow a Main Match that was played elsewhere."""
    is_a_move = _is_a_move(bot, text)
    for hosted in (await whereabouts.of(bot.hosting, action, SEASON.name)).matches:
        is_current = hosted.id in await matches.this_season(bot.db, hosted.server, SEASON.name)
        answer = season_confessional.answer_to(
            hosted.state, action.account or 0, text, action.sent, is_a_move=is_a_move
        )
        if is_current and answer:
            return answer
    return Post(text=which.NO_SEAT)


def _is_a_move(bot: Bot, text: str) -> bool:
    return any(game.words.search(text) for game in bot.table_games.values())


async def changed(bot: Bot, action: Action, found: Whereabouts[Any], text: str | None) -> None:
    """An edit, or with None, a deletion. Only the hosts who got the old text may see the new."""
    heard_in = await actions.server_of(bot.db, str(action.id), f"which:{action.id}")
    own = [hosted for hosted in found.matches if hosted.server == heard_in]
    if not own:
        marks = await which.mark_withdrawn(bot, action)
        await bot.hosting.change(None, action, Change(list(confessionals.changed(None, text)), statements=marks))
        return

    def decide(match: Any, moment: Moment) -> Decision:
        seated = {player.account: player for player in own[0].game.correspondents(match)}
        withdrawn = withdraw(match, moment, action.id) if isinstance(match, Talking) else []
        return [*withdrawn, *confessionals.changed(seated.get(action.account), text)]

    await bot.hosting.act(own[0], action, decide)


def _pictures_to_pass_on(attachments: list[discord.Attachment]) -> tuple[Upload, ...]:
    pictures: list[Upload] = []
    room = confessionals.MOST_PICTURE_BYTES
    for attachment in attachments:
        if (
            attachment.content_type in _PICTURES
            and attachment.size <= room
            and len(pictures) < confessionals.MOST_PICTURES
        ):
            pictures.append(Upload(filename=attachment.filename, url=attachment.url))
            room -= attachment.size
    return tuple(pictures)
