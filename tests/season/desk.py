"""A season played through its pure rules, with no Discord and no database."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

import pytest

from bot.audience import ANNOUNCEMENTS, HOST_LOG, REPLY, confessional
from bot.game import Entry, Event, Moment, Player, PrivateEntry, Refusal
from bot.main_match import Standing
from bot.post import Menu, Post
from bot.season import (
    challenge,
    chart,
    choosing,
    elimination,
    final,
    garnets,
    mending,
    orders,
    panel,
    posts,
    refereeing,
    results,
    roster,
    settings,
    standings,
)
from bot.season import confessional as inbox
from bot.season.episode import Stage
from bot.season.events import Opened, Result, Seated, Settings
from bot.season.game import SEASON
from bot.season.overview import Season


def person(account, name):
    return Player(account=account, name=name, username=f"user{account}")


CAST = ALPHA, BRAVO, CHARLIE, DELTA, ECHO = (
    person(1, "Alpha"),
    person(2, "Bravo"),
    person(3, "Charlie"),
    person(4, "Delta"),
    person(5, "Echo"),
)
GARNETS = {1: 3, 2: 4, 3: 5, 4: 6, 5: 7}
FOXTROT = person(6, "Foxtrot")
HOST = person(99, "Host")
VEGA = Player(account=None, name="Vega (computer)")
RIGEL = Player(account=None, name="Rigel (computer)")
SERVER = "Observatory"
ARENA = 700
"""The Death Match's channel."""
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
TO_THE_WINNER = {"losers_garnets": "go to the winner"}
_RECORD = 50


def result(players=CAST, tokens=(ALPHA, BRAVO), candidate=ECHO, rehearsal=False):
    return Result(players=players, tokens=tokens, candidate=candidate, rehearsal=rehearsal)


def refused(saying):
    return pytest.raises(Refusal, match=saying)


def has(text, *parts):
    """Whether the parts are all there, in that order."""
    for part in parts:
        _, found, text = text.partition(part)
        if not found:
            return False
    return True


def labels(post):
    return [button.label for row in post.rows if not isinstance(row, Menu) for button in row]


def ids(post):
    return [item.id for row in post.rows for item in ([row] if isinstance(row, Menu) else row)]


