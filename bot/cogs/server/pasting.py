"""Setting everyone's different balances at once."""

from bot.chat import access, questions
from bot.chat.core import Bot, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import action_of
from bot.cogs.season.loading import players_of, roster_of
from bot.cogs.server import health
from bot.game import Player, Refusal
from bot.hosting import Change
from bot.post import Post
from bot.season import garnets, panel, pasted
from bot.text import lines, listed, plain

LONGEST = 2000
FORM = Form(
    "Set the garnets",
    (Field("text", "Each name, then its balance", "Alpha 3\nBravo 5", longest=LONGEST, is_long=True),),
)


async def by_form(interaction: Interaction, text: str) -> Reply:
    await access.check_host(interaction)
    return await preview(interaction, text, why="")


async def preview(interaction: Interaction, text: str, why: str) -> Post:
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
        entries, posts = garnets.adjustment(changes, moment.balances, host, data["why"], moment.private_garnets, moment)
        return Change(posts, entries)

    answer, *_ = await bot.hosting.change(guild.id, action, prepare)
    waiting = await roster_of(bot, guild.id)
    return lines(answer.text, panel.next_step(waiting, await health.readiness(bot, guild)))


async def people(bot: Bot, server: int) -> list[Player]:
    garnets.check_may_adjust_everyone(match_is_running=await bot.hosting.running_main_match(server) is not None)
    found = [player for player in await players_of(bot, server) if player.account]
    if not found:
        raise Refusal("Choose a `player`, or seat the players first with `/host add`.")
    return found
