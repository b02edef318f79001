"""A host's say over the season's garnets."""

from collections.abc import Iterable, Mapping
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.audience import ANNOUNCEMENTS, HOST_LOG, REPLY
from bot.chat import access, guard, questions
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import action_of, for_hosts, player_of
from bot.cogs.season.loading import players_of, season_of
from bot.cogs.server import health
from bot.cogs.server.panel import WHY, Text
from bot.game import Player, Refusal
from bot.hosting import Change
from bot.main_match import NEXT
from bot.post import Post
from bot.season import elimination, garnets, panel, pasted
from bot.season.roster import Roster
from bot.store import ledger, servers, ties
from bot.text import lines, listed, plain, spreadsheet

Amount = app_commands.Range[int, -100_000, 100_000]
LONGEST = 2000
FORM = Form(
    "Set the garnets",
    (Field("text", "Each name, then its balance", "Alpha 3\nBravo 5", longest=LONGEST, is_long=True),),
)


class Season(commands.Cog):
    @app_commands.command(name="garnets", description="Show, set or adjust garnet balances; export or reset the season")
    @app_commands.describe(
        player="Whose balance. Every seated player's, if left out",
        balance="Set it to this",
        change="Or add this much. Negative takes away",
        season="Export the ledger, or start a new season at 0",
        why=WHY,
        balances="Everyone's at once, typed or pasted from a sheet: Alpha 3, Bravo 5",
    )
    @for_hosts
    async def adjust(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        balance: Amount | None = None,
        change: Amount | None = None,
        season: Literal["export", "reset"] | None = None,
        why: Text | None = None,
        balances: app_commands.Range[str, 1, LONGEST] | None = None,
    ) -> Reply:
        bot = interaction.client
        server = access.guild_of(interaction).id
        await guard.check_host_may_look(interaction)
        if sum(option is not None for option in (balance, balances, change, season)) > 1:
            raise Refusal("Give only one of `balance`, `balances`, `change` and `season`.")
        if balances is not None:
            if player:
                raise Refusal("`balances` names its own players. Leave out `player`, or use `balance`.")
            return await paste(interaction, balances, why=why or "")
        if season == "reset":
            return await ask_to_reset(interaction, why or "")
        if balance is None and change is None:
            return await _statement(interaction, export=season == "export")
        players = [player_of(player)] if player else await people(bot, server)
        holders = {each.account: each.name for each in players if each.account}
        seen = (await bot.hosting.moment(server, action_of(interaction))).as_seen.balances
        if player is None and balance is not None and garnets.overwrites(holders, balance, seen):
            same_for_all = pasted.Reading(dict.fromkeys(players, balance))
            return await ask_first(interaction, players, same_for_all, why or "")

        async def prepare() -> Change:
            moment = await bot.hosting.moment(server, action_of(interaction))
            held = moment.balances
            changes = {}
            for account, name in holders.items():
                changes[account, name] = (change or 0) if balance is None else balance - held.get(account, 0)
            host = interaction.user.display_name
            entries, posts = garnets.adjustment(changes, held, host, why or "", moment, outright=balance is not None)
            shortfalls = garnets.shortfalls(changes, moment, await _committed(bot, server, holders))
            return Change([*posts, *shortfalls], entries)

        return await bot.hosting.change(server, action_of(interaction), prepare)

    async def confirm_season(self, interaction: Interaction, question: str) -> Reply:
        bot = interaction.client
        server = access.guild_of(interaction).id
        action, data = await questions.confirmed(interaction, question, "season")

        async def prepare() -> Change:
            number, text = await _reset(bot, server)
            if number != data["number"]:
                raise Refusal(f"Season {data['number']} has begun already, so nothing was changed.")
            text = lines(text, f"By {plain(interaction.user.display_name)}. {plain(data['why'])}")
            statements = [ledger.begin_season(server, number)]
            if (await season_of(bot, server)).champion:
                statements.append(servers.set_roster(server, Roster().model_dump_json()))
            return Change([Post(to=to, text=text) for to in (REPLY, HOST_LOG, ANNOUNCEMENTS)], statements=statements)

        return await bot.hosting.change(server, action, prepare)


async def paste(interaction: Interaction, text: str, *, why: str = "") -> Post:
    await access.check_host(interaction)
    players = await people(interaction.client, access.guild_of(interaction).id)
    return await ask_first(interaction, players, pasted.read(text, players), why)


