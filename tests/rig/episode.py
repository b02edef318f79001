"""An episode: a pick by button, a Death Match that is resigned, taken back and then recorded."""

from bot.game import Entry, Player
from bot.games.stars.game import STARS
from bot.games.stars.rules.lobby import Lobby
from bot.hosting import Change, begun
from bot.season.events import Opened, Settings
from bot.season.game import SEASON
from bot.store import servers
from tests.rig.audit import differences
from tests.rig.hands import PATIENCE, Hands
from tests.rig.table import GARNETS, Table
from tests.rig.world import buttons

_STEPS = ["opened", "challenged", "picked", "began", "seated", "eliminated", "undone", "eliminated"]
_ANNOUNCED = {"picks an opponent": 1, "picks **Bravo**": 1, "has started": 1, "leaves the season": 2, "takes back": 1}


async def open_season(table, hosting, seed, stand_ins=0):
    """With the table's channels, roster and garnets. It returns the season's id."""
    server = table.guild.id
    season = table.action(table.host).id
    people = [Player(account=account, name=name) for account, name in table.seats]
    lobby = Lobby(players=tuple(people))
    if stand_ins:
        lobby = lobby.with_stand_ins(stand_ins)
    places = [each for slot, place in table.places.items() for each in servers.set_place(server, slot, place)]
    change = Change(
        entries=[Entry(account, name, GARNETS, "To start with") for account, name in table.seats],
        statements=[*places, servers.set_lobby(server, STARS.name, lobby.model_dump_json())],
    )
    settings = Settings(channel=table.general)
    opened = Opened(at=table.world.now(), id=season, server_name=table.guild.name, settings=settings, seed=seed)
    change.include(*begun(SEASON, season, server, [opened], None))
    await hosting.change(server, None, change)
    return season


class EpisodeTable(Table):
    game = SEASON

    async def begin(self, hosting, seed):
        self.match = await open_season(self, hosting, seed, stand_ins=1)


class EpisodeScript:
    def __init__(self, table):
        self.table = table
        self.hands = Hands(table)

    async def play(self):
        table = self.table
        alpha, bravo = table.players
        await self.hands.insist(lambda: table.events("challenged"), "season challenge", table.host, candidate="Alpha")
        asked = await self._post_with("Alpha", "Bravo")
        await self.hands.tap_until(lambda: self._posts_with("Alpha", "Confirm"), asked, "Bravo", alpha)
        await self.hands.tap_until(
            lambda: table.events("picked"), await self._post_with("Alpha", "Confirm"), "Confirm", alpha
        )
        asked = await self._post_with("Bravo", "I begin")
        await self.hands.tap_until(lambda: table.events("seated"), asked, "I begin", bravo)
        await self.hands.confirm(lambda: table.events("eliminated"), "saturn resign", alpha, "Resign")
        await self.hands.confirm(lambda: table.events("undone"), "season undo", table.host, "Confirm")
        await self.hands.confirm(self._is_recorded, "season eliminate", table.host, "Confirm", player="Alpha")

    def _posts_with(self, name, label):
        """Those in a player's confessional that have this button, private answers included."""
        posts = self.table.world.backend.messages[self.table.channels[name]].values()
        return [post for post in posts if label in buttons(post)]

    async def _post_with(self, name, label):
        return (await self.table.rig.until(lambda: self._posts_with(name, label), PATIENCE))[-1]

    def _is_recorded(self):
        return len(self.table.events("eliminated")) > 1

    def audit(self):
        table = self.table
        yield from differences("the season's steps", [event.kind for event in table.events()], _STEPS)
        amounts = table.rig.query("SELECT amount FROM garnets WHERE account = ? ORDER BY id", table.players[0])
        yield from differences("the loser's garnets", [amount for (amount,) in amounts], [GARNETS, -GARNETS] * 2)
        ((stored,),) = table.rig.query("SELECT data FROM lobbies WHERE server = ? AND game = 'season'", table.guild.id)
        roster = [player.name for player in Lobby.model_validate_json(stored).players]
        yield from differences("the roster", roster, ["Bravo", "Vega (computer)"])
        for words, times in _ANNOUNCED.items():
            yield from differences(
                "announcements", [words for _ in table.texts("announcements", words)], [words] * times
            )
        for name, words in (("Alpha", "Whom do you pick"), ("Bravo", "Choose who begins")):
            yield from differences(f"{name}'s questions", [words for _ in table.texts(name, words)], [words])
