"""An episode that the hosts score, with its rounds of submissions, and then the final."""

import asyncio
import re
from collections import defaultdict
from datetime import timedelta
from random import Random

from discord.utils import snowflake_time

from bot.audience import ANNOUNCEMENTS, HOST_LOG
from bot.game import Player
from bot.games.hosted.game import HOSTED
from bot.games.hosted.rules.events import Opened, Started
from bot.season.game import SEASON
from bot.talk.events import Host
from bot.times import Schedule
from tests.rig.audit import SECRET_WORD, audit_posts, differences
from tests.rig.episode import open_season
from tests.rig.hands import PATIENCE, Hands
from tests.rig.players import LAST_MOMENT, secret_word
from tests.rig.table import GARNETS, Table
from tests.rig.world import buttons

_PROMPT = "Your card?"
_RESULT = {"winners": "Alpha", "candidate": "Charlie", "garnets": "Alpha +3, Bravo -1"}
_LEDGER = {"Alpha": [GARNETS, 3], "Bravo": [GARNETS, -1], "Charlie": [GARNETS, -GARNETS]}
_STEPS = ["opened", "recorded", "eliminated", "final_began", "game_began", "seated", "game_won", "game_won"]
_TOLD_ONCE = {
    ANNOUNCEMENTS: (
        "Tokens of Life: **Alpha**",
        "leaves the season",
        "The finalists are",
        "Game 1 is Saturn",
        "The score: Alpha 1, Bravo 0",
        "Alpha is the champion",
    ),
    "Alpha": ("Tokens of Life: **Alpha**", "You are the champion"),
    "Bravo": ("Tokens of Life: **Alpha**", "has won the final"),
}


class HostedTable(Table):
    game = HOSTED

    async def begin(self, hosting, seed, round_seconds=None):
        """Its first round is open. No command would take a schedule of seconds."""
        self.season = await open_season(self, hosting, seed)
        action = self.action(self.host)
        self.match = action.id
        by = Host(account=self.host, name="Host")
        players = tuple(Player(account=account, name=name) for account, name in self.seats)
        schedule = Schedule(seconds=round_seconds)

        async def begin(moment):
            at = moment.sent
            details = {"server_name": self.guild.name, "name": "Open Pass", "players": players, "diaries": None}
            return [
                Started(at=at, id=action.id, by=by, **details),
                Opened(at=at, round=1, text=_PROMPT, deadline=schedule.deadline(at), schedule=schedule, by=by),
            ]

        await hosting.start(HOSTED, self.guild.id, action, begin)

    def steps(self, kind=None):
        return self.events_of(SEASON, self.season, kind)


