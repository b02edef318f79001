"""From a private message to the Main Match that it is for, or after the match, to the season."""

import re
from functools import partial
from typing import Any, Literal

import discord

from bot import confessionals
from bot.chat import guard, whereabouts
from bot.chat.core import Bot, Reply, Request
from bot.chat.whereabouts import Whereabouts
from bot.game import Decision, Moment
from bot.hosting import Action, Change, Hosted
from bot.post import Post, Upload
from bot.season import confessional as season_confessional
from bot.season.game import SEASON
from bot.store import actions, matches, servers
from bot.store.ties import Tie
from bot.talk.rules import withdraw
from bot.talk.state import Talking

_MENTIONS_AT_AN_END = re.compile(r"^(?:<@[!&]?\d{1,20}>[\s,:]{0,4}){1,5}|(?: ?<@[!&]?\d{1,20}>){1,5}$")
_LIKE_A_BID = re.compile(r"(?i)\b(?:bid|buy|submit|[a-z]\d{1,3})\b")
_NAMES_A_CHOICE = re.compile(r"(?i)\b(?:pick|choose|challenge|vote)\b")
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
        said = season_confessional.reply(record, hosted.id, action.account, self.text, action.sent, is_a_move=is_a_move)
        is_talk = self.in_channel and not season_confessional.ASKS_OF_THE_EPISODE.search(self.text)
        return _only_once(bot, action, said) if said and is_talk else said


def _only_once(bot: Bot, action: Action, posts: list[Post]) -> list[Post]:
    """In a channel the talk goes on, and the same answer to each line would drown it."""
    new = [post for post in posts if (action.account, post) not in bot.lately]
    bot.lately.extend((action.account, post) for post in new)
    return new


class Status(Request):
    verb: Literal["status"] = "status"

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Any]) -> Reply:
        await guard.check_result_is_out(bot, hosted.server)
        return await bot.main_matches[hosted.game.name].tell(action, hosted)


async def hear(bot: Bot, action: Action, found: Whereabouts[Any], message: discord.Message) -> None:
    """`found` holds each match that the message may be for."""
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
    tie = await bot.tie_of(message.channel.id)
    server = tie.server if tie else None
    if tie:
        is_in_a_round = any(bot.main_matches[each.game.name].round(each.state).awaited for each in found.matches)
        request = await _as_in_a_channel(bot, tie, message, request, may_choose=not is_in_a_round)
    if not found.matches and not found.damaged:
        await bot.hosting.change(server, action, Change(await _unseated(bot, action, request, server)))
    elif tie and found.matches and not message.content and not bot.intents.message_content:
        await bot.hosting.change(tie.server, action, partial(_unreadable, bot, found.matches[0], tie, request))
    else:
        await whereabouts.send(bot, action, found, request)


async def _as_in_a_channel(bot: Bot, tie: Tie, message: discord.Message, request: Hear, *, may_choose: bool) -> Hear:
    """Hosts talk there too. Mentions at either end only say who is meant, so they are no part of a slip."""
    assert bot.user
    answered = message.reference.resolved if message.reference else None
    people = [*message.mentions, *([answered.author] if isinstance(answered, discord.Message) else [])]
    # Discord offers the bot's role beside the bot, by the same name.
    names_own_role = any(role.managed and role in role.guild.me.roles for role in message.role_mentions)
    is_for_the_bot = names_own_role or any(each.id == bot.user.id for each in people)
    is_for_a_person = message.raw_role_mentions or any(not each.bot and each.id != tie.account for each in people)
    channel = bot.get_channel(tie.channel)
    host_role = (await servers.places(bot.db, tie.server)).get(servers.HOST_ROLE, 0)
    hosts = channel.guild.get_role(host_role) if isinstance(channel, discord.TextChannel) else None
    text = _MENTIONS_AT_AN_END.sub("", request.text)
    if may_choose and _NAMES_A_CHOICE.search(text) and people:
        players = await bot.hosting.stakeholders(tie.server)
        if all(each.bot or each.id in players for each in people):
            text, is_for_the_bot = request.text.replace(bot.user.mention, "").strip(), True
    if _LIKE_A_BID.search(text):
        bot.lately.append(message.id)
    facts = {
        "text": text,
        "in_channel": True,
        "withdrawn": not text.lower().startswith("diary"),  # talk with a host is not for the spectators
        "is_seen": isinstance(channel, discord.TextChannel)
        and hosts is not None
        and channel.permissions_for(hosts).view_channel,
        "is_aside": bool(is_for_a_person) and not is_for_the_bot,
    }
    return request.model_copy(update=facts)


