"""Loose ways to write a bid, each put into the plain form that `patterns` reads. They are only ever offered."""

import re
from functools import partial

from bot.games.stars.reading import purchases, relative
from bot.games.stars.reading.patterns import value_of
from bot.games.stars.reading.phrasing import (
    AMOUNT,
    LIST,
    NO_AMOUNT_OF_ITS_OWN,
    ON,
    OPEN_LIST,
    STAR,
    UNPAIRED_STAR,
    Rewording,
    Table,
    stars_in,
    written,
)

_AMOUNTS = r"(?<![\w.])(?P<numbers>[0-9]{1,2}(?:(?:,? and |, ?|[/ -])[0-9]{1,2}){1,9})\b"
_EACH = r"(?:each|apiece|a piece|a pop|ea|per star|all|both)\b"
_FEW_WORDS = r"(?:(?!garnet|round|hour|min|day|people|player|and\b|or\b)[a-z']{2,12} ){0,3}"
_WORDS_WITHOUT_A_STAR = r"(?:[ ,.]{1,2}(?:[a-z']{2,12}|i|a)\b){0,12}[ ,.]{1,2}"


def _each(found: re.Match[str], table: Table) -> str:
    return written(dict.fromkeys(stars_in(found), value_of(found["number"])))


def _shared(found: re.Match[str], table: Table) -> str:
    """One amount for several stars is for each of them, unless it is too much for one and splits evenly."""
    stars = stars_in(found)
    amount = value_of(found["number"])
    if amount > table.settings.star_maximum and amount % len(stars) == 0:
        amount //= len(stars)
    return " and ".join(f"{amount} on {star}" for star in stars)


def _split(found: re.Match[str], table: Table) -> str:
    stars = stars_in(found)
    share, left_over = divmod(value_of(found["number"]), len(stars))
    return found[0] if left_over else written(dict.fromkeys(stars, share))


def _in_order(found: re.Match[str], table: Table) -> str:
    stars = stars_in(found)
    amounts = [int(amount) for amount in re.findall("[0-9]+", found["numbers"])]
    return written(zip(stars, amounts, strict=True)) if len(stars) == len(amounts) else found[0]


def _same_amount(found: re.Match[str], table: Table) -> str:
    return f"{found['first']} {_each(found, table)}"


def _on_that_star(found: re.Match[str], table: Table) -> str:
    return f"{found['words']}. {_each(found, table)}"


def _round(found: re.Match[str], table: Table) -> str:
    number = int(found["number"] or found["label"])
    return f"round {number}" if number <= table.round + 1 else found[0]


