"""How two files here were made: `python -B write_release_1.py CHECKOUT`, with the first release (e8b8088).

release-1.db is its database. release-1.json is what Discord held then: servers, people and posted buttons.
Never make them again from later code.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, sys.argv[1])

from bot.games.saturn.game import SATURN
from bot.rehearsal.world import add_server, simulated
from bot.store import servers
from tests.server import Server, answers, controls

HERE = Path(__file__).parent
PEOPLE = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel")
SERVERS = ("Bidding", "Ballot", "Paused", "Review", "Tie", "Lobby")
TWO_ROUNDS = {"starting_sparks": 20, "end_players": 1}
ALPHAS_SLIP = "A5 B5 C5 H5"


class Writer:
    def __init__(self, env, worlds, people=PEOPLE):
        self.env = env
        self.servers = {world.guild.name: Server(world) for world in worlds}
        self.users = {name: env.create_user(name.lower(), global_name=name) for name in people}
        self.members = {
            (place, name): server.guild.add_member(user)
            for place, server in self.servers.items()
            for name, user in self.users.items()
        }
        self.buttons = {}
        self.tables = {}

    def keep(self, name, actor, message, label=None, *, starts="", choice=None):
        """Note a posted button, or a menu and what to choose from it."""
        found = [item for item in controls(message) if item.custom_id.startswith(starts)]
        if label:
            found = [item for item in found if getattr(item, "label", "").startswith(label)]
        message = getattr(message, "message", message)
        self.buttons[name] = {
            "id": found[0].custom_id,
            "choice": choice,
            "by": actor.id,
            "channel": message.channel.id,
            "ephemeral": message.flags.ephemeral,
        }

    def fail_posts(self, channel="*"):
        self.env.inject_error("POST", f"/channels/{channel}/messages", status=503, times=None)

    async def start(self, place, names, **rules):
        server = self.servers[place]
        await server.start([self.members[place, name] for name in names.split()], **rules)
        return server

    async def keep_steps(self, server, **labels):
        status = answers(await server.world.command("status"))[-1]
        for step, label in labels.items():
            self.keep(f"host {step}", server.host, status, label)

    async def preview(self, server, command, **options):
        return answers(await server.world.command(command, **options))[-1]

    async def open_table(self, name, starter, opponent, **options):
        server = self.servers["Lobby"]
        await server.slash(starter, "saturn start", opponent=opponent, **options)
        self.tables[name] = (await server.bot.hosting.latest(SATURN, server.guild.id)).id
        await opponent.click(server.last("general"), label="Join")
        return server.last("general")

    async def resign(self, server, player):
        await server.slash(player, "saturn resign")

    def hold_up_finale(self, server):
        self.fail_posts(server.channel("announcements").id)

    async def saturn(self):
        server = self.servers["Lobby"]
        alpha, bravo, _, delta, echo, foxtrot, golf, hotel = (self.members["Lobby", name] for name in PEOPLE)
        await self.open_table("abandoned", golf, hotel, first=hotel, clock="5m")
        await self.env.advance_time(305)
        await server.slash(golf, "saturn pass")

        board = await self.open_table("playing", golf, hotel, first=golf)
        self.keep("saturn.ball", golf, board, "Small")
        self.keep("saturn.pass", golf, board, "Pass")
        picker = answers(await golf.click(board, label="Small"))[-1]
        self.keep("saturn.hole", golf, picker, choice="small inner 3")
        await golf.select(picker, ["small inner 3"], custom_id=controls(picker)[0].custom_id)
        self.keep("saturn.place", golf, picker, "Place")
        for how, label in (("takeover", "1."), ("cancel", "2."), ("resign", "2.")):
            question = answers(await golf.slash(server.general, f"saturn {how}"))[-1]
            self.keep(f"saturn.which {how}", golf, question, label)

        await self.open_table("finished", delta, echo)
        await self.resign(server, echo)
        self.keep("saturn.rematch", delta, server.last("general"), "Rematch")

        invitation = await self.open_table("gathering", delta, echo, players=4)
        self.keep("saturn.join", foxtrot, invitation, "Join")
        self.keep("saturn.leave", echo, invitation, "Leave")
        self.keep("saturn.begin", delta, invitation, "Begin")

        self.old_board = (await self.open_table("unsent", alpha, bravo, first=alpha)).id
        self.fail_posts(server.general.id)
        await server.slash(alpha, "saturn place", move="small inner 1")

    async def lobby(self):
        server = self.servers["Lobby"]
        await server.command("setup")
        for name in ("Golf", "Hotel"):
            await server.command("add", player=self.members["Lobby", name])
        await server.command("garnets", balance=4)
        await self.keep_steps(server, start="Start")
        self.keep("map", server.host, await self.preview(server, "map", seed=7), "Confirm")
        self.keep("season", server.host, await self.preview(server, "garnets", season="reset"), "Confirm")

    async def finales(self):
        server = await self.start("Ballot", "Alpha Delta Echo", **TWO_ROUNDS)
        await server.play(ALPHAS_SLIP)
        self.hold_up_finale(server)
        await server.play()
        self.keep("vote", server.players[0], server.last(server.players[0]), "Echo")

        server = await self.start("Tie", "Delta Echo", **TWO_ROUNDS)
        await server.play()
        await server.play()
        await self.keep_steps(server, draw="Draw")

        server = await self.start("Review", "Delta Echo", review_finale=True, **TWO_ROUNDS)
        await server.play()
        await server.play()
        await self.keep_steps(server, step="Reveal the next", reveal="Reveal it all")

    async def paused(self):
        server = await self.start("Paused", "Foxtrot Echo")
        for channel in server.guild.channels.values():
            self.fail_posts(channel.id)
        await server.play("A5 K3")
        await server.order("pause")
        await self.keep_steps(server, resume="Resume")

    async def bidding(self):
        server = await self.start(
            "Bidding", "Alpha Bravo Charlie", garnets=5, buy_rounds="2", close_when_done=True, **TWO_ROUNDS
        )
        _, bravo, charlie = server.players
        await server.play(None, "D5 E5 F2", "G5")
        await server.write(bravo, "I think I will go for K3 and M2")
        self.keep("place", bravo, server.last(bravo), starts="place:")
        await server.write(charlie, "bid M2")
        self.keep("done", charlie, server.last(charlie), "Done")

        panel = answers(await bravo.slash(server.general, "bid"))[-1]
        self.keep("build star", bravo, panel, choice="B")
        self.keep("build buy", bravo, panel, "Buy")
        await bravo.select(panel, ["B"], custom_id=controls(panel)[0].custom_id)
        self.keep("build amount", bravo, panel, "4")
        await bravo.click(panel, label="4")
        self.keep("built", bravo, panel, "Place")

        await self.keep_steps(server, status="Refresh", check="Check", close="Close", extend="Extend", pause="Pause")
        order = await self.preview(server, "bid", player="Bravo", bids="R2", why="Sent by text")
        self.keep("order", server.host, order, "Confirm")
        self.keep("dismiss", server.host, order, "Never mind")
        newcomer = self.members["Bidding", "Hotel"]
        substitution = await self.preview(server, "substitute", player="Bravo", to=newcomer, why="Ill")
        self.keep("order substitute", server.host, substitution, starts="order:")
        self.keep("extended", server.host, substitution, starts="extended:")

    async def which_server(self):
        """Alpha has a seat in two servers."""
        alpha = self.users["Alpha"]
        await alpha.send_dm("bid N4")
        self.keep("which hear typed", alpha, alpha.dm_channel.history()[-1], "Bidding")
        for name, command, options, place in (
            ("hear command", "bid", {"bids": "P3"}, "Bidding"),
            ("hear buy", "buy", {}, "Bidding"),
            ("build", "bid", {}, "Bidding"),
            ("status", "status", {}, "Bidding"),
            ("done", "done", {}, "Bidding"),
            ("vote", "vote", {"player": "Delta"}, "Ballot"),
            ("look map", "stars map", {}, "Bidding"),
            ("look star", "stars star", {"star": "D"}, "Bidding"),
            ("garnets", "garnets balance", {}, "Bidding"),
        ):
            self.keep(f"which {name}", alpha, answers(await alpha.slash(command, **options))[-1], place)

    async def outage(self):
        self.fail_posts()
        await self.users["Charlie"].send_dm("bid Q4")
        await self.users["Charlie"].send_dm("I think I will go for S1 and T1")

    async def describe(self, server):
        places = await servers.places(server.bot.db, server.guild.id)
        return {
            "id": server.guild.id,
            "host": server.host.id,
            "host_role": places[servers.HOST_ROLE],
            "channels": {name: channel.id for name, channel in server.guild.channels.items()},
        }

    def parts(self):
        return self.saturn, self.lobby, self.finales, self.paused, self.bidding, self.which_server, self.outage

    async def write(self):
        for part in self.parts():
            await self.env.advance_time(10)
            await part()
        return {
            "stopped": self.env.now().isoformat(),
            "handlers": sorted(self.env.bot.controls),
            "verbs": sorted(self.env.bot.verbs),
            "servers": {name: await self.describe(server) for name, server in self.servers.items()},
            "people": {name: {"id": user.id, "chat": user.dm_channel.id} for name, user in self.users.items()},
            "tables": self.tables,
            "old_board": self.old_board,
            "buttons": self.buttons,
        }


def one_entry_a_line(facts):
    def written(value):
        if not isinstance(value, dict):
            return json.dumps(value)
        return "{\n" + ",\n".join(f'  "{name}": {json.dumps(each)}' for name, each in value.items()) + "\n }"

    return "{\n" + ",\n".join(f' "{name}": {written(value)}' for name, value in facts.items()) + "\n}\n"


async def main(folder, release, writer, names):
    async with simulated(folder / "stars.db", 1, names[0]) as world:
        others = [await add_server(world.env, name) for name in names[1:]]
        facts = await writer(world.env, [world, *others]).write()
    with closing(sqlite3.connect(folder / "stars.db")) as database:
        database.execute("VACUUM INTO ?", [str(HERE / f"release-{release}.db")])
    (HERE / f"release-{release}.json").write_text(one_entry_a_line(facts))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), 1, Writer, SERVERS))
