"""How each game is played for the contract. A new game needs one function here, and a line in `SCRIPTS`.

A script plays its game to the end on a server that is set up, and whose five members are `server.players`.
Alpha plays, keeps any secret, and is later erased. Bravo is the rival. The script yields after each step,
with any words that would give away what is sealed at that point.
"""

from collections.abc import Callable
from typing import NamedTuple

from bot.games.saturn.picture.scene import signed
from tests.cogs.episodes import confirm, host, resign
from tests.cogs.test_saturn import resign as resign_a_friendly
from tests.cogs.test_saturn import table
from tests.games.stars.desk import SHORT, TIED_SLIPS
from tests.server import HOUR, answers


class Script(NamedTuple):
    play: Callable
    look: str
    """A command that shows the game to anybody."""
    vital: set[str]
    """Kinds of event whose loss the game's own `verify` must notice."""


async def stars(server):
    alpha, bravo, *_ = await server.start(server.players, **SHORT)
    yield
    await alpha.send_dm("My plan is a zebra")
    await alpha.send_dm(TIED_SLIPS[0])
    yield "zebra", "A1 B1"
    await bravo.send_dm(TIED_SLIPS[1])
    yield "zebra", "A1 B1"
    await server.to_deadline()
    yield ("zebra",)
    await server.to_deadline()
    yield ("zebra",)
    await server.slash(alpha, "vote", player="Charlie")
    yield "zebra", "voted for"
    await server.slash(bravo, "vote", player="Charlie")
    yield ("zebra",)


async def saturn(server):
    alpha, bravo, *_ = server.players
    await server.slash(alpha, "saturn start", opponent=bravo, first=alpha)
    yield
    await bravo.click(server.last("general"), label="Join")
    lean = (", ".join(map(signed, (await table(server)).lean)),)
    yield lean
    await server.slash(alpha, "saturn place", move="large outer 1")
    yield lean
    await server.slash(bravo, "saturn pass")
    yield lean
    await server.slash(alpha, "saturn place", move="small outer 5")
    yield lean
    await resign_a_friendly(alpha, server.general)
    yield


async def season(server):
    alpha, bravo, charlie, delta, _ = await server.start(server.players, garnets=50, **SHORT)
    await host(server, "settings", channel=server.general, gifts="private", losers_garnets="go to the winner")
    await server.slash(alpha, "garnets give", player=charlie, amount=37)
    gift = ("37 garnets",)
    yield gift
    await server.play("", "", *TIED_SLIPS)
    await server.close()
    for voter in (charlie, delta):
        await server.slash(voter, "vote", player="Alpha")
    yield gift
    await host(server, "token", player="Echo")
    await confirm(server, "undo")
    await host(server, "challenge")
    yield gift
    *_, question = answers(await alpha.user.click(server.last(alpha), label="Bravo"))
    await alpha.user.click(question, label="Confirm")
    yield gift
    await bravo.user.click(server.last(bravo), label="I begin")
    yield gift
    await resign(server, alpha)
    yield gift
    form = await alpha.user.click(server.last(alpha), label="Final words")
    await alpha.user.submit_modal(form, {"text": "Remember Alpha"})
    yield gift
    async for _ in _on_to_a_champion(server):
        yield gift


async def _on_to_a_champion(server):
    """Alpha comes back, so that there is something of theirs to erase in every kind of step."""
    alpha, bravo, _, delta, echo = server.players
    await server.command("add", player=alpha)
    await confirm(server, "result", winners="Alpha", candidate="Charlie", garnets="Alpha +3, Charlie -1")
    yield
    await host(server, "challenge", opponent="Bravo")
    await host(server, "pause")
    yield
    await host(server, "resume")
    await confirm(server, "eliminate", player="Charlie")
    for player in (delta, echo):
        await server.command("remove", player=player)
    await confirm(server, "final", games=3)
    await host(server, "challenge")
    yield
    await resign_a_friendly(bravo, server.general)
    yield
    await confirm(server, "result", winners="Alpha")
    assert "Alpha is the champion" in server.last("announcements").content
    yield


async def hosted(server):
    alpha, bravo, *_ = server.players
    for player in server.players:
        await server.command("add", player=player)
    await host(server, "match", name="Open Pass")
    await host(server, "collect", prompt="Your deck?", when="4h")
    yield
    await alpha.send_dm("My plan is a zebra")
    await alpha.send_dm("submit three aces")
    yield "zebra", "three aces"
    await bravo.send_dm("two kings")
    await bravo.user.click(server.last(bravo), label="Submit this")
    yield "zebra", "three aces"
    await server.env.advance_time(4 * HOUR + 10)
    yield "zebra", "three aces"
    await server.host.click(answers(await server.world.command("status"))[-1], label="Publish round 1")
    yield ("zebra",)
    await host(server, "collect", prompt="Your bet?")
    await server.slash(alpha, "submit", text="all on Charlie")
    yield "zebra", "all on Charlie"
    await server.command("close")
    await confirm(server, "result", winners="Alpha", candidate="Charlie", garnets="Alpha +3")
    yield ("zebra",)


SCRIPTS = {
    "stars": Script(stars, "stars standings", {"placed", "closed", "revealed", "scored", "ballot_opened", "voted"}),
    "saturn": Script(saturn, "saturn board", {"joined", "began", "moved"}),
    "season": Script(
        season,
        "season standings",
        {"token_given", "challenged", "picked", "paused", "began", "eliminated", "final_began", "game_began"},
    ),
    "hosted": Script(hosted, "status", {"opened", "closed"}),
}