class Desk:
    """Does what hosting does around the rules. `posts` and `entries` are those of the last action."""

    def __init__(self, cast=CAST, seed=1, **chosen):
        self.now = datetime(2027, 3, 1, tzinfo=UTC)
        self.online_since = None
        self.owner = None
        self.balances = Counter(GARNETS)
        self.private = Counter()
        self.posts = []
        self.entries = []
        self._buttons = {}
        self._ids = count(100)
        rules = Settings(**{"channel": ARENA, **chosen})
        opened = Opened(at=self.now, id=_RECORD, server_name=SERVER, settings=rules, seed=seed)
        self.season = Season(number=1, record=SEASON.begin(opened), main_matches={}, roster=tuple(cast))

    # How things stand

    @property
    def episode(self):
        return self.season.latest

    @property
    def stage(self):
        return self.episode.stage

    @property
    def roster(self):
        return self.season.roster

    @property
    def due(self):
        return SEASON.due(self.season.record)

    def holds(self, *players):
        return [self.balances[player.account] for player in players]

    def seems_to_hold(self, *players):
        """As others see it, without private gifts."""
        return [self.balances[player.account] - self.private[player.account] for player in players]

    def standings(self, has_private_gifts=False):
        return standings.standings(self.season, self.moment().public_balances, has_private_gifts=has_private_gifts)

    def next_step(self, is_paused=False):
        return panel.of_the_episode(self.season, is_paused=is_paused)

    def chart(self):
        return chart.of(self.season, self.moment().public_balances)

    # What the last action said

    def post(self, to):
        (post,) = self._posts_to(to)
        return post

    def told(self, to):
        return "\n".join(post.text for post in self._posts_to(to))

    def _posts_to(self, to):
        audience = confessional(to.account) if isinstance(to, Player) else to
        return [post for post in self.posts if post.to == audience]

    @property
    def announced(self):
        return self.told(ANNOUNCEMENTS)

    @property
    def logged(self):
        return self.told(HOST_LOG)

    @property
    def answered(self):
        return self.told(REPLY)

    @property
    def hosts_are_called(self):
        return any(post.pings_hosts for post in self._posts_to(HOST_LOG))

    # The Main Match and the roster

    def start_main_match(self, **standing):
        match = next(self._ids)
        self._set_result(match, None)
        self.season = replace(self.season, running=Standing(**standing))
        return match

    def main_match(self, **outcome):
        match = self.start_main_match()
        self._set_result(match, result(**{"players": self.roster, **outcome}))
        return match

    def rehearsal(self):
        """One that leaves no mark."""
        match = self.main_match(rehearsal=True)
        self.season = replace(self.season, unmarked=self.season.unmarked | {match})
        return match

    def correct(self, new_result, payouts=None):
        """Amend the latest Main Match, or with no result, reopen it. Returns the preview, and checks its totals."""
        match = max(self.season.main_matches)
        made = [Entry(each.account, each.name, amount, "Amended") for each, amount in (payouts or {}).items()]
        moment = self.moment()
        events = mending.after_correction(self.season, moment, match, new_result, made)
        preview = mending.of_correction(self.season.record, events, match)
        foreseen = mending.once_followed(self.season.record, moment, events)
        self._set_result(match, new_result)
        self.act(lambda season, moment: events)
        assert Counter(foreseen.balances) == self.balances
        assert Counter(foreseen.private_garnets) == self.private
        self._pay(made)
        return _checked(preview)

    def _set_result(self, match, new_result):
        self.season = replace(self.season, main_matches={**self.season.main_matches, match: new_result})

    def seat(self, *players):
        self.season = replace(self.season, roster=players)

    def hand_over(self, *seats):
        """Each seat is its leavers, and then who has it now. Returns the roster's newcomers."""
        before = self.roster
        handovers = [roster.Handover(tuple(leavers), substitute) for *leavers, substitute in seats]
        self.seat(*roster.with_substitutes(before, handovers))
        return roster.newcomers(before, self.roster)

    # The hosts' steps

    def configure(self, by=HOST, **changes):
        self.act(partial(settings.change, changes=changes, host=by.name), by)

    def token(self, player):
        self.act(partial(challenge.give_token, name=_name(player)))

    def challenge(self, candidate=None, opponent=None, by=HOST, **options):
        order = challenge.Challenge(id=next(self._ids), candidate=_name(candidate), opponent=_name(opponent), **options)
        return self._order(order, by)

    def challenge_by_itself(self):
        self.act(challenge.by_itself, None)

    def eliminate(self, player, winner=None, quit=False, same_episode=False, by=HOST):
        names = {"name": _name(player), "winner": _name(winner)}
        return self._order(elimination.Eliminate(id=next(self._ids), quit=quit, same_episode=same_episode, **names), by)

    def record(self, winners="", candidate="", garnets="", by=HOST):
        typed = {"winners": _name(winners), "candidate": _name(candidate), "garnets": garnets}
        return self._order(results.Record(id=next(self._ids), **typed), by)

    def final(self, games=3, by=HOST):
        return self._order(final.Final(id=next(self._ids), games=games), by)

    def pause(self, by=HOST):
        self._refereed(choosing.pause, by)

    def resume(self, by=HOST):
        self._refereed(choosing.resume, by)

    def undo(self, by=HOST):
        return self._order(mending.Undo(), by)

    def _order(self, order, by):
        """Returns the preview."""
        preview = orders.preview(self.season, self.moment(by), order)
        self._refereed(order.decide, by)
        return _checked(preview)

    def _refereed(self, decide, by):
        def refereed(season, moment):
            events = decide(season, moment)
            return [*events, *refereeing.notices(season, moment, events, by.name)]

        self.act(refereed, by)

    # The players

    def button(self, label):
        """The id of the newest button with that label."""
        return self._buttons[label]

    def tap(self, player, label):
        self.press(player, self.button(label))

    def press(self, player, button, sent=None):
        self.act(partial(_pressed, button=button), player, sent)

    def pick(self, opponent):
        candidate = self.episode.candidate
        self.tap(candidate, opponent.short_name)
        self.tap(candidate, "Confirm")

    def final_words(self, player, text):
        assert self._buttons.get("Final words") in (None, f"season.words:{_RECORD}")
        self.act(partial(elimination.final_words, text=text), player)

    def write(self, player, text, is_a_move=False):
        """Returns the season's answer, or None if it leaves that to the Main Match."""
        match = max(self.season.main_matches, default=0)
        answer = inbox.reply(self.season.record, match, player.account, text, self.now, is_a_move=is_a_move)
        self._send(answer or [])
        return None if answer is None else self.answered

    def give(self, giver, taker, amount, committed=0):
        garnets.check_may_give(self.season, giver.account)
        holders = [(each.account, each.name) for each in (giver, taker)]
        balance = self.balances[giver.account]
        self.entries, said = garnets.gift(*holders, amount, balance, committed, self.season.settings.gifts)
        self._pay(self.entries)
        self._send(said)

    def adjust(self, changes, why="", outright=False, by=HOST):
        by_holder = {(each.account, each.name): amount for each, amount in changes.items()}
        moment = self.moment(by)
        self.entries, said = garnets.adjustment(by_holder, moment.balances, by.name, why, moment, outright=outright)
        self._pay(self.entries)
        self._send(said)

    def end_table(self, *winners, **outcome):
        places = tuple(sorted(self.episode.order.index(winner) for winner in winners))
        self.act(partial(elimination.after_table, outcome=elimination.Outcome(places, **outcome)), None)

    # Questions that a cog asks before it acts

    def check_is_settled(self):
        elimination.check_is_settled(self.season)

    def check_may_join(self, player):
        elimination.check_may_join(self.season, player.account)

    def check_may_become_spectator(self, player, is_seated=False, opens_host_log=False):
        facts = {"is_seated": is_seated, "opens_host_log": opens_host_log}
        elimination.check_may_become_spectator(self.season, player.account, **facts)

    # Time and hosting

    def wait(self, length):
        """Let time pass, waking the season whenever it is due."""
        end = self.now + length
        while self.due and self.due <= end:
            record = self.season.record
            self.now = max(self.now, self.due)
            self.wake()
            assert self.season.record != record, "It was due, and did nothing"
        self.now = end

    def wake(self):
        self.act(lambda season, moment: SEASON.wake(season.record, moment), None)

    def moment(self, by=HOST, sent=None):
        account = by.account if by else None
        moment = Moment(self.now, sent or self.now, account, dict(self.balances), self.online_since, dict(self.private))
        return replace(moment, has_stake=by in CAST, by_owner=by is not None and by == self.owner)

    def act(self, decide, by=HOST, sent=None):
        decision = decide(self.season, self.moment(by, sent))
        self.entries = []
        said = []
        had_champion = self.season.champion
        for item in decision:
            said += self._apply(item) if isinstance(item, Event) else [item]
        if self.episode and self.stage is Stage.PLAYING and self.episode.table is None:
            said += self._apply(Seated(at=self.now, id=next(self._ids)))
        if self.season.champion and not had_champion:
            said += final.crowned(self.season, self.chart())
        self._send(said)

    def _apply(self, event):
        stored = SEASON.events.validate_json(event.model_dump_json())
        before = self.season.record
        after = SEASON.apply(before, stored)
        self.season = replace(self.season, record=after, roster=roster.after_step(self.roster, before, after))
        entries = list(SEASON.garnets(before, stored, after))
        self.entries += entries
        self._pay(entries)
        return list(SEASON.announce(before, stored, after))

    def _pay(self, entries):
        for entry in entries:
            assert entry.account and entry.name and _checked(entry.reason)
            self.balances[entry.account] += entry.amount
            if isinstance(entry, PrivateEntry):
                self.private[entry.account] += entry.amount

    def _send(self, said):
        self.posts = said
        for post in said:
            _checked(post.text)
            _checked(post.to)
            self._buttons |= {button.label: button.id for row in post.rows for button in row}


