"""Preparing the next match: its rules and map."""

from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import access, questions
from bot.chat.core import Interaction, Reply
from bot.chat.replies import action_of, choices, for_hosts, host_of, think
from bot.cogs.stars import finding
from bot.files import check_size
from bot.game import Refusal
from bot.games.stars import lookups
from bot.games.stars.game import STARS
from bot.games.stars.map_maker import generate
from bot.games.stars.posts import host, opening, scenes
from bot.games.stars.rules import closing, lobby, pace
from bot.games.stars.rules.map_check import warnings
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.games.stars.rules.settings import DECLARED, FIXED, Settings, as_typed, described, with_named_change
from bot.games.stars.rules.star_map import StarMap
from bot.games.stars.sheets.map_file import MapFile, read_map_with_warnings, standard_map
from bot.hosting import Action, Change, Hosted
from bot.pages import trace
from bot.post import Button, Post, control
from bot.store import servers
from bot.text import lines, plain

_MOST_CHOICES = 25
_LONGEST_LABEL = 100
_TRACE = Button(label="Trace a map from a picture", id=control("trace"))
_WITH_AN_OPTION = list(DECLARED)[:22]
"""Discord allows no more options. Later settings are reached by `setting` and `value`."""


async def _setting_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    labels = {name: f"{name}: {setting.meaning}"[:_LONGEST_LABEL] for name, setting in DECLARED.items()}
    found = [name for name, label in labels.items() if typed.casefold() in label.casefold()]
    return [app_commands.Choice(name=labels[name], value=name) for name in found[:_MOST_CHOICES]]