async def _unreadable(bot: Bot, hosted: Hosted[Any], tie: Tie, request: Hear) -> Change:
    """Without the Message Content intent, Discord blanks the text. That is said once in each round."""
    assert bot.user
    opened = bot.main_matches[hosted.game.name].round(hosted.state).opened
    key = f"unreadable:{hosted.id}:{opened.timestamp()}:{tie.account}"
    if request.is_aside or hosted.game.is_over(hosted.state) or await actions.happened(bot.db, key):
        return Change()
    text = (
        f"👀 **I can't read that, so nothing was placed.** Here I read only what mentions {bot.user.mention}. "
        "A command or a private message works too."
    )
    return Change([Post(text=text)], statements=[actions.record(key, tie.server)])


async def _unseated(bot: Bot, action: Action, message: Hear, server: int | None) -> list[Post]:
    """A Death Match can follow a Main Match that was played elsewhere. In a channel, mere talk gets no answer."""
    text = message.text
    account = action.account or 0
    is_a_move = _is_a_move(bot, text)
    for hosted in (await whereabouts.of(bot.hosting, action, SEASON.name, server=server)).matches:
        is_current = hosted.id in await matches.this_season(bot.db, hosted.server, SEASON.name)
        answer = season_confessional.answer_to(hosted.state, account, text, action.sent, is_a_move=is_a_move)
        if is_current and answer and not message.is_aside:
            return _only_once(bot, action, [answer]) if server else [answer]
    if server is None:
        return [Post(text=whereabouts.NO_SEAT)]
    return [Post(text="❌ **Not placed.** You have no seat in a running match.")] if _LIKE_A_BID.match(text) else []


def _is_a_move(bot: Bot, text: str) -> bool:
    return any(game.words.search(text) for game in bot.table_games.values())


async def changed(bot: Bot, action: Action, found: Whereabouts[Any], text: str | None) -> None:
    """An edit, or with None, a deletion. Only the hosts who got the old text may see the new."""
    heard_in = await actions.server_of(bot.db, str(action.id), f"which:{action.id}")
    own = [hosted for hosted in found.matches if hosted.server == heard_in]
    if not own and not action.in_private:
        return
    if not own:
        marks = await whereabouts.mark_withdrawn(bot, action)
        await bot.hosting.change(None, action, Change(list(confessionals.changed(None, text)), statements=marks))
        return

    def decide(match: Any, moment: Moment) -> Decision:
        seated = {player.account: player for player in own[0].game.correspondents(match)}
        withdrawn = withdraw(match, moment, action.id) if isinstance(match, Talking) else []
        is_about_a_bid = action.id in bot.lately or _LIKE_A_BID.search(text or "")
        if not action.in_private and not is_about_a_bid:
            return withdrawn
        return [*withdrawn, *confessionals.changed(seated.get(action.account), text)]

    await bot.hosting.act(own[0], action, decide)


def _pictures_to_pass_on(attachments: list[discord.Attachment]) -> tuple[Upload, ...]:
    pictures: list[Upload] = []
    room = confessionals.MOST_PICTURE_BYTES
    for attachment in attachments:
        has_room = attachment.size <= room and len(pictures) < confessionals.MOST_PICTURES
        if attachment.content_type in _PICTURES and has_room:
            pictures.append(Upload(filename=attachment.filename, url=attachment.url))
            room -= attachment.size
    return tuple(pictures)
