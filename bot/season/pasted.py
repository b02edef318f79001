"""Reading several balances out of what a host typed, or pasted from a sheet.

A command's option turns tabs and line breaks into spaces, so no separator can be relied on. The players' own names
say where each entry starts.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.game import Player, Refusal
from bot.players import seat_named
from bot.text import clean, lines, listed, plain

MOST = 100_000
EXAMPLE = "Alpha 3, Bravo 5"
Words = tuple[str, ...]
_WORD = re.compile(r"<@!?\d+>|[^\s,;:=|\"“”]+")
_MENTION = re.compile(r"<@!?(\d+)>")
_WHOLE_NUMBER = re.compile(r"([-−]?[0-9]{1,30})(\.0{0,2})?")
_STARTS_AS_A_NUMBER = re.compile(r"[-−+]?\d")
_DASHES = {"-", "–", "—", "•", "→", "->"}
_UNITS = {"garnet", "garnets", "💎"}
_BETWEEN_ENTRIES = {"and", "&", *_UNITS}
_HEADINGS = {"player", "players", "name", "names", "username", "cast", "balance", "balances", *_UNITS}
_LONGEST_QUOTE = 60
_UNKNOWN = "No seated player is called {}."
_AMBIGUOUS = "More than one player answers to {}. Use a mention or a username."
_NO_NAME = "There is no name before {}. Give each player one number, with no comma in it."
_NOT_A_BALANCE = "A balance is a whole number, with no plus sign, unlike {}."
_NOT_A_PAYOUT = "Garnets come in whole numbers, unlike {}."


@dataclass
class Reading:
    balances: dict[Player, int] = field(default_factory=dict)
    heading: str = ""
    """What was passed over as the sheet's first row."""


def read(text: str, players: Sequence[Player]) -> Reading:
    """Refuses with every mistake, unless all of the text is understood."""
    reading, mistakes = scan(text, players)
    if mistakes or not reading.balances:
        how = f"Give each name and then its balance, as in `{EXAMPLE}`, or paste those two columns of a sheet."
        seated = listed(plain(player.name) for player in players)
        raise Refusal(lines("No balance was changed.", *mistakes, how, f"Seated: {seated}."))
    return reading


def scan(text: str, players: Sequence[Player], *, as_changes: bool = False) -> tuple[Reading, list[str]]:
    """What is understood, and a line for each kind of mistake. A change may have a plus sign."""
    reader = _Reader(players, as_changes)
    rows = [words for words in map(_words, text.splitlines()) if words]
    if rows:
        rows[0] = reader.without_heading(rows[0])
    if not reader.read_across(sum(rows, ())):
        for row in rows:
            reader.read_row(row)
    return reader.reading, reader.mistakes


def scan_names(text: str, players: Sequence[Player]) -> tuple[list[Player], list[str]]:
    """The players' own names say where each starts, so one may hold a comma."""
    exact = seat_named(players, text)
    if exact is not None:
        return [players[exact]], []
    if clean(text) and not _words(text):
        return [], ["- " + _UNKNOWN.format(f"“{plain(text[:_LONGEST_QUOTE])}”")]
    reader = _Reader(players, as_changes=False)
    return list(dict.fromkeys(reader.read_names(_words(text)))), reader.mistakes


