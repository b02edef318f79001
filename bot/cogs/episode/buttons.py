"""The season's buttons, and the previews that its corrections wait behind."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import discord

from bot.audience import HOST_LOG
from bot.chat import access, questions
from bot.chat.core import Handler, Interaction, Reply
from bot.chat.forms import Form
from bot.chat.replies import action_of
from bot.cogs.episode import joining
from bot.cogs.episode.loading import season_of
from bot.cogs.stars import finding
from bot.game import Decision, Event, Moment, Refusal
from bot.hosting import Action, Change
from bot.post import Post
from bot.season import challenge, elimination, mending, posts
from bot.season.events import Eliminated
from bot.season.game import SEASON
from bot.season.overview import Season
from bot.store import servers
from bot.text import lines, plain

FORMS = {"season.words": Form("Final words", "Everyone will read this", longest=1000, is_long=True)}
_MOVED_ON = "The season has moved on since then, so nothing was changed. Look at `/season standings`, and try again."
_ROLES_REFUSED = "Discord won't let me change their roles. Give me Manage Roles, and drag my role above both of them."


async def as_host(interaction: Interaction, rule: joining.Rule, action: Action | None = None) -> Reply:
    """What the host log is told is also the host's answer."""
    server = access.guild_of(interaction).id
    host = interaction.user.display_name
    said = await joining.act(interaction.client, server, action or action_of(interaction), rule, by=host)
    logged = [post.text for post in said if post.to == HOST_LOG]
    return lines("✅ Done.", logged[0])


async def preview(interaction: Interaction, order: dict[str, Any]) -> Reply:
    """An elimination, or with no `name`, an undo."""
    server = access.guild_of(interaction).id
    season = await season_of(interaction.client, server)
    moment = await interaction.client.hosting.moment(server, action_of(interaction))
    text = _effects(season, moment, _decide(season, moment, order))
    data = {"order": order, "text": text, "length": season.record.length}
    return await questions.preview(interaction, Post(text=text), "season.confirm", data)


def _decide(season: Season, moment: Moment, order: dict[str, Any]) -> list[Event]:
    if "name" not in order:
        return mending.undo(season, moment)
    return elimination.eliminate(season, moment, order["id"], order["name"], order["winner"], order["quit"])


def _effects(season: Season, moment: Moment, events: Sequence[Event]) -> str:
    (event,) = events
    if not isinstance(event, Eliminated):
        return mending.effects(season.record, event, moment.balances)
    episode = season.record.under_way
    closes_table = event.episode and episode and episode.table
    return lines(
        f"**Episode {event.episode.number}**" if event.episode else None,
        posts.departure(event),
        "The Death Match's table closes." if closes_table else None,
    )


async def _confirm(interaction: Interaction, question: str) -> Reply:
    action, data = await questions.confirmed(interaction, question, "season.confirm")

    def as_previewed(season: Season, moment: Moment) -> Decision:
        if season.record.length != data["length"]:
            raise Refusal(_MOVED_ON)
        events = _decide(season, moment, data["order"])
        if _effects(season, moment, events) != data["text"]:
            raise Refusal(_MOVED_ON)
        return events

    return await as_host(interaction, as_previewed, action)


async def _challenge(interaction: Interaction, episode: str, step: str) -> Reply:
    await access.check_host(interaction)

    def rule(season: Season, moment: Moment) -> Decision:
        if season.latest is None or season.latest.id != access.number(episode) or season.latest.opponent:
            raise Refusal(_MOVED_ON)
        return challenge.challenge(season, moment, interaction.id, draw=step == "draw")

    return await as_host(interaction, rule)


async def _as_player(interaction: Interaction, record: str, rule: joining.Rule) -> list[Post]:
    hosted = await access.match_behind(interaction, SEASON, record)

    def checked(season: Season, moment: Moment) -> Decision:
        if season.record.opened.id != hosted.id:
            raise Refusal("That button belongs to a season that has ended.")
        return rule(season, moment)

    return await joining.act(interaction.client, hosted.server, action_of(interaction), checked)