class HostedScript:
    """For three players. Only the last round closes by hand, and only it is published."""

    def __init__(self, table, seed, timed_rounds):
        self.table = table
        self.rig = table.rig
        self.world = table.world
        self.hands = Hands(table)
        self.chance = Random(f"{seed} submissions")
        self.last_round = timed_rounds + 1
        self.meant = defaultdict(list)
        """By round and seat, each text that should count, in order."""
        self.authors = {}
        """The name of whoever sent each text."""
        self._either_way = set()
        """Messages that a later command could overtake, or that were sent between a deadline and its extension."""
        self._published = None
        """A Discord id from just before the host asked for that."""

    async def play(self):
        for number in range(1, self.last_round):
            await self._timed_round(number)
            when = {"when": "manual"} if number + 1 == self.last_round else {}
            await self._collect(number + 1, **when)
        await self._round_by_hand(self.last_round)
        await self._confirm("recorded", "season result", **_RESULT)
        await self._confirm("eliminated", "season eliminate", player="Charlie")
        await self._final()

    async def _collect(self, number, **when):
        def is_open():
            return len(self.table.state().rounds) == number

        await self.hands.insist(is_open, "season collect", self.table.host, prompt=_PROMPT, **when)

    async def _timed_round(self, number):
        deadline = self.table.state().rounds[-1].deadline
        late = await asyncio.gather(*(self._write_twice(number, seat, deadline) for seat in range(3)))
        await self.rig.until(lambda: not self.table.state().open_round, PATIENCE, 0.1)
        cutoff = self.table.state().cutoff
        for seat, messages in enumerate(late):
            for text, sent in messages:
                if sent < cutoff:
                    self.meant[number, seat].append(text)
                    self._either_way.add(text)

    async def _write_twice(self, number, seat, deadline):
        """Each text that missed the deadline, with its timestamp. One seat aims just before it, and one just after."""
        whenever = deadline - timedelta(seconds=self.chance.random())
        last = (whenever, deadline - LAST_MOMENT, deadline + LAST_MOMENT)[seat]
        late = []
        for aim in (self.world.now(), last):
            await asyncio.sleep((aim - self.world.now()).total_seconds())
            text = self._text(seat)
            sent = self._write(seat, text, may_be_missed=aim is last)
            if sent < deadline:
                self.meant[number, seat].append(text)
            else:
                late.append((text, sent))
        return late

    async def _round_by_hand(self, number):
        ways = self.chance.sample(["message", "command", "form"], 3)
        await asyncio.gather(*(self._submit_twice(number, seat, ways[seat], ways[seat - 1]) for seat in range(3)))
        while "Close now" in buttons(status := await self.hands.ask("host status")):
            await self.hands.take_next_step(status)
        self._published = self.world.backend.snowflake()
        host = self.table.host
        await self.hands.tap_until(lambda: self.table.events("published"), status, f"Publish round {number}", host)

    async def _submit_twice(self, number, seat, first_way, last_way):
        first, last = self.meant[number, seat] = [self._text(seat), self._text(seat)]
        if first_way == "message":
            self._either_way.add(first)
        await self._submit(number, seat, first, first_way, is_last=False)
        await asyncio.sleep(self.chance.uniform(0.01, 0.25))
        await self._submit(number, seat, last, last_way, is_last=True)

    async def _submit(self, number, seat, text, way, *, is_last):
        table = self.table
        account = table.players[seat]

        def is_stored():
            return any(event.text == text for event in table.events("submitted"))

        def prompts():
            posts = self.world.posts(table.channels[table.names[seat]])
            return [post for post in posts if f", round {number}\n" in post.content]

        if way == "message":
            self._write(seat, text, may_be_missed=is_last)
        elif way == "command":
            await self.hands.insist(is_stored, "submit", account, text=text)
        else:
            prompt, *_ = await self.rig.until(prompts, PATIENCE, 0.1)
            await self.hands.fill_in(is_stored, prompt, "Submit", account, text=text)

    def _text(self, seat):
        text = secret_word(self.chance)
        self.authors[text] = self.table.names[seat]
        return text

    def _write(self, seat, text, *, may_be_missed):
        """Its timestamp."""
        account = self.table.players[seat]
        message = self.world.write(account, f"submit {text}", may_be_missed=lambda message: may_be_missed)
        return snowflake_time(message.id)

    async def _final(self):
        table = self.table
        _, bravo, _ = table.players
        await self._confirm("final_began", "season final", games=3)
        await self.hands.insist(lambda: table.steps("seated"), "season challenge", table.host)
        await self.hands.confirm(lambda: table.steps("game_won"), "saturn resign", bravo, "Resign")
        await self._confirm("game_won", "season result", winners="Alpha")

    async def _confirm(self, kind, name, **options):
        table = self.table
        so_far = len(table.steps(kind))
        await self.hands.confirm(lambda: len(table.steps(kind)) > so_far, name, table.host, "Confirm", **options)

    def audit(self):
        """Each finding, as its kind and what was found."""
        yield from self._submissions()
        yield from self._leaks()
        yield from self._season()
        yield from audit_posts(self.table)

    def _submissions(self):
        table = self.table
        stored = defaultdict(list)
        for event in table.events("submitted"):
            stored[event.round, event.seat].append(event.text)
        standing = defaultdict(list)
        for number, seat in sorted({*stored, *self.meant}):
            got = stored[number, seat]
            wanted = [text for text in self.meant[number, seat] if text in got or text not in self._either_way]
            yield from differences(f"the submissions of seat {seat} in round {number}", got, wanted)
            standing[number] += wanted[-1:]
        for number in range(1, self.last_round + 1):
            listed = self._words_in(HOST_LOG, f"## Round {number}'s submissions")
            yield from differences(f"the hosts' list of round {number}", listed, standing[number])
        published = self._words_in(ANNOUNCEMENTS, ": the submissions")
        yield from differences("what was published", published, standing[self.last_round])

    def _words_in(self, where, heading):
        return re.findall(SECRET_WORD, "\n".join(self.table.texts(where, heading)))

    def _leaks(self):
        table = self.table
        public = {texts[-1] for (number, _), texts in self.meant.items() if number == self.last_round}
        for channel, posts in self.world.ever_posted.items():
            for post in posts:
                is_publication = channel == table.places[ANNOUNCEMENTS] and post.id > self._published
                for text in self.authors.keys() & re.findall(SECRET_WORD, post.content):
                    is_private = channel in (table.places[HOST_LOG], table.channels[self.authors[text]])
                    if not is_private and not (is_publication and text in public):
                        yield "leaked", f"a submission: {post.content}"

    def _season(self):
        table = self.table
        yield from differences("the season's steps", [event.kind for event in table.steps()], _STEPS)
        yield from differences("the match's end", [event.kind for event in table.events("ended")], ["ended"])
        for difference in SEASON.verify(table.steps()):
            yield "different", f"verify: {difference}"
        for account, name in table.seats:
            amounts = self.rig.query("SELECT amount FROM garnets WHERE account = ? ORDER BY id", account)
            yield from differences(f"{name}'s garnets", [amount for (amount,) in amounts], _LEDGER[name])
        for where, news in _TOLD_ONCE.items():
            for words in news:
                yield from differences(f"the news in {where}", [words for _ in table.texts(where, words)], [words])
