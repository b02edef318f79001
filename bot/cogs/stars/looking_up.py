"""`/stars`: what anyone may look up. It is all drawn from revealed rounds."""

from functools import partial
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.chat import access, guard
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import answers, think
from bot.cogs import which
from bot.cogs.season import archive
from bot.cogs.stars import finding
from bot.cogs.stars.requests import Look
from bot.game import Refusal
from bot.games.stars import lookups, whatif
from bot.games.stars.game import STARS
from bot.games.stars.posts import opening, scenes
from bot.games.stars.rules.settings import Settings
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.sheets.map_file import standard_map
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
        bot.forms["whatif"] = _WHAT_IF

    @app_commands.command(description="The rules, with this match's settings")
    @answers
    async def rules(self, interaction: Interaction) -> Reply:
        if await finding.matches_for(interaction):
            return await finding.ask(interaction, Look(at="rules"))
        _, settings = await self._next_match(interaction)
        return lookups.rules(settings)

    @app_commands.command(name="map", description="The map, with today's owners")
    @answers
    async def show_map(self, interaction: Interaction) -> Reply:
        if await finding.matches_for(interaction):
            return await finding.ask(interaction, Look(at="map"))
        sky, _ = await self._next_match(interaction)
        return Post(text=opening.map_facts(sky), picture=scenes.bare_map(sky))

    @app_commands.command(description="The reach, stakes and owners of one star or several")
    @app_commands.describe(star="Their letters, like A K M or A to D")
    @answers
    async def star(self, interaction: Interaction, star: Text) -> Reply:
        return await finding.ask(interaction, Look(at="star", text=star))

    @app_commands.command(description="How the match would end if it ended now")
    @answers
    async def standings(self, interaction: Interaction) -> Reply:
        return await finding.ask(interaction, Look(at="standings"))

    @app_commands.command(name="whatif", description="Score a set of stars, or extra bids, in private")
    @app_commands.describe(
        stars="Any stars, like A B C H or A to D", bids="Extra bids on top of your stakes, like A5 K3 M2"
    )
    @answers
    async def what_if(self, interaction: Interaction, stars: Text | None = None, bids: Text | None = None) -> Reply:
        if stars and bids:
            raise Refusal("Give either `stars` or `bids`, not both.")
        if not stars:
            return await finding.ask(interaction, Look(at="bids", text=bids or ""))
        if await finding.matches_for(interaction):
            return await finding.ask(interaction, Look(at="stars", text=stars))
        sky, settings = await self._next_match(interaction)
        return await think(interaction, partial(whatif.with_stars, sky, settings, stars))

    async def _what_if_form(self, interaction: Interaction, match: str, round: str, text: str) -> Reply:
        hosted = await access.match_behind(interaction, STARS, match)
        what_if = partial(lookups.what_if, hosted.state, interaction.user.id, access.number(round), text)
        return await self.bot.look_ups.run(hosted.server, what_if)

    @app_commands.command(name="report", description="The match so far, as one web page")
    @app_commands.describe(episode=archive.WHICH_EPISODE)
    @answers
    async def send_report(self, interaction: Interaction, episode: archive.EpisodeNumber | None = None) -> Reply:
        found = (await which.matches_for(interaction, *self.bot.main_matches)).matches
        if len(found) > 1:
            return _which_report(found, episode)
        server = found[0].server if found else interaction.guild_id
        if server is None:
            raise Refusal(which.NO_SEAT)
        return await self._report(server, episode)

    async def _chosen_report(self, interaction: Interaction, match: str, episode: str) -> Reply:
        for hosted in (await which.matches_for(interaction, *self.bot.main_matches)).matches:
            if hosted.id == access.number(match):
                return await self._report(hosted.server, access.number(episode) or None)
        raise Refusal("That button is out of date. Use `/stars report` again.")

    async def _report(self, server: int, number: int | None) -> Post:
        await guard.check_result_is_out(self.bot, server)
        episode, hosted = await archive.find(self.bot, server, number)
        if hosted is None and episode is None:
            raise Refusal(which.NO_MATCH)
        if hosted is None or hosted.game is not STARS:
            return await archive.report(self.bot, server, episode)
        death_match = await archive.death_match(self.bot, server, episode)
        return await self.bot.look_ups.run(server, partial(lookups.match_report, hosted.state, death_match))

    async def _next_match(self, interaction: Interaction) -> tuple[StarMap, Settings]:
        lobby = await finding.lobby_of(self.bot, interaction.guild_id)
        return lobby.sky or standard_map(), lobby.settings


def _which_report(found: list[Hosted[Any]], episode: int | None) -> Post:
    buttons = [
        Button(label=which.label(hosted), id=control("report", hosted.id, episode or 0))
        for hosted in found[:_MOST_BUTTONS]
    ]
    return Post(text="❓ You are playing in more than one server. Whose report do you want?", rows=rows_of(buttons))
