"""How three things here were made: `python -B write_release_2.py CHECKOUT`, with the second release (78b0b18).

release-2.db and release-2.json hold the first release's scenes, played again, and a server for each stage of a season.
export-2 is what `/host export` gave. Never make them again from later code.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

sys.path.insert(0, sys.argv[1])

import write_release_1 as first
from bot.cogs.stars.requests import Request

from tests.cogs.episodes import host
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import answers, controls, said

CAST = ("India", "Juliett", "Kilo", "Lima", "Mike")
PEOPLE = (*first.PEOPLE, *CAST, "November")
SERVERS = (*first.SERVERS, "Casting", "Finale", "Result", "Pick", "Lapsed", "Order", "Duel", "Season", "Rehearsal")
PACE = 1200


def last_with(server, where, handler):
    found = [post for post in server.posts(where) for item in controls(post) if item.custom_id.startswith(handler)]
    return found[-1]


class Writer(first.Writer):
    def __init__(self, env, worlds):
        super().__init__(env, worlds, PEOPLE)

    def keep_menu(self, name, actor, message, starts, of, choice):
        """Note a menu of the server's people or channels."""
        self.keep(name, actor, message, starts=starts, choice=str(choice.id))
        self.buttons[name]["of"] = of

    async def resign(self, server, player):
        (question,) = answers(await player.slash(server.general, "saturn resign"))
        await player.click(question, label="Resign")

    def hold_up_finale(self, server):
        """Not in this release, where the ballot, and all that follows in Alpha's confessional, would wait too."""

    async def seat(self, place, names=CAST, **rules):
        server = self.servers[place]
        server.players = [self.members[place, name] for name in names]
        await server.command("setup")
        for player in server.players:
            await server.command("add", player=player)
        await server.command("garnets", balance=3)
        assert "Saved" in await server.command("rules", **SHORT, **rules)
        return server

    async def to_the_finale(self, server, **options):
        """India and Juliett win the tokens, and the rest are tied."""
        assert "has started" in await server.command("start", **options)
        for player, slip in zip(server.players, TIED_SLIPS, strict=False):
            assert "Placed" in await server.slash(player, "bid", bids=slip)
        await server.close()
        await server.close()

    async def to_the_result(self, place, *, rehearsal=False, **settings):
        """Kilo is the candidate."""
        server = await self.seat(place)
        assert "Saved" in await host(server, "settings", **settings)
        await self.to_the_finale(server, rehearsal=rehearsal)
        for voter in server.players[:2]:
            await server.slash(voter, "vote", player="Kilo")
        return server

    async def to_the_table(self, place, **settings):
        """Kilo begins, against Lima."""
        server = await self.to_the_result(place, channel=self.servers[place].general, **settings)
        lima = server.players[3]
        await host(server, "challenge", opponent="Lima")
        await lima.user.click(server.last(lima), label="I go second")
        return server

    async def lapsed(self):
        channel = self.servers["Lapsed"].general
        server = await self.to_the_result("Lapsed", channel=channel, auto_challenge=True, pick_time="1h")
        await self.env.advance_time(3610)
        self.keep("season.challenge draw", server.host, await self.preview(server, "status"), "Draw")

    async def finale(self):
        await self.to_the_finale(await self.seat("Finale", finale_pace=PACE))
        await self.env.advance_time(PACE + 5)

    async def result(self):
        server = await self.to_the_result("Result", pick_time="12h")
        status = await self.preview(server, "status")
        self.keep("season.challenge ask", server.host, status, "Start the challenge")
        where = answers(await server.host.click(status, label="Start the challenge"))[-1]
        self.keep_menu("season.where channel", server.host, where, "season.where", "channels", server.general)
        self.keep("season.where elsewhere", server.host, where, "Outside")
        self.keep("start", server.host, await self.preview(server, "start"), "Confirm")

    async def pick(self):
        server = await self.to_the_result("Pick", channel=self.servers["Pick"].general, auto_challenge=True)
        kilo = server.players[2]
        asked = server.last(kilo)
        self.keep("season.pick", kilo, asked, "Mike")
        self.keep("season.picked", kilo, answers(await kilo.user.click(asked, label="Lima"))[-1], "Confirm")

    async def order(self):
        server = await self.to_the_result("Order", channel=self.servers["Order"].general, clock="2h")
        mike = server.players[4]
        await host(server, "token", player="Lima")
        await host(server, "challenge", opponent="Mike")
        self.keep("season.order first", mike, server.last(mike), "I begin")
        self.keep("season.order second", mike, server.last(mike), "I go second")

    async def duel(self):
        server = await self.to_the_table("Duel", losers_garnets="go to the winner")
        india, _, kilo, lima, _ = server.players
        await server.slash(kilo, "saturn place", move="small outer 5")
        self.keep("saturn.rules", lima, server.last("general"), "Rules")
        self.keep("saturn.stay", lima, answers(await lima.slash(server.general, "saturn resign"))[-1], "Keep")
        await server.slash(india, "saturn start", opponent=kilo, first=india)
        await kilo.click(server.last("general"), label="Join")
        which = answers(await kilo.slash(server.general, "saturn resign"))[-1]
        self.keep("saturn.ask", kilo, which, starts="saturn.ask")

    async def season(self):
        server = await self.to_the_table("Season", gifts="private")
        india, _, _, lima, mike = server.players
        roles = {name.lower(): server.guild.create_role(name) for name in ("Cast", "Spectators")}
        for player in server.players:
            self.env.backend.add_member_role(server.guild.id, player.id, roles["cast"].id)
        await server.command("setup", **roles)
        await self.resign(server, lima)
        self.keep("season.words", lima, server.last(lima), "Final words")
        self.keep("season.role", server.host, server.last("host-log"), "Move")
        assert "You gave" in await server.slash(india, "garnets give", player=mike, amount=2)
        undo = answers(await server.host.slash(server.general, "season undo"))[-1]
        self.keep("season.confirm", server.host, undo, "Confirm")

        folder = first.HERE / "export-2"
        folder.mkdir()
        for file in (await self.preview(server, "export")).attachments:
            (folder / file.filename).write_bytes(server.file(file))

    async def rehearsal(self):
        server = await self.to_the_table("Rehearsal", rehearsal=True)
        await self.resign(server, server.players[2])
        await server.command("add", stand_ins=1)

    async def casting(self):
        server = await self.seat("Casting", CAST[:3], sparks_per_garnet=2)
        india, _, kilo, lima, mike = (self.members["Casting", name] for name in CAST)
        await server.order("map", seed=3)
        await server.command("add", open=True)
        self.keep("join", lima, server.last("announcements"), "Join")
        self.keep_menu("seat", server.host, await self.preview(server, "add"), "seat", "people", mike)

        notice = last_with(server, kilo, "decline")
        self.keep("decline", kilo, notice, "Decline")
        question = answers(await kilo.user.click(notice, label="Decline this seat"))[-1]
        self.keep("declined", kilo, question, "Give up")
        self.keep("keep-seat", kilo, question, "Keep")

        self.keep("paste", server.host, await self.preview(server, "garnets"), "Paste")
        self.keep("balances", server.host, await self.preview(server, "garnets", balances="Juliett 8"), "Confirm")
        gift = answers(await india.slash(server.general, "garnets give", player=mike, amount=1))[-1]
        self.keep("gift", india, gift, "Give anyway")
        self.keep("selftest", server.host, answers(await server.world.command("check"))[0], "Run the live test")

    async def start(self, place, names, **rules):
        """Every match is short. In the one that will be paused, November takes Foxtrot's seat."""
        server = await super().start(place, names, **first.TWO_ROUNDS | rules)
        if place == "Paused":
            november = server.players[0] = self.members[place, "November"]
            await server.order("substitute", player="Foxtrot", to=november, why="Away")
            self.keep("decline-match", november, last_with(server, november, "decline-match"), "Decline")
        return server

    async def bidding(self):
        await super().bidding()
        server = self.servers["Bidding"]
        _, bravo, charlie = server.players
        opened = last_with(server, bravo, "whatif")
        self.keep("bid", bravo, opened, "Bid")
        self.keep("whatif", bravo, opened, "What if")
        form = await bravo.user.click(opened, label="What if…")
        self.keep("plan", bravo, answers(await bravo.user.submit_modal(form, {"text": "L2"}))[-1], "Make this")

        await charlie.send_dm("can I get an alliance chat")
        self.keep("ask", charlie, server.last(charlie), "Ask the hosts")
        await bravo.send_dm("hosts, may we talk in private")
        call = last_with(server, "host-log", "reply")
        self.keep("reply", server.host, call, "Reply")
        self.keep("ruling", server.host, call, "Rule for all")

        status = await self.preview(server, "status")
        closing = await server.host.click(status, label="Close now")
        assert "Preview" in said(closing)
        self.keep("close", server.host, answers(closing)[-1], "Confirm")

    async def which_server(self):
        await super().which_server()
        alpha = self.users["Alpha"]
        self.keep("report", alpha, answers(await alpha.slash("stars report"))[-1], "Bidding")

    def parts(self):
        """Whatever takes long comes first, as a preview lasts only 15 minutes."""
        seasons = (self.result, self.pick, self.order, self.duel, self.season, self.rehearsal, self.casting)
        slow = (self.lapsed, self.finales, self.finale, self.paused)
        return *slow, *seasons, self.saturn, self.lobby, self.bidding, self.which_server, self.outage

    async def describe(self, server):
        members = self.env.backend.get_guild(server.guild.id).members
        roles = {
            name: {"id": role.id, "held_by": [id for id, member in members.items() if role.id in member.role_ids]}
            for name, role in server.guild.roles.items()
            if name in ("Cast", "Spectators")
        }
        threads = {thread.name: thread.id for thread in server.channel("host-log").threads}
        return await super().describe(server) | {"roles": roles, "threads": threads}

    async def write(self):
        verbs = [request.model_fields["verb"].default for request in get_args(Request)]
        return await super().write() | {"verbs": sorted(verbs), "forms": sorted(self.env.bot.forms)}


with TemporaryDirectory() as scratch:
    asyncio.run(first.main(Path(scratch), 2, Writer, SERVERS))
