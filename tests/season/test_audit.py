"""The season's `verify` finds what can't have happened, and nothing in what can."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from typing import get_args

import pytest

from bot import erasing
from bot.game import Entry, Moment, Player, Refusal
from bot.season import challenge, choosing, elimination, final, mending, results, roster
from bot.season import events as e
from bot.season.episode import Stage
from bot.season.game import SEASON
from bot.season.overview import Season

NAMES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf")


NOW = datetime(2027, 3, 1, tzinfo=UTC)
PEOPLE = tuple(Player(account=10**17 + number, name=name) for number, name in enumerate(NAMES[:5]))
ALPHA, BRAVO, CHARLIE, DELTA, ECHO = PEOPLE
EPISODE = e.Heading(id=1, number=1, result=e.Result(players=PEOPLE, tokens=(ALPHA,), candidate=CHARLIE))
OPENED = e.Opened(at=NOW, id=1, server_name="Observatory", settings=e.Settings(channel=1), seed=1)
TOKEN = e.TokenGiven(at=NOW, episode=EPISODE, player=BRAVO)
ASKED = e.Challenged(at=NOW, episode=EPISODE, candidate=CHARLIE, choices=(DELTA, ECHO), channel=1, deadline=NOW)
PICKED = e.Picked(at=NOW, episode=EPISODE, candidate=CHARLIE, opponent=DELTA, how="candidate", channel=1, deadline=NOW)
BEGAN = e.Began(at=NOW, players=(DELTA, CHARLIE), how="chosen")
SEATED = e.Seated(at=NOW, id=2)
LOST = e.Eliminated(at=NOW, episode=EPISODE, player=DELTA, winner=CHARLIE)
SPOKE = e.Spoke(at=NOW, account=DELTA.account, name="Delta", text="Farewell")
HISTORY = [OPENED, TOKEN, ASKED, PICKED, BEGAN, SEATED, LOST, SPOKE]
PAUSED = e.Paused(at=NOW)
RESUMED = e.Resumed(at=NOW, deadline=NOW)
RECORDED = e.Recorded(at=NOW, episode=e.Heading(id=3, number=2, result=EPISODE.result), name=None, payouts=())
LAST = e.Heading(id=4, number=3)
FINAL = e.FinalBegan(at=NOW, episode=LAST, finalists=(ALPHA, BRAVO), games=1)
GAME = e.GameBegan(at=NOW, episode=LAST, players=(BRAVO, ALPHA), channel=1)
WON = e.GameWon(at=NOW, episode=LAST, winner=ALPHA)
HISTORY += [RECORDED, FINAL, GAME, WON]


def but(event, **changes):
    return event.model_copy(update=changes)


@pytest.mark.parametrize(
    ("after", "event", "words"),
    [
        (OPENED, OPENED, "open already"),
        (OPENED, but(TOKEN, player=CHARLIE), "Charlie was the candidate"),
        (TOKEN, TOKEN, "Bravo was safe already"),
        (ASKED, but(TOKEN, player=ECHO), "when the candidate is picking"),
        (TOKEN, but(ASKED, episode=but(EPISODE, result=None)), "result is not the one"),
        (ASKED, but(ASKED, episode=but(EPISODE, id=2)), "another episode"),
        (ASKED, ASKED, "when the candidate is picking"),
        (TOKEN, but(ASKED, choices=()), "nobody to pick"),
        (TOKEN, but(ASKED, choices=(CHARLIE,)), "pick themselves"),
        (TOKEN, but(ASKED, choices=(BRAVO,)), "with a token"),
        (TOKEN, PICKED, "Charlie picked, with no challenge"),
        (ASKED, but(PICKED, candidate=ECHO), "Echo picked, with no challenge"),
        (ASKED, but(PICKED, opponent=BRAVO), "Bravo was not one of Charlie's choices"),
        (ASKED, but(PICKED, how="lot", opponent=BRAVO), "Bravo had a token"),
        (ASKED, but(PICKED, how="hosts", opponent=CHARLIE), "their own opponent"),
        (ASKED, but(PICKED, how="again"), "not been picked before"),
        (SEATED, but(PICKED, how="hosts"), "when the Death Match is being played"),
        (TOKEN, e.Lapsed(at=NOW), "no challenge was under way"),
        (PICKED, e.Lapsed(at=NOW), "when the picked player is choosing"),
        (SEATED, e.Extended(at=NOW, deadline=NOW), "when the Death Match is being played"),
        (ASKED, BEGAN, "when the candidate is picking"),
        (PICKED, but(BEGAN, players=(ECHO, CHARLIE)), "Echo and Charlie are not the picked pair"),
        (PICKED, but(BEGAN, how="replay"), "no table to replay"),
        (SEATED, but(BEGAN, how="replay"), "must swap"),
        (PICKED, SEATED, "when the picked player is choosing"),
        (SEATED, SEATED, "a table already"),
        (PICKED, e.Halted(at=NOW), "no table to close"),
        (SEATED, but(LOST, player=ECHO), "Echo was not in the Death Match"),
        (SEATED, but(LOST, winner=ECHO), "the winner is not"),
        (SEATED, but(LOST, heir=ECHO), "other than the winner"),
        (SEATED, but(LOST, episode=None, beside=1), "there was no first"),
        (LOST, LOST, "its loser already"),
        (LOST, e.Recounted(at=NOW, step=2, garnets=1, private=0), "no such elimination"),
        (SEATED, SPOKE, "Delta had not left"),
        (SPOKE, SPOKE, "final words already"),
        (OPENED, e.Undone(at=NOW, deadline=NOW), "no step to take back"),
        (OPENED, e.Voided(at=NOW, id=1), "nothing had followed"),
        (TOKEN, PAUSED, "no challenge was under way"),
        (SEATED, PAUSED, "when the Death Match is being played"),
        (ASKED, RESUMED, "not paused"),
        (ASKED, RECORDED, "another episode"),
        (RECORDED, RECORDED, "had begun already"),
        (ASKED, FINAL, "another episode"),
        (FINAL, FINAL, "had begun already"),
        (FINAL, but(ASKED, episode=LAST), "the final's next game"),
        (RECORDED, GAME, "when the challenge has not begun"),
        (GAME, GAME, "is being played"),
        (FINAL, but(GAME, players=(ALPHA, ECHO)), "not the finalists"),
        (RECORDED, WON, "when the challenge has not begun"),
        (GAME, but(WON, winner=ECHO), "Echo was no finalist"),
        (WON, WON, "when the episode is over"),
    ],
)
def test_an_event_that_could_not_have_followed_is_named(after, event, words):
    before = HISTORY[: HISTORY.index(after) + 1]
    (fault,) = SEASON.verify([*before, event])
    assert fault.startswith(f"event {len(before)} ({event.kind}): ")
    assert words in fault


def test_each_fault_is_reported_and_the_replay_goes_on():
    faults = SEASON.verify([OPENED, e.Undone(at=NOW, deadline=NOW), PICKED, BEGAN, SEATED, LOST])
    assert [fault.split(":")[0] for fault in faults] == ["event 1 (undone)", "event 2 (picked)"]


class Hosts:
    """They try anything at all, and the season's own rules refuse or record it."""

    def __init__(self, seed):
        self.dice = Random(seed)
        self.events = [OPENED]
        self.cast = (*PEOPLE, Player(account=None, name="Vega (computer)"))
        self.season = Season(1, SEASON.begin(OPENED), {}, self.cast)
        self.now = NOW
        self.id = 0

    def step(self):
        self.id += 1
        self.now += timedelta(hours=self.dice.choice([0, 0, 0, 25]))
        due = choosing.due(self.season.record)
        if due and due > self.now and self.dice.random() < 0.2:
            self.now = due
        moment = Moment(self.now, self.now, balances={player.account: 3 for player in PEOPLE})
        acts = [self.main_match, self.correct, self.eliminate, self.undo, self.token, self.speak, self.seat_again]
        acts += [self.challenge, self.go_on] * 4
        acts += [self.rehearse, self.record_result, self.final, self.clock]
        if self.season.champion:
            acts = [self.undo, self.speak]
        with suppress(Refusal):
            self.record(self.dice.choice(acts)(moment))
        episode = self.season.record.under_way
        if episode and episode.stage is Stage.PLAYING and episode.table is None:
            self.record([e.Seated(at=self.now, id=self.id)])
        if self.dice.random() < 0.01 and choosing.due(self.season.record) is None:
            self.erase(self.dice.choice(PEOPLE))

    def record(self, events):
        before = self.season.record
        after = before.after(*events)
        self.events += events
        self.season = replace(self.season, record=after, roster=roster.after_step(self.season.roster, before, after))

    def name(self):
        return self.dice.choice([player.name for player in challenge.cast(self.season)] or ["Nobody"])

    def maybe(self, value):
        return self.dice.choice([value, None, None])

    def result(self, players):
        token, candidate = self.dice.sample(players, 2)
        return e.Result(players=players, tokens=(token,), candidate=self.dice.choice([candidate, candidate, None]))

    def main_match(self, moment):
        self.season.check_goes_on()
        elimination.check_is_settled(self.season)
        if len(self.season.roster) > 1:
            self.season = replace(
                self.season, main_matches={**self.season.main_matches, self.id: self.result(self.season.roster)}
            )
        return [e.Configured(at=self.now, settings=e.Settings(channel=1, losers_garnets="go to the winner"))]

    def rehearse(self, moment):
        events = self.main_match(moment)
        played = self.season.main_matches.get(self.id)
        if played:
            results = {**self.season.main_matches, self.id: but(played, rehearsal=True)}
            self.season = replace(self.season, main_matches=results, unmarked=self.season.unmarked | {self.id})
        return events

    def record_result(self, moment):
        typed = {"candidate": self.maybe(self.name()) or "", "garnets": self.maybe(f"{self.name()} +1") or ""}
        return results.Record(id=self.id, winners=self.name(), **typed).decide(self.season, moment)

    def final(self, moment):
        if self.dice.random() < 0.5:
            self.season = replace(self.season, roster=self.season.roster[:2])
        return final.Final(id=self.id, games=self.dice.choice([1, 3])).decide(self.season, moment)

    def clock(self, moment):
        return (choosing.pause if choosing.due(self.season.record) else choosing.resume)(self.season, moment)

    def correct(self, moment):
        results = self.season.main_matches
        if not results:
            return []
        match = max(results)
        result = self.maybe(self.result(results[match].players)) or results[match]
        paid = [Entry(player.account, player.name, 1, "Corrected") for player in result.players if player.account]
        corrected = replace(self.season, main_matches={**results, match: result})
        events = mending.after_correction(corrected, moment, match, result, paid)
        self.season = corrected
        return events

    def token(self, moment):
        return challenge.give_token(self.season, moment, self.name())

    def challenge(self, moment):
        names = {"candidate": self.maybe(self.name()), "opponent": self.maybe(self.name())}
        flags = {"draw": bool(self.maybe(True)), "elsewhere": bool(self.maybe(True))}
        return challenge.Challenge(id=self.id, **names, **flags).decide(self.season, moment)

    def go_on(self, moment):
        record = self.season.record
        episode = record.under_way
        if episode and episode.table:
            outcome = elimination.Outcome(self.dice.choice([(), (0,), (1,), (0, 1)]))
            return elimination.after_table(self.season, moment, outcome)
        if episode and episode.stage is Stage.PICKING and self.maybe(True):
            return choosing.pick(record, moment, self.dice.choice(episode.choices))
        return choosing.on_time(record, moment)

    def eliminate(self, moment):
        flags = {"quit": bool(self.maybe(True)), "same_episode": bool(self.maybe(True))}
        order = elimination.Eliminate(id=self.id, name=self.name(), winner=self.maybe(self.name()), **flags)
        return order.decide(self.season, moment)

    def undo(self, moment):
        return mending.Undo().decide(self.season, moment)

    def speak(self, moment):
        return elimination.final_words(self.season, replace(moment, account=self.dice.choice(PEOPLE).account), "Bye")

    def seat_again(self, moment):
        self.season = replace(self.season, roster=self.cast)
        return []

    def erase(self, player):
        """Each match gets a placeholder of its own, so the season's and a Main Match's need not agree."""

        def without(models):
            stored = [model.model_dump(mode="json") for model in models]
            return erasing.from_match(stored, erasing.Person(player.account, [player.name]))

        self.events = [SEASON.events.validate_python(event) for event in without(self.events)]
        self.cast = tuple(each for each in self.cast if each != player)
        results = {id: e.Result(**without([result])[0]) for id, result in self.season.main_matches.items()}
        seated = tuple(each for each in self.season.roster if each != player)
        self.season = replace(self.season, record=SEASON.fold(self.events), main_matches=results, roster=seated)


def test_nothing_is_found_in_what_the_rules_allow():
    happened = Counter()
    for seed in range(30):
        hosts = Hosts(seed)
        for _ in range(200):
            hosts.step()
        assert SEASON.verify(hosts.events) == [], f"seed {seed}"
        happened.update(type(event) for event in hosts.events)
        happened.update(event.how for event in hosts.events if isinstance(event, e.Picked | e.Began))
        happened.update("rehearsed" for event in hosts.events if isinstance(event, e.Eliminated) and event.is_rehearsed)
    kinds = get_args(get_args(e.AnyEvent)[0])
    assert happened.keys() == {*kinds, *get_args(e.Picker), *get_args(e.Order), "rehearsed"}
