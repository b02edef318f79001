"""Names that have moved, used as a program built on the first release would use them.

Each test does its own importing, so that one lost name fails only its own test.
"""

import subprocess
import sys
from pathlib import Path

import discord
import pytest
import simcord
from discord import app_commands
from discord.ext import commands

from tests.server import said


def test_a_post_is_addressed_with_a_plain_string():
    from bot.post import HOST_LOG, Post, channel, confessional, size_channel

    post = Post(text="A5", to="host-log", secret=True)
    assert post.secret
    assert post.to == HOST_LOG == "host-log"
    assert (confessional(7), channel(8), size_channel(3)) == ("account:7", "channel:8", "size-3")


def test_an_old_path_can_be_a_programs_first_import():
    program = "import bot.cogs.host.lobby, bot.store.garnets; from bot import garnets; bot.cogs.host.lobby.edit"
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)


async def test_to_seats_passes_its_extras_to_the_post(server):
    from bot.games.stars.posts.common import secret, to_seats

    from bot.games.stars import visibility

    _, bravo, _ = await server.start()
    (post,) = to_seats(visibility.public(await server.match()), [1], "Hello", receipt=True, pings=(bravo.id,))
    assert (post.to, post.text, post.receipt, post.pings) == (f"account:{bravo.id}", "Hello", True, (bravo.id,))
    assert (secret("A5").to, secret("A5").secret) == ("host-log", True)


async def test_channel_faults_are_sentences(server):
    from bot.chat.health import channel_faults

    faults = list(channel_faults(server.bot.get_guild(server.guild.id), {}))
    assert "There is no host role" in "\n".join(faults)


def bot_with_a_cog_of_its_own(database, closes):
    from bot.cogs.confessional import Confessional
    from bot.cogs.garnets import Garnets
    from bot.cogs.player import Player

    from bot.chat import seating
    from bot.chat.core import Bot
    from bot.chat.replies import answers
    from bot.cogs.controls import Controls
    from bot.cogs.deadlines import Deadlines
    from bot.cogs.delivery import Delivery
    from bot.cogs.host import Host
    from bot.cogs.saturn import Saturn
    from bot.cogs.stars import Stars
    from bot.games.catalogue import GAMES

    class Extra(commands.Cog):
        def __init__(self, bot):
            bot.verbs["round"] = self.say_round
            bot.before_close.append(self.note_close)

        async def say_round(self, action, hosted, word):
            return f"{word} {hosted.state.round}"

        async def note_close(self, hosted, by_hand):
            closes.append((hosted.state.round, by_hand))

        @app_commands.command()
        @answers
        async def favourite(self, interaction: discord.Interaction):
            return await seating.perform(interaction, "hear", text="K3", meant=True)

        @app_commands.command()
        @answers
        async def when(self, interaction: discord.Interaction):
            return await seating.perform(interaction, "round", word="Round")

    cogs = (Controls, Player, Stars, Saturn, Host, Garnets, Confessional, Extra, Deadlines, Delivery)
    return Bot(database, GAMES, cogs, shard_count=1, seed=1)


async def test_a_bot_built_from_the_released_cogs_and_one_more_hosts_a_round(server, tmp_path):
    closes = []
    old = server.bot
    await server.env.restart_bot(bot_with_a_cog_of_its_own(tmp_path / "own.db", closes))
    await old.db.close()
    alpha, bravo, _ = await server.start()
    assert "Placed" in said(await bravo.slash(server.general, "favourite"))
    await server.play("A5")
    assert (await server.match()).last.stakes[:2] == ({"A": 5}, {"K": 3})
    assert closes == [(1, True)]
    assert said(await alpha.slash(server.general, "when")) == "Round 2"


@pytest.mark.parametrize(("game", "words"), [("stars", "Your confessional"), ("saturn", "Saturn, turn 1")])
async def test_seated_opens_simcords_preview(game, words):
    from bot.rehearsal.table import seated

    async with seated(game, 1) as preview:
        assert isinstance(preview, simcord.Preview)
        assert preview.url.startswith("http://127.0.0.1:")
        assert words in str(await preview.snapshot())
