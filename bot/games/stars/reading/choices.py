"""The slips that a message may mean, likeliest first."""

import re
from collections.abc import Iterator, Sequence

from bot.games.stars.reading.corrections import amended
from bot.games.stars.reading.judging import Verdict
from bot.games.stars.reading.mentions import Mention
from bot.games.stars.rules.bids import Slip

Judged = Sequence[tuple[Mention, Verdict]]

_MOST_PARTS = 4
_OR = re.compile(r"\b(?:or|otherwise|else)\b")
_SECOND_THOUGHTS = re.compile(r"\b(?:actually|wait|no|nah|nvm|scratch|instead|mean|make (?:that|it)|final)\b")
_HINTS_AT_BUYING = re.compile(r"\b(?:garnets|buy|buying|(?:extra|more|the|10) sparks(?! on))\b", re.IGNORECASE)
_KEEPS_GARNETS = re.compile(r"\b(?:no|not|sav\w+|keep\w*) (?:\w+ )?(?:garnets|buy)|garnets: no\b", re.IGNORECASE)


def readings(judged: Judged, text: str, round: int) -> list[Slip]:
    meant = [mention for mention, verdict in judged if verdict is Verdict.MEANT]
    possible = [mention for mention, verdict in judged if verdict in (Verdict.MEANT, Verdict.PERHAPS)]
    if not possible:
        return []
    slips = list(_around_a_turn(possible)) or list(_without_a_turn(meant, possible))
    slips.append(_without_round_label(slips[0], round))
    slips.append(_with_the_other_choice_of_purchase(slips[0], judged, text))
    slips = [amended(slip, text) for slip in slips]
    return [slip for place, slip in enumerate(slips) if slip and slip not in slips[:place]]


def merged(mentions: Sequence[Mention]) -> Slip:
    """Where a star comes twice, the later amount stands."""
    bids = dict(pair for mention in mentions for pair in mention.pairs)
    return Slip(bids=bids, buy=any(mention.buy for mention in mentions))


def _without_a_turn(meant: Sequence[Mention], possible: Sequence[Mention]) -> Iterator[Slip]:
    if meant:
        yield merged(meant)
    yield merged(possible)
    # Bids in another sentence may be only a remark: "I have G5 L5. Adding K5 M5".
    purchases = [mention for mention in meant if mention.buy]
    for mention in reversed(possible[-_MOST_PARTS:]):
        if len(mention.pairs) > 1:
            yield merged([mention, *purchases])


def _around_a_turn(mentions: Sequence[Mention]) -> Iterator[Slip]:
    """Both sides of the last "or" or "no wait", if there is one."""
    for place in reversed(range(1, len(mentions))):
        words = mentions[place].since_last
        if mentions[place].pairs and (_OR.search(words) or _SECOND_THOUGHTS.search(words)):
            before = merged(mentions[:place])
            after = merged(mentions[place:])
            yield from _either(before, after) if _OR.search(words) else _revised(before, after)
            return


def _either(before: Slip, after: Slip) -> list[Slip]:
    return [before, after if len(after.bids) > 1 else _with_last_replaced(before, after)]


def _revised(before: Slip, after: Slip) -> list[Slip]:
    buy = before.buy or after.buy
    both = Slip(bids=before.bids | after.bids, buy=buy)
    afresh = Slip(bids=after.bids, buy=buy)
    if len(after.bids) > 1:
        return [afresh, both, before]
    if after.bids.keys() <= before.bids.keys():
        return [both]
    return [_with_last_replaced(before, after), both, afresh]


def _with_last_replaced(before: Slip, after: Slip) -> Slip:
    kept = dict(list(before.bids.items())[:-1])
    return Slip(bids=kept | after.bids, buy=before.buy or after.buy)


def _with_the_other_choice_of_purchase(slip: Slip, judged: Judged, text: str) -> Slip:
    """There are too many ways to ask for sparks, or to turn them down, to be sure of either."""
    is_unsaid = not any(mention.buy for mention, _ in judged) and not _KEEPS_GARNETS.search(text)
    return Slip(bids=slip.bids, buy=is_unsaid and _HINTS_AT_BUYING.search(text) is not None)


def _without_round_label(slip: Slip, round: int) -> Slip:
    """An opening `R3` in round 3 may be only a heading."""
    pairs = list(slip.bids.items())
    if pairs[:1] == [("R", round)]:
        return Slip(bids=dict(pairs[1:]), buy=slip.buy)
    return slip
