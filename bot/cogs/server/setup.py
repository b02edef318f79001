"""Making and checking a server's channels."""

import asyncio
from collections.abc import Mapping

import discord
from discord import app_commands
from discord.ext import commands

from bot.audience import HOST_LOG
from bot.chat import access, self_test
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.reasons import reason
from bot.chat.replies import for_hosts
from bot.cogs.season import venue
from bot.cogs.season.loading import players_of
from bot.cogs.server import health, making, sight, tying
from bot.game import Refusal
from bot.hosting import Change
from bot.main_match import CONFESSIONALS, NEXT
from bot.post import Post, rows_of
from bot.store import outbox, servers, ties
from bot.text import lines, plain

Overwrites = sight.Overwrites
_ALL_WELL = "✅ The permissions and channels are in order, no player can read the host log, and no post is stuck."


class Setup(commands.Cog):
    setting_up: Mapping[int, asyncio.Lock]

    @app_commands.command(
        description="Make the match's channels and the host role, or choose existing ones. Safe to repeat"
    )
    @app_commands.describe(
        announcements="An existing channel for announcements",
        host_log="An existing private channel for the host log",
        host_role="An existing role for hosts",
        category="An existing category for new channels",
        diaries="A channel that no player can read, where spectators get each round's diaries",
        diaries_off="Stop sharing diaries, from the next match",
        cast="The players' role, which is shown the public channels",
        spectators="The audience's role, which is shown them too",
        ping_cast="Ping the cast role with each reveal",
        confessional_channels="Make a private channel for each player who has none. False unties them all",
        roles_off="Forget the cast and spectator roles",
        **{f"size_{size}": f"An existing channel for size {size} stars" for size in range(1, 6)},
    )
    @for_hosts
    async def setup(
        self,
        interaction: Interaction,
        announcements: discord.TextChannel | None = None,
        size_1: discord.TextChannel | None = None,
        size_2: discord.TextChannel | None = None,
        size_3: discord.TextChannel | None = None,
        size_4: discord.TextChannel | None = None,
        size_5: discord.TextChannel | None = None,
        host_log: discord.TextChannel | None = None,
        host_role: discord.Role | None = None,
        category: discord.CategoryChannel | None = None,
        diaries: discord.TextChannel | None = None,
        diaries_off: bool = False,
        cast: discord.Role | None = None,
        spectators: discord.Role | None = None,
        ping_cast: bool | None = None,
        roles_off: bool = False,
        confessional_channels: bool | None = None,
    ) -> Reply:
        channels = (announcements, size_1, size_2, size_3, size_4, size_5, host_log)
        given = (*channels, host_role, category, diaries, cast, spectators)
        slots = (*health.SLOTS, servers.HOST_ROLE, servers.CATEGORY, servers.DIARIES, *sight.ROLES)
        chosen = {slot: place.id for slot, place in zip(slots, given, strict=True) if place}
        if host_role and host_role.is_default():
            raise Refusal("That role would make everyone a host. Choose another, or leave it out.")
        dropped = [servers.DIARIES] if diaries_off else []
        if roles_off:
            dropped += [slot for slot in sight.ROLES if slot not in chosen]
        for place in chosen.values():
            if await interaction.client.tie_of(place):
                raise Refusal(f"<#{place}> is a player's confessional. Choose another channel.")
        done = await self._set_up(interaction, chosen, dropped, ping_cast)
        if confessional_channels is None:
            return done
        async with self.setting_up[access.guild_of(interaction).id]:
            channels_done = await (tying.make(interaction) if confessional_channels else tying.untie(interaction))
        return done.with_text(lines(done.text, channels_done))

    async def set_up_by_button(self, interaction: Interaction) -> Reply:
        await access.check_host(interaction)
        return await self._set_up(interaction, {}, [], None)

    async def _set_up(
        self, interaction: Interaction, chosen: dict[str, int], dropped: list[str], ping_cast: bool | None
    ) -> Post:
        bot = interaction.client
        guild = access.loaded_guild(interaction)
        async with self.setting_up[guild.id]:
            earlier = await servers.places(bot.db, guild.id)
            places = {slot: place for slot, place in {**earlier, **chosen}.items() if slot not in dropped}
            _set_ping(places, ping_cast)
            _check_kept_apart(places)
            sight.check_choice(guild, earlier, places, chosen)
            await _save(interaction, earlier, places)
            notes = await _carry_out(interaction, earlier, places)
        bot.dispatch("mended", guild.id)
        text = lines(
            "## Set up",
            *(f"- {slot}: <#{places[slot]}>" for slot in health.SLOTS),
            f"- hosts: <@&{places[servers.HOST_ROLE]}>, and anyone with Manage Server",
            await _diaries_line(bot, guild, places, changed=servers.DIARIES in (*chosen, *dropped)),
            *sight.summary(guild, places),
            *notes,
            await health.next_step(bot, guild),
        )
        return Post(text=text, rows=((NEXT,),))

    @app_commands.command(description="Look for anything that could hurt a match, and how to mend it")
    @app_commands.describe(live="Also test Discord itself, with posts that are deleted at once")
    @for_hosts
    async def check(self, interaction: Interaction, live: bool = False) -> Reply:
        if live:
            return [Post(text=await check_up(interaction)), *await self_test.run(interaction)]
        return await check_screen(interaction)


