"""From an empty server to a champion, and the host types no command but `/host status`."""

import discord

from tests.cogs.episodes import roster, season, table
from tests.games.stars.desk import TIED_SLIPS
from tests.server import DAY, NAMES, answers, controls, said


class Panel:
    def __init__(self, server):
        self.server = server
        self.host = server.host

    async def show(self):
        return answers(await self.server.world.command("status"))[-1]

    async def tap(self, label):
        return await self._confirmed(await self.host.click(await self.show(), label=label))

    async def fill(self, label, **fields):
        form = await self.host.click(await self.show(), label=label)
        return await self._confirmed(await self.host.submit_modal(form, fields))

    async def choose(self, prompt, *values, on=None):
        panel = on or await self.show()
        (menu,) = [item for item in controls(panel) if prompt in (getattr(item, "placeholder", None) or "")]
        return await self._confirmed(await self.host.select(panel, values, custom_id=menu.custom_id))

    async def _confirmed(self, result):
        if "Preview" in said(result):
            result = await self.host.click(answers(result)[-1], label="Confirm")
        assert "❌" not in said(result)
        return answers(result)[-1]


async def pick(server, candidate, opponent):
    *_, question = answers(await candidate.user.click(server.last(candidate), label=opponent))
    await candidate.user.click(question, label="Confirm")


async def resign(server, player):
    (question,) = answers(await player.slash(server.general, "saturn resign"))
    await player.click(question, label="Resign")


async def death_match_elsewhere(panel, candidate, opponent, loser):
    await panel.host.click(await panel.tap("Start the challenge"), label="Outside the bot")
    await pick(panel.server, candidate, opponent)
    await panel.choose("Who lost", loser)


async def death_match_at_saturn(panel, candidate, opponent, loser):
    server = panel.server
    await panel.choose("A channel", server.general, on=await panel.tap("Start the challenge"))
    await pick(server, candidate, opponent.user.global_name)
    await opponent.user.click(server.last(opponent), label="I begin")
    await resign(server, loser)


async def when_stars_align(panel, server, candidate):
    await panel.tap("Start the match")
    for player, slip in zip(server.players, TIED_SLIPS, strict=False):
        assert "Placed" in await server.write(player, f"bid {slip}")
    while not (await server.match()).result:
        await panel.tap("Close now")
    for voter in server.players[:2]:
        await voter.user.slash("vote", player=candidate)


async def test_five_episodes_and_a_final_from_the_panel(server):
    panel = Panel(server)
    alpha, bravo, _, delta, echo, foxtrot, golf = server.players = [server.world.member(name) for name in NAMES]
    await panel.tap("Set up")
    await panel.choose("Pick the players", *server.players)
    await panel.fill("Paste balances", text="\n".join(f"{name} 1" for name in NAMES))

    await panel.fill("Start another game", name="1, 2, 3 Game")
    await panel.fill("Collect submissions", prompt="Which card?", when="12h")
    await server.write(alpha, "submit three")
    await server.env.advance_time(DAY)
    await panel.tap("Publish round 1")
    await panel.fill("Record a result", winners="Alpha", candidate="Golf", garnets="Alpha +3, Golf -1")
    await panel.choose("spare token", "Bravo")
    await death_match_elsewhere(panel, golf, "Foxtrot", "Golf")

    await panel.fill("Record a result", winners="Bravo and Charlie", candidate="Foxtrot")
    await death_match_at_saturn(panel, foxtrot, echo, loser=foxtrot)

    await when_stars_align(panel, server, "Echo")
    await death_match_at_saturn(panel, echo, delta, loser=echo)

    await panel.fill("Start another game", name="Zombie Game")
    await panel.fill("Record a result", winners="Delta", candidate="Alpha")
    await death_match_elsewhere(panel, alpha, "Charlie", "Charlie")

    await panel.fill("Record a result", winners="Bravo", candidate="Delta")
    await death_match_elsewhere(panel, delta, "Alpha", "Delta")

    assert await roster(server) == ["Alpha", "Bravo"]
    assert "`/season final`" in (await panel.show()).content
    await panel.tap("Final: best of 3")
    await panel.choose("A channel", server.general, on=await panel.tap("Play it at Saturn"))
    assert "season's final" in server.last("general").content
    await resign(server, bravo)
    assert "The score: Alpha 1, Bravo 0" in server.last("announcements").content
    await panel.choose("Who won game 2", "Bravo")
    first = (await table(server)).players
    await panel.tap("Play it at Saturn")
    assert (await table(server)).players == first[::-1]
    await resign(server, alpha)

    crowning = server.last("announcements")
    assert "Bravo is the champion of season 1" in crowning.content
    assert "Alpha: won in 1 and 3, Death Match in 4 and 5, out in the final" in crowning.attachments[0].description
    assert "You are the champion" in server.last(bravo).content
    assert [episode.number for episode in (await season(server)).episodes] == [1, 2, 3, 4, 5, 6]
    assert "has its champion" in await server.command("start")

    await panel.tap("Undo")
    assert (await season(server)).champion is None
    await panel.choose("Who won game 3", "Alpha")
    assert "Alpha is the champion" in (await panel.show()).content
    await panel.tap("Start the next season")
    assert ((await season(server)).number, await roster(server)) == (2, [])
    assert any(isinstance(item, discord.SelectMenu) for item in controls(await panel.show()))
