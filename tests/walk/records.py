"""What the database holds after a step, read apart from the bot's own memory."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.games.catalogue import GAMES
from bot.games.hosted.game import HOSTED
from bot.games.stars.game import STARS
from bot.games.stars.rules.lobby import Lobby
from bot.season.game import SEASON

MAIN_MATCHES = (STARS, HOSTED)
_GAMES = {game.name: game for game in GAMES}


class Stored(NamedTuple):
    id: int
    server: int
    game: Any
    events: list
    state: Any
    """The fold of the events."""


class Line(NamedTuple):
    server: int
    season: int
    account: int
    amount: int
    reason: str


@dataclass
class Records:
    matches: dict = field(default_factory=dict)
    new_events: dict = field(default_factory=dict)
    """By match, those that the last step added."""
    ledger: list = field(default_factory=list)
    seasons: dict = field(default_factory=dict)
    places: dict = field(default_factory=dict)
    """By server and slot."""
    rosters: dict = field(default_factory=dict)
    """By server, the players of its next match."""
    ties: dict = field(default_factory=dict)
    """By confessional channel, its player."""
    _begun_in: dict = field(default_factory=dict)
    """By match, its season's number."""

    async def next(self, db):
        """The records as they are now."""
        after = Records(dict(self.matches))
        texts = defaultdict(list)
        for match, data in await db.glance("SELECT match, data FROM events ORDER BY match, number"):
            texts[match].append(data)
        for match, server, name in await db.glance("SELECT id, server, game FROM matches ORDER BY id"):
            after._extend(match, server, _GAMES[name], texts[match])
        rows = await db.glance("SELECT server, season, account, amount, reason FROM garnets ORDER BY id")
        after.ledger = [Line(*row) for row in rows]
        after.seasons = dict(await db.glance("SELECT server, number FROM seasons"))
        after._begun_in = {each.id: after.season(each.server) for each in after.matches.values()} | self._begun_in
        for server, slot, place in await db.glance("SELECT server, slot, id FROM places"):
            after.places[server, slot] = place
        for server, data in await db.glance("SELECT server, data FROM lobbies WHERE game = 'season'"):
            after.rosters[server] = Lobby.model_validate_json(data).players
        after.ties = dict(await db.glance("SELECT channel, account FROM ties"))
        return after

    def _extend(self, match, server, game, texts):
        known = self.matches[match].events if match in self.matches else []
        new = [game.events.validate_json(data) for data in texts[len(known) :]]
        if new:
            events = known + new
            self.matches[match] = Stored(match, server, game, events, game.fold(events))
            self.new_events[match] = new

    def of(self, game, server=None):
        return [each for each in self.matches.values() if each.game is game and server in (None, each.server)]

    def main_matches(self, server=None, games=MAIN_MATCHES):
        return [each for each in self.matches.values() if each.game in games and server in (None, each.server)]

    def latest(self, server, games=(STARS,)):
        """The state of the server's last Main Match, if it is of one of these games."""
        played = self.main_matches(server)
        return played[-1].state if played and played[-1].game in games else None

    def running(self, server, games=(STARS,)):
        match = self.latest(server, games)
        return match if match and not match.over_since else None

    def plays(self, account, game):
        """Whether it has a seat in a running match of that game."""
        return any(account in each.state.accounts and not each.state.over_since for each in self.of(game))

    def final(self, server):
        """This season's, once it has begun."""
        records = [each for each in self.of(SEASON, server) if self._begun_in[each.id] == self.season(server)]
        episodes = [episode for each in records for episode in each.state.episodes.values()]
        return next((episode for episode in episodes if episode.finalists), None)

    def season(self, server):
        return self.seasons.get(server, 1)

    def balances(self, server):
        held = Counter()
        for line in self.ledger:
            if line.server == server and line.season == self.season(server):
                held[line.account] += line.amount
        return held