async def _pick(interaction: Interaction, record: str, asked: str, choice: str) -> Reply:
    def rule(season: Season, moment: Moment) -> Decision:
        opponent = challenge.offered(season, moment, access.number(asked), access.number(choice))
        return [posts.confirm_pick(season.record, opponent, int(choice))]

    return await _as_player(interaction, record, rule)


async def _picked(interaction: Interaction, record: str, asked: str, choice: str) -> Reply:
    def rule(season: Season, moment: Moment) -> Decision:
        opponent = challenge.offered(season, moment, access.number(asked), access.number(choice))
        return [*challenge.pick(season.record, moment, opponent), Post(text=f"⚔️ You picked {posts.name(opponent)}.")]

    return await _as_player(interaction, record, rule)


async def _order(interaction: Interaction, record: str, asked: str, place: str) -> Reply:
    def rule(season: Season, moment: Moment) -> Decision:
        began = challenge.choose_order(season.record, moment, access.number(asked), begins=place == "first")
        assert season.record.under_way
        return [*began, Post(text=f"🪐 The board is in <#{season.record.under_way.channel}>. Good luck.")]

    return await _as_player(interaction, record, rule)


async def _words(interaction: Interaction, record: str, text: str) -> Reply:
    await _as_player(interaction, record, partial(elimination.final_words, text=text))
    return "🕯️ Your final words are in the announcements."


async def _role(interaction: Interaction, account: str, to: str) -> Reply:
    """Doing it twice changes nothing, so after a crash the host can simply tap again."""
    await access.check_host(interaction)
    bot = interaction.client
    guild = access.loaded_guild(interaction)
    places = await servers.places(bot.db, guild.id)
    cast = guild.get_role(places.get(servers.CAST, 0))
    spectator = guild.get_role(places.get(servers.SPECTATOR, 0))
    found = await access.members(guild, [access.number(account)])
    if cast is None or spectator is None or not found:
        raise Refusal("They have left the server, or a role is gone. `/host setup` chooses the roles.")
    (member,) = found
    if to == "cast":
        old, new = spectator, cast
        if all(player.account != member.id for player in (await season_of(bot, guild.id)).roster):
            raise Refusal("They are not on the roster, so their roles were left alone.")
    else:
        old, new = cast, spectator
        await _check_gains_no_secret(interaction, member, spectator, cast, places.get(HOST_LOG, 0))
    if not old.is_assignable() or not new.is_assignable():  # or they could be left with neither
        raise Refusal(_ROLES_REFUSED)
    try:
        await member.remove_roles(old)
        await member.add_roles(new)
    except discord.Forbidden:
        raise Refusal(_ROLES_REFUSED) from None
    text = f"🎭 {plain(interaction.user.display_name)} moved {plain(member.display_name)} to {new.mention}."
    return await bot.hosting.change(
        guild.id, action_of(interaction), Change([Post(text=text), Post(to=HOST_LOG, text=text)])
    )


async def _check_gains_no_secret(
    interaction: Interaction, member: discord.Member, spectator: discord.Role, cast: discord.Role, host_log: int
) -> None:
    guild = member.guild
    running = await finding.running_match(interaction.client, guild.id)
    is_seated = running is not None and running.state.is_rival(member.id)
    log = guild.get_channel(host_log)
    kept = [role for role in member.roles if role != cast]
    opens_host_log = log is not None and any(log.permissions_for(role).view_channel for role in (spectator, *kept))
    season = await season_of(interaction.client, guild.id)
    elimination.check_may_become_spectator(season, member.id, is_seated=is_seated, opens_host_log=opens_host_log)


HANDLERS: dict[str, Handler] = {
    "season.challenge": _challenge,
    "season.pick": _pick,
    "season.picked": _picked,
    "season.order": _order,
    "season.words": _words,
    "season.confirm": _confirm,
    "season.role": _role,
}
