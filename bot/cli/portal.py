"""The bot's application in Discord's Developer Portal: what can be read and set there with only the token."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

import discord

from bot import canvas
from bot.chat.core import PERMISSIONS

ADDRESS = "https://discord.com/developers/applications"
_DESCRIPTION = "Hosts When Stars Align and Saturn. Type /help to learn how to play."
_ICON_PIXELS = 512
_ICON_STARS = ((600, 260), (900, 780), (300, 780))
T = TypeVar("T")


def ask(token: str, question: Callable[[discord.Client], Awaitable[T]]) -> T:
    """Each question has an event loop of its own, since Ctrl+C can't end a prompt inside one."""

    async def logged_in() -> T:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            return await question(client)

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return asyncio.run(logged_in())


def application(token: str) -> discord.AppInfo:
    return ask(token, discord.Client.application_info)


def edit(token: str, **fields: Any) -> None:
    async def change(client: discord.Client) -> None:
        assert client.application
        await client.application.edit(**fields)

    ask(token, change)


def lacking(app: discord.AppInfo) -> Iterator[tuple[str, dict[str, Any]]]:
    """What is missing, each with the fields that would set it."""
    if not app.description:
        yield "description", {"description": _DESCRIPTION}
    if not app.icon:
        yield "icon", {"icon": _icon()}
    link = app.guild_integration_config and app.guild_integration_config.oauth2_install_params
    # Discord's own link adds the commands without the bot. A private application may have no link.
    if app.bot_public and link and not ("bot" in link.scopes and link.permissions >= PERMISSIONS):
        scopes = sorted({*link.scopes, "bot", "applications.commands"})
        permissions = link.permissions | PERMISSIONS
        yield "install link", {"guild_install_scopes": scopes, "guild_install_permissions": permissions}


def switches_to_flip(app: discord.AppInfo) -> Iterator[str]:
    """The bot can't work until these are flipped by hand."""
    if app.bot_require_code_grant:
        yield "On the Bot page, turn Requires OAuth2 Code Grant off, or the invite will fail."
    if app.user_integration_config and not app.guild_integration_config:
        yield "On the Installation page, turn Guild Install on, or the invite will fail."
    if app.interactions_endpoint_url:
        yield "On the General Information page, empty Interactions Endpoint URL, or no command will reach the bot."


def advice(app: discord.AppInfo) -> Iterator[str]:
    if app.user_integration_config:
        yield "On the Installation page, turn User Install off. The bot works only as a member of a server."
    if app.bot_public:
        yield (
            "So that only you can add the bot to a server, set Install Link to None on the Installation page, "
            "and then turn Public Bot off on the Bot page."
        )


def _icon() -> bytes:
    sky = canvas.Canvas(canvas.WIDTH, _ICON_PIXELS)
    for index, star in enumerate(_ICON_STARS):
        sky.line(_ICON_STARS[index - 1], star, 30, canvas.GOLD)
        sky.disc(star, 80, canvas.GOLD)
    return sky.png()