def _name(player):
    return player.name if isinstance(player, Player) else player


def _checked(text):
    assert "None" not in text
    return text


def _pressed(season, moment, button):
    handler, record, asked, choice = button.split(":")
    assert int(record) == _RECORD
    if handler == "season.order":
        begins = {"first": True, "second": False}[choice]
        return choosing.choose_order(season.record, moment, int(asked), begins=begins)
    opponent = choosing.offered(season, moment, int(asked), int(choice))
    if handler == "season.pick":
        return [posts.confirm_pick(season.record, opponent, int(choice))]
    assert handler == "season.picked"
    return [*choosing.pick(season.record, moment, opponent), Post(text=posts.facing(season.record, opponent))]


# An episode, up to each of its stages


def after_result(**chosen):
    """Alpha and Bravo have tokens, and Echo is the candidate."""
    desk = Desk(**chosen)
    desk.main_match()
    return desk


def picking(**chosen):
    desk = after_result(**chosen)
    desk.challenge()
    return desk


def picked(**chosen):
    """Echo has picked Delta."""
    desk = picking(**chosen)
    desk.pick(DELTA)
    return desk


def playing(**chosen):
    desk = picked(**chosen)
    desk.tap(DELTA, "I begin")
    return desk


def over(**chosen):
    """Echo has lost to Delta."""
    desk = playing(**chosen)
    desk.end_table(DELTA)
    return desk


# The final, up to each of its stages


def in_the_final(games=3, cast=(ALPHA, BRAVO), **chosen):
    desk = Desk(cast=cast, **chosen)
    desk.final(games)
    return desk


def at_the_finals_table(**chosen):
    desk = in_the_final(**chosen)
    desk.challenge()
    return desk


def crowned(**chosen):
    """Alpha has beaten Bravo, in one game that was played elsewhere."""
    desk = in_the_final(games=1, **chosen)
    desk.record(ALPHA)
    return desk
