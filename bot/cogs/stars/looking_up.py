"""`/stars`: what anyone may look up. It is all drawn from revealed rounds."""

from functools import partial
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.chat import access, guard, whereabouts
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import action_of, answers, think
from bot.cogs.season import archive
from bot.cogs.stars import finding
from bot.cogs.stars.playing import Look
from bot.game import Refusal
from bot.games.stars import lookups, visibility
from bot.games.stars.game import STARS
from bot.games.stars.posts.auctions import all_stakes
from bot.hosting import Hosted
from bot.post import Button, Post, control, rows_of

Text = app_commands.Range[str, 1, 200]
_MOST_BUTTONS = 25
_WHAT_IF = Form("What if…", (Field("text", "Extra bids, or any stars", example="A5 K3 M2, or A B C H"),))


class Stars(commands.GroupCog, name="stars", description="Follow a match of When Stars Align"):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.controls["whatif"] = self._what_if_form
        bot.controls["report"] = self._chosen_report
        bot.controls["standings"] = self._standings_button
        bot.controls["stakes"] = self._stakes_button
        bot.forms["whatif"] = _WHAT_IF

    @app_commands.command(description="The rules, with this match's settings")
    @answers
    async def rules(self, interaction: Interaction) -> Reply:
        return await _look_even_before_a_match(interaction, "rules")

    @app_commands.command(name="map", description="The map, with today's owners")
    @answers
    async def show_map(self, interaction: Interaction) -> Reply:
        return await _look_even_before_a_match(interaction, "map")

    @app_commands.command(description="The reach, stakes and owners of one star or several")
    @app_commands.describe(star="Their letters, like A K M or A to D")
    @answers
    async def star(self, interaction: Interaction, star: Text) -> Reply:
        return await _look_even_before_a_match(interaction, "star", star)

    @app_commands.command(description="How the match would end if it ended now")
    @answers
    async def standings(self, interaction: Interaction) -> Reply:
        return await _look(interaction, "standings")

    @app_commands.command(name="whatif", description="Score a set of stars, or extra bids, in private")
    @app_commands.describe(
        stars="Any stars, like A B C H or A to D", bids="Extra bids on top of your stakes, like A5 K3 M2"
    )
    @answers
    async def what_if(self, interaction: Interaction, stars: Text | None = None, bids: Text | None = None) -> Reply:
        if stars and bids:
            raise Refusal("Give either `stars` or `bids`, not both.")
        if stars:
            return await _look_even_before_a_match(interaction, "stars", stars)
        return await _look(interaction, "bids", bids or "")

    async def _standings_button(self, interaction: Interaction, match: str) -> Reply:
        hosted = await access.match_behind(interaction, STARS, match)
        return await Look(at="standings").run(self.bot, action_of(interaction), hosted)

    async def _stakes_button(self, interaction: Interaction, match: str, round: str, size: str) -> Reply:
        hosted = await access.match_behind(interaction, STARS, match)
        view = visibility.public(hosted.state, with_aids=await access.is_host_without_stake(interaction))
        return all_stakes(view, access.number(round), access.number(size))

    async def _what_if_form(self, interaction: Interaction, match: str, round: str, text: str) -> Reply:
        hosted = await access.match_behind(interaction, STARS, match)
        what_if = partial(lookups.what_if, hosted.state, interaction.user.id, access.number(round), text)
        return await self.bot.look_ups.run(hosted.server, what_if)

    @app_commands.command(name="report", description="The match so far, as one web page")
    @app_commands.describe(episode=archive.WHICH_EPISODE)
    @answers
    async def send_report(self, interaction: Interaction, episode: archive.EpisodeNumber | None = None) -> Reply:
        found = (await whereabouts.matches_for(interaction, *self.bot.main_matches)).matches
        if len(found) > 1:
            return _which_report(found, episode)
        server = found[0].server if found else interaction.guild_id
        if server is None:
            raise Refusal(whereabouts.NO_SEAT)
        return await self._report(interaction, server, episode)

    async def _chosen_report(self, interaction: Interaction, match: str, episode: str) -> Reply:
        for hosted in (await whereabouts.matches_for(interaction, *self.bot.main_matches)).matches:
            if hosted.id == access.number(match):
                return await self._report(interaction, hosted.server, access.number(episode) or None)
        raise Refusal("That button is out of date. Use `/stars report` again.")

    async def _report(self, interaction: Interaction, server: int, number: int | None) -> Post:
        await guard.check_result_is_out(self.bot, server)
        episode, hosted = await archive.find(self.bot, server, number)
        if hosted is None or hosted.game is not STARS:
            return await archive.report(self.bot, server, episode)
        death_match = await archive.death_match(self.bot, server, episode)
        with_aids = await access.is_host_without_stake(interaction)
        report = partial(lookups.match_report, hosted.state, death_match, with_aids=with_aids)
        return await self.bot.look_ups.run(server, report)


async def _look(interaction: Interaction, at: lookups.Subject, text: str = "") -> Reply:
    with_aids = await access.is_host_without_stake(interaction)
    return await finding.ask(interaction, Look(at=at, text=text, with_aids=with_aids))


async def _look_even_before_a_match(interaction: Interaction, at: lookups.Subject, text: str = "") -> Reply:
    found = await finding.matches_for(interaction)
    prepared = None
    if await access.is_host(interaction):
        prepared = await finding.lobby_of(interaction.client, interaction.guild_id)
    if found and not lookups.has_moved_on(prepared, found[0].state):
        return await _look(interaction, at, text)
    return await think(interaction, partial(lookups.before_a_match, prepared, at, text))


def _which_report(found: list[Hosted[Any]], episode: int | None) -> Post:
    buttons = [
        Button(label=whereabouts.label(hosted), id=control("report", hosted.id, episode or 0))
        for hosted in found[:_MOST_BUTTONS]
    ]
    return Post(text="❓ You are playing in more than one server. Whose report do you want?", rows=rows_of(buttons))
