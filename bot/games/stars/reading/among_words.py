"""A message that is more than a slip, or less. It is never placed, but any slip that its writer may mean is offered.

`rewording` makes loose phrases plain, `mentions` finds the bids, `judging` says whose and when each is, and `choices`
puts them together.
"""

import re
from dataclasses import replace

from bot.games.stars.reading import choices, corrections, relative, symbols
from bot.games.stars.reading.judging import Verdict, verdicts
from bot.games.stars.reading.known import Known
from bot.games.stars.reading.mentions import Mention, mentions_in
from bot.games.stars.reading.phrasing import Table
from bot.games.stars.reading.readings import (
    EXAMPLE,
    WHOLE_NUMBERS,
    Reading,
    explained,
    named_twice,
    not_understood,
    unclear,
)
from bot.games.stars.reading.rewording import reworded
from bot.games.stars.reading.scanner import Scan, scan
from bot.games.stars.reading.tidying import tidy
from bot.games.stars.rules.bids import Slip
from bot.games.stars.rules.settings import Settings

_COMMANDS_A_BID = re.compile(r"(?i)bid\b")
_PART_OF_A_SPARK = re.compile(r"(?i)\b[a-z](?: ?[0-9]{1,6}\.[1-9]|[0-9]?%)|[0-9]\.[1-9] on\b")  # tidied, ½ is %
_PAIR = r"\b(?!(?-i:x))[a-z]x?[1-9][0-9]?"  # K5, but not "x2"
_LETTER = r"(?:[b-hj-twyz]|(?-i:[VX])|(?-i:[AIU])(?! (?!(?:gets|to|and|by|for|please|pls)\b)\w))"  # that is no word
_TAKES_A_BID = r"(?:put\w*|add\w*|place|do|doing|go|going|tak\w+|want|gimme|say|think\w*|with|on|for|me)"
_LEADS_IN = r"(?:just|only|also|and|so|then|ok|okay|fine|maybe)"
_SIGNS_OF_A_BID = (
    r"\b(?:bid\w*|sparks?|garnets?|stars?|stakes?|slip|round|i own)\b",
    rf"(?<![\w'.&]){_LETTER}(?![\w'&]|\.[a-z])|\bon [aiuvx]\b",
    r"\b[a-z]\W{1,3}[1-9]\W{1,3}[a-z]\W{1,3}[1-9]|(?-i:[A-Z]{3})\W{1,3}[1-9] each",  # "a 5 i 5", "ABC 4 each"
    rf"{_PAIR}(?:[\s\S]{{0,80}}\b)?[a-z][1-9]|\b[1-9][a-z]\W{{1,3}}(?:and )?[1-9][a-z]\b",  # two bids
    rf"(?:^|[^\w ] ?|\b(?:{_TAKES_A_BID}|{_LEADS_IN}) ){_PAIR}\b",  # not "an M4" or "Audi A4"
    r"(?:^|[^\w ] ?|\b(?:i'?ll|i'?m|just|do|the|with) )(?:same|repeat|copy|redo|run it|like last time)\b(?! \w+ing)",
    r"(?:^|\b(?:i|i'?m|i'?ll|lemme|me|yes|also|i want to|like to),? )(?:buy|purchas)|[,.] buying",
)
_SIGN_OF_A_BID = re.compile("|".join(_SIGNS_OF_A_BID), re.IGNORECASE)
"""Talk with none of these holds a slip only by accident: "I get 2 and u get 1"."""
_MOST_WORDS_AROUND_A_MISTAKE = 4
_NOT_COUNTED = "Noted as diary, and not counted as a bid. To bid, start with `bid`."


