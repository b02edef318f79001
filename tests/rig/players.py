"""People who play a whole match from a seed, and keep a note of all that they meant.

They take the state of play, such as the round and its deadline, from the stored events. They never look there to
see whether a private message counted, or a command that was answered, unless the rules allow either outcome.
"""

import asyncio
from collections import defaultdict
from datetime import timedelta
from random import Random

from discord.utils import snowflake_time, time_snowflake

from bot.audience import ANNOUNCEMENTS
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.phase import Phase
from tests.rig import corrections
from tests.rig.hands import PATIENCE, Hands
from tests.rig.table import slip

BUY_ROUND = 1
_SPARKS = (0, 6, 10, 13, 16, 20, 20)
LAST_MOMENT = timedelta(milliseconds=20)


class Script:
    """Rounds close by hand. The host makes corrections, and token holders vote."""

    def __init__(self, table, seed, *, with_a_tie=False):
        """For a tie, the last two players bid nothing. Otherwise few matches would come to a vote."""
        self.table = table
        self.rig = table.rig
        self.world = table.world
        self.seed = seed
        self._abstainers = range(len(table.players))[-2:] if with_a_tie else ()
        self.hands = Hands(table)
        self.slips = defaultdict(list)
        """What should stand in the end, by round and seat."""
        self.said = defaultdict(list)
        """Each player's messages and /bid texts, by name."""
        self.votes = []
        """Each voter's seat and candidate."""
        self.diaries = {}
        """The author of each secret word."""
        self.closed = {}
        """A Discord id from just before each round could first be revealed."""

    async def play(self):
        while (match := self.table.state()).phase is Phase.BIDDING:
            await self.play_round(match.round)
        await self._vote()
        while "No match is running" not in (status := await self.hands.ask("host status")).content:
            await self.hands.take_next_step(status)

    async def play_round(self, number):
        for correct in corrections.plan(self.seed, number):
            await correct(self, number, Random(f"{self.seed} {number} {correct.__name__}"))
        await self._everyone_bids(number)
        self.closed[number] = self.world.backend.snowflake()
        await self.close(number)  # the host does not wait for receipts: whatever was sent before the close must count

    async def close(self, number):
        while (status := await self.hands.ask("host status")).content.startswith(f"## Round {number}\n"):
            await self.hands.take_next_step(status)

    async def _everyone_bids(self, number):
        match = self.table.state()
        yet_to_bid = [seat for seat in match.seats if not self.slips[number, seat]]
        await asyncio.gather(*(self._bid(number, seat, match.last.sparks[seat]) for seat in yet_to_bid))

    async def _bid(self, number, seat, sparks):
        chance = Random(f"{self.seed} {number} {seat}")
        bids = slip(chance, min(sparks, chance.choice(_SPARKS)))
        if seat in self._abstainers:
            bids = {}
        await asyncio.sleep(chance.random())
        if bids and chance.random() < 0.2:
            await self._bid_by_command(number, seat, Slip(bids=bids))
            return
        for text, placed, is_last in self._messages(number, seat, bids, chance):
            self.write(number, seat, text, placed, is_last=is_last)
            await asyncio.sleep(chance.random() / 4)

    def _messages(self, number, seat, bids, chance):
        """Each text, with the slip that it should place, and whether it is the seat's last of the round."""
        cut = chance.randint(0, len(bids))
        slips = [Slip(bids=dict(list(bids.items())[:cut])), Slip(bids=dict(list(bids.items())[cut:]))]
        if number == BUY_ROUND and chance.random() < 0.5:
            slips.append(Slip(buy=True))
        word = secret_word(chance)
        self.diaries[word] = self.table.names[seat]
        # The same refusal twice running is the hard case for a search of the history.
        other_texts = chance.choice(([], [f"dear diary, {word}"], ["bid A99"] * 2))
        messages = [(typed(number, each), each) for each in slips if each] + [(text, None) for text in other_texts]
        return [(text, placed, place == len(messages)) for place, (text, placed) in enumerate(messages, 1)]

    def write(self, number, seat, text, placed=None, *, is_last=False):
        """Only a last message loses its event. The bot can't know of the gap, so it would hear a later one first."""
        self.world.write(self.table.players[seat], text, may_be_missed=lambda message: is_last)
        self._note(number, seat, text, placed)

    def _note(self, number, seat, text, placed):
        self.said[self.table.names[seat]].append(text)
        if placed:
            self.slips[number, seat].append(placed)

    async def _bid_by_command(self, number, seat, placed):
        text = typed(number, placed)
        self._note(number, seat, text, placed)
        await self.hands.insist(lambda: self.table.state().slips_of(seat), "bid", self.table.players[seat], bids=text)

    async def _vote(self):
        """One token holder sits out each revote, so the host has to close it."""
        chance = Random(f"{self.seed} votes")
        match = self.table.state()
        if match.phase is Phase.VOTING:
            for seat in match.result.tokens:
                await self._cast(seat, chance.choice(match.candidates))
        match = self.table.state()
        if match.phase is Phase.VOTING:
            for seat in match.result.tokens[1:]:
                await self._cast(seat, chance.choice(match.candidates))

    async def _cast(self, seat, candidate):
        await self.rig.until(self._result_is_out, PATIENCE, 0.1)
        self.votes.append((seat, candidate))

        def is_counted():
            return len(self.table.events("voted")) >= len(self.votes)

        voter = self.table.players[seat]
        name = self.table.names[candidate]
        if self.table.state().ballot.revote:  # so soon after the first ballot, a vote by name only shows the buttons
            await self.hands.tap_until(is_counted, await self.hands.ask("vote", voter), name, voter)
        else:
            await self.hands.insist(is_counted, "vote", voter, player=name)

    def _result_is_out(self):
        """Until then a vote is refused, as its answer would give the result away."""
        return not self.rig.query("SELECT 1 FROM outbox WHERE destination = ?", self.table.places[ANNOUNCEMENTS])


