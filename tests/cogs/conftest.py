import discord
import pytest


@pytest.fixture
async def gallery(server):
    """A channel for those with the Spectators role."""
    spectators = server.guild.create_role("Spectators")
    overwrites = {
        server.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        spectators: discord.PermissionOverwrite(view_channel=True),
        server.bot.user: discord.PermissionOverwrite(view_channel=True),
        server.host: discord.PermissionOverwrite(view_channel=True),
    }
    channel = server.guild.create_text_channel("gallery", overwrites=overwrites)
    await server.env.settle()
    assert f"diaries: <#{channel.id}>" in await server.command("setup", diaries=channel)
    return channel
