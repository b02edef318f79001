"""What becomes of a diary entry, a question, and a host's answer."""

import re

from bot.confessionals import Message
from bot.game import Decision, Moment, Refusal
from bot.talk import posts
from bot.talk.doubt import asks_indirectly, may_be_a_question
from bot.talk.events import Answered, Asked, Called, Host, Withdrew, Wrote
from bot.talk.state import Talking
from bot.text import clean

_MARKED_PRIVATE = re.compile(r"\bprivate(?:ly)?\b|\boff[ -]the[ -]record\b|[🔒🔐🤫]|:lock:", re.IGNORECASE)
"""The word counts wherever it stands: an entry held back by mistake harms nobody."""


def diary(match: Talking, moment: Moment, message: Message, round: int | None, *, asks: bool = False) -> Decision:
    """What the game has no answer to. `round` is None if the spectators would get nothing now.

    `asks` says that the game took it for a question.
    """
    text = message.text
    seat = match.cast.seat_of(moment.account)
    if _MARKED_PRIVATE.search(text) or not clean(text):
        return []
    if asks or asks_indirectly(text):
        return [] if message.is_seen else offer_to_ask(match, seat, moment, text)
    if round is None or message.withdrawn or may_be_a_question(text):
        return []
    name = match.cast.players[seat].name
    return [Wrote(at=moment.now, account=moment.account, name=name, round=round, message=message.message, text=text)]


def withdraw(match: Talking, moment: Moment, message: int) -> Decision:
    """Keep an edited or deleted entry from the spectators."""
    if any(entry.message == message for entry in match.talk.entries):
        return [Withdrew(at=moment.now, message=message)]
    return []


def offer_to_ask(match: Talking, seat: int, moment: Moment, text: str) -> Decision:
    """A question that the bot can't answer. It may be only musing, so the hosts are called only by its button."""
    number = match.talk.questions_made.get(seat, 0) + 1
    return [Asked(at=moment.now, seat=seat, account=moment.account, number=number, text=text)]


def pass_on(match: Talking, moment: Moment, number: int) -> Decision:
    seat = match.cast.seat_of(moment.account)
    for asked in match.talk.questions:
        if (asked.account, asked.seat, asked.number) == (moment.account, seat, number):
            return call_hosts(match, seat, moment, asked.text, question=number)
    raise Refusal("That question has gone to the hosts already. Their answer will arrive here.")


def call_hosts(match: Talking, seat: int, moment: Moment, text: str, question: int | None = None) -> Decision:
    pings = match.talk.may_ping(seat, moment.now)
    return [Called(at=moment.now, seat=seat, account=moment.account, text=text, pings=pings, question=question)]


def reply(match: Talking, moment: Moment, by: Host, seat: int | None, text: str, *, ruling: bool) -> Decision:
    """A host's answer to one seat, or with `ruling`, to everyone. A ruling need not have been asked for."""
    if not clean(text):
        raise Refusal("The answer is empty. Write what the player should read.")
    if seat is None and not ruling:
        raise Refusal("Choose the `player` to answer, or set `ruling` to tell everyone.")
    if seat is None:
        return list(posts.announced(by, text))
    if match.cast.players[seat].account is None:
        raise Refusal("No person holds that seat, so nobody would read it. Choose another player.")
    answer = posts.answer(match.cast, seat, by, text, ruling=ruling)
    if moment.has_stake:  # they can't have read the call, so it still waits for a host who can
        return list(answer)
    return [Answered(at=moment.now, seat=seat, by=by), *answer]


def reply_to_account(match: Talking, moment: Moment, by: Host, account: int, text: str, *, ruling: bool) -> Decision:
    """The Reply button names who asked, so that the answer can't reach whoever has their seat since."""
    if any(player.account == account for player in match.cast.players):
        return reply(match, moment, by, match.cast.seat_of(account), text, ruling=ruling)
    if ruling:
        return reply(match, moment, by, None, text, ruling=True)
    raise Refusal("That player has left the match, so nothing was sent. Write to them yourself.")
