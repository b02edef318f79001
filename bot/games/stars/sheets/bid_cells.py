"""Cells that a log and a sheet of totals read alike: players' names, remarks and blanks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.game import Player, Refusal
from bot.games.stars.rules.settings import PLAYERS
from bot.games.stars.sheets.headings import REMARKS, few, shown, shown_row
from bot.games.stars.sheets.labels import is_label
from bot.text import clean

BLANKS = {"", "-", "–", "—"}
_LIKE_A_BID = re.compile(r"(?i)[0-9]|buy|bought|purchas")
_LIKE_A_PURCHASE = re.compile(r"(?i)buy|bought|purchas")
_ASIDE = re.compile(
    r"(?:(?:discord|user|player|response|respondent|submission) ?)?(?:id|#|handle|tag)|(?:discord )?user ?name|discord"
    r"|e-?mail(?: address)?|(?:start|completion|last modified|submission) time|submitted(?: at| on)?|no\.|seat|team"
)
"""What a form or a roster records about each row."""
_EMAIL_OR_MOMENT = re.compile(
    r"(?i)[^@\s]+@[^@\s]+\.\w+|(?:[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}|[0-9]{1,2}:[0-9]{2})[-+:.0-9 a-z]*"
)
_FORMULA_GUARD = re.compile(r"^'(?='*(?:[-=+@]|[0-9]{12,}$))")
"""What an export puts before a name that a spreadsheet would run or round."""
_SEAT_LABEL = re.compile(r"(?i)seat [0-9]{1,2}: *(.+)")


def is_aside(heading: str) -> bool:
    """Whether a heading says that its column holds no bids."""
    return heading in REMARKS or bool(_ASIDE.fullmatch(heading))


def is_remark(heading: str, cell: str) -> bool:
    """Whether a cell in a column that we don't know can be passed over: not if it may be a bid or a purchase."""
    if is_aside(heading) or _EMAIL_OR_MOMENT.fullmatch(cell):
        return True
    if cell.isdigit() and (heading in ("sparks", "score", "rank", "spent") or is_label(heading)):
        return True
    is_word = len(heading) > 1
    return is_word and not _LIKE_A_BID.search(f"{heading} {cell}")


def passed_over(title: str, cells: Sequence[str], kind: str = "column") -> str:
    """A warning that quotes whichever cell is likeliest to matter."""
    purchases = [cell for cell in cells if _LIKE_A_PURCHASE.search(cell)]
    example = (purchases or cells)[0]
    name = f"the {kind} {shown(title)}" if title else f"a {kind} with no heading"
    return f"I passed over {name}, which holds the likes of {shown(example)}."


def player_name(cell: str, beside: Sequence[str] = ()) -> str:
    if not cell:
        raise Refusal(f"The player's name is missing for {shown_row(beside)}. Fill it in, or remove that.")
    return clean(_FORMULA_GUARD.sub("", cell))


def seat_label(seat: int, name: str) -> str:
    """A name that can't be taken for a heading, even if the player is called Round or Total."""
    return f"seat {seat + 1}: {name}"


def name_in_label(cell: str) -> str | None:
    label = _SEAT_LABEL.fullmatch(clean(cell))
    return label[1] if label else None


def players_named(names: Iterable[str]) -> list[Player]:
    """In alphabetical order. Names that differ only in case are one player, under the commonest spelling."""
    spellings: dict[str, str] = {}
    for name, _ in Counter(sorted(names)).most_common():
        spellings.setdefault(name.casefold(), name)
    if len(spellings) not in PLAYERS:
        found = f": {few(map(shown, spellings.values()))}" if spellings else ""
        raise Refusal(
            f"A match has {PLAYERS[0]} to {PLAYERS[-1]} players, and this sheet has {len(spellings)}{found}. "
            "Check the names."
        )
    return [Player(account=None, name=spellings[folded]) for folded in sorted(spellings)]
