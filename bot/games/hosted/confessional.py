"""From what a player sent to the events and answers that follow."""

from collections.abc import Sequence

from bot.confessionals import Message, copied
from bot.game import Decision, Event, Moment, Refusal
from bot.games.hosted import posts
from bot.games.hosted.rules import submitting
from bot.games.hosted.rules.events import Offered
from bot.games.hosted.rules.match import Match
from bot.games.hosted.views import LONGEST
from bot.helping import FOR_ANYONE
from bot.post import Post
from bot.talk.rules import call_hosts, diary
from bot.text import clean, lines

_ASKS_FOR_STATUS = ("status", "help", "deadline", "?")


def hear(
    match: Match, moment: Moment, message: Message, *, is_a_call: bool, asks: bool, next: Sequence[Post] | None
) -> Decision:
    if message.meant:
        return submit(match, moment, message.text)
    seat = match.cast.seat_of(moment.account)
    copy = list(copied(match.start.players[seat], message))
    text = submitting.submitted_in(message.text)
    if message.is_aside and (text is None or submitting.is_talk(text)):
        return copy
    if text is not None and _is_in_doubt(match, moment, message, text):
        return [*copy, *_offer(match, moment, message, text)]
    if text is not None:
        return [*copy, *submit(match, moment, text)]
    word = clean(message.text).lower().lstrip("/!")
    if word == "help" and not next:
        (own,) = status(match, moment)
        return [*copy, own.with_text(lines(own.text, posts.TO_REACH_A_HOST, FOR_ANYONE))]
    if word in _ASKS_FOR_STATUS:
        return [*copy, *(next or status(match, moment))]
    said: list[Event | Post] = [*copy, *(next or ())]
    near_miss = submitting.perhaps_submitted_in(message.text) if match.open_round else None
    may_be_an_answer = match.open_round is not None and seat in match.missing and bool(clean(message.text))
    is_too_long = may_be_an_answer and len(message.text) > LONGEST
    is_shared = match.start.diaries and not match.over_since and not near_miss and not is_too_long
    if is_a_call:
        said += call_hosts(match, seat, moment, message.text)
    elif not message.forwarded:
        said += diary(match, moment, message, len(match.rounds) if is_shared else None, asks=asks)
    was_told_how = message.in_channel and any(offer.seat == seat for offer in match.offers)
    if near_miss or (may_be_an_answer and not was_told_how):
        said += _offer(match, moment, message, near_miss or message.text)
    return said


def _is_in_doubt(match: Match, moment: Moment, message: Message, text: str) -> bool:
    """It may be talk, another's words, changed after its time, or meant for a round that a restore has lost."""
    round = match.open_round
    if round is None:
        return False
    is_from_a_gap = match.restored is not None and (moment.sent < match.restored or round.paused == match.restored)
    return message.forwarded or message.edited or is_from_a_gap or submitting.is_talk(text)


def _offer(match: Match, moment: Moment, message: Message, text: str) -> Decision:
    if len(text) > LONGEST:
        return [posts.too_long_to_offer()]
    seat = match.cast.seat_of(moment.account)
    return [Offered(at=moment.now, seat=seat, account=moment.account, message=message.message or 0, text=text)]


def submit(match: Match, moment: Moment, text: str, round: int | None = None) -> Decision:
    seat = match.cast.seat_of(moment.account)
    try:
        return submitting.submit(match, moment, text, round)
    except Refusal as refusal:
        standing = match.sent_in(len(match.rounds)).get(seat)
        is_late = isinstance(refusal, submitting.Late)
        return list(posts.refusal(match.view, seat, str(refusal), standing, is_late=is_late))


def status(match: Match, moment: Moment) -> Sequence[Post]:
    own = match.sent_in(len(match.rounds)).get(match.cast.seat_of(moment.account))
    return [posts.own_status(match.view, own)]
