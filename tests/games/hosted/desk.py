"""A match that the hosts score, played through the pure game, with no Discord and no database."""

from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

from bot.audience import ANNOUNCEMENTS, HOST_LOG, REPLY
from bot.audience import confessional as confessional_of
from bot.confessionals import Message
from bot.game import Event, Moment
from bot.games.hosted import confessional, posts
from bot.games.hosted.game import HOSTED, preview
from bot.games.hosted.rules import rounds, submitting
from bot.games.hosted.rules.events import Ended, Started
from bot.games.hosted.rules.orders import Intervention, stage
from bot.main_match import Order
from bot.talk.events import Host
from tests.season.desk import ALPHA, BRAVO, CHARLIE, VEGA

HOST = Host(account=99, name="Host")
PLAYING_HOST = Host(account=BRAVO.account, name=BRAVO.name)
PLAYERS = (ALPHA, BRAVO, CHARLIE, VEGA)
MATCH = 50
GALLERY = 800
SECOND = timedelta(seconds=1)


class Desk:
    """Does what hosting does around the rules. `posts` are those of the last action."""

    def __init__(self, diaries=GALLERY):
        self.now = datetime(2027, 3, 1, tzinfo=UTC)
        self.online_since = None
        self._messages = count(1)
        start = Started(
            at=self.now,
            id=MATCH,
            server_name="Observatory",
            name="Open Pass",
            players=PLAYERS,
            diaries=diaries,
            by=HOST,
        )
        self.events = [start]
        self.match = HOSTED.begin(start)
        self.posts = list(HOSTED.announce(self.match, start, self.match))

    # How things stand

    @property
    def round(self):
        return self.match.rounds[-1]

    @property
    def due(self):
        return HOSTED.due(self.match)

    @property
    def submitted(self):
        return {PLAYERS[seat]: each.text for seat, each in self.match.sent_in(self.round.number).items()}

    def panel(self, has_stake=False):
        sent = None if has_stake else self.match.sent_in(len(self.match.rounds))
        return posts.panel(self.match.view, self.match.missing, sent, stage(self.match), [])

    # What the last action said

    def posts_to(self, to):
        """The players' threads are left out of the host log."""
        audience = confessional_of(to.account) if to in PLAYERS else to
        return [post for post in self.posts if post.to == audience and not post.thread]

    def told(self, to):
        return "\n".join(post.text for post in self.posts_to(to))

    @property
    def announced(self):
        return self.told(ANNOUNCEMENTS)

    @property
    def logged(self):
        return self.told(HOST_LOG)

    @property
    def in_threads(self):
        return "\n".join(post.text for post in self.posts if post.thread)

    # The hosts

    def collect(self, when="", prompt="Your deck?"):
        self.act(partial(rounds.collect, by=HOST, prompt=prompt, when=when))

    def intervention(self, verb, by=HOST, **fields):
        return Intervention(order=Order(verb, **fields), by=by, asked=self.now, stage=stage(self.match))

    def order(self, verb, by=HOST, sent=None, **fields):
        """Returns the preview."""
        intervention = self.intervention(verb, by, **fields)
        shown = preview(self.match, self.moment(by, sent), intervention)
        self.act(intervention.decide, by, sent)
        return shown

    def publish(self, number=1):
        self.act(partial(rounds.publish, by=HOST, number=number))

    def end(self):
        self.act(lambda match, moment: [Ended(at=moment.now)])

    # The players

    def say(self, player, text, sent=None, is_a_call=False, asks=False, from_season=None, **facts):
        """Messages are numbered from 1."""
        message = Message(text=text, message=next(self._messages), **facts)
        return self.act(
            partial(confessional.hear, message=message, is_a_call=is_a_call, asks=asks, next=from_season), player, sent
        )

    def accept(self, player, message):
        return self.act(partial(submitting.accept, message=message), player)

    # Time and hosting

    def wait(self, length):
        """Let time pass, waking the match whenever it is due."""
        end = self.now + length
        while self.due and self.due <= end:
            self.now = max(self.now, self.due)
            self.wake()
            assert self.events[-1].at == self.now, "It was due, and did nothing"
        self.now = end

    def wake(self):
        self.act(HOSTED.wake, None)

    def moment(self, by=HOST, sent=None):
        account = by.account if by else None
        has_stake = account in self.match.accounts
        return Moment(self.now, sent or self.now, account, online_since=self.online_since, has_stake=has_stake)

    def act(self, decide, by=HOST, sent=None):
        """Returns what the actor is told."""
        decision = decide(self.match, self.moment(by, sent))
        self.posts = []
        for item in decision:
            self.posts += self._apply(item) if isinstance(item, Event) else [item]
        assert HOSTED.verify(self.events) == []
        own = (REPLY, confessional_of(by.account)) if by else ()
        return "\n".join(post.text for post in self.posts if post.to in own)

    def _apply(self, event):
        stored = HOSTED.events.validate_json(event.model_dump_json())
        before = self.match
        self.match = HOSTED.apply(before, stored)
        self.events.append(stored)
        return list(HOSTED.announce(before, stored, self.match))


def collecting(when="4h", **options):
    desk = Desk(**options)
    desk.collect(when)
    return desk
