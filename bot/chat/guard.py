"""Keeping a secret from the channels that a player can read, and a result from look-ups until it is told."""

import discord

from bot.audience import ANNOUNCEMENTS, HOST_LOG, Audience, confessional
from bot.chat import access, alerts, readers
from bot.chat.core import Bot, Interaction
from bot.chat.obstacles import UNKNOWN_CHANNEL
from bot.game import Refusal
from bot.hosting import Change
from bot.post import Post
from bot.store import outbox, servers, ties
from bot.store.ties import Tie
from bot.text import listed, plain

GONE = "A confessional channel has been deleted."
_SEND_AGAIN = "Send your bids that way too, with any that got no receipt."


async def trouble_with(bot: Bot, tie: Tie, match: int | None, *, is_briefing: bool = False) -> str | None:
    """Why a player's posts can't go to their channel."""
    accounts = await bot.hosting.stakeholders(tie.server, match) | {tie.account}
    trusts_events = is_briefing and not tie.trouble
    try:
        channel, members = await readers.of(bot, tie.server, tie.channel, accounts, trusts_events=trusts_events)
    except (discord.NotFound, discord.Forbidden) as error:
        return barred(tie, error)
    rivals = [plain(member.display_name) for member in members if member.id != tie.account]
    if rivals:
        return f"{listed(rivals)} can read {channel.mention}, and nobody else with a stake may."
    return without_history(bot, tie) if members else f"{channel.mention} is hidden from its player."


def without_history(bot: Bot, tie: Tie) -> str | None:
    """Discord then answers a read with no messages and no error, so a missed bid would go unnoticed."""
    channel = bot.get_channel(tie.channel)
    if isinstance(channel, discord.TextChannel) and not channel.permissions_for(channel.guild.me).read_message_history:
        return f"I lack Read Message History in {channel.mention}."
    return None


def barred(tie: Tie, error: discord.HTTPException) -> str:
    return GONE if error.code == UNKNOWN_CHANNEL else f"I can't post in <#{tie.channel}>."


async def note_trouble(bot: Bot, tie: Tie, trouble: str | None) -> None:
    """The player and the hosts are told once, when it begins. The hosts also hear when it ends."""
    if bool(trouble) == bool(tie.trouble) and trouble != GONE:
        return
    player = await alerts.named(bot, tie.server, confessional(tie.account), tie.account)
    posts = [Post(to=HOST_LOG, text=f"🔓 I write to {player} in <#{tie.channel}> again.", alert=True)]
    if trouble:
        posts = [
            Post(
                to=HOST_LOG,
                text=f"🔒 {trouble} So I write to {player} in private instead.",
                alert=True,
                pings_hosts=True,
            ),
            Post(
                to=confessional(tie.account),
                text=f"🔒 {trouble} While that lasts, I write to you in private instead. {_SEND_AGAIN}",
            ),
        ]
    saved = ties.undo(tie) if trouble == GONE else ties.set_trouble(tie, trouble)

    async def unless_told() -> Change:
        return Change(posts, statements=[saved]) if await ties.of_channel(bot.db, tie.channel) == tie else Change()

    await bot.hosting.change(tie.server, None, unless_told)


def notice(to: Audience, destination: int, names: list[str]) -> Post:
    """For the host log, when withholding starts or stops."""
    where = "this channel" if to == HOST_LOG else to.mention(destination)
    if not names:
        return Post(to=HOST_LOG, text=f"🔓 No player can read {where} now, so secrets are copied there again.")
    what = "confessionals and sealed bids" if to == HOST_LOG else "the diaries"
    text = f"🔒 {listed(names)} can read {where} and has a stake in the game, so I am withholding {what}."
    return Post(to=HOST_LOG, text=text)


async def check_result_is_out(bot: Bot, server: int) -> None:
    """A result is saved at once, but its posts take some seconds. A look-up must not overtake them."""
    channel = (await servers.places(bot.db, server)).get(ANNOUNCEMENTS)
    if channel and await outbox.holds_result(bot.db, channel):
        raise Refusal(f"The result is being posted in <#{channel}>. Read it there, and then try again.")


async def check_host_may_look(interaction: Interaction) -> None:
    if await access.has_stake(interaction):
        await check_result_is_out(interaction.client, access.guild_of(interaction).id)
