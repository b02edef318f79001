"""Leaving a reserve slip: by typing, by `/bid round:`, or by the button that confirms it."""

import re

from bot.game import Decision, Moment, Refusal
from bot.games.stars import drafts, visibility
from bot.games.stars.posts import reserves as posts
from bot.games.stars.reading.scanner import scan
from bot.games.stars.reading.slips import Reading, read
from bot.games.stars.rules import reserves
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.events import EVERY_ROUND
from bot.games.stars.rules.match import Match
from bot.games.stars.rules.phase import Phase
from bot.post import SealedPost

_FAILS_TO_BID = r" (?:do ?n[o'’]?t|can['’]?t) (?:bid|submit|send|show|wake|make)| forget| miss"
_IS_AWAY = r"(?: am|['’]?m) (?:away|asleep|offline|not (?:here|around|back))"
_MORE_WORDS = r"(?: (?!round \d|next|this|buy|on\b)(?:a|[a-z]{2,12})\b){0,5}"  # "by the deadline"
_IF_AWAY = rf"(?:if|in case) i(?:{_FAILS_TO_BID}|{_IS_AWAY}){_MORE_WORDS}"
_IN_RESERVE = rf"(?:{_IF_AWAY}|(?:for )?(?:every|each) round|(?:my )?(?:reserve|backup|default)(?: slip)?)\b"
_SAYS_RESERVE = re.compile(rf"(?i)^(?:bid )?{_IN_RESERVE}[,:]?|\b{_IN_RESERVE}\.?$")
_NEXT_ROUND = re.compile(r"(?i)^(\D{0,20})\bnext round\b|\bnext round\.?$")
_HEADED_BY_A_ROUND = re.compile(r"(?i)\D{0,60}\bround (\d{1,2})(?::| bids?\b)")
_WITHDRAWS = re.compile(r"(?i)(?:please )?(?:cancel|withdraw|remove|delete|clear)\b.{0,20}\b(?:reserve|round \d)")
NOTHING = ("none", "nothing", "withdraw", "cancel", "off")


def typed(match: Match, seat: int, moment: Moment, text: str, reading: Reading) -> Decision:
    """The question for a message that leaves a slip for later. Any other gets nothing from here."""
    if not match.phase.is_sealed:
        return []
    if not reading.slips and _WITHDRAWS.match(text) and reserves.of_seat(match, seat):
        return [posts.which_to_withdraw(visibility.for_seat(match, seat))]
    rest, says_reserve = _SAYS_RESERVE.subn("", text)
    rest = _NEXT_ROUND.sub(rf"\1round {match.round + 1}", rest)
    if rest != text:
        if scan(rest, match.settings).talk:
            return []
        reading = read(rest, match.round, match.settings, meant=True)
    if not reading.slips or not drafts.fits_a_button(reading.slips[0]):
        return []
    heading = _HEADED_BY_A_ROUND.match(text)  # the reader finds no round in a looser slip
    round = int(heading[1]) if heading else reading.round
    if round and (says_reserve or _is_later(match, moment, round)):
        return [_question(match, seat, moment, [round], reading.slips[0])]
    if says_reserve:
        return [_question(match, seat, moment, [EVERY_ROUND, reserves.soonest(match, seat)], reading.slips[0])]
    return []


def _is_later(match: Match, moment: Moment, round: int) -> bool:
    """Just after a deadline, the next round's name is for an ordinary bid."""
    is_closing = match.phase is Phase.BIDDING and match.deadline_passed(moment.sent)
    return round > (match.round + 1 if is_closing else match.round)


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


def by_button(match: Match, moment: Moment, round: int, packed: str) -> Decision:
    slip = drafts.Draft.read("", round, packed).slip
    return reserves.leave(match, match.seat_of(moment.account), moment, round, slip)
