"""Giving players confessional channels: one at a time, newly made, or matched from a category."""

from collections.abc import Mapping, Sequence

import discord

from bot.audience import HOST_LOG, confessional
from bot.chat import access, questions
from bot.chat.core import Bot, Handler, Interaction, Reply
from bot.cogs.season.loading import players_of
from bot.cogs.server import health, making, sight
from bot.game import Player, Refusal
from bot.hosting import Action, Change
from bot.post import Button, Menu, Post, Row, control
from bot.store import servers, ties
from bot.text import lines, listed, plain

_HELLO = "🔗 <#{}> is your confessional now. Bid and ask there. A private message to me still counts."
_MOST_OPTIONS = 25


async def tie(interaction: Interaction, channels: Mapping[int, int], action: Action | None = None) -> str:
    """`channels` is by account."""
    bot = interaction.client
    server = access.guild_of(interaction).id
    held = {each.account: each.channel for each in await ties.every(bot.db, server)}
    new = {account: channel for account, channel in channels.items() if held.get(account) != channel}
    if new.keys() & held.keys():
        await _read_what_is_unread(bot, server)
    text = lines(*(f"🔗 <#{channel}> is <@{account}>'s confessional." for account, channel in channels.items()))

    async def prepare() -> Change:
        for account, channel in channels.items():
            await check_is_free(interaction, account, channel)
        saved = [ties.save(ties.Tie(server, account, channel, interaction.id)) for account, channel in new.items()]
        posts = [Post(to=confessional(account), text=_HELLO.format(channel)) for account, channel in new.items()]
        return Change([*posts, Post(to=HOST_LOG, text=text)], statements=saved)

    bot.tied.update(channels.values())
    await bot.hosting.change(server, action, prepare)
    bot.dispatch("mended", server)
    return lines(text, health.intent_note(bot))


async def _read_what_is_unread(bot: Bot, server: int) -> None:
    """No close will look in a channel that is no longer tied."""
    if hosted := await bot.hosting.running_main_match(server):
        await bot.hosting.read_messages(hosted.id, closing=True)


async def check_is_free(interaction: Interaction, account: int, channel: int) -> None:
    db = interaction.client.db
    if channel in (await servers.places(db, access.guild_of(interaction).id)).values():
        raise Refusal(f"<#{channel}> is one of the match's own channels. A confessional needs one to itself.")
    other = await ties.of_channel(db, channel)
    if other and other.account != account:
        raise Refusal(
            f"<#{channel}> is <@{other.account}>'s confessional. Choose another, or first untie it in `/host check`."
        )


async def untie(interaction: Interaction, account: int | None = None) -> str:
    """One player's channel, or everyone's."""
    server = access.guild_of(interaction).id
    undone = [each for each in await ties.every(interaction.client.db, server) if account in (None, each.account)]
    if not undone:
        return "There was no confessional channel to untie."
    text = f"🔗 Untied: {listed(f'<#{each.channel}>' for each in undone)}. Private messages are used instead."
    posts = [Post(to=HOST_LOG, text=text)]
    for each in undone:
        notice = f"🔗 I no longer read <#{each.channel}>. Write to me here instead."
        posts.append(Post(to=confessional(each.account), text=notice))
    await _read_what_is_unread(interaction.client, server)
    await interaction.client.hosting.change(server, None, Change(posts, statements=list(map(ties.undo, undone))))
    return text


async def make(interaction: Interaction, players: Sequence[Player] | None = None) -> str:
    """For each who has none. Each is tied as soon as it is made, so that a second try carries on from there."""
    guild = access.loaded_guild(interaction)
    places = await servers.places(interaction.client.db, guild.id)
    hosts = guild.get_role(places.get(servers.HOST_ROLE, 0))
    if hosts is None:
        raise Refusal("There is no host role to show the channels to. Run `/host setup` first.")
    making.check_held(guild, health.INVITED_WITH)
    category = discord.utils.get(guild.categories, id=places.get(servers.CATEGORY))
    made = []
    for member in await _without_a_channel(interaction, players):
        allowed = sight.for_confessional(member, hosts)
        channel = await guild.create_text_channel(f"confessional-{member.name}", category=category, overwrites=allowed)
        await tie(interaction, {member.id: channel.id})
        made.append(channel.mention)
    if not made:
        return "No seated player lacks a confessional channel. After seating more, ask again."
    return lines(f"Made {listed(made)}.", health.intent_note(interaction.client))


