"""Each rule, worded once. The posted rules are these in order, and a question gets those that answer it."""

import re
from collections.abc import Iterable

from bot.games.stars.rules.settings import HOUSE_RULINGS, Settings
from bot.text import count, lines, listed

SECTIONS = {
    "### Bidding": ("sparks", "caps", "minimum", "stakes", "buying", "ending"),
    "### Owning stars": ("slots", "example", "links"),
    "### Winning": ("tokens", "largest", "path", "distance", "enclosed", "garnets", "candidate"),
}
_CONDITIONS = ("tokens", "largest", "path", "distance", "enclosed")
_FINALITY = ("replace_slips",)
_IN_A_TIE = r"^(?=.*\b(?:tie[sd]?|tying|tiebreak\w*|draws?|equal|the same|two of us|we both)\b).*\b"
_TOKEN = r"tols?|tokens?|conditions?"
_ELIMINATION = r"eliminat\w+|candidate|ec|go(?:es)? home|who votes|voting|connections"

BY_LIKENESS = {
    **{name: (name,) for name in ("sparks", "minimum", "stakes", "ending", "reserves", "slots", "links")},
    **{name: (name,) for name in ("path", "distance", "garnets", "candidate")},
    "caps": ("caps", "minimum"),
    "final": _FINALITY,
    "tied_stakes": ("slots", "example"),
    "tied_leaders": ("ties_earn_garnets", "tokens"),
    "tokens": _CONDITIONS,
    "largest": ("largest", "links"),
    "enclosed": ("enclosed", "own_stars_excluded"),
}
"""The rules that answer each subject of the example questions."""

# In both tables, the first row whose words are in the question answers it.
_BY_SUBJECT = (
    (r"reserves?|in advance|ahead of time", ("reserves",)),
    (r"refund\w*|sparks back", ("stakes",)),
    (r"same star (?:twice|again)|twice|(?:more than one|several|multiple|two) slips?", ("caps", "stakes")),
    (rf"{_IN_A_TIE}(?:{_ELIMINATION}|last(?! slot| spot))", ("candidate",)),
    (
        rf"{_IN_A_TIE}(?:garnets?|paid|first|{_TOKEN}|lead|largest|path|distance|enclosed)",
        ("ties_earn_garnets", "tokens"),
    ),
    (rf"{_IN_A_TIE}(?:stars?|slots?|bids?|stakes?|amount|own\w*)", ("slots", "example")),
    (r"tie[sd]?|tiebreak\w*", ("slots", "example", "tokens", "ties_earn_garnets")),
    (r"enclos\w+|loops?|encircl\w+|surround\w*", ("enclosed", "own_stars_excluded")),
    (r"path .* distance|distance .* path", ("path", "distance")),
    (r"paths?", ("path",)),
    (r"distances?", ("distance",)),
    (r"largest|biggest constellation", ("largest", "links")),
    (_ELIMINATION, ("candidate",)),
    (rf"{_TOKEN}|immunity|(?:do \w+|to|you) win|scor(?:ing|ed)", _CONDITIONS),
    (r"sparks (?:\w+ )?(?:carry|roll) over|(?:save|keep) (?:my )?sparks", ("sparks", "minimum")),
    (r"left ?overs?|unspent|unused|payouts?", ("garnets",)),
    (r"(?:earn|win|get|into|worth) (?:\w+ )?garnets|garnets (?:earned|for|per|do \w+ get)", ("garnets",)),
    (r"discard\w*|shortfall|min(?:imum)?|(?:don'?t|not|have to|forget to|must i) bid|miss a round", ("minimum",)),
    (r"(?:change|cancel|undo|edit|replace|back) (?:\w+ )?(?:bids?|slip)|bids? (?:\w+ )?(?:final|back)", _FINALITY),
    (r"outbid|carry over|add up|stack|cumulative", ("stakes",)),
    (r"bids (?:\w+ )?(?:public|secret|hidden|sealed)|see my bids?", ("stakes",)),
    (r"(?:game|match) (?:ends?|over|last|finish)|(?:many|the last|final) rounds?|ends the|run out", ("ending",)),
    (r"start(?:ing)? (?:with|sparks)|sparks (?:do (?:we|you|i) get|reset|refill)", ("sparks",)),
    (r"(?:per|each|a|one) round|cap", ("caps", "minimum")),
    (r"slots?|sizes?|ownership|(?:people|players) (?:can )?(?:own|share)|to own|else owns", ("slots",)),
    (r"constellations?|reach|links?|connect(?:s|ed|ion)?|adjacent", ("links",)),
)
_BY_EVERYDAY_WORD = (
    (r"sparks?", ("sparks", "caps", "minimum")),
    (r"garnets?", ("garnets", "buying")),
    (r"stakes?|bids?|bidding|slips?|auctions?", ("caps", "minimum", "stakes", "replace_slips")),
    (r"stars?|own\w*", ("slots", "links")),
    (r"rounds?", ("caps", "minimum", "ending")),
    (r"goal|aim|point|objective|winning", _CONDITIONS),
)
"""Most talk has one of these words, so they count only when their meaning is asked for."""


