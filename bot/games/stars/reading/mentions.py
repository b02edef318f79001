"""Finding the bids in a message that is mostly talk, each with the clause that it stands in."""

import re
from dataclasses import dataclass
from itertools import pairwise

from bot.games.stars.reading.patterns import Piece, pieces
from bot.games.stars.reading.purchases import PURCHASE

_CLAUSE_BREAK = re.compile(
    r"(?<!:)\n|[.!?;()]|(?<!round),| - |\b(?:but|so|because|bc|cuz|since|anyways?)\b", re.IGNORECASE
)
_ONLY_JOINS = re.compile(r"[ &+/-]*+(?:(?:and|plus|then) )?", re.IGNORECASE)  # A5 + B5
_ONLY_LISTS = re.compile(r"[,;] ?(?:and )?", re.IGNORECASE)  # A5, B5
_NEXT_LINE = re.compile(r"[,;]?\n(?:- ?)?")
_OPENS_A_LINE = re.compile(r"(?:^|\n|: )(?:- ?)?\Z")
_SURE_FORMS = ("pair", "worded", "each", "list each", "each after", "buy")
_ALSO_ENGLISH = re.compile(r"b4|[rR][0-9]+|.* a")  # "b4 the close", "R2 hurt", "5 on a star"
_A_WORD_FOLLOWS = re.compile(r" (?!(?:and|please|pls|too|for me)\b)[a-z]{2}", re.IGNORECASE)
_INVITES_A_BID = re.compile(r"\b(?:bid\w*|put\w*|add|place|do|give|gimme|go|going|with|also|and):? \Z", re.IGNORECASE)
_WINDOW = 120
"""How much of a clause is judged, in characters. It keeps the judging linear."""


@dataclass(frozen=True)
class Mention:
    """Bids that stand together, or a purchase."""

    pairs: tuple[tuple[str, int], ...]
    buy: bool
    lead: str
    """The words of its clause before it, in lower case like the rest."""
    tail: str
    """The words of its clause after it."""
    since_last: str
    """Everything between the mention before and this one."""
    until_next: str
    shares_clause: bool
    """With the mention before."""
    is_asked: bool


def mentions_in(text: str) -> list[Mention]:
    found = [piece for piece in pieces(text) if piece.stars or piece.written.startswith(PURCHASE)]
    runs = _runs(text, _without_accidents(text, found))
    ends = [0, *(run[-1].end for run in runs)]
    starts = [*(run[0].start for run in runs), len(text)]
    gaps = [text[end:start].lower() for end, start in zip(ends, starts, strict=True)]
    return [_mention(run, before, after) for run, (before, after) in zip(runs, pairwise(gaps), strict=True)]


def _without_accidents(text: str, found: list[Piece]) -> list[Piece]:
    """Ordinary English is full of letters beside numbers: "top 3 I think", "plan B: 5 more rounds"."""
    kept = []
    for place, piece in enumerate(found):
        neighbours = found[max(0, place - 1) : place] + found[place + 1 : place + 2]
        has_company = any(_keep_company(text, piece, other) for other in neighbours)
        if has_company or _stands_by_itself(text, piece):
            kept.append(piece)
    return kept


def _keep_company(text: str, piece: Piece, other: Piece) -> bool:
    first, second = sorted((piece, other), key=lambda each: each.start)
    side_by_side = not re.search(r"(?!and\b)\b[a-z]{2}", text[first.end : second.start], re.IGNORECASE)
    in_capitals = re.search(r"\b[A-HJ-Z]\b", piece.written) is not None
    if piece.kind == other.kind:
        return side_by_side or in_capitals
    return side_by_side and (in_capitals or not _A_WORD_FOLLOWS.match(text, piece.end))


def _stands_by_itself(text: str, piece: Piece) -> bool:
    runs_on = _A_WORD_FOLLOWS.match(text, piece.end) is not None
    if piece.kind in _SURE_FORMS and not (runs_on and _ALSO_ENGLISH.fullmatch(piece.written)):
        return True
    if runs_on and re.search(r"\b[aiuI]$|^[aiuI] |b4", piece.written):
        return False
    before = _just_before(text, piece)
    return bool(_INVITES_A_BID.search(before) or (not runs_on and re.search(r"\b[A-Z]\b|[0-9][A-Z]", piece.written)))


def _just_before(text: str, piece: Piece) -> str:
    return text[max(0, piece.start - _WINDOW) : piece.start]


def _runs(text: str, found: list[Piece]) -> list[list[Piece]]:
    runs: list[list[Piece]] = []
    for piece in found:
        if runs and _carries_on(text, runs[-1][-1], piece):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def _carries_on(text: str, last: Piece, piece: Piece) -> bool:
    gap = text[last.end : piece.start]
    if "buy" in (last.kind, piece.kind):
        return False
    if _ONLY_JOINS.fullmatch(gap):
        return True
    in_a_column = _NEXT_LINE.fullmatch(gap) and _OPENS_A_LINE.search(_just_before(text, last))
    return last.kind == piece.kind and bool(in_a_column or _ONLY_LISTS.fullmatch(gap))


def _mention(run: list[Piece], before: str, after: str) -> Mention:
    *earlier_clauses, lead = _CLAUSE_BREAK.split(before)
    tail, *_ = _CLAUSE_BREAK.split(after)
    return Mention(
        pairs=tuple(pair for piece in run for pair in piece.pairs),
        buy=run[0].kind == "buy",
        lead=" ".join(lead[-_WINDOW:].split()),
        tail=" ".join(tail[:_WINDOW].split()),
        since_last=before,
        until_next=after,
        shares_clause=not earlier_clauses,
        is_asked=after[len(tail) :].startswith("?"),
    )
