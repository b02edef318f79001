"""Leaving a reserve slip: by typing, by `/bid round:`, or by the button that confirms it."""

import re

from bot.game import Decision, Moment, Refusal
from bot.games.stars import drafts, visibility
from bot.games.stars.posts import reserves as posts
from bot.games.stars.reading.slips import read, read_exact
from bot.games.stars.rules import reserves
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import EVERY_ROUND
from bot.games.stars.rules.match import Match
from bot.post import SealedPost

_IF_AWAY = (
    r"(?:if|in case) i (?:(?:do ?n['’]?o?t|can['’]?t|forget to|fail to) bid|(?:am|['’]m) (?:away|asleep)|miss it)"
)
_EVERY = r"(?:for )?(?:every|each) round|reserve(?: slip| bid)?"
_NAMED = r"(?:for |in )?(?:round (?P<round>\d{1,2})|(?P<next>next round))"
_WHEN = rf"(?:(?P<any>{_IF_AWAY}|{_EVERY})[ ,:]{{0,3}})?(?:{_NAMED})?"
_BEFORE = re.compile(
    rf"(?:(?:my )?bids? )?{_WHEN}\b[ ,:-]{{0,3}}(?:(?:then )?(?:my )?(?:bid|place)s?\b:? ?)?(?P<slip>.{{1,200}})",
    re.I | re.S,
)
_AFTER = re.compile(rf"(?P<slip>.{{1,200}}?)[ ,]{{1,3}}{_WHEN}\.?", re.I | re.S)
_NOTHING = ("none", "nothing", "withdraw", "cancel", "off")


def typed(match: Match, seat: int, moment: Moment, text: str) -> Decision:
    """The question for a message that leaves a slip for later. Any other message gets nothing from here."""
    if not match.phase.is_sealed or not match.settings.reserve_slips:
        return []
    for pattern in (_BEFORE, _AFTER):
        found = pattern.fullmatch(text.strip())
        rounds = _rounds_in(match, moment, found) if found else []
        if found and rounds:
            slips = read(found["slip"], rounds[0] or match.round, match.settings, meant=True).slips
            if slips and drafts.fits_a_button(slips[0]):
                return [_question(match, seat, moment, rounds, slips[0])]
    return []


def _rounds_in(match: Match, moment: Moment, found: re.Match[str]) -> list[int]:
    """Just after a deadline, the next round's name is for an ordinary bid."""
    if not found["round"] and not found["next"]:
        return [EVERY_ROUND, match.round] if found["any"] else []
    named = int(found["round"] or match.round + 1)
    open_to_bids = match.round + 1 if match.deadline_passed(moment.sent) else match.round
    return [named] if named > open_to_bids or (found["any"] and named) else []


def _question(match: Match, seat: int, moment: Moment, rounds: list[int], slip: Slip) -> SealedPost:
    try:
        reserves.leave(match, seat, moment, rounds[0], slip)
    except Refusal as refusal:
        return SealedPost(text=f"❌ **Not placed, and not saved as a reserve slip.** {refusal}")
    return posts.question(visibility.for_seat(match, seat), rounds, slip)


def round_named(text: str) -> int:
    words = text.lower().replace("round", "").strip()
    if words in ("every", "each", "all"):
        return EVERY_ROUND
    if not re.fullmatch(r"[1-9][0-9]{0,2}", words):
        raise Refusal("`round` is a round's number, or `every`. Leave it out to bid in the open round.")
    return int(words)


def is_withdrawal(bids: str) -> bool:
    return bids.strip().lower() in _NOTHING


def by_command(match: Match, moment: Moment, round: int, bids: str) -> Decision:
    slip = Slip() if is_withdrawal(bids) else read_exact(bids, round or match.round, match.settings)
    return reserves.leave(match, match.seat_of(moment.account), moment, round, slip)


def by_button(match: Match, moment: Moment, round: int, packed: str) -> Decision:
    slip = drafts.Draft.read("", round, packed).slip
    return reserves.leave(match, match.seat_of(moment.account), moment, round, slip)
