"""Taking a message apart into bids, totals, round numbers and talk. `slips` judges what is found."""

import re
from dataclasses import dataclass, field

from bot.games.stars.reading.patterns import Piece, pieces, value_of
from bot.games.stars.reading.tidying import tidy
from bot.games.stars.rules.settings import Settings

_LIKE_A_BID = re.compile(r"\b[a-z][ :=-]{0,3}[0-9]|[0-9] (?:on )?[a-z]\b|\bbuy\b", re.IGNORECASE)
_ROUND_OR_STAR = re.compile(r"[rR] ?[0-9]+")
_SIGN_AFTER_AMOUNT = re.compile(r"[0-9](?: -| ?= ?| ?-> ?)$")
_PLUS_BID = re.compile(r"\b[A-Za-z] ?\+[0-9]")
_MINUS_BID = re.compile(r"\b[A-Za-z] ?-[0-9]")

# In characters.
_LOOK_AROUND = 6
_LONGEST_STRAY = 8

_DOUBTS = {
    "shared": "I took that amount to be for each of those stars.",
    "shared first": "I took that amount to be for each of those stars.",
    "zero": "I read a zero as the letter O.",
}


@dataclass
class Scan:
    text: str
    set_aside: bool = False
    """Whether struck-out or quoted text held something like a bid."""
    pairs: list[tuple[str, int]] = field(default_factory=list)
    buys: int = 0
    totals: list[int] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    talk: list[str] = field(default_factory=list)
    stray_letters: list[str] = field(default_factory=list)
    stray_numbers: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    question: bool = False
    runs: int = 0
    """Stretches of slip, with talk between them."""
    before_slip: str = ""
    starts_with_bid_word: bool = False
    starts_with_slip: bool = False
    slip_stands_alone: bool = False
    """Whether the message opens with a slip that has its line or sentence to itself."""
    round_or_star: int | None = None
    """The place among the pairs of an `R3` that opens the slip or stands in brackets."""
    label_is_certain: bool = False
    buy_may_be_verb: bool = False
    """As in "buy star A for 5"."""
    after_numbers: list[str] = field(default_factory=list)
    """The stars that follow their amounts with no "on", as they were written."""

    @property
    def strays(self) -> bool:
        return bool(self.stray_letters or self.stray_numbers)

    @property
    def fraction(self) -> bool:
        return any(not number.isdigit() for number in self.stray_numbers)


def scan(text: str, settings: Settings) -> Scan:
    tidied = tidy(text)
    found = Scan(tidied.text, set_aside=any(map(_LIKE_A_BID.search, tidied.left_out)), question=tidied.is_question)
    if tidied.left_out:
        found.doubts.append("I left out the text that was struck out or quoted.")
    kinds = set[str]()
    in_run = False
    for piece in pieces(found.text):
        kinds.add(piece.kind)
        is_first = not (found.talk or found.pairs or found.buys or found.strays)
        if piece.kind in ("bid", "buy") and is_first:
            found.starts_with_bid_word = True
        if (piece.stars or piece.kind == "buy") and not in_run:
            if not found.runs:
                found.before_slip = found.text[: piece.start]
                found.starts_with_slip = is_first
            found.runs += 1
            in_run = True
        if piece.stars:
            _add_bids(found, piece)
        elif piece.kind == "buy":
            _add_purchase(found, piece, settings)
        elif piece.kind == "talk":
            found.talk.append(piece.written.lower())
            in_run = False
        else:
            _add_other(found, piece)
    if _PLUS_BID.search(found.text) and _MINUS_BID.search(found.text):
        found.doubts.append("A bid can't be lowered, so I read every amount as one to add.")
    if "spaced pair" in kinds and "spaced first" in kinds:
        found.doubts.append("Some amounts come before their stars and some after.")
    return found


def _add_other(found: Scan, piece: Piece) -> None:
    number = piece.number or piece.other_number
    if piece.kind == "mark" and piece.written in "\n.!" and found.pairs and not found.talk:
        found.slip_stands_alone = True
    elif piece.kind == "letter":
        found.stray_letters.append(piece.written.upper())
    elif piece.kind == "number":
        found.stray_numbers.append(piece.written[:_LONGEST_STRAY])
    elif piece.kind == "round" and number:
        found.rounds.append(value_of(number))
    elif piece.kind in ("total", "sum"):
        found.totals.append(value_of(number))


def _add_purchase(found: Scan, piece: Piece, settings: Settings) -> None:
    found.buys += 1
    for said, right in ((piece.number, settings.buy_sparks), (piece.other_number, settings.buy_price)):
        if said and value_of(said) != right:
            found.stray_numbers.append(said)


def _add_bids(found: Scan, piece: Piece) -> None:
    before = found.text[max(0, piece.start - _LOOK_AROUND) : piece.start]
    after = found.text[piece.end : piece.end + _LOOK_AROUND]
    is_first = not found.pairs
    bracketed = before.endswith(("(", "[")) and after.startswith((")", "]"))
    if _ROUND_OR_STAR.fullmatch(piece.written) and (is_first or bracketed) and not found.rounds:
        found.round_or_star = len(found.pairs)
        found.label_is_certain = after.lstrip(" ").startswith(":")
    if is_first and before.lower().endswith("buy "):
        found.buy_may_be_verb = True
    if piece.kind in ("pair", "amount first") and _is_small_among_capitals(piece.stars[0], before, after):
        found.doubts.append(f"I read that small {piece.stars[0]} as star {piece.stars[0].upper()}.")
    if piece.kind in ("amount first", "spaced first"):
        found.after_numbers += piece.stars
    if not is_first and _SIGN_AFTER_AMOUNT.search(before):
        found.doubts.append("I read the sign between those bids as a comma.")
    if piece.kind in _DOUBTS:
        found.doubts.append(_DOUBTS[piece.kind])
    found.pairs += piece.pairs


def _is_small_among_capitals(star: str, before: str, after: str) -> bool:
    """As in `A5 x2` or `d2 A5`, for "times" or "day". A phone makes `A5 b3` by itself."""
    follows_one = star in "xr" and re.search(r"[A-Z][0-9]+,? ?$", before)
    precedes_one = star.islower() and re.match(r"\W{1,3}[A-Z] ?[0-9]", after)
    return bool(follows_one or precedes_one)
