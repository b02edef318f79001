"""A match played through the pure game, with no Discord and no database."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import partial

from hypothesis import strategies as st

from bot.confessionals import Message
from bot.game import Event, Moment, Player
from bot.games.stars import confessional
from bot.games.stars.game import STARS
from bot.games.stars.rules import closing
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import Host
from bot.games.stars.rules.lobby import Lobby
from bot.games.stars.rules.settings import Settings
from bot.games.stars.sheets.map_file import standard_map
from tests.server import JUST_AFTER, NAMES

HOST = Host(account=99, name="Host", why="a reason")
SHORT = {"starting_sparks": 20, "end_sparks": 15}
"""Settings for a match of two rounds."""
TIED_SLIPS = ("A1 B1 C1 I1 H1", "G1 N1 V1 U1")
"""They win the first two seats a token each, and leave the rest tied."""
SLIPS = st.builds(
    Slip, bids=st.dictionaries(st.sampled_from("ABCHIJP"), st.integers(1, 5), max_size=4), buy=st.booleans()
)


class Desk:
    """Seat n has account n + 1."""

    def __init__(self, players=3, garnets=3, **rules):
        self.now = datetime(2027, 3, 1, tzinfo=UTC)
        names = NAMES[:players] if isinstance(players, int) else players
        lobby = Lobby(
            players=[Player(account=n, name=name, username=f"user{n}") for n, name in enumerate(names, 1)],
            settings=Settings().changed(rules),
        )
        self.balances, self.online_since = Counter(dict.fromkeys(range(1, len(names) + 1), garnets)), None
        start = lobby.start(
            self.moment(), HOST, id=1, server_name="Observatory", sky=standard_map(), seed=1, rehearsal=None
        )
        self.events, self.match = [start], STARS.begin(start)
        self.posts = list(STARS.announce(self.match, start, self.match))

    def moment(self, account=None, sent=None):
        return Moment(self.now, sent or self.now, account, dict(self.balances), self.online_since)

    def act(self, decide, account=HOST.account, sent=None):
        """Returns what the actor is told."""
        posts = []
        for item in decide(self.match, self.moment(account, sent)):
            if not isinstance(item, Event):
                posts.append(item)
                continue
            stored = STARS.events.validate_json(item.model_dump_json())
            before, self.match = self.match, STARS.apply(self.match, stored)
            self.events.append(stored)
            posts += STARS.announce(before, stored, self.match)
            for entry in STARS.garnets(before, stored, self.match):
                self.balances[entry.account] += entry.amount
        own = f"account:{account}"
        self.posts += [post.model_copy(update={"to": own}) if post.to == "reply" else post for post in posts]
        return "\n".join(post.text for post in posts if post.to in ("reply", own))

    def say(self, seat, text, sent=None, **options):
        return self.act(partial(confessional.receive, message=Message(text=text, **options)), seat + 1, sent)

    def edit(self, seat, text):
        """With None, the message is deleted."""
        return self.act(partial(confessional.changed, text=text, copy=True), seat + 1)

    def vote(self, seat, name):
        return self.act(partial(confessional.vote, name=name), seat + 1)

    def play(self, *slips):
        for seat, slip in enumerate(slips):
            if slip:
                assert "Placed" in self.say(seat, f"bid {slip}")
        self.close()
        self.wait(JUST_AFTER)

    def close(self):
        self.wait(60)
        self.act(partial(closing.close, by=HOST))

    def order(self, kind, by=HOST, **fields):
        return self.act(kind(by=by, asked=self.now, **fields).decide, by.account)

    def wait(self, seconds):
        """Let time pass, waking the match whenever it is due."""
        end = self.now + timedelta(seconds=seconds)
        while (due := STARS.due(self.match)) and due <= end:
            self.now = max(self.now, due)
            self.act(STARS.wake, None)
        self.now = end

    def placed(self, seat):
        return str(self.match.allowance(seat).placed)

    def text(self, to):
        return "\n".join(post.text for post in self.posts if post.to == to)


def assert_sparks_add_up(match):
    for seat in match.seats:
        income = match.settings.starting_sparks + match.settings.buy_sparks * match.purchases(seat)
        discarded = sum(reveal.discards[seat] for reveal in match.reveals)
        assert income == match.last.sparks[seat] + sum(match.last.stakes[seat].values()) + discarded
        assert match.last.sparks[seat] >= match.allowance(seat).placed.total >= 0