class TimedScript(Script):
    """Rounds close by the clock. Some players write at the last moment, whether or not the bot is there."""

    def __init__(self, table, seed):
        super().__init__(table, seed)
        self._deadline = table.state().deadline
        """The round's, as last seen. It only ever moves later."""
        self._late = []
        """The seat, slip and timestamp of each slip that missed it."""

    async def play_round(self, number):
        await self._everyone_bids(number)
        await self.rig.until(lambda: self._has_closed(number), PATIENCE, 0.1)
        self._note_late_slips(number)

    def _has_closed(self, number):
        match = self.table.state()
        if match.last.round >= number:
            return True
        self._deadline = match.deadline
        self.closed[number] = time_snowflake(match.deadline)
        return False

    async def _bid(self, number, seat, sparks):
        if self._has_closed(number):
            return
        chance = Random(f"{self.seed} {number} {seat}")
        bids = slip(chance, min(sparks, chance.choice(_SPARKS)))
        time_left = self._deadline - LAST_MOMENT - self.world.now()
        share_of_the_time = chance.choice((chance.random(), 0.98))
        await asyncio.sleep(time_left.total_seconds() * share_of_the_time)
        for text, placed, is_last in self._messages(number, seat, bids, chance):
            self.write(number, seat, text, placed, is_last=is_last)

    def write(self, number, seat, text, placed=None, *, is_last=False):
        """Only the message's own timestamp says whether it was in time. The machine can stall at any point."""

        def is_in_time(message):
            return snowflake_time(message.id) < self._deadline

        account = self.table.players[seat]
        message = self.world.write(account, text, may_be_missed=lambda message: is_last and is_in_time(message))
        self._note(number, seat, text, placed if is_in_time(message) else None)
        if placed and not is_in_time(message):
            self._late.append((seat, placed, snowflake_time(message.id)))

    def _note_late_slips(self, number):
        """One that an extension covers is offered if it is read before the extension, and placed if read after."""
        stored = self.table.state().slips
        for seat, placed, sent in self._late:
            if sent < self._deadline and placed in stored.get((number, seat), ()):
                self.slips[number, seat].append(placed)
        self._late.clear()

    async def _vote(self):
        """A vote would race the ballot's deadline, so the host or the clock closes it with none."""


def secret_word(chance):
    return "secret" + "".join(chance.choices("bcdfghjklm", k=12))


def typed(number, placed):
    """It names its round, or so soon after a close it would only be offered."""
    return f"round {number}: bid {placed}" if placed.bids else f"round {number}: buy"
