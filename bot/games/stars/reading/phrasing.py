"""The parts that loose phrases are made of. Every repeat is bounded, which keeps the reading linear."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.stars.reading.known import Bids, Known
from bot.games.stars.reading.patterns import SPELLED_OUT
from bot.games.stars.rules.settings import Settings

_JOINING = (
    r"(?:and|n|each|for|to|up|by|at|with|all|both|max\w*|gets|(?<=\b[b-z] and I )get|instead|too|please|pls|this)\b"
)
_IS_A_WORD = rf"(?-i:[aiuI]) (?!{_JOINING})[a-z]{{2}}"  # "I think", "a plan"
STAR = rf"(?<![\w'])(?!{_IS_A_WORD})[a-z](?![a-z'])"  # K or k
BARE_STAR = rf"{STAR}(?![0-9])"  # K, but not K5
_THE = r"(?:(?:the|my|both|stars?) ){0,2}"
_AND = r"(?:,? and (?:on )?|,? ?[&+/] ?| n |, ?| )"
NO_AMOUNT_OF_ITS_OWN = r"(?![ :=-]{1,3}[0-9]{1,3}\b(?! (?:\w+ )?(?:on|to|for|at|each|in|sparks?|total)\b))"
_RUN_TOGETHER = r"\b(?!ALL|AND|BID|GET|YES|YOU)(?-i:[A-Z]{3,5})(?=\W{1,3}[1-9] each)"  # "ABC 4 each", but no shout
# K, M and the P
LIST = rf"(?<![0-9] on ){_THE}(?P<stars>{BARE_STAR}(?:{_AND}{_THE}{BARE_STAR}){{0,11}}|{_RUN_TOGETHER})"
# Of "K and M 3" this takes only K.
OPEN_LIST = rf"{_THE}(?P<stars>{BARE_STAR}(?:{_AND}{_THE}{BARE_STAR}{NO_AMOUNT_OF_ITS_OWN}){{0,11}})"
_NUMBER = rf"(?<![\w.-])(?<!round )(?P<number>[0-9]{{1,3}}|{SPELLED_OUT})(?![0-9]|\.[0-9])"
AMOUNT = rf"{_NUMBER}(?:'?s)?\b(?: more)?(?: sparks?\b)?"  # five more sparks
ON = r"(?:on|onto|to|towards?|for|in|into|at|across|@)"
_CAPITAL = r"(?=(?-i:[B-HJ-Z]|(?<=[a-z] )A|A is ))"  # not "A big one"
UNPAIRED_STAR = rf"(?<![0-9] on )(?<![0-9] )(?P<stars>{_CAPITAL}{BARE_STAR})"  # not the K of "5 on K"


@dataclass(frozen=True)
class Table:
    """What a rewording may use."""

    round: int
    settings: Settings
    known: Known

    def counted_in(self, star: str) -> int:
        """This round's sparks on the star that a new slip would add to."""
        return 0 if self.settings.replace_slips else self.known.placed.get(star, 0)


def stars_in(found: re.Match[str]) -> list[str]:
    if found["stars"].isalpha():
        return list(found["stars"].upper())
    listing = found["stars"].replace(" n ", " ") if found["stars"][0].isupper() else found["stars"]
    return re.findall(r"\b[A-Z]\b", listing.upper())


def written(bids: Bids | Iterable[tuple[str, int]]) -> str:
    return " ".join(f"{star}{amount}" for star, amount in dict(bids).items())


class Rewording(NamedTuple):
    example: str
    plain: str
    """What the example becomes in round 3, for somebody who bid G2 L3 last round, has 5 on each and owns both."""
    regex: str
    reword: Callable[[re.Match[str], Table], str] | str

    def applied(self, found: re.Match[str], table: Table) -> str:
        return found.expand(self.reword) if isinstance(self.reword, str) else self.reword(found, table)
