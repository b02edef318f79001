"""The hosts' commands and buttons: starting a match, collecting a round, and publishing it."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import access, questions
from bot.chat.core import Handler, Interaction, Reply
from bot.chat.forms import Field, Form
from bot.chat.replies import action_of, for_hosts, host_of, press
from bot.cogs.server import panel, starting
from bot.game import Event, Moment, Player, Refusal
from bot.games.hosted.game import HOSTED, preview
from bot.games.hosted.rules import rounds
from bot.games.hosted.rules.events import Started
from bot.games.hosted.rules.match import Match
from bot.games.hosted.rules.orders import Intervention, stage
from bot.hosting import Action, Hosted
from bot.main_match import Order
from bot.post import SealedPost
from bot.text import clean, plain
from bot.times import how_read

_WHEN = "2h, 9pm London, daily at 8pm ET, or manual"
FORMS = {
    "match": Form("A Main Match that you score", (Field("name", "What is it called?", longest=80),)),
    "collect": Form(
        "A round of sealed submissions",
        (
            Field("prompt", "What should the players submit?", longest=1500, is_long=True),
            Field("when", "When does it close? In 24h, if left out", _WHEN, is_needed=False),
        ),
    ),
}


class HostedCommands(commands.Cog):
    @app_commands.command(name="match", description="Hosts: start a Main Match that you run and score yourselves")
    @app_commands.describe(name="What it is called")
    @for_hosts
    async def start_match(self, interaction: Interaction, name: app_commands.Range[str, 1, 80]) -> Reply:
        return await _start(interaction, name)

    @app_commands.command(description="Hosts: open a round of sealed submissions")
    @app_commands.describe(prompt="What the players should submit", when=f"{_WHEN}. As the schedule says, or 24h")
    @for_hosts
    async def collect(
        self, interaction: Interaction, prompt: app_commands.Range[str, 1, 1500], when: panel.Text = ""
    ) -> Reply:
        return await _collect(interaction, prompt, when)


async def _confirm_start(interaction: Interaction, question: str) -> Reply:
    action, waiting = await questions.confirmed(interaction, question, "match.start")
    return await _start(interaction, waiting["name"], action=action, may_drop=waiting["gone"])


async def _start(
    interaction: Interaction, name: str, *, action: Action | None = None, may_drop: list[int] | None = None
) -> Reply:
    await access.check_host(interaction)
    if not clean(name):
        raise Refusal("Give the match a `name`, for the players to know it by.")

    async def begin(moment: Moment, players: tuple[Player, ...], diaries: int | None) -> Event:
        return Started(
            at=moment.sent,
            id=interaction.id,
            server_name=access.guild_of(interaction).name,
            name=clean(name),
            players=players,
            diaries=diaries,
            by=host_of(interaction),
        )

    headline = f"🎲 **{plain(name)}** has started. `/host status` collects submissions, and records the result."
    wanted = starting.Start(HOSTED, begin, lambda match: headline, "match.start", {"name": name})
    return await starting.start(interaction, wanted, action, may_drop)


async def _collect(interaction: Interaction, prompt: str, when: str) -> Reply:
    await access.check_host(interaction)
    hosting = interaction.client.hosting
    hosted = await hosting.running_main_match(access.guild_of(interaction).id)
    if hosted is None or hosted.game is not HOSTED:
        raise Refusal("Submissions belong to a Main Match that you score. Start one with `/season match`.")
    when = when.strip()
    await hosting.act(
        hosted, action_of(interaction), partial(rounds.collect, by=host_of(interaction), prompt=prompt, when=when)
    )
    return await panel.after_step(interaction, how_read(when, interaction.created_at) if when else None)


async def obey(interaction: Interaction, hosted: Hosted[Match], order: Order, seen: str | None = None) -> Reply:
    """`seen` is the stage that a button was made for. It is easy to hit, so it asks before closing on somebody."""
    by = host_of(interaction, order.why)
    intervention = Intervention(order=order, by=by, asked=interaction.created_at, stage=seen or stage(hosted.state))
    if order.verb == "close" and not (seen and hosted.state.missing):
        return await _carry_out(interaction, hosted.id, action_of(interaction), intervention)
    moment = await interaction.client.hosting.moment(hosted.server, action_of(interaction))
    shown = SealedPost(text=preview(hosted.state, moment, intervention))
    waiting = {"match": hosted.id, "intervention": intervention.model_dump(mode="json")}
    return await questions.preview(interaction, shown, "hosted.confirm", waiting)


async def _confirm(interaction: Interaction, question: str) -> Reply:
    action, waiting = await questions.confirmed(interaction, question, "hosted.confirm")
    return await _carry_out(interaction, waiting["match"], action, Intervention.model_validate(waiting["intervention"]))


async def _carry_out(interaction: Interaction, match: int, action: Action, intervention: Intervention) -> Reply:
    await interaction.client.hosting.act(match, action, intervention.decide)
    return await panel.after_step(interaction)


async def _press(interaction: Interaction, step: str, match: str, seen: str) -> Reply:
    await access.check_host(interaction)
    orders = {"close": Order("close"), "pause": Order("pause"), "resume": Order("resume")}
    if step not in orders:
        raise Refusal("That button does not work. Run its command again.")
    return await obey(interaction, await access.match_behind(interaction, HOSTED, match), orders[step], seen)


async def _publish(interaction: Interaction, match: str, round: str) -> Reply:
    await access.check_host(interaction)
    publish = partial(rounds.publish, by=host_of(interaction), number=access.number(round))
    return await press(interaction, HOSTED, match, publish)


HANDLERS: dict[str, Handler] = {
    "match": _start,
    "match.start": _confirm_start,
    "collect": _collect,
    "hosted": _press,
    "hosted.confirm": _confirm,
    "publish": _publish,
}