async def ask_first(interaction: Interaction, players: list[Player], reading: pasted.Reading, why: str) -> Post:
    bot = interaction.client
    server = access.guild_of(interaction).id
    held = (await bot.hosting.moment(server, action_of(interaction))).as_seen.balances
    rows = [
        {"account": player.account, "name": player.name, "was": held.get(player.account or 0, 0), "balance": balance}
        for player, balance in reading.balances.items()
    ]
    if all(row["was"] == row["balance"] for row in rows):
        raise Refusal("That would change nobody's balance.")
    left_out = [plain(player.name) for player in players if player not in reading.balances]
    shown = lines(
        *(f"- {plain(str(row['name']))}: {row['was']} → **{row['balance']}**" for row in rows),
        f"⚠️ Not in your list, so unchanged: {listed(left_out)}." if left_out else None,
        f"-# I took “{plain(reading.heading)}” for a heading." if reading.heading else None,
    )
    return await questions.preview(interaction, Post(text=shown), "balances", {"rows": rows, "why": why})


async def confirm(interaction: Interaction, question: str) -> Reply:
    bot = interaction.client
    guild = access.guild_of(interaction)
    action, data = await questions.confirmed(interaction, question, "balances")

    async def prepare() -> Change:
        seated = {player.account for player in await people(bot, guild.id)}
        moment = await bot.hosting.moment(guild.id, action)
        seen = moment.as_seen.balances
        changes = {}
        for row in data["rows"]:
            if row["account"] not in seated or seen.get(row["account"], 0) != row["was"]:
                raise Refusal("A seat or a balance has changed since that preview, so nothing was set. Paste it again.")
            changes[row["account"], row["name"]] = row["balance"] - moment.balances.get(row["account"], 0)
        host = interaction.user.display_name
        entries, posts = garnets.adjustment(changes, moment.balances, host, data["why"], moment, outright=True)
        return Change(posts, entries)

    answer, *_ = await bot.hosting.change(guild.id, action, prepare)
    return Post(text=lines(answer.text, await health.next_step(bot, guild)), rows=((NEXT,),))


async def people(bot: Bot, server: int) -> list[Player]:
    garnets.check_may_adjust_everyone(match_is_running=await bot.hosting.running_main_match(server) is not None)
    found = [player for player in await players_of(bot, server) if player.account]
    if not found:
        raise Refusal("Choose a `player`, or seat the players first with `/host add`.")
    return found


async def ask_to_reset(interaction: Interaction, why: str = "") -> Post:
    await access.check_host(interaction)
    server = access.guild_of(interaction).id
    number, text = await _reset(interaction.client, server)
    if (await season_of(interaction.client, server)).champion:
        text = lines(text, "The roster is emptied, for the new cast.")
    return await questions.preview(interaction, Post(text=text), "season", {"number": number, "why": why})


async def _committed(bot: Bot, server: int, accounts: Iterable[int]) -> dict[int, int]:
    running = await bot.hosting.running_main_match(server)
    return {account: running.game.committed(running.state, account) for account in accounts} if running else {}


async def _seated(bot: Bot, server: int) -> dict[int, str]:
    return {player.account: player.name for player in await players_of(bot, server) if player.account}


async def _table(bot: Bot, server: int, held: Mapping[int, int]) -> list[str]:
    names = {line.account: line.name for line in await ledger.history(bot.db, server) if held.get(line.account)}
    return list(garnets.table(held, names | await _seated(bot, server))) or ["Nobody has any."]


async def _statement(interaction: Interaction, *, export: bool) -> Post:
    bot = interaction.client
    server = access.guild_of(interaction).id
    moment = await bot.hosting.moment(server, action_of(interaction))
    table = await _table(bot, server, moment.as_seen.balances)
    if moment.has_stake and moment.private_garnets:
        table.append("-# You have a stake, so others' private gifts are left out.")
    text = lines(f"## Garnets in season {await ledger.season(bot.db, server)}", *table)
    if not export:
        may_paste = await _seated(bot, server) and not await bot.hosting.running_main_match(server)
        return Post(text=text, rows=((panel.PASTE,),) if may_paste else ())
    sheet = spreadsheet([ledger.Line._fields, *await ledger.history(bot.db, server, public=moment.has_stake)])
    return Post(text=text, files={"garnets.csv": sheet})


async def _reset(bot: Bot, server: int) -> tuple[int, str]:
    """The next season's number, and what is said of it."""
    garnets.check_may_reset(match_is_running=await bot.hosting.running_main_match(server) is not None)
    elimination.check_is_settled(await season_of(bot, server))
    number = await ledger.season(bot.db, server) + 1
    heading = f"💎 Season {number} begins, with every balance at 0. The history is kept. Season {number - 1} ends with:"
    untied = "🔗 Confessional channels are untied. The panel can match them again."
    table = await _table(bot, server, await ledger.public_balances(bot.db, server))
    return number, lines(heading, *table, untied if await ties.every(bot.db, server) else None)