async def _without_a_channel(interaction: Interaction, players: Sequence[Player] | None) -> list[discord.Member]:
    guild = access.guild_of(interaction)
    players = players or await players_of(interaction.client, guild.id)
    tied = {
        each.account for each in await ties.every(interaction.client.db, guild.id) if guild.get_channel(each.channel)
    }
    return await access.members(guild, [each.account for each in players if each.account and each.account not in tied])


async def _screen(interaction: Interaction, step: str = "show", choice: str = "") -> Reply:
    await access.check_host(interaction)
    if step == "match":
        return await _preview_pairs(interaction, access.number(choice))
    done = None
    if step == "make":
        done = await make(interaction)
    elif step == "untie":
        done = await untie(interaction, access.number(choice))
    guild = access.guild_of(interaction)
    names = {player.account: player.name for player in await players_of(interaction.client, guild.id)}
    tied = await ties.every(interaction.client.db, guild.id)
    rows: list[Row] = [
        (Button(label="Make one for each player", id=control("ties", "make"), style="primary"),),
        Menu(prompt="Or match a category's channels", id=control("ties", "match", 0), options={}, of_categories=True),
    ]
    if tied:
        options = {str(each.account): names.get(each.account, "A former player") for each in tied[-_MOST_OPTIONS:]}
        rows.append(Menu(prompt="Untie a player's channel", id=control("ties", "untie", 0), options=options))
    listing = [f"- {plain(names.get(each.account, 'A former player'))}: <#{each.channel}>" for each in tied]
    return Post(
        text=lines(done, "## Confessional channels", *listing, "Anyone without one uses private messages."),
        rows=tuple(rows),
    )


async def _preview_pairs(interaction: Interaction, category_id: int) -> Post:
    """A channel is a player's if no other player can read it. An administrator reads all, so they don't count."""
    guild = access.loaded_guild(interaction)
    category = discord.utils.get(guild.categories, id=category_id)
    players = await players_of(interaction.client, guild.id)
    members = await access.members(guild, [player.account for player in players if player.account])
    candidates: dict[discord.Member, list[int]] = {
        member: [] for member in members if not member.guild_permissions.administrator
    }
    for channel in category.text_channels if category else ():
        readers = [member for member in candidates if channel.permissions_for(member).view_channel]
        if len(readers) == 1 and channel.permissions_for(guild.me).view_channel:
            candidates[readers[0]].append(channel.id)
    pairs = {member.id: found[0] for member, found in candidates.items() if len(found) == 1}
    if not pairs:
        raise Refusal(
            "I see no channel there that is one player's alone. Let me view them, or use `/host add player: channel:`."
        )
    unmatched = listed(plain(member.display_name) for member in members if member.id not in pairs)
    text = lines(
        *(f"- {plain(member.display_name)}: <#{pairs[member.id]}>" for member in members if member.id in pairs),
        f"⚠️ No one channel fits {unmatched}. `/host add player: channel:` ties one." if unmatched else None,
    )
    return await questions.preview(interaction, Post(text=text), "ties.confirm", {"pairs": list(pairs.items())})


async def _confirm_pairs(interaction: Interaction, question: str) -> Reply:
    action, waiting = await questions.confirmed(interaction, question, "ties.confirm")
    return await tie(interaction, dict(waiting["pairs"]), action)


HANDLERS: dict[str, Handler] = {"ties": _screen, "ties.confirm": _confirm_pairs}
