"""Ways to ask for sparks, each reworded as `buy sparks`."""

from bot.games.stars.reading.phrasing import ON, Rewording

PURCHASE = "buy sparks"
_EXTRA = r"(?:(?:the|my|some|those|more|extra|bonus|[0-9]{1,2}|ten|three) ){0,3}"
_BY_EXAMPLE = {
    "3 garnets for sparks": (
        rf"(?:\b(?:buy|trad|spend|convert|cash|swap|exchang|us|pay|turn)\w{{0,4}} (?:in )?)?"
        rf"\b{_EXTRA}garnets? (?:in )?(?:for|into|to|on|->|=) (?:buy |get )?{_EXTRA}(?:sparks\b|10\b)"
    ),
    "cash in my garnets": (
        rf"\b(?:trad|spend|convert|cash|exchang|take)\w{{0,4}} (?:in )?{_EXTRA}garnets\b(?! (?:to|with|from)\b)"
    ),
    "yes to the garnet thing": (
        r"\b(?:yes to|do|doing|take|taking|want|in for) (?:the|a) (?:garnet|sparks?) (?:thing|deal|trade|offer|swap)\b"
    ),
    "take the extra sparks": (
        rf"\b(?:tak|get|grab|want|gimme|give me|sell me|like)\w{{0,4}} "
        r"(?=the (?:10|ten|sparks)|(?:\w+ ){0,2}(?:extra|bonus))"
        rf"{_EXTRA}sparks\b(?! {ON} [a-z]\b)|\b(?:the|10|ten) (?:extra|more) sparks,? (?:please|pls|too)\b"
    ),
    "get sparks for garnets": (
        rf"\b(?:(?:buy|tak|get|grab|want)\w{{0,4}} {_EXTRA}|(?:10|ten) |^)sparks (?:for|with) {_EXTRA}garnets\b"
    ),
    "buying": (
        rf"\b(?:buy|buying|purchase|purchasing)\b(?: (?:me )?{_EXTRA}sparks?\b| (?:the )?(?:10|ten)\b"
        r"|(?= ?(?:$|[^\w ]|\n|[a-z] ?[0-9]|(?:and|too|also|as well|please|pls|this round|now|again|then|yes)\b)))"
    ),
}
REWORDINGS = tuple(Rewording(example, PURCHASE, regex, PURCHASE) for example, regex in _BY_EXAMPLE.items())
