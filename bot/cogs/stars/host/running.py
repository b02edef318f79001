"""Running a match from its start to its result."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import access, questions
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of, for_hosts, think
from bot.cogs import archive
from bot.cogs.episode import clock
from bot.cogs.episode.loading import death_match_of, season_of
from bot.cogs.stars import finding
from bot.cogs.stars.host import health, lobby, orders, starting
from bot.cogs.stars.host.orders import WHY, Text, asked, host_of
from bot.cogs.stars.host.setup import check_screen
from bot.game import Decide, Decision, Moment, Refusal
from bot.games.stars import previews, visibility
from bot.games.stars.game import STARS
from bot.games.stars.posts import conversation, host
from bot.games.stars.rules import closing, finale
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.orders import MoveDeadline, Pause, Resume
from bot.games.stars.sheets import export
from bot.hosting import Action, Hosted
from bot.post import Post
from bot.season import standings


class Running(commands.Cog):
    @app_commands.command(description="Start the match: post the rules and open the confessionals")
    @app_commands.describe(rehearsal="Leave the season's garnets alone. By default, only with stand-ins")
    @for_hosts
    async def start(self, interaction: Interaction, rehearsal: bool | None = None) -> Reply:
        return await starting.start(interaction, rehearsal)

    @app_commands.command(description="The round, the deadline, who has bid, and the next steps")
    @for_hosts
    async def status(self, interaction: Interaction) -> Reply:
        return await _status(interaction)

    @app_commands.command(description="Close the open round or ballot now")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def close(self, interaction: Interaction, why: Text | None = None) -> Reply:
        return await _close(interaction, await finding.server_match(interaction), why, by_button=False)

    @app_commands.command(description="Publish the round or the finale that waits for your review")
    @app_commands.describe(step="Publish only the finale's next step")
    @for_hosts
    async def reveal(self, interaction: Interaction, step: bool = False) -> Reply:
        return await _reveal(interaction, await finding.server_match(interaction), step)

    @app_commands.command(description="Move the deadline, or set the schedule")
    @app_commands.describe(
        when="2h, +2h, 9pm London, Friday 8pm ET, every 12h, daily at 9pm New York, or manual", why=WHY
    )
    @for_hosts
    async def deadline(self, interaction: Interaction, when: Text, why: Text | None = None) -> Reply:
        hosted = await finding.running_match(interaction.client, access.guild_of(interaction).id)
        if hosted:
            return await orders.preview(interaction, hosted, MoveDeadline(when=when, **asked(interaction, why)))
        after = await lobby.edit(interaction, lambda old: old.with_settings(old.settings.changed({"schedule": when})))
        return f"In the next match, rounds close {after.settings.schedule}."

    @app_commands.command(description="Stop the clock")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def pause(self, interaction: Interaction, why: Text | None = None) -> Reply:
        if await death_match_of(interaction.client, access.guild_of(interaction).id):
            return await clock.pause(interaction, why)
        hosted = await finding.server_match(interaction)
        return await orders.preview(interaction, hosted, Pause(**asked(interaction, why)))

    @app_commands.command(description="Start the clock again, with the time that was left")
    @app_commands.describe(why=WHY)
    @for_hosts
    async def resume(self, interaction: Interaction, why: Text | None = None) -> Reply:
        if await death_match_of(interaction.client, access.guild_of(interaction).id):
            return await clock.resume(interaction, why)
        hosted = await finding.server_match(interaction)
        return await orders.preview(interaction, hosted, Resume(**asked(interaction, why)))

    @app_commands.command(description="Settle a tie for elimination that no vote could")
    @app_commands.describe(player="Your pick", draw="Or draw lots", why=WHY)
    @app_commands.autocomplete(player=orders.seat_names)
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
        hosted = await archive.main_match(interaction.client, await finding.server_match(interaction), episode)
        files = await think(interaction, partial(export.export, visibility.public(hosted.state)))
        command = f"when-stars-align score {export.LOG} --map {export.MAP} --rules {export.RULES}"
        which = f"Episode {episode}'s Main Match," if episode else "The match"
        return Post(text=f"{which} as far as it is revealed. To score it again:\n`{command}`", files=files)

    async def press(self, interaction: Interaction, step: str, match: str, stage: str) -> Reply:
        """A button on the status screen."""
        await access.check_host(interaction)
        match step:
            case "status":
                return await _status(interaction)
            case "check":
                return await check_screen(interaction)
            case "start":
                return await starting.start(interaction)
        hosted = await access.match_behind(interaction, STARS, match)
        previews.check_stage(hosted.state, stage)
        return await _take_step(interaction, hosted, step)

    async def confirm_close(self, interaction: Interaction, question: str) -> Reply:
        action, waiting = await questions.confirmed(interaction, question, "close")
        hosted = await interaction.client.hosting.load(waiting["match"])
        previews.check_stage(hosted.state, waiting["stage"])
        close = partial(closing.close, by=host_of(interaction, waiting["why"]))
        return await _advance(interaction, hosted, close, action)


async def _take_step(interaction: Interaction, hosted: Hosted[Match], step: str) -> Reply:
    match step:
        case "close":
            return await _close(interaction, hosted, None, by_button=True)
        case "reveal":
            return await _reveal(interaction, hosted, one_step=False)
        case "step":
            return await _reveal(interaction, hosted, one_step=True)
        case "draw":
            return await _advance(interaction, hosted, partial(finale.decide, by=host_of(interaction), candidate=None))
        case "pause":
            return await orders.preview(interaction, hosted, Pause(**asked(interaction, None)))
        case "resume":
            return await orders.preview(interaction, hosted, Resume(**asked(interaction, None)))
        case "extend":
            more = previews.usual_extension(hosted.state)
            return await orders.preview(interaction, hosted, MoveDeadline(when=more, **asked(interaction, None)))
    raise Refusal("That button does not work. Run its command again.")


async def _status(interaction: Interaction) -> Post:
    bot = interaction.client
    server = access.guild_of(interaction).id
    hosted = await finding.running_match(bot, server)
    seated = hosted is not None and hosted.state.is_rival(interaction.user.id)
    stuck = [line async for line in health.stuck_posts(bot, server, counted=not seated)]
    stuck += bot.hosting.stuck[server].values()
    if hosted is None:
        return await _between_matches(interaction, [*await _last_calls(interaction), *stuck])
    view = visibility.for_host(hosted.state, interaction.user.id)
    return await think(interaction, partial(host.status, view, previews.stage(hosted.state), stuck))


async def _between_matches(interaction: Interaction, stuck: list[str]) -> Post:
    bot = interaction.client
    guild = access.guild_of(interaction)
    table = await death_match_of(bot, guild.id)
    is_paused = table is not None and table.state.paused is not None
    episode = standings.next_step(await season_of(bot, guild.id), is_paused=is_paused)
    if episode and episode.is_under_way:
        return host.status_between_matches(episode.text, stuck, episode.buttons)
    waiting = await finding.lobby_of(bot, guild.id)
    ready = await health.readiness(bot, guild)
    if episode is None:
        return host.lobby_status(waiting, stuck, ready)
    status = host.lobby_status(waiting, stuck, ready, episode.text)
    return status.model_copy(update={"rows": (*status.rows, episode.buttons)})


async def _last_calls(interaction: Interaction) -> list[str]:
    """Those that wait from the match before, such as the pick for the Death Match."""
    last = await interaction.client.hosting.latest(STARS, access.guild_of(interaction).id)
    if last is None:
        return []
    return list(conversation.unanswered(visibility.for_host(last.state, interaction.user.id)))


async def _close(interaction: Interaction, hosted: Hosted[Match], why: str | None, *, by_button: bool) -> Reply:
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
    status = await _status(interaction)
    return status.with_text(f"✅ Done.\n{status.text}")
