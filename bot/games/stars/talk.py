"""Players and hosts talking: what becomes of a diary entry, a question, and a host's answer."""

from datetime import datetime

from bot.confessionals import STAYS_OPEN
from bot.game import Decision, Moment, Refusal
from bot.games.stars import visibility
from bot.games.stars.posts import conversation
from bot.games.stars.rules.events import Answered, Asked, Called, Host, ToldWhatIsNext, Withdrew, Wrote
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.talk import is_marked_private
from bot.text import clean


def is_open(match: Match, sent: datetime) -> bool:
    return match.over_since is None or sent < match.over_since + STAYS_OPEN


def diary(
    match: Match, seat: int, moment: Moment, text: str, message: int | None = None, *, withdrawn: bool = False
) -> Decision:
    """Plain diary gets no reply while the match runs."""
    if match.phase.is_over:
        return _after_the_match(match, seat, moment, text)
    # Once the bidding is over there is no reveal left to follow, and an entry could give a vote away.
    is_for_spectators = match.start.diaries and match.phase.is_sealed and not is_marked_private(text)
    if withdrawn or not is_for_spectators or not clean(text):
        return []
    name = match.players[seat].name
    return [Wrote(at=moment.now, account=moment.account, name=name, round=match.round, message=message, text=text)]


def _after_the_match(match: Match, seat: int, moment: Moment, text: str) -> Decision:
    is_candidate = match.ended is not None and match.ended.candidate == seat
    if is_candidate:  # it may be their pick for the Death Match, which a host is waiting for
        return call_hosts(match, seat, moment, text)
    if seat in match.talk.told_what_is_next:
        return []
    return [ToldWhatIsNext(at=moment.now, seat=seat)]


def withdraw(match: Match, moment: Moment, message: int) -> Decision:
    """Keep an edited or deleted entry from the spectators."""
    if any(entry.message == message for entry in match.talk.entries):
        return [Withdrew(at=moment.now, message=message)]
    return []


def offer_to_ask(match: Match, seat: int, moment: Moment, text: str) -> Decision:
    """A question that the bot can't answer. It may be only musing, so the hosts are called only by its button."""
    number = match.talk.questions_made.get(seat, 0) + 1
    return [Asked(at=moment.now, seat=seat, account=moment.account, number=number, text=text)]


def pass_on(match: Match, moment: Moment, number: int) -> Decision:
    seat = match.seat_of(moment.account)
    for asked in match.talk.questions:
        if (asked.account, asked.seat, asked.number) == (moment.account, seat, number):
            return [_call(match, seat, moment, asked.text, question=number)]
    raise Refusal("That question has gone to the hosts already. Their answer will arrive here.")


def call_hosts(match: Match, seat: int, moment: Moment, text: str) -> Decision:
    return [_call(match, seat, moment, text, question=None)]


def _call(match: Match, seat: int, moment: Moment, text: str, question: int | None) -> Called:
    pings = match.talk.may_ping(seat, moment.now)
    return Called(at=moment.now, seat=seat, account=moment.account, text=text, pings=pings, question=question)


def reply(match: Match, moment: Moment, by: Host, seat: int | None, text: str, *, ruling: bool) -> Decision:
    """A host's answer to one seat, or with `ruling`, to everyone. A ruling need not have been asked for."""
    if not clean(text):
        raise Refusal("The answer is empty. Write what the player should read.")
    if seat is None and not ruling:
        raise Refusal("Choose the `player` to answer, or set `ruling` to tell everyone.")
    if seat is None:
        return list(conversation.announced(by, text))
    if seat not in match.seats or match.players[seat].account is None:
        raise Refusal("No person holds that seat, so nobody would read it. Choose another player.")
    answer = conversation.answer(visibility.public(match), seat, by, text, ruling=ruling)
    if match.is_rival(by.account):  # they can't have read the call, so it still waits for a host who can
        return list(answer)
    return [Answered(at=moment.now, seat=seat, by=by), *answer]


def reply_to_account(match: Match, moment: Moment, by: Host, account: int, text: str, *, ruling: bool) -> Decision:
    """The Reply button names who asked, so that the answer can't reach whoever has their seat since."""
    if account in match.accounts:
        return reply(match, moment, by, match.seat_of(account), text, ruling=ruling)
    if ruling:
        return reply(match, moment, by, None, text, ruling=True)
    raise Refusal("That player has left the match, so nothing was sent. Write to them yourself.")
