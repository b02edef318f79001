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
from bot.games.stars.rules.events import EVERY_ROUND
from bot.games.stars.rules.phase import Phase
from tests.rig import corrections
from tests.rig.hands import PATIENCE, Hands
from tests.rig.table import STARS_BY_LETTER, slip

BUY_ROUND = 1
_SPARKS = (0, 6, 10, 13, 16, 20, 20)
_OVERLOOKED_ROUNDS = (1, 3)
_RIVAL = 0
"""This seat is never substituted, and has no channel."""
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
        self.reserves = {}
        """By round and account."""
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
        overlooked = await self._let_a_rival_read(number)
        await self._leave_a_reserve(number)
        await self._everyone_bids(number)
        self._note_reserves(number)
        self.closed[number] = self.world.backend.snowflake()
        await self.close(number)  # the host does not wait for receipts: whatever was sent before the close must count
        if overlooked:
            await self._all_sent_to_its_player(overlooked)  # so at least the briefing meets the rival
            self.world.hide(overlooked, self.table.players[_RIVAL])

    async def _let_a_rival_read(self, number):
        """Only once no post is on its way there, since no bot could call that back. So any later post is a leak."""
        table = self.table
        channels = [channel for name, channel in table.own_channels.items() if name in table.names]
        if not channels or number not in _OVERLOOKED_ROUNDS:
            return None
        channel = Random(f"{self.seed} {number} rival").choice(channels)
        await self._all_sent_to_its_player(channel)
        self.world.let_read(channel, table.players[_RIVAL])
        return channel

    async def _all_sent_to_its_player(self, channel):
        waiting = "SELECT 1 FROM outbox WHERE destination = ?", self.world.owners[channel]
        await self.rig.until(lambda: not self.rig.query(*waiting), PATIENCE, 0.1)

    async def _leave_a_reserve(self, number):
        """For the next round, if the seat is sure to have a spark left then. Otherwise for every round."""
        chance = Random(f"{self.seed} {number} reserve")
        match = self.table.state()
        seats = [seat for seat in match.seats if match.last.sparks[seat] and seat not in self._abstainers]
        if not seats:
            return
        seat = chance.choice(seats)
        account = self.table.players[seat]
        due = number + 1 if match.last.sparks[seat] > match.settings.round_maximum else EVERY_ROUND
        left = self.reserves[due, account] = Slip(bids={chance.choice(STARS_BY_LETTER): 1})

        def is_saved():
            return self.table.state().reserves.get((due, seat)) == left

        await self.hands.insist(is_saved, "bid", account, bids=str(left), round=str(due or "every"))

    def _reserve_for(self, number, seat):
        account = self.table.players[seat]
        return self.reserves.get((number, account)) or self.reserves.get((EVERY_ROUND, account))

    def _note_reserves(self, number):
        """Each stands if its seat has a spark and has placed nothing."""
        sparks = self.table.state().reveals[number - 1].sparks
        for seat, held in enumerate(sparks):
            left = self._reserve_for(number, seat)
            if left and held and not self.slips[number, seat]:
                self.slips[number, seat].append(left)

    def _is_away(self, number, seat):
        """In every other round, those who have left a reserve rely on it."""
        return number % 2 == 1 and self._reserve_for(number, seat) is not None

    def _place_to_write(self, number, seat, text):
        """Their own channel, or None for the private chat."""
        channel = self.table.own_channels.get(self.table.names[seat])
        return Random(f"{self.seed} {number} {seat} {text}").choice((channel, channel, None))

    async def close(self, number):
        while (status := await self.hands.ask("host status")).content.startswith(f"## Round {number}\n"):
            await self.hands.take_next_step(status)

    async def _everyone_bids(self, number):
        match = self.table.state()
        yet_to_bid = [seat for seat in match.seats if not self.slips[number, seat] and not self._is_away(number, seat)]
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
        channel = self._place_to_write(number, seat, text)
        self.world.write(self.table.players[seat], text, channel, may_be_missed=lambda message: is_last)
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

    async def leave_a_standing_reserve(self, hosting):
        account = self.table.players[-1]
        left = self.reserves[EVERY_ROUND, account] = Slip(bids={"R": 1})
        await self.table.reserve(hosting, account, EVERY_ROUND, left)

    async def play_round(self, number):
        await self._everyone_bids(number)
        await self.rig.until(lambda: self._has_closed(number), PATIENCE, 0.1)
        self._note_late_slips(number)
        self._note_reserves(number)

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
        channel = self._place_to_write(number, seat, text)
        message = self.world.write(
            account, text, channel, may_be_missed=lambda message: is_last and is_in_time(message)
        )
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
