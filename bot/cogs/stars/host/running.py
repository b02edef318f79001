"""Running a match from its start to its result."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import access, guard, questions
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of, for_hosts, host_of, think
from bot.cogs.season import archive
from bot.cogs.server import panel, starting
from bot.cogs.server.panel import WHY, Text
from bot.cogs.stars import finding
from bot.cogs.stars.host import orders
from bot.game import Decide, Decision, Event, Moment, Player, Refusal
from bot.games.stars import previews, visibility
from bot.games.stars.game import STARS
from bot.games.stars.posts.phrases import clock
from bot.games.stars.rules import closing, finale
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.orders import check_may_see_result
from bot.games.stars.sheets import export
from bot.games.stars.sheets.map_file import standard_map
from bot.hosting import Action, Hosted
from bot.main_match import Order
from bot.post import Post


class Revealing(commands.Cog):
    @app_commands.command(description="Start the match: post the rules and open the confessionals")
    @app_commands.describe(rehearsal="Leave the season's garnets alone. By default, only with stand-ins")
    @for_hosts
    async def start(self, interaction: Interaction, rehearsal: bool | None = None) -> Reply:
        return await _start(interaction, rehearsal)

    @app_commands.command(description="Publish the round or the finale that waits for your review")
    @app_commands.describe(step="Publish only the finale's next step")
    @for_hosts
    async def reveal(self, interaction: Interaction, step: bool = False) -> Reply:
        return await _reveal(interaction, await finding.server_match(interaction), step)

    @app_commands.command(description="Settle a tie for elimination that no vote could")
    @app_commands.describe(player="Your pick", draw="Or draw lots", why=WHY)
    @app_commands.autocomplete(player=panel.seat_names)
    @for_hosts
    async def decide(
        self, interaction: Interaction, player: str | None = None, draw: bool = False, why: Text | None = None
    ) -> Reply:
        hosted = await finding.server_match(interaction)
        if (player is None) != draw:
            raise Refusal("Either pick a `player`, or set `draw` to draw lots.")
        pick = orders.seat_named(hosted, player) if player else None
        return await _advance(interaction, hosted, partial(finale.decide, by=host_of(interaction, why), candidate=pick))

    @app_commands.command(name="export", description="The revealed bids as CSV, with the map, settings and result")
    @app_commands.describe(episode=archive.WHICH_EPISODE)
    @for_hosts
    async def send_export(self, interaction: Interaction, episode: archive.EpisodeNumber | None = None) -> Reply:
        await guard.check_host_may_look(interaction)
        server = access.guild_of(interaction).id
        played, hosted = await archive.find(interaction.client, server, episode)
        if hosted is None or hosted.game is not STARS:
            has_stake = await access.has_stake(interaction)
            return await archive.export(interaction.client, server, played, hosted, has_stake=has_stake)
        check_may_see_result(hosted.state, interaction.user.id)
        view = visibility.public(hosted.state, with_aids=not await access.has_stake(interaction))
        files = await think(interaction, partial(export.export, view))
        command = f"when-stars-align score {export.LOG} --map {export.MAP} --rules {export.RULES}"
        which = f"Episode {episode}'s Main Match," if episode else "The match"
        return Post(text=f"{which} as far as it is revealed. To score it again:\n`{command}`", files=files)

    async def press(self, interaction: Interaction, step: str, match: str, stage: str) -> Reply:
        """A button on the status screen."""
        await access.check_host(interaction)
        if step in ("status", "check"):
            return await panel.press(interaction, step)
        if step == "start":
            return await _start(interaction, None)
        hosted = await access.match_behind(interaction, STARS, match)
        previews.check_stage(hosted.state, stage)
        return await _take_step(interaction, hosted, step)

    async def confirm_start(self, interaction: Interaction, question: str) -> Reply:
        action, waiting = await questions.confirmed(interaction, question, "start")
        return await _start(interaction, waiting["rehearsal"], action, waiting["gone"])

    async def confirm_close(self, interaction: Interaction, question: str) -> Reply:
        action, waiting = await questions.confirmed(interaction, question, "close")
        hosted = await interaction.client.hosting.load(waiting["match"])
        previews.check_stage(hosted.state, waiting["stage"])
        step = partial(closing.close, by=host_of(interaction, waiting["why"]))
        return await _advance(interaction, hosted, step, action)


async def _take_step(interaction: Interaction, hosted: Hosted[Match], step: str) -> Reply:
    obey = interaction.client.main_matches[STARS.name].obey
    match step:
        case "close":
            return await close(interaction, hosted, None, by_button=True)
        case "reveal" | "step":
            return await _reveal(interaction, hosted, one_step=step == "step")
        case "draw":
            return await _advance(interaction, hosted, partial(finale.decide, by=host_of(interaction), candidate=None))
        case "pause" | "resume":
            return await obey(interaction, hosted, Order(step))
        case "extend":
            return await obey(interaction, hosted, Order("deadline", text=previews.usual_extension(hosted.state)))
    raise Refusal("That button does not work. Run its command again.")


async def close(interaction: Interaction, hosted: Hosted[Match], why: str | None, *, by_button: bool) -> Reply:
    moment = await interaction.client.hosting.moment(hosted.server, action_of(interaction))
    if closing.must_ask_first(hosted.state, moment, by_button=by_button):
        waiting = {"match": hosted.id, "stage": previews.stage(hosted.state), "why": why}
        return await questions.preview(interaction, previews.of_close(hosted.state, moment), "close", waiting)
    return await _advance(interaction, hosted, partial(closing.close, by=host_of(interaction, why)))


async def _reveal(interaction: Interaction, hosted: Hosted[Match], one_step: bool) -> Reply:
    return await _advance(interaction, hosted, partial(closing.reveal, by=host_of(interaction), one_step=one_step))


async def _advance(
    interaction: Interaction, hosted: Hosted[Match], step: Decide[Match], action: Action | None = None
) -> Reply:
    """Take a step from the stage that the host saw, and show the stage that follows."""

    def decide(match: Match, moment: Moment) -> Decision:
        previews.check_stage(match, previews.stage(hosted.state))
        return step(match, moment)

    await interaction.client.hosting.act(hosted, action or action_of(interaction), decide, slow=True)
    return await panel.after_step(interaction)


async def _start(
    interaction: Interaction, rehearsal: bool | None, action: Action | None = None, may_drop: list[int] | None = None
) -> Reply:
    bot = interaction.client
    guild = access.guild_of(interaction)

    async def begin(moment: Moment, players: tuple[Player, ...], diaries: int | None) -> Event:
        ready = (await finding.lobby_of(bot, guild.id)).model_copy(update={"players": players})
        return ready.start(
            moment,
            host_of(interaction),
            id=interaction.id,
            server_name=guild.name,
            sky=ready.sky or standard_map(),
            seed=bot.chance.getrandbits(62),
            rehearsal=rehearsal,
            diaries=diaries,
        )

    def headline(match: Match) -> str:
        return f"🌠 The match has started. {clock(visibility.public(match))}"

    wanted = starting.Start(STARS, begin, headline, "start", {"rehearsal": rehearsal})
    return await starting.start(interaction, wanted, action, may_drop)
