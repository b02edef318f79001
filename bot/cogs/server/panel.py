"""The panel, and the commands that any Main Match takes."""

from discord import app_commands
from discord.ext import commands

from bot.chat import access, guard
from bot.chat.core import Interaction, Reply
from bot.chat.replies import for_hosts
from bot.cogs.season import clock
from bot.cogs.season.loading import death_match_of, facts_of, roster_of, season_of
from bot.cogs.server import backlog, health
from bot.cogs.server.setup import check_screen
from bot.cogs.which import NO_MATCH
from bot.game import Refusal
from bot.main_match import Order
from bot.post import Post
from bot.season import panel, standings

Text = app_commands.Range[str, 1, 200]
WHY = "The reason, for the host log and the players"


class Panel(commands.Cog):
    @app_commands.command(description="The round, the deadline, who has bid, and the next steps")
    @for_hosts
    async def status(self, interaction: Interaction) -> Reply:
        return await _look(interaction)

    @app_commands.command(description="Close the open round or ballot now")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def close(self, interaction: Interaction, why: Text | None = None) -> Reply:
        return await _give(interaction, Order("close", why))

    @app_commands.command(description="Move the deadline, or set the schedule")
    @app_commands.describe(
        when="2h, +2h, 9pm London, Friday 8pm ET, every 12h, daily at 9pm New York, or manual", why=WHY
    )
    @for_hosts
    async def deadline(self, interaction: Interaction, when: Text, why: Text | None = None) -> Reply:
        if await interaction.client.hosting.running_main_match(access.guild_of(interaction).id):
            return await _give(interaction, Order("deadline", why, when))
        return await self.schedule_next_match(interaction, when)

    async def schedule_next_match(self, interaction: Interaction, when: str) -> Reply:
        """A game that is prepared beforehand overrides this."""
        raise Refusal("No match is running, so there is no deadline to move.")

    @app_commands.command(description="Stop the clock")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def pause(self, interaction: Interaction, why: Text | None = None) -> Reply:
        if await death_match_of(interaction.client, access.guild_of(interaction).id):
            return await clock.pause(interaction, why)
        return await _give(interaction, Order("pause", why))

    @app_commands.command(description="Start the clock again, with the time that was left")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def resume(self, interaction: Interaction, why: Text | None = None) -> Reply:
        if await death_match_of(interaction.client, access.guild_of(interaction).id):
            return await clock.resume(interaction, why)
        return await _give(interaction, Order("resume", why))

    @app_commands.command(description="End the match with no result")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def cancel(self, interaction: Interaction, why: Text | None = None) -> Reply:
        return await _give(interaction, Order("cancel", why))


async def _give(interaction: Interaction, order: Order) -> Reply:
    bot = interaction.client
    hosted = await bot.hosting.latest_main_match(access.guild_of(interaction).id)
    if hosted is None:
        raise Refusal(NO_MATCH)
    return await bot.main_matches[hosted.game.name].obey(interaction, hosted, order)


async def press(interaction: Interaction, step: str) -> Reply:
    await access.check_host(interaction)
    if step == "check":
        return await check_screen(interaction)
    return await _look(interaction)


async def _look(interaction: Interaction) -> Post:
    await guard.check_host_may_look(interaction)
    return await status(interaction)


async def status(interaction: Interaction) -> Post:
    bot = interaction.client
    guild = access.guild_of(interaction)
    stuck = await backlog.all_that_is_stuck(interaction)
    hosted = await bot.hosting.running_main_match(guild.id)
    if hosted:
        return await bot.main_matches[hosted.game.name].status(interaction, hosted, stuck)
    table = await death_match_of(bot, guild.id)
    is_paused = table is not None and facts_of(bot, table).is_paused
    episode = standings.next_step(await season_of(bot, guild.id), is_paused=is_paused)
    games = [await main.next_match(interaction) for main in bot.main_matches.values()]
    cast = await roster_of(bot, guild.id)
    return panel.status(cast, [game for game in games if game], stuck, await health.readiness(bot, guild), episode)
