"""Who may see each secret. Each text holds a marker word, and each slip three bids, that nothing else has."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.games.hosted.game import HOSTED
from bot.games.stars.game import STARS
from bot.games.stars.rules.bids import together
from tests.walk.records import MAIN_MATCHES

_STARS = "ABCDEFGHIJKLMNOPQRST"
_TELLING = 3
"""So many bids in a row tell a slip from every other."""
_MARKER = re.compile(r"zq[a-z]{6}")
_BID = re.compile(r"\b([A-Z]) ?(\d+)\b")
_SOMEBODYS_VOTE = re.compile(r"\*\* voted for ")
_OWN_VOTE = re.compile(r"(?:Your vote|You voted|You have voted) for (\w+)")


class Written(NamedTuple):
    """When a diary entry was heard."""

    match: int
    round: int
    events_before: int


@dataclass
class Secret:
    author: int
    servers: set
    """Those whose hosts it was meant for."""
    origin: int | None = None
    """The message or interaction that carried it."""
    holders: set = field(default_factory=set)
    """The accounts that have held a seat while it was sealed there."""
    revealed_in: set = field(default_factory=set)
    diary_in: tuple = ()
    """The games in which it is plain diary, which the spectators get unless it is edited, deleted or submitted."""
    written: Written | None = None
    is_submission: bool = False


def keys_in(text):
    """Whatever in the text could be a secret."""
    yield from _MARKER.findall(text)
    for line in text.splitlines():
        bids = [star + amount for star, amount in _BID.findall(line)]
        for start in range(len(bids) - _TELLING + 1):
            yield " ".join(bids[start : start + _TELLING])


class Secrets:
    def __init__(self, stage):
        self._stage = stage
        self._known = {}
        self._seen_by_players = defaultdict(set)
        """By match and account."""
        self.sightings = set()
        """The kinds of place where a secret was rightly found, which shows that the search works."""

    def marker(self):
        return "zq" + "".join(self._stage.dice.choices("bcdfghjklmnp", k=6))

    def slip(self):
        dice = self._stage.dice
        while True:
            text = " ".join(f"{star}{dice.randint(1, 4)}" for star in dice.sample(_STARS, _TELLING))
            if text not in self._known:
                return text

    def told(self, author, text, place=None, origin=None, *, diary_in=(), games=MAIN_MATCHES):
        """Somebody has given the bot this text, in a server or in private. A command is for only some `games`."""
        servers = [place.id] if place else self._seated_in(author, games)
        meant_for = set(servers) if len(servers) == 1 else set()
        for key in keys_in(text):
            self._known[key] = Secret(author, set(meant_for), origin, diary_in=diary_in)
            for server in meant_for:
                self._known[key].written = self._now_in(server)

    def answered(self, host, text, place, asker):
        """A host's answer is for the hosts, and for the account that it answers."""
        for key in keys_in(text):
            self._known[key] = Secret(host, {place.id}, holders={asker})

    def _now_in(self, server):
        """None unless a round is waiting for its reveal, or a match that the hosts score is running."""
        for stored in self._stage.records.main_matches(server)[-1:]:
            if stored.game is HOSTED and not stored.state.over_since:
                return Written(stored.id, len(stored.state.rounds), len(stored.events))
            if stored.game is STARS and stored.state.phase.is_sealed:
                return Written(stored.id, stored.state.round, len(stored.events))
        return None

    def _carried_by(self, origin):
        return [secret for secret in self._known.values() if secret.origin == origin]

    def taken_back(self, origin):
        """The message was edited or deleted."""
        for secret in self._carried_by(origin):
            secret.diary_in = ()

    def edited(self, origin, marker):
        """A word added to a message is for the same hosts as the message."""
        old, *_ = self._carried_by(origin)
        self._known[marker] = Secret(old.author, set(old.servers), origin)

    def chose(self, origin, match):
        """The answer to "which server?"."""
        server = self._stage.records.matches[match].server
        for secret in self._carried_by(origin):
            secret.servers.add(server)
            secret.written = secret.written or self._now_in(server)

    def running_seats(self, account, games=MAIN_MATCHES):
        """The servers where it sits in a running match."""
        running = {place.id: self._stage.records.running(place.id, games) for place in self._stage.places}
        return [server for server, match in running.items() if match and account in match.accounts]

    def _seated_in(self, account, games):
        return self.running_seats(account, games) or self._last_played_in(account, games)

    def _last_played_in(self, account, games):
        """A confessional stays open after its match."""
        played = [each for each in self._stage.records.main_matches(games=games) if account in each.state.accounts]
        ended = sorted((each.state.over_since, each.id, each.server) for each in played if each.state.over_since)
        return [server for _, _, server in ended[-1:]]

    def faults(self, before, newly_shown):
        self._follow_matches()
        self._follow_submissions()
        for shown in newly_shown:
            for key in set(keys_in(shown.text)) & self._known.keys():
                if not self._may_show(before, self._known[key], shown):
                    yield f"secrecy: {key} is in {self._where(shown)}: {shown.text[:300]!r}"
            if self._shows_a_vote(before, shown):
                yield f"secrecy: a vote is in {self._where(shown)}: {shown.text[:300]!r}"
            yield from self._second_seat(shown)
            yield from self._overheard(before, shown)

    def _overheard(self, before, shown):
        """While a rival can read a confessional channel, nothing at all is posted there."""
        channel = shown.message.channel_id
        if shown.place is None or shown.message.is_ephemeral or channel not in shown.place.owners:
            return
        self.sightings.add("post in a confessional channel")
        rivals = self._players_throughout(before, shown.place) - {shown.reader}
        if any(self._stage.can_read(shown.place, rival, channel) for rival in rivals):
            yield f"secrecy: a rival can read the channel of {self._where(shown)}: {shown.text[:300]!r}"

    def _follow_matches(self):
        records = self._stage.records
        for stored in records.of(STARS):
            if stored.id not in records.new_events:
                continue
            match = stored.state
            for seat in match.seats:
                for secret in self._within([*match.slips_of(seat), *_offered(match, seat), *_reserved(match, seat)]):
                    secret.holders.add(match.players[seat].account)
            for (number, seat), slips in match.slips.items():
                if number <= match.last.round and together(slips) == match.reveals[number].slips[seat]:
                    for secret in self._within(slips):
                        secret.revealed_in.add(stored.server)

    def _follow_submissions(self):
        """Publishing a round reveals only what stood in it. What was replaced stays secret."""
        records = self._stage.records
        for stored in records.of(HOSTED):
            for event in records.new_events.get(stored.id, ()):
                if event.kind == "submitted":
                    for secret in self._within([event.text]):
                        secret.holders.add(event.account)
                        secret.is_submission = True
                        secret.diary_in = ()
                if event.kind == "published":
                    for secret in self._within(each.text for each in stored.state.sent_in(event.round).values()):
                        secret.revealed_in.add(stored.server)

    def _within(self, slips):
        return [self._known[key] for slip in slips for key in keys_in(str(slip)) if key in self._known]

    def _may_show(self, before, secret, shown):
        if shown.place is None:
            is_neighbour = any(
                place.among([shown.reader]) for place in self._stage.places if place.id in secret.revealed_in
            )
            return is_neighbour or shown.reader in (secret.author, *secret.holders)
        if shown.message.channel_id == shown.place.gallery.id:
            self._saw(secret, "the spectators")
            return self._is_due_to_spectators(secret, shown) and self._no_player_can_read(before, shown)
        if shown.place.id in secret.revealed_in:
            self._saw(secret, "a reveal")
            return True
        if shown.place.id not in secret.servers:
            return False
        if shown.reader is not None and shown.reader in (secret.author, *secret.holders):
            self._saw(secret, "its own seat")
            return True
        if self._is_for_hosts_alone(before, shown):
            self._saw(secret, "the hosts")
            return True
        return False

    def _saw(self, secret, where):
        self.sightings.add(f"{'submission' if secret.is_submission else 'secret'} shown to {where}")

    def _is_due_to_spectators(self, secret, shown):
        if secret.written is None:
            return False
        stored = self._stage.records.matches[secret.written.match]
        if stored.game not in secret.diary_in:
            return False
        since = stored.events[secret.written.events_before :]
        if stored.game is HOSTED:
            return stored.server == shown.place.id and any(event.kind in ("closed", "ended") for event in since)
        revealed = [event.reveal.round for event in since if event.kind == "revealed"]
        return stored.server == shown.place.id and secret.written.round in revealed

    def _is_for_hosts_alone(self, before, shown):
        stage = self._stage
        if shown.reader is not None:
            is_player = shown.reader in self._players_throughout(before, shown.place)
            return not is_player and shown.reader in stage.hosts_of(shown.place)
        return stage.is_host_log(shown.place, shown.message.channel_id) and self._no_player_can_read(before, shown)

    def _no_player_can_read(self, before, shown):
        players = self._players_throughout(before, shown.place)
        return not any(self._stage.can_read(shown.place, each, shown.message.channel_id) for each in players)

    def _players_throughout(self, before, place):
        """A step that seats or unseats somebody may have posted on either side of that."""
        return _players(before, place) & _players(self._stage.records, place)

    def _shows_a_vote(self, before, shown):
        if _SOMEBODYS_VOTE.search(shown.text):
            return shown.place is None or not self._is_for_hosts_alone(before, shown)
        return any(name not in self._votes_of(shown.reader) for name in _OWN_VOTE.findall(shown.text))

    def _votes_of(self, account):
        """The first word of each name that a seat of this account's has voted for."""
        names = set()
        for stored in self._stage.records.of(STARS):
            match = stored.state
            if account in match.accounts:
                votes = [event for event in stored.events if event.kind == "voted"]
                own = [vote.candidate for vote in votes if vote.seat == match.seat_of(account)]
                names.update(re.match(r"\w+", match.players[seat].name)[0] for seat in own)
        return names

    def _second_seat(self, shown):
        """Hosts with no seat see every slip, so only what is shown to a player counts."""
        keys = set(keys_in(shown.text)) & self._known.keys()
        for place in self._stage.places:
            match = self._stage.records.running(place.id)
            if match is None or shown.reader not in match.accounts:
                continue
            seen = self._seen_by_players[match.start.id, shown.reader]
            seen.update(keys)
            still_secret = {key for key in seen if not self._known[key].revealed_in}
            seats = [seat for seat in match.seats if still_secret & _sealed_keys(match, seat)]
            if len(seats) > 1:
                yield f"secrecy: seats {seats} of round {match.round} have been in {self._where(shown)}"

    def _where(self, shown):
        if shown.reader is not None:
            return f"what only {self._stage.users[shown.reader].name} sees"
        channel = self._stage.env.backend.get_channel(shown.message.channel_id)
        return f"#{channel.name} of {shown.place.guild.name}"


def _offered(match, seat):
    return [slip for offer in match.offers if offer.seat == seat for slip in offer.slips]


def _reserved(match, seat):
    return [slip for (_, owner), slip in match.reserves.items() if owner == seat]


def _sealed_keys(match, seat):
    return {key for slip in match.slips_of(seat) for key in keys_in(str(slip))}


def _players(records, place):
    """Those with a seat in the running match, and those who left one in this round. Submissions outlast a match."""
    if hosted := records.latest(place.id, (HOSTED,)):
        return set(hosted.accounts)
    match = records.running(place.id)
    if match is None:
        return set()
    left = [player.account for number, player in match.former if number >= match.round]
    return {*match.accounts, *left} - {None}