def _set_ping(places: dict[str, int], ping_cast: bool | None) -> None:
    """Unless the host says otherwise, pinging stays as it was, and follows the cast role."""
    if ping_cast and servers.CAST not in places:
        raise Refusal("There is no cast role to ping. Choose one with `cast`.")
    was_pinged = places.pop(servers.PINGED, None) is not None
    is_pinged = was_pinged if ping_cast is None else ping_cast
    if is_pinged and servers.CAST in places:
        places[servers.PINGED] = places[servers.CAST]


async def _save(interaction: Interaction, earlier: dict[str, int], places: dict[str, int]) -> None:
    server = access.guild_of(interaction).id
    statements = [servers.clear_place(server, slot) for slot in earlier if slot not in places]
    for slot, place in {**places, servers.CONTACT: interaction.user.id}.items():
        if place != earlier.get(slot):
            statements += servers.set_place(server, slot, place)
    await interaction.client.hosting.change(server, None, Change(statements=statements))


async def _carry_out(interaction: Interaction, earlier: dict[str, int], places: dict[str, int]) -> list[str]:
    """Returns what the host should know."""
    guild = access.guild_of(interaction)
    try:
        role, notes = await making.make_missing(interaction, guild, places)
        notes += await sight.show_channels(guild, earlier, places)
        tied = [tie.channel for tie in await ties.every(interaction.client.db, guild.id)]
        await making.follow_role(guild, places, role, earlier.get(servers.HOST_ROLE), tied)
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord stopped me part of the way ({plain(reason(error))}). "
            f"{making.cure(guild, places, error)}, then run `/host setup` again."
        ) from None
    return notes


def _check_kept_apart(places: dict[str, int]) -> None:
    public = [places[slot] for slot in health.PUBLIC_SLOTS if slot in places]
    if places.get(HOST_LOG) in public:
        raise Refusal("The host log holds sealed bids, so it needs a channel of its own.")
    if servers.DIARIES in places and places[servers.DIARIES] in (*public, places.get(HOST_LOG)):
        raise Refusal("The diaries need a channel of their own, which spectators can read and players can't.")


async def _diaries_line(bot: Bot, guild: discord.Guild, places: dict[str, int], *, changed: bool) -> str | None:
    if servers.DIARIES not in places and not changed:
        return None
    where = f"<#{places[servers.DIARIES]}>" if servers.DIARIES in places else "not shared"
    if changed and await bot.hosting.running_main_match(guild.id):
        return f"- diaries: {where}, from the next match. This one's players were told otherwise"
    return f"- diaries: {where}"


async def check_screen(interaction: Interaction) -> Post:
    return Post(text=await check_up(interaction), rows=rows_of([NEXT, self_test.BUTTON, CONFESSIONALS]))


async def check_up(interaction: Interaction) -> str:
    bot = interaction.client
    guild = access.loaded_guild(interaction)
    places = await servers.places(bot.db, guild.id)
    players = await players_of(bot, guild.id)
    tied = await ties.every(bot.db, guild.id)
    warnings = await health.player_warnings(guild, places, players, await bot.hosting.stakeholders(guild.id), tied)
    intent = health.intent_note(bot) if tied else None
    stuck = await health.all_that_is_stuck(interaction)
    await _retry_waiting_posts(bot, guild)
    at_the_table = await venue.trouble_now(bot, guild.id)
    death_match = f"⚠️ The Death Match can't be played. {at_the_table}" if at_the_table else None
    return lines(
        "## Check",
        lines(*health.channel_faults(guild, places), warnings, intent, death_match, *stuck) or _ALL_WELL,
        health.log_audience(guild, places),
        *health.confessionals_audience(guild, places, tied),
        "-# I am trying the waiting posts again now." if stuck else None,
    )


async def _retry_waiting_posts(bot: Bot, guild: discord.Guild) -> None:
    for waiting in await outbox.backlog(bot.db, guild.id):
        bot.dispatch("confessional_open", waiting.destination)
    bot.dispatch("mended", guild.id)
