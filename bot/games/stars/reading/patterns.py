"""The pieces that a message can be made of, each with an example.

White space is collapsed first and every repeat in a bid is bounded, which keeps the scan linear.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = _COUNTING.split()

_WORD_START = r"(?<![^\W\d_])"
_WORD_END = r"(?![^\W\d_]|')"
_APART = r"(?![a-z0-9])"
_LINE_END = r"(?=[.!]?(?:$|\n))"

_DIGITS = r"(?<![0-9.])[0-9]{1,6}(?:\.0{1,2})?(?![0-9]|\.[0-9])"  # 5 or 5.0, but no part of 2.5
SPELLED_OUT = "|".join(_NUMBER_WORDS)
_WHOLE_NUMBER = rf"(?:{_DIGITS}|\b(?:{SPELLED_OUT})\b)"
_NUMBER = rf"(?P<number>{_WHOLE_NUMBER})"
_OTHER_NUMBER = rf"(?P<other_number>{_WHOLE_NUMBER})"  # a pattern can't use a group's name twice
_SPARKS = r"(?: ?sparks?\b)?"
_AMOUNT = rf"{_NUMBER}{_SPARKS}"

_LETTER = rf"{_WORD_START}(?<!')[a-z]{_WORD_END}"
_STAR_WORD = r"(?:stars? )?"
_STAR = rf"(?P<stars>{_LETTER})"
_STAR_LIST = rf"{_STAR_WORD}(?P<stars>{_LETTER}(?:(?:,? and |,? ?& ?|, ?| ?/ ?| ){_LETTER}){{1,25}})"

_JOIN = r"(?: ?(?:->|=>|[:=+]) ?| - |- ?| (?:for|gets|with|at) | )"  # between a star and its amount
_ON = r" (?:on|onto|to|for|in|into|at) "  # between an amount and its star


class Pattern(NamedTuple):
    kind: str
    example: str
    """A message that this pattern reads whole, and that no earlier one takes."""
    regex: str


# The order matters: at each place in a message, the first pattern that fits is taken.
PATTERNS = (
    # Words about the slip. These come first, so that their numbers are not read as amounts.
    Pattern(
        "round",
        "for round 3",
        rf"(?:for |in )?(?:(?:round|rnd|rd) ?{_NUMBER}|this round\b)|r{_OTHER_NUMBER}(?= bids?\b)",
    ),
    Pattern(
        "total",
        "for a total of 12",
        rf"(?:for a |in )?total(?: of| is)? ?[:=-]? ?{_AMOUNT}|{_OTHER_NUMBER}{_SPARKS} (?:in )?total\b",
    ),
    Pattern("bid", "I bid", r"(?:i )?bids?\b(?!')|bid(?=[a-z][0-9])"),
    Pattern(
        "buy",
        "buy 10 sparks for 3 garnets",
        rf"buy\b(?: (?:(?:{_NUMBER}|some|the|more|extra) )?sparks\b)?(?: (?:for|with) {_OTHER_NUMBER} garnets?\b)?",
    ),
    # Bids. A longer form comes before any shorter one that it starts with.
    Pattern("each", "3 each on A, B and C", rf"{_AMOUNT}(?: each(?:{_ON}|:? )|{_ON}each(?: of)?:? ){_STAR_LIST}"),
    Pattern("list each", "3 on A and B each", rf"{_AMOUNT}{_ON}{_STAR_LIST} each\b"),
    Pattern("each after", "A and B 3 each", rf"{_STAR_LIST},?{_JOIN}{_AMOUNT} (?:on )?each\b"),
    Pattern("times", "A x5", rf"{_STAR_WORD}(?P<stars>{_WORD_START}[a-z])(?:x ?|(?-i: x ?)){_NUMBER}{_APART}"),
    Pattern(
        "times first",
        "5 x A",
        rf"{_NUMBER}(?:x ?| x )(?P<stars>[a-z]){_WORD_END}(?![0-9])(?! ?[0-9]{{1,6}}(?![0-9]| ?x))",
    ),
    Pattern("pair", "A5", rf"{_STAR_WORD}{_STAR}{_NUMBER}(?:(?=[a-z][0-9])|{_SPARKS}{_WORD_END})"),
    Pattern(
        "spaced pair",
        "star A: 5 sparks",
        rf"{_STAR_WORD}(?<![0-9]){_STAR}(?:{_JOIN}| ?\((?=[0-9]{{1,6}}\))){_AMOUNT}{_APART}",
    ),
    Pattern("shared", "A, B and C 3", rf"{_STAR_LIST}{_JOIN}{_AMOUNT}{_APART}{_LINE_END}"),
    Pattern("shared first", "3 on A and B", rf"{_AMOUNT}{_ON}{_STAR_LIST}{_LINE_END}"),
    Pattern("zero", "05", r"(?<![a-z0-9.])0(?P<number>[1-9])(?![a-z0-9]|\.[0-9])"),  # a slip of the finger for O5
    Pattern("worded", "five sparks on A", rf"(?<!-){_AMOUNT}(?: more)?{_ON}{_STAR_WORD}{_STAR}(?![0-9])"),
    Pattern("amount first", "5A", rf"(?<!-){_NUMBER}{_STAR}"),
    Pattern("spaced first", "5 A", rf"(?<![a-z-]){_AMOUNT}(?: ?(?:->|[:=-]) ?| ){_STAR_WORD}{_STAR}(?![0-9])"),
    # What is left once no bid fits. The last pattern takes anything.
    Pattern("sum", "= 12", rf"= ?{_AMOUNT}(?: total\b)?{_APART}|\({_OTHER_NUMBER}{_SPARKS}\)"),
    Pattern(
        "filler",
        "thank you",
        r"(?:and|plus|then|also|please|pls|plz|thanks|thank you|thanx|thx|ty|tysm|cheers|hi|hello|hey)\b(?!')",
    ),
    Pattern("number", "2.5", r"-?[0-9]+(?:\.[0-9]+)?"),
    Pattern("letter", "B", rf"(?!(?:i|a) [a-z]{{2}})(?:{_LETTER})|(?:i|a)(?= and\b)"),  # not "I think" or "a plan"
    Pattern("mark", ",", r"[\n,;:.!/&+()\[\]{}=\"'-]"),
    Pattern("talk", "nervous", r"[^\W\d_]+(?:'[a-z]+)?|."),
)
_COMPILED = {pattern.kind: re.compile(pattern.regex, re.IGNORECASE) for pattern in PATTERNS}
_ONE_LETTER = re.compile(r"\b\w\b")


class Piece(NamedTuple):
    kind: str
    written: str
    start: int
    end: int
    stars: list[str]
    """In the case that they were written in. Only a bid has any."""
    number: str
    other_number: str

    @property
    def pairs(self) -> list[tuple[str, int]]:
        return [(star.upper(), value_of(self.number)) for star in self.stars]


def pieces(text: str) -> Iterator[Piece]:
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        piece = _piece_at(text, position)
        yield piece
        position = piece.end


def _piece_at(text: str, position: int) -> Piece:
    for kind, regex in _COMPILED.items():
        if match := regex.match(text, position):
            parts = match.groupdict("")
            stars = ["O"] if kind == "zero" else _ONE_LETTER.findall(parts.get("stars", ""))
            return Piece(kind, match[0], *match.span(), stars, parts.get("number", ""), parts.get("other_number", ""))
    raise AssertionError("the last pattern takes any character")


def value_of(written: str) -> int:
    if written[0].isdigit():
        return int(float(written))
    # As the patterns match: `lower` would miss a dotless i.
    return next(number for number, word in enumerate(_NUMBER_WORDS) if re.fullmatch(word, written, re.IGNORECASE))
