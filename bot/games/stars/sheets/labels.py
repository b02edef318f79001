"""Rows and columns that hold no bids, such as sums and remarks, told by their names and by what they hold."""

import re
from collections.abc import Mapping, Sequence

from bot.games.stars.sheets.headings import REMARKS, heading, shown

Stakes = Mapping[str, int]
BLANKS = {"", "-", "–", "—"}
SUM = "the sum of the others"
HIGHEST = "the highest of the others"

_SUMMING = (
    r"(?:sub)?totals?|sums?|highest|lowest|maximum|minimum|average|avg|median|sizes?|slots|capacity|bidders"
    r"|summe|gesamt|somme|suma|soma|totale|totaal|итого|всего|сумма|合計|合计|합계|σ|∑"
)
_ALSO_NAMES = (
    r"max|min|top|high|low|best|mean|count|all|everyone|overall|combined|check|slot|pot|reach|rank|score"
    r"|winners?|winning|owners?|owned|leaders?|leading|cutoff|threshold|number|spent|remaining|left"
)
_COUNTED = r"bids?|stakes?|sparks|amounts?"
_FILLING = (
    r"stars?|players?|rounds?|r?[0-9]+|grand|sub|running|current|final|placed|each|of|per|the|by|on|in|for|so|far|no"
)
_FEWEST_SUMMED = 2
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


def _words(name: str) -> list[str]:
    return re.findall(r"[\w∑]+", heading(name))


def _has(name: str, pattern: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in _words(name))


def may_be_label(name: str) -> bool:
    """`Max` may be a player, or the highest bid."""
    telling = f"{_SUMMING}|{_ALSO_NAMES}|{_COUNTED}"
    has_no_other_word = all(re.fullmatch(f"{telling}|{_FILLING}", word) for word in _words(name))
    return heading(name) in REMARKS or (has_no_other_word and _has(name, telling))


def is_label(name: str) -> bool:
    """Such as `Total:`, `Max bid` or `Size`, but not `Top Player`."""
    is_a_phrase = len(_words(name)) > 1 and _has(name, _COUNTED)
    return may_be_label(name) and (is_a_phrase or _has(name, _SUMMING))


def hints_at_label(name: str) -> bool:
    """`Total for the week` is probably no player, but `Total Eclipse` may be."""
    return is_label(name) or _has(name, _SUMMING) or name.endswith(":")


def summary_of(own: Stakes, others: Sequence[Stakes]) -> str | None:
    """How these stakes follow from the others', if they do. Stakes of 0 are left out of both."""
    if not own or len(others) < _FEWEST_SUMMED or own in others:
        return None
    stars = {star for stakes in others for star in stakes}
    by_star = {star: [stakes.get(star, 0) for stakes in others] for star in stars}
    if own == {star: sum(amounts) for star, amounts in by_star.items()}:
        return SUM
    if own == {star: max(amounts) for star, amounts in by_star.items()}:
        return HIGHEST
    return None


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
