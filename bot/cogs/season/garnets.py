"""`/garnets`: balances, gifts and history."""

from datetime import datetime
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import access, guard, questions, whereabouts
from bot.chat.core import Bot, Interaction, Reply, Request
from bot.chat.replies import action_of, answers, player_of
from bot.cogs.season.loading import players_of, season_of
from bot.game import Refusal
from bot.hosting import Action, Change, Hosted
from bot.post import Button, Post, control
from bot.season import garnets
from bot.season.game import SEASON
from bot.store import ledger
from bot.text import lines, plain


class Statement(Request):
    verb: Literal["garnets"] = "garnets"
    account: int
    name: str
    history: bool

    async def run(self, bot: Bot, action: Action, hosted: Hosted[Any]) -> Reply:
        return await self.in_server(bot, hosted.server, sees_private=action.account == self.account)

    async def in_server(self, bot: Bot, server: int, *, sees_private: bool = False) -> str:
        await guard.check_result_is_out(bot, server)
        balances = ledger.balances if sees_private else ledger.public_balances
        balance = (await balances(bot.db, server)).get(self.account, 0)
        heading = garnets.balance_text(self.name, balance)
        if not sees_private and await _has_had_private_gifts(bot, server):
            heading = garnets.public_balance_text(self.name, balance)
        notes = [hosted.game.garnets_note(hosted.state, self.account) for hosted in await bot.hosting.live(server)]
        heading = lines(heading, *notes)
        if not self.history:
            return heading
        rows = [
            (line.season, int(datetime.fromisoformat(line.at).timestamp()), line.amount, line.reason)
            for line in await ledger.history(bot.db, server, self.account, public=not sees_private)
        ]
        return garnets.history_text(self.name, balance, rows, heading)


async def _has_had_private_gifts(bot: Bot, server: int) -> bool:
    """While the setting is on, the answer must not tell whether anybody has used it."""
    season = await bot.hosting.latest(SEASON, server)
    if season and season.state.settings.gifts == "private":
        return True
    return bool(await ledger.private_garnets(bot.db, server))


class Garnets(commands.GroupCog, name="garnets", description="The season's garnets"):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        bot.add_requests(Statement)
        bot.controls["gift"] = self._give_anyway

    @app_commands.command(description="How many garnets somebody has")
    @app_commands.describe(player="You, if left out")
    @answers
    async def balance(self, interaction: Interaction, player: discord.User | None = None) -> Reply:
        return await self._look(interaction, player or interaction.user, history=False)

    @app_commands.command(description="Where somebody's garnets came from and went")
    @app_commands.describe(player="You, if left out")
    @answers
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> Reply:
        return await self._look(interaction, player or interaction.user, history=True)

    @app_commands.command(description="Give some of your garnets to another player")
    @app_commands.describe(player="Who gets them", amount="How many")
    @answers
    async def give(
        self, interaction: Interaction, player: discord.User, amount: app_commands.Range[int, 1, 100_000]
    ) -> Reply:
        server = access.guild_of(interaction).id
        action = action_of(interaction)
        taker = (player.id, player_of(player).name)

        async def prepare() -> Change:
            gift = await self._gift(interaction, taker, amount)  # one that would be refused is not asked about
            if garnets.is_outsider(await players_of(self.bot, server), player.id):
                return _question(action, server, taker, amount)
            return gift

        return await self.bot.hosting.change(server, action, prepare)

    async def _give_anyway(self, interaction: Interaction, question: str) -> Reply:
        server = access.guild_of(interaction).id
        action, asked = await questions.agreed(interaction, question, "gift")
        gift = partial(self._gift, interaction, (asked["account"], asked["name"]), asked["amount"])
        return await self.bot.hosting.change(server, action, gift)

    async def _gift(self, interaction: Interaction, taker: garnets.Holder, amount: int) -> Change:
        server = access.guild_of(interaction).id
        account = interaction.user.id
        await guard.check_result_is_out(self.bot, server)
        season = await season_of(self.bot, server)
        garnets.check_may_give(season, account)
        balance = (await ledger.balances(self.bot.db, server)).get(account, 0)
        committed = sum(hosted.game.committed(hosted.state, account) for hosted in await self.bot.hosting.live(server))
        giver = (account, player_of(interaction.user).name)
        entries, posts = garnets.gift(giver, taker, amount, balance, committed, season.settings.gifts)
        return Change(posts, entries)

    async def _look(self, interaction: Interaction, user: discord.User | discord.Member, *, history: bool) -> Reply:
        statement = Statement(account=user.id, name=user.display_name, history=history)
        if interaction.guild_id is not None:
            sees_private = user.id == interaction.user.id or await access.is_host_without_stake(interaction)
            return await statement.in_server(self.bot, interaction.guild_id, sees_private=sees_private)
        seats = await whereabouts.of(self.bot.hosting, action_of(interaction), *self.bot.hosting.main_games)
        if seats.matches or seats.damaged:
            return await whereabouts.send(self.bot, action_of(interaction), seats, statement)
        return await self._in_each_server(interaction, statement)

    async def _in_each_server(self, interaction: Interaction, statement: Statement) -> list[Post]:
        """For somebody who has played only the other games."""
        servers: set[int] = set()
        for game in self.bot.hosting.games:
            seats = await whereabouts.of(self.bot.hosting, action_of(interaction), game)
            servers.update(hosted.server for hosted in seats.matches)
        guilds = [guild for guild in map(self.bot.get_guild, sorted(servers)) if guild]
        if not guilds:
            raise Refusal("Each server has its own garnets, and you have played in none. Use that in the server.")
        posts = []
        for guild in guilds:
            text = await statement.in_server(self.bot, guild.id, sees_private=statement.account == interaction.user.id)
            posts.append(Post(text=lines(text, f"📍 In **{plain(guild.name)}**")))
        return posts


def _question(action: Action, server: int, taker: garnets.Holder, amount: int) -> Change:
    account, name = taker
    buttons = (
        Button(label="Give anyway", id=control("gift", action.id), style="danger"),
        Button(label="Never mind", id=control("dismiss", action.id)),
    )
    asked = {"handler": "gift", "account": account, "name": name, "amount": amount}
    post = Post(text=garnets.outsider_question(name, amount), rows=(buttons,))
    return Change([post], statements=questions.store(action, server, asked))
