"""A world, its front, a database and the bot's process."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.rig import evidence
from tests.rig.front import TOKEN, Front
from tests.rig.processes import fresh
from tests.rig.world import World

_TIME_TO_READ_A_REQUEST = 0.01


class Rig:
    def __init__(self, folder, spawn=fresh, *, lifelike=False):
        """With `lifelike`, requests take 150 ms and a channel takes 5 posts in 5 s."""
        folder.mkdir(exist_ok=True)
        self.folder, self.database, self._log, self._spawn = folder, folder / "stars.db", folder / "bot.log", spawn
        self.world = World()
        self.front = Front(self.world, self.kill, lifelike=lifelike)
        self.gateway = self.front.gateway
        self.process, self.kills, self._started = None, 0, []
        self._alive, self._launched = False, 0

    async def __aenter__(self):
        await self.front.open()
        return self

    async def __aexit__(self, *error):
        evidence.write_down(self)  # first, since an interrupted run may not get through the rest
        for process in self._started:
            process.kill()
            await self.exit_code(process)
        await self.front.close()

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def launch(self, *arguments, module="bot.__main__", port=None, token=TOKEN, **environment):
        environment |= {"DISCORD_TOKEN": token, "STARS_DATABASE": str(self.database)}
        arguments = [str(port or self.front.port), module, *arguments]
        self._started.append(self._spawn(arguments, self.folder, environment, self._log))
        return self._started[-1]

    async def launch_bot(self, **options):
        if self.process:
            await self.exit_code()  # it holds the database's lock until then
        self.gateway.drop(resumable=False)
        self.process, self._alive, self._launched = self.launch("run", **options), True, len(self.front.requests)

    async def start(self, **options):
        await self.launch_bot(**options)
        await self.until(lambda: self.gateway.is_connected or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    def kill(self):
        if self._alive:
            self.process.kill()
            self.gateway.drop(resumable=False)
            self.kills, self._alive = self.kills + 1, False

    async def long_outage(self):
        """For a dead bot, as if minutes passed. No request of its own could still be on its way after them."""
        await asyncio.sleep(_TIME_TO_READ_A_REQUEST)
        await self.until(lambda: not self.front.on_their_way)
        self.world.age_nonces()

    async def exit_code(self, process=None):
        process = process or self.process
        await self.until(lambda: process.poll() is not None)
        return process.returncode

    async def until(self, condition, patience=60, every=0.02):
        """Wait for a true value and return it. The patience is there only to end a run that has failed."""
        end = time.monotonic() + patience
        while not (value := condition()):
            if time.monotonic() > end:
                raise TimeoutError(f"It never happened. The bot's log ends:\n{self.log[-3000:]}")
            await asyncio.sleep(every)
        return value

    async def caught_up(self, players):
        """A bot that has just started reads each player's history once."""

        def read():
            return {each.path for each in self.front.requests[self._launched :] if each.reads_history}

        await self.until(lambda: len(read()) >= players, 60 + players / 20, 0.02 + players / 10000)

    async def reply(self, interaction):
        return await self.until(lambda: self.world.reply(interaction))

    async def delivered(self, patience=60):
        await self.until(lambda: not self.query("SELECT 1 FROM outbox LIMIT 1"), patience, 0.05)

    def query(self, sql, *parameters):
        # Read-only, or closing it would tidy the log that a killed bot left, and spare the next one that work.
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, parameters).fetchall()