_SPELLINGS = (
    Rewording("C5 (total 10)", "C5", r" ?\((?:[a-z ]{1,16}[0-9]{1,3}|[0-9]{1,3} [a-z]{2}[a-z ]{1,16})\)", ""),
    Rewording("in R2", "in round 2", r"(?<=\bin )r(?P<number>[0-9]{1,2})\b|\br(?P<label>[0-9]{1,2})(?=:)", _round),
    Rewording("a 2:1 or 3v2", "that or that", r"\b(?:a )?[0-9]+[:vx][0-9]+\b|\b(?-i:a) [0-9]+[/-][0-9]+", "that"),
    Rewording("a 5 on K", "5 on K", rf"(?<![0-9] on )\b(?-i:a) (?=[0-9] {ON} [a-z]\b)", ""),
    Rewording("a fiver on K", "5 on K", r"\b(?:a )?fivers?\b", "5"),
    Rewording("a couple on K", "2 on K", r"\ba couple(?= (?:more |sparks )?on\b)", "2"),
    Rewording("K5 n M3", "K5 and M3", r"(?-i:(?:(?<=[A-Z][0-9])|(?<=on [A-Z])) n (?=[A-Z]|[0-9] on))", " and "),
    Rewording("5on K", "5 on K", r"(?<=\b[0-9]) ?(?:on|om|ob|pn) (?=[b-hj-z]\b|(?-i:[AI])\b)", " on "),
    Rewording("K/5", "K5", rf"(?<!on )(?P<stars>{STAR})(?:[./,]| ?> ?)(?=[0-9]\b(?![/.,][0-9]| each))", r"\g<stars>"),
)
_SHARED_AMOUNTS = (
    Rewording("A, B and C: 5, 3, 2", "A5 B3 C2", rf"{LIST}[ \n:=,-]{{1,3}}(?:[a-z]{{2,8}}:? )?{_AMOUNTS}", _in_order),
    Rewording("5/3/2 on A/B/C", "A5 B3 C2", rf"{_AMOUNTS} {ON} {OPEN_LIST}", _in_order),
    Rewording(
        "10 between A and B",
        "A5 B5",
        rf"{AMOUNT} (?:(?:split|spread|evenly|equally) ){{0,2}}(?:between|across|over|among) {LIST}",
        _split,
    ),
    Rewording(
        "5 apiece on P and X",
        "P5 X5",
        rf"{AMOUNT} (?:{ON} )?{_EACH}(?: (?:{ON}|of|these)\b){{0,2}}[:,]?[ \n](?:{OPEN_LIST})",
        _each,
    ),
    Rewording(
        "P, X and R. 5 each",
        "P5 X5 R5",
        rf"{LIST}[ \n.,:=-]{{1,3}}{_FEW_WORDS}{AMOUNT} (?:{ON} )?{_EACH}",
        _each,
    ),
    Rewording(
        "P and X look free so 5 on both",
        "P5 X5",
        rf"(?=(?-i:[A-Z])(?:,| and) (?-i:[A-Z])\b){LIST}{_WORDS_WITHOUT_A_STAR}{AMOUNT} (?:{ON} )?{_EACH}",
        _each,
    ),
    Rewording("P and X both at 5", "P5 X5", rf"{LIST},? {_EACH} (?:(?:{ON}|gets?|with) )?{AMOUNT}", _each),
    Rewording(
        "4 on P, same on X",
        "4 on P X4",
        rf"(?P<first>{AMOUNT} {ON} {STAR}),?[ \n](?:and )?(?:the )?same {ON} {OPEN_LIST}",
        _same_amount,
    ),
)
_WORDS_BETWEEN = (
    Rewording(
        "4 of them towards K and L",
        "4 on K and 4 on L",
        rf"(?<!\b[b-hj-z] ){AMOUNT} {_FEW_WORDS}{ON} ?(?<![a-z]){OPEN_LIST}{NO_AMOUNT_OF_ITS_OWN}",
        _shared,
    ),
    Rewording(
        "K and L can have 3",
        "K3 L3",
        rf"{LIST} (?:(?:up )?by|gets?(?: another| a)?|can (?:have|get)|another|@|w/|for|at|with) ?{AMOUNT}"
        r"(?= ?(?:$|[^\w ]|\n|[a-z]\b|(?:and|please|pls|then|too|this)\b))",
        _each,
    ),
    Rewording(
        "C is at risk so 4 there",
        " is at risk so . C4",
        rf"{UNPAIRED_STAR}(?P<words>{_WORDS_WITHOUT_A_STAR}){AMOUNT} (?:there|(?:on|to|for) (?:it|that))\b",
        _on_that_star,
    ),
    Rewording(
        "K is getting 4",
        "K4",
        rf"{UNPAIRED_STAR}[,:]? "
        r"(?:(?!(?:is [0-9]|worth|above|size|has|had|was|costs?|top|at|and|or|of)\b)[a-z']{1,12}:? ){1,4}"
        rf"(?=[1-9]\b|one|two|three|four|five){AMOUNT}(?=$|[,.!\n]| and\b| from me)",
        _each,
    ),
)

# Each is applied to the whole text in turn, so a longer form comes before any shorter one inside it.
REWORDINGS = (*_SPELLINGS, *purchases.REWORDINGS, *relative.REWORDINGS, *_SHARED_AMOUNTS, *_WORDS_BETWEEN)
_COMPILED = [(re.compile(each.regex, re.IGNORECASE), each) for each in REWORDINGS]


def reworded(text: str, table: Table) -> str:
    for regex, rewording in _COMPILED:
        text = regex.sub(partial(rewording.applied, table=table), text)
    return text
