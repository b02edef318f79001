"""Bids that depend on the match: the most allowed, a stake to reach, an earlier slip."""

import re

from bot.games.stars.reading.patterns import value_of
from bot.games.stars.reading.phrasing import (
    AMOUNT,
    BARE_STAR,
    LIST,
    NO_AMOUNT_OF_ITS_OWN,
    ON,
    OPEN_LIST,
    Rewording,
    Table,
    stars_in,
    written,
)

_MOST = r"max(?:imum|ing|ed)?|all[ -]in|full send|most i can|as (?:much|many) as (?:i can|possible)"
_MAX = rf"\b(?:{_MOST})\b(?: out| bids?| sparks)?"
_NO_ARTICLE = r"(?!(?:(?<=there )|(?<=have )|(?<=[ie']s ))(?-i:a) max)"  # "is there a max"
_REPEAT = (
    r"(?:\b(?:same|ditto|repeat\w*|copy|redo|do(?= what)|run back|re-?run)|^(?:just )?like)"
    r"(?: (?:exact|paste|bids?|thing|slip|stars|as|my|the|from|of|in|what|i|did)){0,5}"
)
_ITS_BIDS = r"(?:'?s)?(?: bids?| slip)?"
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_ORDINAL = "|".join(_ORDINALS)


def _most(found: re.Match[str], table: Table) -> str:
    most = table.settings.star_maximum
    return written({star: most - table.counted_in(star) or most for star in stars_in(found)})


def _up_to(found: re.Match[str], table: Table) -> str:
    wanted = value_of(found["number"])
    stakes = {star: table.known.stakes.get(star, 0) + table.counted_in(star) for star in stars_in(found)}
    return written({star: wanted - stake if wanted > stake else wanted for star, stake in stakes.items()})


def _doubled(found: re.Match[str], table: Table) -> str:
    stakes = table.known.stakes
    return written({star: stakes[star] for star in stars_in(found) if star in stakes}) or found[0]


def _owned(found: re.Match[str], table: Table) -> str:
    return ", ".join(table.known.owned) or found[0]


def _as_before(found: re.Match[str], table: Table) -> str:
    named = found.groupdict().get("round")
    round = table.round - 1
    if named:
        round = _ORDINALS.index(named.lower()) + 1 if named.isalpha() else int(named)
    return written(table.known.earlier.get(round, {})) or found[0]


def _stars_as_before(found: re.Match[str], table: Table) -> str:
    return ", ".join(table.known.earlier.get(table.round - 1, {})) or found[0]


REWORDINGS = (
    Rewording(
        "same stars as last round, 4 each",
        "G, L, 4 each",
        r"\bsame (?:\w+ )?stars(?: as (?:last \w+|before))?(?=,? (?:but |with )?\w+ (?:on )?each\b)",
        _stars_as_before,
    ),
    Rewording("G 8 total", "G3", rf"(?P<stars>{BARE_STAR}) {AMOUNT} (?:in )?total\b(?!:? [0-9])", _up_to),
    Rewording(
        "repeat my round 2 bid", "G2 L3", rf"{_REPEAT} (?:round |r)(?P<round>[0-9]{{1,2}})\b{_ITS_BIDS}", _as_before
    ),
    Rewording("same as my second round", "G2 L3", rf"{_REPEAT} (?P<round>{_ORDINAL}) (?:round|bid|slip)\b", _as_before),
    Rewording(
        "same as last round",
        "G2 L3",
        rf"(?:{_REPEAT} (?:(?:last|previous|prev)(?: round| time)?{_ITS_BIDS}|before|again|yesterday)|\brun it back)"
        r"\b(?! (?:year|season|game|night|week))"
        rf"|\blast (?:round{_ITS_BIDS}|bids?|slip) again\b|^(?:the )?same(?: bids?| slip)(?: please| pls)?\W?$",
        _as_before,
    ),
    Rewording(
        "everything I own",
        "G, L",
        r"\b(?:everything|(?:(?:all|each|every|both)(?: of)? )?(?:the )?(?:(?!on )\w+ )?(?:stars?|ones))"
        r" i (?:\w+ )?(?:own|have|hold)\b"
        r"|\b(?:(?:all|each|both)(?: \w+)?(?: of)? )?my (?:\w+ )?stars\b(?! ?(?:are|:))",
        _owned,
    ),
    Rewording("double my stake on G", "G5", rf"\bdoubl(?:e|ing) (?:my stakes? (?:on|in) )?{OPEN_LIST}", _doubled),
    Rewording("max on R and G", "R5 G5", rf"{_MAX}:? (?:{ON} )?{OPEN_LIST}{NO_AMOUNT_OF_ITS_OWN}", _most),
    Rewording(
        "R and G maxed", "R5 G5", rf"{_NO_ARTICLE}{LIST}[,:]? (?:(?:to|at|the|all|both|gets?) ){{0,2}}{_MAX}", _most
    ),
    Rewording(
        "my G up to 8",
        "G3",
        rf"{LIST} (?:both |all |each )?(?:up |stake |from [0-9]{{1,2}} )?to (?:a total of )?{AMOUNT}",
        _up_to,
    ),
)


def is_only_a_repeat(text: str) -> bool:
    """Whether the whole message asks for an earlier round's bids again."""
    words = text.lower().strip(" .!")
    return "round" in words and any(re.fullmatch(each.regex, words) for each in REWORDINGS if each.reword is _as_before)
