"""Seating the next match's players: one by one, from a menu, or by a Join button."""

from collections.abc import Callable, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.audience import ANNOUNCEMENTS
from bot.chat import access, guard
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of, choices, for_hosts, player_of
from bot.cogs.season.loading import players_of, roster_of, season_of
from bot.cogs.season.ordering import now
from bot.cogs.server import health, tying
from bot.game import Refusal
from bot.hosting import Change
from bot.main_match import NEXT
from bot.players import Seats, answers_to
from bot.post import Post
from bot.season import declining, elimination, panel, refereeing, seating
from bot.season.roster import Roster, check_may_change
from bot.store import servers
from bot.text import lines, listed, plain


class Seating(commands.Cog):
    @app_commands.command(description="Seat players for the next match. With no option, pick many from a menu")
    @app_commands.describe(
        player="Who to seat",
        stand_ins="How many computer players to add",
        role="Pick this role's members from a menu. With open, only they may join",
        channel="That player's own channel, as their confessional. It works for a seated player too",
        is_open="Post a Join button. False turns it off",
    )
    @app_commands.rename(is_open="open")
    @for_hosts
    async def add(
        self,
        interaction: Interaction,
        player: discord.Member | None = None,
        stand_ins: app_commands.Range[int, 0, 20] = 0,
        role: discord.Role | None = None,
        is_open: bool | None = None,
        channel: discord.TextChannel | None = None,
    ) -> Reply:
        if channel:
            if player is None or stand_ins or role or is_open is not None:
                raise Refusal("A `channel` goes with one `player`, and with no other option.")
            return await _seat_with_channel(interaction, player, channel)
        if role and role.is_default():
            role = None
        if player or stand_ins:
            if role or is_open is not None:
                raise Refusal("Use `role` and `open` in a command of their own, without `player` or `stand_ins`.")
            return await _seat(interaction, [player] if player else [], stand_ins)
        if is_open is None:
            await check_is_open(interaction)
            return seating.picker(role.id if role else None)
        if is_open:
            return await _invite(interaction, role)
        after = await edit(interaction, lambda old: old.with_invitation(None))
        return lines("The Join button is off.", panel.roster(after))

    @app_commands.command(description="Take a player or a stand-in out of the next match")
    @app_commands.describe(player="Who to remove", name="Or their name, for a stand-in or someone who has left")
    @for_hosts
    async def remove(
        self, interaction: Interaction, player: discord.User | None = None, name: str | None = None
    ) -> Reply:
        who = player.id if player else (name or "")
        season, moment = await now(interaction)
        removed = [each for each in season.roster if answers_to(each, who)]
        notices = refereeing.notices_of_removal(season, moment, removed, interaction.user.display_name)
        return panel.roster(await edit(interaction, lambda old: old.without(who), notices))

    @remove.autocomplete("name")
    async def _waiting(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if not await access.is_host(interaction):
            return []
        waiting = await roster_of(interaction.client, access.guild_of(interaction).id)
        return choices((player.name for player in waiting.players), typed)


async def picked(interaction: Interaction, role: str, accounts: str) -> Reply:
    """The menu of people. Those who have a seat already keep it."""
    await access.check_host(interaction)
    guild = access.guild_of(interaction)
    wanted = dict.fromkeys(map(access.number, accounts.split(",")))
    members = await access.members(guild, wanted)
    _check_are_people(list(wanted), members)
    waiting = await roster_of(interaction.client, guild.id)
    newcomers = [member for member in members if not waiting.seats(member.id)]
    return await _seat(interaction, newcomers, role=guild.get_role(access.number(role)))


async def join(interaction: Interaction, invitation: str, role: str) -> Reply:
    guild = access.guild_of(interaction)
    member = interaction.user
    assert isinstance(member, discord.Member)
    latest = await interaction.client.hosting.latest_main_id(guild.id)
    needed = access.number(role)
    season = await season_of(interaction.client, guild.id)

    def take_seat(old: Roster) -> Roster:
        old.check_invites(access.number(invitation), latest)
        elimination.check_may_join(season, member.id)
        if needed and member.get_role(needed) is None:
            raise Refusal(f"These seats are for <@&{needed}>. Ask a host for that role, or for a seat.")
        return old.with_player(player_of(member))

    take_seat(await roster_of(interaction.client, guild.id))  # a stale button says so, even during a match
    warning = await health.seat_warnings(interaction.client, guild, [member])
    posts = [declining.seated(member.id, guild.id, guild.name), seating.joined(player_of(member), warning)]
    return lines("✅ You have a seat.", panel.roster(await edit(interaction, take_seat, posts, invited=[member.id])))


async def _seat(
    interaction: Interaction, members: Sequence[discord.Member], stand_ins: int = 0, role: discord.Role | None = None
) -> Post:
    guild = access.guild_of(interaction)
    newcomers = [player_of(member) for member in members]

    def seat_them(waiting: Roster) -> Roster:
        for newcomer in newcomers:
            waiting = waiting.with_player(newcomer)
        return waiting.with_stand_ins(stand_ins)

    # Writing now finds a closed confessional before the match starts.
    notices = [declining.seated(member.id, guild.id, guild.name, interaction.user.display_name) for member in members]
    season, moment = await now(interaction)
    notices += refereeing.notices_of_seating(season, moment, newcomers, interaction.user.display_name)
    after = await edit(interaction, seat_them, notices, invited=[member.id for member in members])
    text = lines(
        panel.roster(after),
        panel.REHEARSAL if stand_ins else None,
        _without_role(members, role) if role else None,
        await health.seat_warnings(interaction.client, guild, members),
        await health.next_step(interaction.client, guild),
    )
    return Post(text=text, rows=((NEXT,),))


async def _seat_with_channel(interaction: Interaction, member: discord.Member, channel: discord.TextChannel) -> Reply:
    """It is tied first, so that even the first word goes there."""
    seats = Seats(players=await players_of(interaction.client, member.guild.id))
    is_seated = seats.seats(member.id)
    if not is_seated:
        await check_is_open(interaction)
        seats.with_player(player_of(member))
    tied = await tying.tie(interaction, {member.id: channel.id})
    tie = await interaction.client.tie_of(channel.id)
    if tie and (trouble := await guard.trouble_with(interaction.client, tie, None)):
        tied = lines(tied, f"⚠️ {trouble} While that lasts, I write to them in private instead.")
    if is_seated:
        return tied
    seated = await _seat(interaction, [member])
    return seated.with_text(lines(tied, seated.text))


async def _invite(interaction: Interaction, role: discord.Role | None) -> str:
    guild = access.guild_of(interaction)
    places = await servers.places(interaction.client.db, guild.id)
    channel = guild.get_channel(places.get(ANNOUNCEMENTS, 0))
    if channel is None:
        raise Refusal("The Join button goes in the announcements channel. Run `/host setup` first.")
    post = seating.invitation(interaction.id, role.id if role else None)
    await edit(interaction, lambda old: old.with_invitation(interaction.id), [post])
    return f"The Join button is in {channel.mention}. It works until the match starts, or `/host add open:False`."


def _check_are_people(accounts: Sequence[int], members: Sequence[discord.Member]) -> None:
    people = {member.id for member in members if not member.bot}
    others = [f"<@{account}>" for account in accounts if account not in people]
    if others:
        raise Refusal(f"Only people in this server can play, so nobody was seated. Try without {listed(others)}.")


def _without_role(members: Sequence[discord.Member], role: discord.Role) -> str | None:
    names = [plain(member.display_name) for member in members if member.get_role(role.id) is None]
    if not names:
        return None
    return f"⚠️ Seated, but not in {role.mention}: {listed(names)}. `/host remove` frees a seat."


async def check_is_open(interaction: Interaction) -> None:
    server = access.guild_of(interaction).id
    running = await interaction.client.hosting.running_main_match(server)
    series = (await season_of(interaction.client, server)).final
    check_may_change(match_is_running=running is not None, is_final=series is not None)


async def edit(
    interaction: Interaction,
    change: Callable[[Roster], Roster],
    posts: Sequence[Post] = (),
    invited: Sequence[int] = (),
) -> Roster:
    bot = interaction.client
    server = access.guild_of(interaction).id

    async def prepare() -> Change:
        await check_is_open(interaction)
        saved = servers.set_roster(server, change(await roster_of(bot, server)).model_dump_json())
        return Change(list(posts), statements=[saved], invited=set(invited))

    await bot.hosting.change(server, action_of(interaction), prepare)
    return await roster_of(bot, server)
