"""The least that a bot can do for a bid: commit one row, as durably as the real one does, and reply."""

import asyncio
import os

import aiosqlite
import discord


async def _serve():
    client = discord.Client(intents=discord.Intents(guilds=True, dm_messages=True), max_messages=None)
    async with aiosqlite.connect(os.environ["STARS_DATABASE"], isolation_level=None) as db, client:
        await db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE bids (id, text)")

        @client.event
        async def on_message(message):
            if not message.author.bot:
                await db.execute("INSERT INTO bids VALUES (?, ?)", (message.id, message.content))
                await message.channel.send("Placed")

        await client.start(os.environ["DISCORD_TOKEN"])


def main(arguments):
    asyncio.run(_serve())
