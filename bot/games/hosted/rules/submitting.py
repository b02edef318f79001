"""Which text counts as a player's submission."""

import re

from bot.game import Decision, Event, Moment, Refusal
from bot.games.hosted.rules import rounds
from bot.games.hosted.rules.events import Submitted
from bot.games.hosted.rules.match import Match
from bot.games.hosted.views import LONGEST
from bot.talk.events import Host, Withdrew
from bot.text import clean

_SUBMIT = re.compile(r"[\s`*_]{0,4}[/!]?submit\b(?!['’])(?:\*\*|__)?(?:\s+text:)?[:,]?(.*)", re.IGNORECASE | re.DOTALL)
_WRAPPED = re.compile(r"(`+|\*+|_+)((?:(?!\1).)+)\1", re.DOTALL)
_NEAR_MISS = re.compile(
    r"\bsu[bm]{1,2}it(?:t?ing|t?ed)?\b[:,]?(.*)|\bsubmission\b(?: is)?:?(.*)", re.IGNORECASE | re.DOTALL
)
_ABOUT_SUBMITTING = re.compile(r"(?i)(?:button|command|form|is ?n['’]?o?t|does ?n['’]?o?t)\b|.*\?$")


class Late(Refusal):
    """A submission that reached the bot only after its round had closed."""


def submitted_in(message: str) -> str | None:
    """What follows the word, if the message opens with it."""
    wrapped = _WRAPPED.fullmatch(message.strip())
    found = _SUBMIT.fullmatch(wrapped[2] if wrapped else message)
    return found[1].strip() if found else None


def is_talk(text: str) -> bool:
    """Whether what follows the word reads as a question, or as a remark about submitting."""
    return _ABOUT_SUBMITTING.match(text) is not None


def perhaps_submitted_in(message: str) -> str | None:
    """What follows the word, if it is misspelt or comes later."""
    found = _NEAR_MISS.search(message)
    return (found[1] or found[2] or "").strip() if found else None


def submit(match: Match, moment: Moment, text: str, round: int | None = None) -> list[Event]:
    """It goes by when it was sent, both for the deadline and for which of two is the later."""
    seat = match.cast.seat_of(moment.account)
    if match.cutoff and moment.sent < match.cutoff:
        raise Late("You sent that in time, but it reached me after the close. I have told the hosts.")
    current = rounds.open_round(match)
    if round not in (None, current.number) or moment.sent < current.opened:
        raise Refusal(f"That was for another round. Send it again if you mean it for round {current.number}.")
    has_passed = current.deadline is not None and moment.sent >= current.deadline and not current.paused
    if current.deadline and has_passed and not moment.missed(current.deadline):
        raise Refusal(f"Round {current.number}'s deadline has passed.")
    earlier = match.submissions.get((current.number, seat))
    if earlier and earlier.sent > moment.sent:
        raise Refusal("You have submitted something since you sent that.")
    drafts = {offer.message for offer in match.offers if offer.seat == seat and _is_draft(offer.text, text)}
    withdrawn = [
        Withdrew(at=moment.now, message=each.message)
        for each in match.talk.entries
        if each.message and each.message in drafts
    ]
    return [_submitted(match, moment, seat, text, None), *withdrawn]


def _is_draft(offered: str, submitted: str) -> bool:
    """A message that holds what is submitted is no diary, so the spectators don't get it."""
    return clean(submitted).casefold() in clean(offered).casefold()


def accept(match: Match, moment: Moment, message: int) -> Decision:
    for offer in match.offers:
        if (offer.account, offer.message) == (moment.account, message):
            return submit(match, moment, offer.text)
    raise Refusal("That button is used or out of date, so nothing more was submitted. `/status` shows what is.")


def enter(match: Match, moment: Moment, by: Host, seat: int, text: str) -> list[Event]:
    """A host's entry for a player. It works until the round is published, or the next one opens."""
    rounds.check_is_running(match)
    if by.account in match.accounts and match.start.players[seat].account != by.account:
        raise Refusal("You hold a seat, so you can't touch another player's submission. Ask a host with no seat.")
    if by.account in match.accounts and not match.open_round:
        raise Refusal("The round has closed, and you hold a seat. Ask a host with no seat.")
    if not match.rounds or match.rounds[-1].is_published:
        raise Refusal("There is no sealed round to add it to. `/season collect` opens one.")
    return [_submitted(match, moment, seat, text, by)]


def _submitted(match: Match, moment: Moment, seat: int, text: str, by: Host | None) -> Submitted:
    text = text.strip()
    if not clean(text):
        raise Refusal("That is empty. Put your answer after the word, like `submit red`. Only text counts.")
    if len(text) > LONGEST:
        raise Refusal(f"That is {len(text):,} characters, and a submission can have {LONGEST:,} at most.")
    account = match.start.players[seat].account
    return Submitted(
        at=moment.now, round=len(match.rounds), seat=seat, account=account, text=text, sent=moment.sent, by=by
    )
