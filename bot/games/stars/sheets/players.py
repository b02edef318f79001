"""The players' names in a sheet, and warnings about one who is seated but is not like the others."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from bot.game import Player, Refusal
from bot.games.stars.rules.settings import PLAYERS
from bot.games.stars.sheets.headings import few, heading, shown, shown_row
from bot.games.stars.sheets.labels import Stakes, hints_at_label, summary_of
from bot.text import clean, count, normalized

_SHORTEST_MISSPELT = 3
_SHORTEST_CONTAINED = 4
_LONG_LOG = 3
_RARE_SHARE = 1 / 4
_NUMBERING = re.compile(r"(?:[0-9]+| [a-z])$")
"""As in `Player 2` or `Team B`."""
_FORMULA_GUARD = re.compile(r"^'(?='*(?:[-=+@]|[0-9]{12,}$))")
"""What an export puts before a name that a spreadsheet would run or round."""
_SEAT_LABEL = re.compile(r"(?i)seat [0-9]{1,2}: *(.+)")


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


def odd_players(names: Sequence[str], stakes: Sequence[Stakes]) -> Iterator[str]:
    for one, other in combinations(names, 2):
        if _look_alike(one.casefold(), other.casefold()):
            yield f"I seated {shown(one)} and {shown(other)} as two players. If they are one, spell the name one way."
    for seat, name in enumerate(names):
        summary = summary_of(stakes[seat], [*stakes[:seat], *stakes[seat + 1 :]])
        if summary:
            yield f"I seated {shown(name)}, whose stakes are {summary}. If that is no player, remove it."
        elif hints_at_label(name):
            yield f"I seated {shown(name)}, which looks like a label. If that is no player, remove it."


def rare_players(rounds_played: Mapping[str, int]) -> Iterator[str]:
    most = max(rounds_played.values())
    for name, played in rounds_played.items():
        is_rare = played == 1 or played <= most * _RARE_SHARE
        if most >= _LONG_LOG and is_rare:
            rounds = count(played, "round")
            yield f"I seated {shown(name)}, who is in only {rounds}, while another player is in {most}. Check the name."


def bare(name: str) -> str:
    return "".join(character for character in normalized("NFKD", name) if character.isalnum())


def _look_alike(one: str, other: str) -> bool:
    are_numbered = _NUMBERING.search(one) and _NUMBERING.search(other)
    if are_numbered and _NUMBERING.sub("", one) == _NUMBERING.sub("", other):
        return False
    if bare(one) and bare(heading(one)) == bare(heading(other)):
        return True
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) >= _SHORTEST_CONTAINED and shorter in longer:
        return True
    return len(longer) >= _SHORTEST_MISSPELT and _one_letter_apart(one, other)


def _one_letter_apart(one: str, other: str) -> bool:
    """By a letter added, dropped or changed, or by two that are swapped."""
    while one and other and one[0] == other[0]:
        one = one[1:]
        other = other[1:]
    is_added_or_dropped = one[1:] == other or one == other[1:]
    is_changed = one[1:] == other[1:]
    is_swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return is_added_or_dropped or is_changed or is_swapped