async def _setting_values(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Only the rulebook's value is suggested, as the next match's may be a secret."""
    name = interaction.namespace.setting
    if name not in DECLARED:
        return []
    usual = as_typed(Settings(), name)
    return choices(["on", "off"] if usual in ("on", "off") else [usual], typed)


class Preparing(commands.Cog):
    @app_commands.command(description="Show or change the next match's numbers and house rulings")
    @app_commands.describe(
        **{name: described(name) for name in _WITH_AN_OPTION},
        reset="Start again from the rulebook's settings",
        setting="Any setting, by name",
        value="What that setting should be",
    )
    @app_commands.autocomplete(setting=_setting_names, value=_setting_values)
    @for_hosts
    async def rules(
        self,
        interaction: Interaction,
        schedule: app_commands.Range[str, 1, 100] | None = None,
        starting_sparks: int | None = None,
        round_maximum: int | None = None,
        round_minimum: int | None = None,
        stars_per_round: int | None = None,
        star_maximum: int | None = None,
        buy_rounds: app_commands.Range[str, 1, 100] | None = None,
        buy_price: int | None = None,
        buy_sparks: int | None = None,
        end_players: int | None = None,
        end_sparks: int | None = None,
        last_rounds: int | None = None,
        sparks_per_garnet: int | None = None,
        condition_garnets: int | None = None,
        replace_slips: bool | None = None,
        own_stars_excluded: bool | None = None,
        ties_earn_garnets: bool | None = None,
        reminders: bool | None = None,
        close_when_done: bool | None = None,
        review_rounds: bool | None = None,
        review_finale: bool | None = None,
        reset: bool = False,
        finale_pace: int | None = None,
        setting: app_commands.Range[str, 1, 100] | None = None,
        value: app_commands.Range[str, 1, 100] | None = None,
    ) -> Reply:
        changes = {name: given for name, given in interaction.namespace if name in DECLARED}
        if setting or value:
            changes = with_named_change(changes, setting, value)
        waiting = await finding.lobby_of(interaction.client, interaction.guild_id)
        running = await finding.running_match(interaction.client, access.guild_of(interaction).id)
        if not changes and not reset:
            return lookups.rules(running.state.settings if running else waiting.settings)
        if running and not reset:
            return await _change_running(interaction, running, changes)

        def change(old: lobby.Lobby) -> lobby.Lobby:
            base = Settings() if reset else old.settings
            return old.with_settings(base.changed(changes))

        after = await edit(interaction, change)
        return host.saved("the next match", waiting.settings, after.settings)

    async def schedule_next_match(self, interaction: Interaction, when: str) -> Reply:
        after = await edit(interaction, lambda old: old.with_settings(old.settings.changed({"schedule": when})))
        return f"In the next match, rounds close {after.settings.schedule}."

    @app_commands.command(name="map", description="Use your own map, or a fresh one, for the next match")
    @app_commands.describe(
        file="A JSON map, or a CSV or xlsx sheet with star, size, x, y and reach",
        seed="Or any number, for a freshly made map",
        standard="Or go back to the standard map",
    )
    @for_hosts
    async def choose_map(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        seed: int | None = None,
        standard: bool = False,
    ) -> Reply:
        guesses: Sequence[str] = ()
        if file and (file.content_type or "").startswith("image/"):
            return Post(text="❌ That is a picture, and I can't read stars off one. Trace it first.", rows=((_TRACE,),))
        if file:
            sky, guesses = await _read_upload(interaction, file)
        elif seed is not None:
            sky = await think(interaction, partial(generate, seed))
        elif standard:
            sky = standard_map()
        else:
            return await _present_map(interaction)
        shown = await _shown(interaction, sky, guesses)
        return await questions.preview(interaction, shown, "map", {"sky": sky.model_dump()})

    async def confirm_map(self, interaction: Interaction, question: str) -> Reply:
        action, data = await questions.confirmed(interaction, question, "map")
        sky = StarMap.model_validate(data["sky"])
        await edit(interaction, lambda old: old.model_copy(update={"sky": sky}), action=action)
        return f"The next match will use **{plain(sky.name)}**."

    async def send_tracer(self, interaction: Interaction) -> Reply:
        await access.check_host(interaction)
        text = (
            "Download this and open it in a browser, on a computer if you can. It uploads nothing. "
            "Mark the stars on your picture, and send the file that it saves with `/host map file:`."
        )
        return Post(text=text, files={"map-trace.html": await think(interaction, trace.page)})


async def _change_running(interaction: Interaction, running: Hosted[Match], changes: dict[str, object]) -> str:
    hosting = interaction.client.hosting
    await hosting.act(running, action_of(interaction), partial(pace.change, by=host_of(interaction), changes=changes))
    match = (await hosting.load(running.id)).state
    is_held = match.phase in (Phase.REVIEW, Phase.FINALE) and closing.due(match) is None
    return lines(
        host.saved("this match", running.state.settings, match.settings),
        "What is held now waits for `/host reveal`." if is_held else None,
    )


async def _read_upload(interaction: Interaction, file: discord.Attachment) -> MapFile:
    check_size(file.size)
    name = file.filename.rpartition(".")[0] or file.filename
    try:
        return await think(interaction, partial(read_map_with_warnings, await file.read(), name))
    except Refusal as refusal:
        raise Refusal(plain(f"{file.filename}: {refusal}".replace("`", ""))) from None


async def _present_map(interaction: Interaction) -> Post:
    waiting = await finding.lobby_of(interaction.client, interaction.guild_id)
    sky = waiting.sky or standard_map()
    shown = await _shown(interaction, sky)
    return shown.model_copy(update={"files": {"map.json": sky.model_dump_json(indent=1)}, "rows": ((_TRACE,),)})


async def _shown(interaction: Interaction, sky: StarMap, guesses: Sequence[str] = ()) -> Post:
    notes = await think(interaction, lambda: [f"⚠️ {warning}" for warning in warnings(sky)])
    notes += ["⚠️ " + plain(guess.replace("`", "")) for guess in guesses]
    text = lines(opening.map_facts(sky), *(opening.reach(sky, star) for star in sky.stars), *notes)
    return Post(text=text, picture=scenes.bare_map(sky))


async def edit(
    interaction: Interaction,
    change: Callable[[lobby.Lobby], lobby.Lobby],
    posts: Sequence[Post] = (),
    action: Action | None = None,
) -> lobby.Lobby:
    bot = interaction.client
    server = access.guild_of(interaction).id

    async def prepare() -> Change:
        if await finding.running_match(bot, server):
            raise Refusal(FIXED)
        after = change(await finding.lobby_of(bot, server))
        saved = servers.set_lobby(server, STARS.name, after.model_dump_json())
        return Change(list(posts), statements=[saved])

    await bot.hosting.change(server, action or action_of(interaction), prepare)
    return await finding.lobby_of(bot, server)