def worded(rules: Settings) -> dict[str, str]:
    """By name."""
    buying = (
        f"In round {listed(rules.buy_rounds, 'or')} you may pay {count(rules.buy_price, 'garnet')} for "
        f"{count(rules.buy_sparks, 'spark')}, once a round. They arrive when that round closes."
    )
    reserving = "`/bid round:` leaves a reserve slip, which is placed at the close if you have placed nothing."
    ending = "the next round is the last" if rules.last_rounds == 1 else f"{rules.last_rounds} rounds remain"
    return {
        "sparks": f"You bid with sparks, and have {count(rules.starting_sparks, 'spark')} for the whole match.",
        "caps": f"A round allows {count(rules.round_maximum, 'spark')} over {count(rules.stars_per_round, 'star')}, "
        f"at most {rules.star_maximum} a star.",
        "minimum": f"Bid fewer than {rules.round_minimum} in a round and the shortfall is discarded.",
        "stakes": "Your bids on a star add up to your stake, which is never refunded. Bids are sealed until the close.",
        "buying": buying if rules.buy_rounds else "Sparks can't be bought in this match.",
        "ending": f"When {count(rules.end_players, 'player')} (or all) hold under {count(rules.end_sparks, 'spark')}, "
        f"{ending}.",
        "reserves": reserving if rules.reserve_slips else "No slip can be left for a later round.",
        "slots": "A star's size is its number of slots, and the highest stakes fill them. "
        "Players tied across the last slot all miss it.",
        "example": "Say a size 2 star has stakes of 9, 6, 6 and 2. The 9 owns it. The 6s tie for the last slot, "
        "so it stays empty, and the 2 does not move up.",
        "links": "Two of your stars connect if they are within reach, which the map shows as a link. "
        "Connected stars make a constellation.",
        "tokens": "End alone in the lead of a condition to win a Token of Life, and be safe. Tied leaders get none.",
        "largest": "**Largest:** the most stars in one constellation",
        "path": "**Path:** the most links on the shortest way between two of a constellation's stars",
        "distance": "**Distance:** the longest straight line between two of a constellation's stars",
        "enclosed": "**Enclosed:** the greatest total size inside one loop of your stars",
        "garnets": f"Each condition won pays {count(rules.condition_garnets, 'garnet')}, "
        f"and every {count(rules.sparks_per_garnet, 'spark')} you keep pay 1.",
        "candidate": "With no token and the fewest connections, you are the elimination candidate. "
        "The token holders vote on a tie.",
        **{name: f"{meanings[getattr(rules, name)]}." for name, meanings in HOUSE_RULINGS.items()},
    }


def quoted(rules: Settings, names: Iterable[str]) -> str:
    wording = worded(rules)
    return lines(*(f"- {wording[name]}" for name in names))


def about(words: str, *, asks_meaning: bool = False) -> tuple[str, ...]:
    """The names of the rules that a question is about. It is in lower case, without punctuation."""
    for subject, names in (_BY_SUBJECT + _BY_EVERYDAY_WORD) if asks_meaning else _BY_SUBJECT:
        if re.search(rf"\b(?:{subject})\b", words):
            return names
    return ()