class _Reader:
    def __init__(self, players: Sequence[Player], as_changes: bool) -> None:
        self._as_changes = as_changes
        self.reading = Reading()
        self._quotes_by_mistake = defaultdict[str, list[str]](list)
        self._named = _by_spelling(players, _loose_spellings) | _by_spelling(players, _exact_spellings)
        self._lengths = sorted({len(spelling) for spelling in self._named}, reverse=True)

    @property
    def mistakes(self) -> list[str]:
        found = self._quotes_by_mistake.items()
        return ["- " + mistake.format(listed(dict.fromkeys(quotes), "or")) for mistake, quotes in found]

    def without_heading(self, row: Words) -> Words:
        length = 0
        while length < len(row) and row[length].casefold() in _HEADINGS and not self._entry_name(row[length:]):
            length += 1
        self.reading.heading = " ".join(row[:length])
        return row[length:]

    def read_across(self, words: Words) -> bool:
        """A row of names over a row of numbers. Returns whether the text is that."""
        names: list[Words] = []
        while len(words) > len(names) and self._names_starting(words):
            names.append(self._names_starting(words)[0])
            words = words[len(names[-1]) :]
        if len(words) != len(names) or not all(map(_is_number, words)):
            return False
        for name, number in zip(names, words, strict=True):
            self._record(name, number)
        return True

    def read_row(self, row: Words) -> None:
        while row:
            name = self._entry_name(row)
            if name:
                self._record(name, row[len(name)])
                row = row[len(name) + 1 :]
            else:
                row = row[self._note_stray(row) :]
            while row and row[0].casefold() in _BETWEEN_ENTRIES and not self._entry_name(row):
                row = row[1:]

    def read_names(self, words: Words) -> Iterator[Player]:
        while words:
            names = self._names_starting(words)
            if names:
                player, *others = self._named[_folded(names[0])]
                if others:
                    self._note(_AMBIGUOUS, names[0])
                yield player
            elif words[0].casefold() not in _BETWEEN_ENTRIES:
                self._note(_UNKNOWN, words[:1])
            words = words[len(names[0]) if names else 1 :]

    def _names_starting(self, words: Words) -> list[Words]:
        """The longest first."""
        return [words[:length] for length in self._lengths if _folded(words[:length]) in self._named]

    def _entry_name(self, words: Words) -> Words:
        """The longest name at the start that has a number after it."""
        for name in self._names_starting(words):
            if len(words) > len(name) and _is_number(words[len(name)]):
                return name
        return ()

    def _record(self, name: Words, number: str) -> None:
        player, *others = self._named[_folded(name)]
        if others:
            self._note(_AMBIGUOUS, name)
            return
        whole = _WHOLE_NUMBER.fullmatch(number.removeprefix("+") if self._as_changes else number)
        balance = int(whole[1].replace("−", "-")) if whole else 0
        amount = "payout" if self._as_changes else "balance"
        if whole is None:
            self._note(_NOT_A_PAYOUT if self._as_changes else _NOT_A_BALANCE, (player.name, number))
        if abs(balance) > MOST:
            self._note(f"A {amount} is at most {MOST} either way, unlike {{}}.", (player.name, number))
        if player in self.reading.balances:
            self._note(f"There is more than one {amount} for {{}}.", (player.name,))
        self.reading.balances[player] = balance

    def _note_stray(self, words: Words) -> int:
        """Notes what is wrong at the start of these words, and returns how many of them that takes."""
        names = self._names_starting(words)
        if not names and _is_number(words[0]):
            self._note(_NO_NAME, words[:1])
            return 1
        length = len(names[0]) if names else 1
        while length < len(words) and not _is_number(words[length]) and not self._names_starting(words[length:]):
            length += 1
        has_number = length < len(words) and not self._names_starting(words[length:])
        if names and not has_number:
            amount = "number of garnets" if self._as_changes else "balance"
            self._note(f"There is no {amount} after {{}}.", names[0])
        else:
            self._note(_UNKNOWN, words[:length])
        return length + 1 if has_number else length

    def _note(self, mistake: str, words: Words) -> None:
        text = " ".join(words)[:_LONGEST_QUOTE]
        self._quotes_by_mistake[mistake].append(text if _MENTION.fullmatch(text) else f"“{plain(text)}”")


def _by_spelling(players: Sequence[Player], spellings: Callable[[Player], list[str]]) -> dict[Words, list[Player]]:
    named = defaultdict[Words, list[Player]](list)
    for player in players:
        for spelling in {_folded(_words(each)) for each in spellings(player)} - {(), ("@",)}:
            named[spelling].append(player)
    return dict(named)


def _exact_spellings(player: Player) -> list[str]:
    return [player.name, f"@{player.username}", f"<@{player.account}>", f"<@!{player.account}>"]


def _loose_spellings(player: Player) -> list[str]:
    """A sheet seldom has the emoji in somebody's name."""
    return [player.username, player.short_name, f"@{player.name}", re.sub(r"[^\w\s]", "", player.name)]


def _words(text: str) -> Words:
    return tuple(word for word in _WORD.findall(clean(text)) if word not in _DASHES)


def _folded(words: Words) -> Words:
    return tuple(word.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'") for word in words)  # phones curl it


def _is_number(word: str) -> bool:
    """Even a wrong one, such as 2.5."""
    return _STARTS_AS_A_NUMBER.match(word) is not None