def read(message: str, table: Table, meant: bool) -> Reading:
    message = symbols.without_faces(message)
    text = tidy(message, keep_question_marks=True).text
    if corrections.is_correction(text):
        return _correction(text, table)
    plain = reworded(text, table)
    as_written = scan(message, table.settings)
    found = scan(plain, table.settings)
    insists = meant or _COMMANDS_A_BID.match(text) is not None
    if as_written.buys and as_written.stray_numbers and not as_written.talk:  # "buy 20 sparks"
        return unclear(as_written)
    if _is_garbled(found, table.settings):
        return unclear(found)
    mentions = mentions_in(plain)
    judged = list(zip(mentions, verdicts(mentions, table), strict=True))
    slips = choices.readings(judged, text, table.round)
    if as_written.talk and not (insists or _SIGN_OF_A_BID.search(text)):
        return _diary(as_written, judged if re.search(_PAIR, text, re.IGNORECASE) else [])
    if slips and (insists or not _is_only_a_remark(slips[0], found, table.settings)):
        return _offer(slips, mentions, found)
    if relative.is_only_a_repeat(plain):  # it is still in words, so there was nothing to put in its place
        return Reading("explain", note=f"You made no bids then, so there are none to repeat. {EXAMPLE}")
    if insists or (found.starts_with_bid_word and found.strays and not found.talk):
        return unclear(found)
    return _diary(as_written, judged)


def _is_garbled(found: Scan, settings: Settings) -> bool:
    """Only stars and numbers, which don't pair up. Offering some of them would be a guess."""
    if found.talk or not found.strays:
        return False
    if len(found.pairs) > 1:
        could_be_bids = [number for number in found.stray_numbers if abs(float(number)) <= settings.star_maximum]
        return bool(could_be_bids) or found.fraction
    return bool(found.pairs or (found.stray_numbers and found.stray_letters))


def _is_only_a_remark(slip: Slip, found: Scan, settings: Settings) -> bool:
    """One amount that no round allows, deep in talk, is somebody's stake: "12 on K and still not mine"."""
    too_much = len(slip.bids) == 1 and slip.total > settings.star_maximum
    return too_much and len(found.talk) > _MOST_WORDS_AROUND_A_MISTAKE


def _offer(slips: list[Slip], mentions: list[Mention], found: Scan) -> Reading:
    if _PART_OF_A_SPARK.search(found.text):
        return explained(WHOLE_NUMBERS, found)
    if len(mentions) == 1 and (twice := named_twice(list(mentions[0].pairs))):
        return explained(twice, found)
    note = "There is more in that message than a slip."
    if not found.talk:
        note = "Check that I read that as you meant it."
    left_out = not_understood(found, slips[0])
    return Reading("offer", tuple(slips), note=left_out or note, left_out=left_out)


def _correction(text: str, table: Table) -> Reading:
    """A change to the open offer, or to bids that may be replaced. Any others are final."""
    known = table.known
    mentions = mentions_in(reworded(text, replace(table, known=Known())))  # here, "G to 3" is no stake
    judged = zip(mentions, verdicts(mentions, table), strict=True)
    said = choices.merged([mention for mention, verdict in judged if verdict is not Verdict.REJECTED])
    earlier = known.offered.bids or (known.placed if table.settings.replace_slips else {})
    changed = corrections.amended(Slip(bids={**earlier, **said.bids}, buy=known.offered.buy or said.buy), text)
    if earlier and changed.bids and changed.bids != earlier:
        return Reading("offer", (changed,), note="I made that change to your last slip.")
    if known.offered:
        return Reading("explain", note="An offer counts only if you tap it. Leave it, and send the slip that you want.")
    if known.placed and table.settings.replace_slips:
        return Reading("explain", note="To change your bids, send the whole new slip.")
    if known.placed and changed.bids and changed.bids.keys().isdisjoint(known.placed):
        return Reading("offer", (changed,), note="A placed bid is final, so this would be as well as your others.")
    if known.placed:
        return Reading("explain", note="A placed bid is final. If it was a mistake, ask the hosts.")
    if changed:
        return Reading("offer", (changed,), note="You have no bids this round to change, so this would be new.")
    return Reading("explain", note=f"You have no bids this round to change. {EXAMPLE}")


def _diary(found: Scan, judged: choices.Judged) -> Reading:
    """The writer is told if something of their own was like a bid. Gossip needs no answer."""
    own_bids = any(mention.pairs and verdict is not Verdict.SOMEBODY_ELSE for mention, verdict in judged)
    only_stars = len(found.stray_letters) > 1 and len(found.talk) < len(found.stray_letters)
    if own_bids or only_stars or found.set_aside:
        return Reading("diary", note=_NOT_COUNTED)
    return Reading("diary")
