"""The panel, and the commands that any Main Match takes."""

from discord import app_commands
from discord.ext import commands

from bot.chat import access, guard
from bot.chat.core import Interaction, Reply
from bot.chat.replies import choices, for_hosts
from bot.cogs.season.loading import death_match_of, facts_of, roster_of, season_of
from bot.cogs.season.ordering import give, set_clock
from bot.cogs.server import health
from bot.cogs.server.setup import check_screen
from bot.game import Refusal
from bot.main_match import Order
from bot.post import Post
from bot.season import panel, standings
from bot.season.overview import Season
from bot.store import ties
from bot.talk.posts import unanswered
from bot.talk.state import Talking
from bot.text import lines

Text = app_commands.Range[str, 1, 200]
WHY = "The reason, for the host log and the players"


async def seat_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    is_host = await access.is_host(interaction)
    hosted = await interaction.client.hosting.latest_main_match(interaction.guild_id or 0) if is_host else None
    return choices((player.name for player in hosted.game.correspondents(hosted.state)), typed) if hosted else []


class Panel(commands.Cog):
    @app_commands.command(description="The round, the deadline, who has bid, and the next steps")
    @for_hosts
    async def status(self, interaction: Interaction) -> Reply:
        return await _status(interaction)

    @app_commands.command(description="Close the open round or ballot now")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def close(self, interaction: Interaction, why: Text | None = None) -> Reply:
        return await give(interaction, Order("close", why))

    @app_commands.command(description="Move the deadline, or set the schedule")
    @app_commands.describe(
        when="2h, +2h, 9pm London, Friday 8pm ET, every 12h, daily at 9pm New York, or manual", why=WHY
    )
    @for_hosts
    async def deadline(self, interaction: Interaction, when: Text, why: Text | None = None) -> Reply:
        if await interaction.client.hosting.running_main_match(access.guild_of(interaction).id):
            return await give(interaction, Order("deadline", why, when))
        return await self.schedule_next_match(interaction, when)

    async def schedule_next_match(self, interaction: Interaction, when: str) -> Reply:
        """A game that is prepared beforehand overrides this."""
        raise Refusal("No match is running, so there is no deadline to move.")

    @app_commands.command(description="Stop the clock")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def pause(self, interaction: Interaction, why: Text | None = None) -> Reply:
        return await set_clock(interaction, "pause", why)

    @app_commands.command(description="Start the clock again, with the time that was left")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def resume(self, interaction: Interaction, why: Text | None = None) -> Reply:
        return await set_clock(interaction, "resume", why)

    @app_commands.command(description="Enter a slip or a submission for a player, under the usual rules")
    @app_commands.describe(player="Whose it is", bids="Like A5 K3 M2, or buy. Or the text of a submission", why=WHY)
    @app_commands.autocomplete(player=seat_names)
    @for_hosts
    async def bid(
        self, interaction: Interaction, player: str, bids: app_commands.Range[str, 1, 1000], why: Text
    ) -> Reply:
        return await give(interaction, Order("bid", why, bids, player))

    @app_commands.command(description="End the match with no result")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def cancel(self, interaction: Interaction, why: Text | None = None) -> Reply:
        return await give(interaction, Order("cancel", why))


async def press(interaction: Interaction, step: str) -> Reply:
    await access.check_host(interaction)
    if step == "check":
        return await check_screen(interaction)
    return await _status(interaction)


async def after_step(interaction: Interaction, note: str | None = None) -> Reply:
    """The stage that follows, unless it would tell a host who has a stake of a result that is not out."""
    try:
        shown = await _status(interaction)
    except Refusal as not_yet:
        return f"✅ Done. {not_yet}"
    return shown.with_text(lines("✅ Done.", note, shown.text))


async def _status(interaction: Interaction) -> Post:
    await guard.check_host_may_look(interaction)
    bot = interaction.client
    guild = access.guild_of(interaction)
    stuck = await health.all_that_is_stuck(interaction)
    season = await season_of(bot, guild.id)
    hosted = await bot.hosting.latest_main_match(guild.id)
    if hosted and not hosted.game.is_over(hosted.state):
        shown = await bot.main_matches[hosted.game.name].status(interaction, hosted, stuck)
    else:
        shown = await _between_matches(interaction, season, stuck)
    has_calls = hosted and isinstance(hosted.state, Talking) and not await access.has_stake(interaction)
    calls = unanswered(hosted.state.cast, hosted.state.talk.calls) if hosted and has_calls else ()
    intent = health.intent_note(bot) if await ties.every(bot.db, guild.id) else None
    return shown.with_text(lines(shown.text, *calls, intent, standings.in_brief(season)))


async def _between_matches(interaction: Interaction, season: Season, stuck: list[str]) -> Post:
    bot = interaction.client
    guild = access.guild_of(interaction)
    table = await death_match_of(bot, guild.id)
    episode = panel.of_the_episode(season, is_paused=table is not None and facts_of(bot, table).is_paused)
    games = [await main.next_match(interaction) for main in bot.main_matches.values()]
    cast = await roster_of(bot, guild.id)
    return panel.status(cast, [game for game in games if game], stuck, await health.readiness(bot, guild), episode)
