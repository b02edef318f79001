"""The season's share of `/season`: from a Main Match's result, through the Death Match, to the champion."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.audience import ANNOUNCEMENTS
from bot.chat import access, guard
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.replies import action_of, answers, choices, for_hosts
from bot.cogs.season import buttons, ordering, roles, transaction, venue
from bot.cogs.season.loading import season_of
from bot.game import Refusal
from bot.post import Post
from bot.season import challenge, chart, mending, settings, standings
from bot.season.elimination import Eliminate
from bot.season.events import DeathMatch, Forfeit, Gifts, Mode
from bot.season.final import Final
from bot.store import ledger, servers

Names = app_commands.Range[str, 0, 2000]
Length = app_commands.Range[str, 1, 40]


async def _cast_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if not await access.is_host(interaction):
        return []
    season = await season_of(interaction.client, access.guild_of(interaction).id)
    return choices((player.name for player in challenge.cast(season)), typed)


class SeasonCommands(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.controls |= {**buttons.HANDLERS, **ordering.HANDLERS, "season.role": roles.move}
        bot.forms |= {**buttons.FORMS, "season.result": ordering.RESULT_FORM}
        bot.hosting.followers.append(partial(transaction.follow, bot))

    @app_commands.command(name="standings", description="Who is left, their garnets, and each episode's result")
    @answers
    async def show(self, interaction: Interaction) -> Reply:
        server = access.guild_of(interaction).id
        await guard.check_result_is_out(self.bot, server)
        balances = await ledger.public_balances(self.bot.db, server)
        has_private_gifts = bool(await ledger.private_garnets(self.bot.db, server))
        season = await season_of(self.bot, server)
        text = standings.standings(season, balances, has_private_gifts=has_private_gifts)
        return Post(text=text, picture=chart.of(season, balances) if season.episodes else None)

    @app_commands.command(description="Hosts: record the result of a Main Match that you scored, or of a final's game")
    @app_commands.describe(
        winners="Who wins a Token of Life, like Alpha, Bravo. In the final, who won the game",
        candidate="The elimination candidate",
        garnets="Garnets won or lost, like Alpha +3, Bravo -1",
    )
    @app_commands.autocomplete(candidate=_cast_names)
    @for_hosts
    async def result(
        self, interaction: Interaction, winners: Names = "", candidate: Names = "", garnets: Names = ""
    ) -> Reply:
        return await ordering.record(interaction, winners, candidate, garnets)

    @app_commands.command(description="Hosts: start the final, between all who are left")
    @app_commands.describe(games="The length of the series (1)")
    @for_hosts
    async def final(self, interaction: Interaction, games: Literal[1, 3, 5] = 1) -> Reply:
        return await ordering.preview(interaction, Final(id=interaction.id, games=games))

    @app_commands.command(description="Hosts: give a player a Token of Life, before the challenge")
    @app_commands.describe(player="Who gets it")
    @app_commands.autocomplete(player=_cast_names)
    @for_hosts
    async def token(self, interaction: Interaction, player: str) -> Reply:
        return await ordering.as_host(interaction, partial(challenge.give_token, name=player))

    @app_commands.command(
        name="challenge", description="Hosts: ask the candidate to pick an opponent, or pick for them"
    )
    @app_commands.describe(
        channel="Where Saturn is played. That of /season settings, if left out",
        opponent="Pick this player for them",
        draw="Or draw lots for the opponent",
        candidate="Somebody other than the Main Match's candidate",
    )
    @app_commands.autocomplete(opponent=_cast_names, candidate=_cast_names)
    @for_hosts
    async def start_challenge(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        opponent: str | None = None,
        draw: bool = False,
        candidate: str | None = None,
    ) -> Reply:
        if ANNOUNCEMENTS not in await servers.places(self.bot.db, access.guild_of(interaction).id):
            raise Refusal("A challenge needs the announcements channel. Run `/host setup` first.")
        where = channel.id if channel else None
        order = challenge.Challenge(id=interaction.id, candidate=candidate, opponent=opponent, draw=draw, channel=where)
        return await ordering.start_challenge(interaction, order)

    @app_commands.command(description="Hosts: record who lost a Death Match outside the bot, or who quit")
    @app_commands.describe(
        player="Who leaves the season",
        winner="Who beat them",
        quit="They quit, and did not lose",
        same_episode="They are a second loser of the last episode",
    )
    @app_commands.autocomplete(player=_cast_names, winner=_cast_names)
    @for_hosts
    async def eliminate(
        self,
        interaction: Interaction,
        player: str,
        winner: str | None = None,
        quit: bool = False,
        same_episode: bool = False,
    ) -> Reply:
        order = Eliminate(id=interaction.id, name=player, winner=winner, quit=quit, same_episode=same_episode)
        return await ordering.preview(interaction, order)

    @app_commands.command(description="Hosts: take back the last result, token, challenge, pick or elimination")
    @for_hosts
    async def undo(self, interaction: Interaction) -> Reply:
        return await ordering.preview(interaction, mending.Undo())

    @app_commands.command(description="Hosts: stop whichever clock is running")
    @for_hosts
    async def pause(self, interaction: Interaction) -> Reply:
        return await ordering.set_clock(interaction, "pause")

    @app_commands.command(description="Hosts: start the clock again, with the time that was left")
    @for_hosts
    async def resume(self, interaction: Interaction) -> Reply:
        return await ordering.set_clock(interaction, "resume")

    @app_commands.command(name="settings", description="Hosts: show or change how the season is run")
    @app_commands.describe(
        death_match="Saturn, or a game that is played outside the bot (saturn)",
        channel="Where Saturn is played",
        pick_time="Time for the pick, and for choosing who begins, like 12h (1d)",
        clock="Time for each turn of Saturn, like 5m, or none (1d)",
        auto_challenge="Start the challenge as soon as the Main Match has its result (no)",
        losers_garnets="What becomes of the loser's garnets (leave the game)",
        at_risk_may_give="Whether those at risk can give garnets away (no)",
        gifts="Who learns of a gift (unannounced, but in the history)",
        game="The name of a Death Match that is played outside the bot, or none",
        marks="Whether Saturn marks each hole as holds, risky or falls (yes)",
        mode="Saturn's classic mode shows only gauges. Open shows exact loads (classic)",
    )
    @for_hosts
    async def configure(
        self,
        interaction: Interaction,
        death_match: DeathMatch | None = None,
        channel: discord.TextChannel | None = None,
        pick_time: Length | None = None,
        clock: Length | None = None,
        auto_challenge: bool | None = None,
        losers_garnets: Forfeit | None = None,
        at_risk_may_give: bool | None = None,
        gifts: Gifts | None = None,
        game: app_commands.Range[str, 1, 80] | None = None,
        marks: bool | None = None,
        mode: Mode | None = None,
    ) -> Reply:
        server = access.guild_of(interaction).id
        changes: dict[str, object] = dict(iter(interaction.namespace))
        if not changes:
            return settings.described((await season_of(self.bot, server)).settings)
        if channel:
            trouble = await venue.trouble(self.bot, server, channel.id, ())
            if trouble:
                raise Refusal(f"{trouble} Mend that, or choose another channel.")
            changes["channel"] = channel.id
        change = partial(settings.change, changes=changes, host=interaction.user.display_name)
        return await transaction.act(self.bot, server, action_of(interaction), change)
